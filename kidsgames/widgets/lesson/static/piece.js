// The view of every lesson piece. Python describes a piece as a list of parts, such as a text, a box or
// a button. A part keeps its element when a new view state comes, so that it keeps its focus and its text.

import { button, downloadFile, element, labelled, menu, repeatingButton, setText } from "../../static/dom.js";
import { sortingParts } from "../sorting/static/sorting.js";
import { experimentsParts } from "../experiments/static/experiments.js";
import { fillingParts } from "../filling/static/filling.js";
import { fairgroundParts } from "../fairground/static/fairground.js";
import { crowdsParts } from "../crowds/static/crowds.js";
import { dotsPart } from "./dots.js";

const isProjected = () => document.body.classList.contains("kg-projector");
const classNames = (kind, look = "") => [`kg-${kind}`, ...look.split(" ").filter(Boolean).map((each) => `kg-is-${each}`)].join(" ");

// For each kind of part, a function that returns its element, and a function that updates that element.
const PARTS = {
  words: () => textPart(element("div")),
  reply: () => textPart(element("div", { role: "status" })),
  crowd: dotsPart,
  ...sortingParts,
  ...experimentsParts,
  ...fillingParts,
  ...fairgroundParts,
  ...crowdsParts,

  press(view, { key, repeats }) {
    const node = (repeats ? repeatingButton : button)("", () => node.ariaDisabled === "true" || view.send(key, isProjected() ? "projected" : undefined));
    function update(part) {
      setText(node, part.label);
      Object.assign(node, { className: classNames("press", part.look), ariaLabel: part.name, ariaPressed: part.pressed, ariaDisabled: part.is_off });
    }
    return { node, update };
  },

  box(view, part) {
    const { key, between, lines } = part;
    const input = element(lines ? "textarea" : "input", { rows: lines, placeholder: part.example, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
    const slider = between && element("input", { type: "range", min: between[0], max: between[1], step: between[2], value: (between[0] + between[1]) / 2, "aria-label": `${part.label}: slider` });
    function write(text, isTyping) {
      if (input.value !== text) input.value = text;
      if (part.hides_addresses) hideAddresses(input, isTyping);
      if (slider && text && !isNaN(text)) slider.value = text;
    }
    function typed(text, isTyping) {
      write(text, isTyping);
      view.model.drafts?.set(key, input.value);
      if (lines) view.sendLatest(key);
    }
    function onKeyDown(event) {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      if (!lines) return event.repeat || view.sendOnce((isProjected() && part.when_projected) || part.on_enter, input.value);
      // JupyterLab would cancel the new line.
      input.setRangeText("\n", input.selectionStart, input.selectionEnd, "end");
      input.scrollTop += input.selectionEnd === input.value.length ? input.scrollHeight : 0;
      typed(input.value);
    }
    input.addEventListener("input", (event) => typed(input.value, event.data?.length === 1 || event.inputType?.startsWith("delete")));
    if (part.hides_addresses) input.addEventListener("blur", () => input.value.match(ADDRESS) && typed(input.value));
    input.addEventListener("keydown", onKeyDown);
    slider?.addEventListener("input", () => typed(slider.value));
    slider?.addEventListener("keydown", onKeyDown);
    view.boxes.set(key, input);
    write(part.text);
    view.model.drafts?.watch(key, (text) => (write(text), lines && text !== part.text && view.sendLatest(key)));
    function update(next) {
      if (next.edition !== part.edition) typed(next.text);
      part = next;
    }
    return { node: element("div", { class: "kg-box" }, element("label", {}, element("span", {}, part.label), input), slider), update };
  },

  slider(view, { key, label, choices }) {
    const [input, shown] = [element("input", { type: "range", min: 0, max: choices.length - 1, "aria-label": label }), element("b")];
    const showValue = () => setText(shown, (input.ariaValueText = choices[input.value]));
    input.addEventListener("input", () => (showValue(), view.sendLatest(key, Number(input.value))));
    return { node: element("div", { class: "kg-field" }, label, input, shown), update: (part) => view.isAheadOfPython || ((input.value = part.index), showValue()) };
  },

  menu(view, { key, label, choices }) {
    const input = menu(label, choices.map((choice, n) => [n, choice]), 0, () => view.sendLatest(key, Number(input.value)));
    return { node: labelled(label, input), update: (part) => view.isAheadOfPython || (input.value = part.index) };
  },

  counter(view, { key, label }) {
    let fixed = 0; // How much of the number in the box came from elsewhere, when it was put there.
    const send = () => view.sendLatest(key, Number(input.value) - fixed);
    const input = element("input", { type: "number", min: 0, "aria-label": label, onfocus: () => input.select(), oninput: send });
    const add = (by) => () => ((input.value = Math.max(fixed, Number(input.value) + by)), send());
    const [fewer, more] = [["−", -1, "one fewer"], ["+", 1, "one more"]].map(([sign, by, name]) => element("button", { type: "button", "aria-label": `${label}: ${name}`, onclick: add(by) }, sign));
    const node = element("div", { class: "kg-counter kg-is-projected" }, fewer, input, more);
    function update(part) {
      node.dataset.isZero = !part.count;
      input.onblur = () => update(part);
      if (!view.isAheadOfPython && document.activeElement !== input) [input.value, fixed] = [part.count, part.fixed];
      node.parentNode?.style.setProperty("--kg-share", `${100 * part.share}%`);
    }
    return { node, update };
  },

  picture() {
    const node = element("div", { class: "kg-scroll" });
    let html;
    return { node, update: (part) => html !== part.html && (node.innerHTML = html = part.html) };
  },

  board(view, { key, squares, look }) {
    const picture = element("div");
    const buttons = squares.map(({ square, x, y }) => element("button", { type: "button", style: `left:${100 * x}%;top:${100 * y}%`, onclick: () => view.send(key, square) }));
    function update(part) {
      picture.innerHTML = part.html;
      part.squares.forEach(({ name }, n) => (buttons[n].ariaLabel = name));
    }
    return { node: element("div", { class: classNames("squares", look) }, picture, buttons), update };
  },

  group(view, { columns }) {
    const [node, children] = [element("div"), new Map()];
    if (columns) node.style.setProperty("--kg-columns", columns);
    function update(part) {
      node.className = classNames("group", part.look);
      view.updateParts(node, children, part.parts);
      if (columns && !node.onkeydown) enableArrowKeys(node);
    }
    return { node, update };
  },
};

const ADDRESS = /[\p{L}\p{N}_.%+'-]{1,64}@[\p{L}\p{N}_-]+(\.[\p{L}\p{N}_-]+)+/gu;

/** Replace the email addresses in a box, just as Python does with pasted results, but leave one that is half typed. */
function hideAddresses(input, isTyping) {
  const found = input.value.includes("@") ? [...input.value.matchAll(ADDRESS)] : [];
  for (const { 0: address, index } of found.reverse()) {
    const end = index + address.length;
    if (isTyping && /^\.?$/.test(input.value.slice(end, input.selectionEnd)) && input.selectionEnd >= end) continue;
    const number = [...address.toLowerCase()].reduce((sum, letter) => (31 * sum + letter.codePointAt(0)) % 26 ** 6, 0);
    const letters = Array.from({ length: 6 }, (_, n) => String.fromCharCode(97 + (Math.floor(number / 26 ** n) % 26)));
    input.setRangeText(`hidden@${letters.join("")}`, index, end, "preserve");
  }
}

function textPart(node) {
  return { node, update: (part) => (setText(node, part.text), (node.className = classNames(part.kind, part.look))) };
}

/** One Tab reaches a grid, and the arrow keys go from button to button. */
function enableArrowKeys(grid) {
  const buttons = [...grid.querySelectorAll("button")];
  const makeTabStop = (chosen) => buttons.forEach((each) => (each.tabIndex = each === chosen ? 0 : -1));
  makeTabStop(buttons[0]);
  grid.addEventListener("focusin", (event) => makeTabStop(event.target));
  grid.onkeydown = (event) => {
    const across = buttons.filter((each) => each.offsetTop === buttons[0].offsetTop).length;
    const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
    if (!by) return;
    event.preventDefault();
    event.stopPropagation();
    buttons[buttons.indexOf(event.target) + by]?.focus();
  };
}

class PieceView {
  boxes = new Map();
  children = new Map();
  unsent = new Map();
  unanswered = 0;

  constructor(model, container) {
    this.model = model;
    this.parts = element("div", { class: "kg-parts" });
    this.problem = element("div", { class: "kg-message", role: "alert" });
    this.root = container.appendChild(element("div", { class: "kg-game kg-live", tabindex: -1 }, this.parts, this.problem));
    this.show();
  }

  /** Whether the controls have changes that Python has not answered yet, which an older view state must not undo. */
  get isAheadOfPython() {
    return this.unanswered > 0 || this.unsent.size > 0;
  }

  send(action, value) {
    const typed = Object.fromEntries([...this.boxes].map(([key, input]) => [key, input.value]));
    this.unanswered += 1;
    this.root.ariaBusy = true;
    this.model.send({ do: action, value, typed });
    clearTimeout(this.slowTimer);
    this.slowTimer = setTimeout(() => setText(this.problem, "Python has not answered yet. It may be busy with something else."), 8000);
  }

  /** Enter, pressed again before Python has emptied the box, must not send the same text twice. */
  sendOnce(action, text) {
    if (!this.unanswered || this.entered !== text) this.send(action);
    this.entered = text;
  }

  /** Send one of a stream of changes, as from a slider. While Python is busy, only the latest one waits to be sent. */
  sendLatest(action, value) {
    this.unsent.set(action, value);
    queueMicrotask(() => this.sendNext());
  }

  sendNext() {
    const [next] = this.unsent;
    if (!next || this.unanswered) return;
    this.unsent.delete(next[0]);
    this.send(...next);
  }

  show() {
    const { parts, problem, is_waiting } = this.model.get("_view_state");
    const hadFocus = this.root.contains(document.activeElement);
    const wasAsked = this.unanswered > 0;
    clearTimeout(this.slowTimer);
    this.unanswered = Math.max(0, this.unanswered - 1);
    this.updateParts(this.parts, this.children, parts);
    setText(this.problem, problem);
    if (problem && hadFocus) document.activeElement.select?.(); // The next try types over it.
    this.root.dataset.isWaiting = is_waiting;
    this.root.ariaBusy = this.isAheadOfPython;
    if (hadFocus && wasAsked) this.bringAdviceIntoView(problem);
    if (hadFocus && !this.root.contains(document.activeElement)) this.root.focus({ preventScroll: true });
    this.sendNext();
  }

  /** On a phone, the reply to a wrong answer may be below the screen, and the button would seem dead. */
  bringAdviceIntoView(problem) {
    const advice = problem ? this.problem : this.root.querySelector(".kg-reply.kg-is-bad");
    advice?.scrollIntoView({ block: "nearest" });
  }

  /** Make `node` hold these parts, moving as little as it can. */
  updateParts(node, children, parts) {
    const names = parts.map(({ kind, key }) => `${kind} ${key}`);
    for (const [name, child] of children) if (!names.includes(name)) child.node.remove(), children.delete(name);
    parts.forEach((part, n) => {
      if (!children.has(names[n])) children.set(names[n], PARTS[part.kind](this, part));
      const child = children.get(names[n]);
      if (node.children[n] !== child.node) node.insertBefore(child.node, node.children[n] ?? null);
      child.update(part);
    });
  }
}

export default {
  render({ model, el }) {
    const view = new PieceView(model, el);
    const show = () => view.show();
    // Python may offer a file, and a projector may close the question. That waits for any guess that is
    // on its way, which would otherwise be sent a second time.
    const handle = ({ download, content }) => (download ? downloadFile(download, content) : view.sendLatest("skip", "closing"));
    model.on("change:_view_state", show);
    model.on("msg:custom", handle);
    return () => (model.off("change:_view_state", show), model.off("msg:custom", handle));
  },
};

// Helpers for making elements, which all our views and pages share.

/** Make an element. Strings among the children become text, never markup. */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  // Without this, Jupyter's shortcuts take the keys of the focused control, even if the whole widget has the attribute.
  if (node.matches("button, input, select, textarea, summary, [tabindex]")) node.dataset.lmSuppressShortcuts = "true";
  node.append(...children.flat().filter((child) => child != null && child !== false && child !== ""));
  return node;
}

/** An element that holds this HTML. Use it only for what Python made, in which every name is already escaped. */
export function trustedHtml(className, html) {
  const node = element("span", { class: className });
  node.innerHTML = html;
  return node;
}

/** A board's picture, from the SVG and the sizes that Python sent. */
export function boardPicture({ board, shape, least_width }) {
  const picture = trustedHtml("kg-board", board);
  picture.style.setProperty("--kg-shape", shape);
  picture.style.setProperty("--kg-least-width", `${least_width}px`);
  return picture;
}

/** Holds a board's picture. On a phone it scrolls sideways, by finger or by the arrow keys. */
export function boardScroller(attributes = {}) {
  return element("div", { class: "kg-table", role: "group", "aria-label": "Picture of the game", tabindex: 0, ...attributes });
}

/** If the point `x` of a board is out of sight, or nearly, scroll it to the middle of its scroller. */
export function scrollToBoardPoint(picture, x, behavior = "instant") {
  const [scroller, view] = [picture.parentNode, picture.firstChild.viewBox.baseVal];
  const offCentre = ((x - view.x) / view.width) * picture.offsetWidth - scroller.scrollLeft - scroller.clientWidth / 2;
  if (Math.abs(offCentre) > 0.35 * scroller.clientWidth) scroller.scrollTo({ left: scroller.scrollLeft + offCentre, behavior });
}

/**
 * Keeps the second half of a double click, tap or key press from reaching whatever takes a button's
 * place. For a moment, an invisible cover lies on the spot that was clicked. The rest of the page
 * can be used at once.
 */
export const doubleClickGuard = {
  USUAL_DELAY: 450, // In milliseconds, from the first press.
  SHORT_DELAY: 200,
  cover: element("div", { class: "kg-cover", onmousedown: (event) => event.preventDefault() }),

  /** A key gives a click whose `detail` is 0. A mouse counts its clicks, at the speed that its owner has set. */
  isSecond: ({ detail }) => (detail ? detail % 2 === 0 : doubleClickGuard.cover.isConnected),

  begin({ detail, clientX, clientY }) {
    const size = detail ? 48 : 0;
    this.cover.style.cssText = `position: fixed; z-index: 99999; left: ${clientX - size / 2}px; top: ${clientY - size / 2}px;
      width: ${size}px; height: ${size}px; border-radius: 50%; cursor: pointer; touch-action: manipulation`;
    document.body.append(this.cover);
    this.began = performance.now();
    this.endAfter(this.USUAL_DELAY);
  },

  endAfter(milliseconds) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.cover.remove(), this.began + milliseconds - performance.now());
  },
};
// Someone who has moved on with Tab means the next press.
addEventListener("keydown", ({ key }) => key === "Enter" || key === " " || doubleClickGuard.cover.remove(), true);

/** Wrap a click's handler, so that a double click, a double tap or Enter pressed twice counts once. */
export function ignoringDoubleClick(onclick) {
  return (event) => {
    if (doubleClickGuard.isSecond(event)) return event.preventDefault();
    doubleClickGuard.begin(event);
    onclick(event);
  };
}

/** A button that stays where it is, so that every press counts, however quick. A held key counts once. */
export function repeatingButton(label, onclick, attributes = {}) {
  const onkeydown = (event) => event.repeat && event.key === "Enter" && event.preventDefault();
  return element("button", { type: "button", onclick, onkeydown, ...attributes }, label);
}

export function button(label, onclick, attributes = {}) {
  return repeatingButton(label, ignoringDoubleClick(onclick), attributes);
}

export function labelled(text, control) {
  const parts = [element("span", {}, text), control];
  return element("label", { class: "kg-field" }, control.type === "checkbox" ? parts.reverse() : parts);
}

export function menu(label, choices, chosen, onchange) {
  const options = choices.map(([value, text]) => element("option", { value, selected: value === chosen }, text));
  return element("select", { "aria-label": label, onchange }, options);
}

/** Leave equal text alone, so that a screen reader does not say it twice. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Send an action with a file. Python refuses what is too large, so it need not all be sent. */
export async function sendFile(model, action, file) {
  const content = await file.slice(0, 1_000_001).arrayBuffer();
  model.send({ ...action, name: file.name }, undefined, [content]);
}

/** Shows a notice if Python is slow to answer, since a Python that has stopped sends no error. */
export class SlowAnswerNotice {
  static TEXT =
    "Python has not answered yet. In a notebook, another cell may be running or be stuck: interrupt the kernel. If Python has stopped, or its window was closed, start it again and reload this page.";

  /** Start the clock, unless it is running for an earlier action. The notice will go in `node`. */
  start(node) {
    this.node ??= node;
    this.timer ??= setTimeout(() => setText(node, SlowAnswerNotice.TEXT), 8000);
  }

  stop() {
    clearTimeout(this.timer);
    if (this.node?.textContent === SlowAnswerNotice.TEXT) setText(this.node, "");
    this.timer = this.node = null;
  }
}

/** Have the browser download this content. The type keeps it from taking the file for text and adding ".txt" to its name. */
export function downloadFile(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A file's content as text that can go in JSON. */
export function toBase64(file) {
  const bytes = new Uint8Array(file);
  let characters = "";
  // In pieces, since a function takes only so many arguments.
  for (let start = 0; start < bytes.length; start += 8192) characters += String.fromCharCode(...bytes.subarray(start, start + 8192));
  return btoa(characters);
}

/** 32 random hexadecimal digits. Over plain http, a browser has no `crypto.randomUUID`. */
export function randomToken() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

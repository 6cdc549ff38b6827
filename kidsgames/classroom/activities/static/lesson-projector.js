// A lesson on the projector: one step on the screen, as large as will fit.

import editor from "../../../widgets/editor/static/editor.js";
import { VIEWS } from "../../../widgets/pages/static/outputs.js";
import { button, element, repeatingButton, setText, trustedHtml } from "../../../widgets/static/dom.js";
import { firstTries, gamesPlayed, howManyHaveAnswered, reopenButton } from "./class-results.js";
import { fit, overflows } from "./slide-layout.js";
import { Slide } from "./slide.js";

Object.assign(VIEWS, { editor });
const TIME_TO_SEE = 1000; // Milliseconds, from going on to a question until it can be closed.
const KEY_HELP = "→ or Page Down: next. ← or Page Up: back. N: these notes. F: full screen. B: blank the screen. J: how to join a live class.";

export class ProjectedLesson {
  listening = new AbortController();
  resizing = new ResizeObserver(() => requestAnimationFrame(() => this.keepFitting()));

  /** The page calls the functions in `keys`. `context.controls` is this view's part of the bar at the bottom. */
  constructor(container, context) {
    Object.assign(this, { container, send: context.send, slide: new Slide(container, context) });
    this.keys = { forward: () => this.forward(), back: () => this.go(this.number - 1), n: () => this.showNotes(this.notes.hidden), Escape: () => this.leaveNotesAndBoxes() };
    this.progress = element("progress", { "aria-label": "How far through the lesson", value: 0 });
    this.sections = element("select", { id: "sections", "aria-label": "Go to a section", onchange: () => this.send({ do: "go", step: Number(this.sections.value) }) });
    this.count = element("span", { id: "count" });
    this.notesButton = repeatingButton("Notes", this.keys.n, { "aria-expanded": "false" });
    this.next = button("Next →", this.keys.forward, { id: "next", class: "main", "aria-disabled": "true" });
    context.controls.append(this.progress, this.sections, this.count, this.notesButton, repeatingButton("← Back", this.keys.back, { id: "back" }), this.next);

    const startAgain = () => confirm("Clear this class's answers, and start again?") && context.direct({ do: "start_again" });
    this.plan = element("div");
    this.notes = element("aside", { id: "notes", "aria-label": "The plan", tabindex: 0, hidden: true }, this.plan, element("p", {}, element("b", {}, "Keys. "), KEY_HELP), element("p", {}, button("Start again, for another class", startAgain)));
    container.after(this.notes);

    const { signal } = this.listening;
    addEventListener("resize", () => this.slide.node && fit(this.slide.node), { signal });
    for (const name of ["input", "click"]) container.addEventListener(name, () => (this.tooSoonUntil = 0), { signal });
    // A still picture has no shape until it has loaded.
    container.addEventListener("load", ({ target }) => target.matches(".step > .output > img") && fit(this.slide.node), { signal, capture: true });
  }

  receive(message) {
    if (message.slide || message.working_on) this.show(message.slide ?? message.working_on);
    else if (message.cell) this.slide.receive(message);
    else if (message.progress) this.showProgress(message.progress);
    else if (message.notes) this.fillNotes(message.notes);
    setText(this.next, this.slide.openQuestions.length ? "Close the question" : "Next →");
    this.next.ariaDisabled = !this.slide.hasRun || (this.number === this.last && !this.slide.openQuestions.length);
    this.keepFitting();
  }

  show(slide) {
    Object.assign(this, { number: slide.number, last: slide.count - 1, shownProgress: null });
    this.slide.show(slide);
    document.title = slide.title;
    if (!this.sections.length) this.sections.append(...slide.sections.map(([value, heading]) => element("option", { value }, heading)));
    this.sections.value = slide.sections.findLast(([first]) => first <= slide.number)[0];
    this.progress.value = (slide.number + 1) / slide.count;
    setText(this.count, `${slide.number + 1} of ${slide.count}`);
    if (!this.notes.hidden) this.send({ do: "notes" });
    this.slide.node.focus({ preventScroll: true });
    this.container.scrollTop = 0;
    this.resizing.disconnect();
    this.resizing.observe(this.slide.node);
    fit(this.slide.node);
  }

  /** Say how the class is getting on, below the slide's own content. */
  showProgress(progress) {
    if (progress.step !== this.number || JSON.stringify(progress) === this.shownProgress) return;
    this.shownProgress = JSON.stringify(progress);
    const { pieces, games, at_the_end: ends } = progress;
    const hasOwnButton = this.slide.node.querySelector(".kg-press.kg-is-quiet.kg-is-projected");
    const count = (piece) => element("div", { class: "row" }, howManyHaveAnswered(piece), hasOwnButton ? "" : reopenButton(piece, this.send));
    const lines = pieces.flatMap((piece) => [count(piece), firstTries(piece)]);
    if (games) lines.push(gamesPlayed(games));
    if (ends) lines.push(element("p", { class: "answered" }, "Work at your own pace. ", element("b", {}, `${ends[0]} of ${ends[1]}`), " have reached the end."));
    const area = this.slide.node.querySelector(".class-progress") ?? this.slide.node.appendChild(element("div", { class: "class-progress" }));
    area.replaceChildren(...lines);
  }

  /** The first press closes an open question, and the second goes on. */
  forward() {
    const { hasRun, openQuestions } = this.slide;
    // A key that is pressed twice must not close a question that nobody has seen.
    if (openQuestions.length && performance.now() < this.tooSoonUntil) return;
    for (const cell of openQuestions) cell.model.receive({ close: true });
    if (!hasRun || openQuestions.length) return;
    this.tooSoonUntil = performance.now() + TIME_TO_SEE;
    this.go(this.number + 1);
  }

  go(step) {
    if (step >= 0 && step <= this.last) this.send({ do: "go", from: this.number, step });
  }

  /** A slide keeps its layout for as long as it fits, so that its buttons do not move about. */
  keepFitting() {
    const { node } = this.slide;
    // A long solution must not leave the next practice question small.
    if (node?.isConnected && (overflows(node) || node.querySelector(".kg-practice"))) fit(node);
  }

  showNotes(on) {
    this.notes.hidden = !on;
    this.notesButton.ariaExpanded = on;
    if (on) this.send({ do: "notes" });
  }

  fillNotes({ section, plan }) {
    const whole = plan && element("details", {}, element("summary", {}, "The whole plan"), trustedHtml("", plan));
    this.plan.replaceChildren(section ? trustedHtml("", section) : element("p", {}, "The plan has no note on this section."), whole);
  }

  leaveNotesAndBoxes() {
    this.showNotes(false);
    this.slide.node?.focus();
  }

  close() {
    this.listening.abort();
    this.resizing.disconnect();
    this.notes.remove();
    this.slide.close();
  }
}

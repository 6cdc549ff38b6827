// One step of a lesson, as the projector and a pupil's device both show it. lesson.py sends these messages:
//
//   slide          A step: its HTML, the outlines of any steps whose pictures it may recall, and their cells' outputs.
//   cell, message  A message from the component of one of those cells.
//   cell, output   A new output for one of those cells.

import { draftsIn, showOutput } from "../../../widgets/pages/static/outputs.js";
import { Pictures } from "../../../widgets/pages/static/pictures.js";
import { SavedWork } from "../../../widgets/pages/static/saved-work.js";
import { element, toBase64 } from "../../../widgets/static/dom.js";

export class Slide {
  all = []; // The cells.
  steps = {}; // Their elements, by number. Only one of them is in the page.

  constructor(container, { id, send }) {
    Object.assign(this, { container, send, savedWork: new SavedWork("sessionStorage", `lesson ${id}`) });
  }

  /** Put up a step. Without `outputs`, its cells are still running. */
  show({ number, steps = {}, outputs }) {
    this.close();
    this.number = number;
    this.steps = Object.fromEntries(Object.entries(steps).map(([n, html]) => [n, parse(html)]));
    this.all = Object.entries(this.steps).flatMap(([n, step]) => [...step.querySelectorAll("[data-cell]")].map((node) => ({ node, name: node.dataset.cell, step: Number(n) })));
    this.node = this.steps[number] ?? element("section", { class: "step", tabindex: -1 }, element("div", { class: "output", "aria-busy": "true" }));
    this.container.querySelector(".step")?.remove();
    this.container.prepend(this.node);
    this.hasRun = Boolean(outputs);
    if (!outputs) return;
    this.all = this.all.filter(({ name }) => name in outputs);
    for (const cell of this.all) this.fill(cell, outputs[cell.name]);
    if (this.node.matches("[data-explains-answer]")) this.remindOfQuestion();
    new Pictures(this).bringTo(number);
  }

  /** Act on a message about a cell. */
  receive({ cell: name, message, output }) {
    const cell = this.all.find((each) => each.name === name);
    if (message) cell?.model?.receive(message);
    else if (cell) this.fill(cell, output);
  }

  fill(cell, output) {
    const send = (action, files) => this.send({ do: "handle", cell: cell.name, action, files: files.map(toBase64) });
    showOutput(cell, output, send, draftsIn(this.savedWork, cell));
  }

  /** The cells of this step whose question has been neither answered nor closed. */
  get openQuestions() {
    return this.all.filter((cell) => cell.step === this.number && cell.model?.get("_view_state").is_waiting);
  }

  /** The question has left the screen, so the slide that explains its answer repeats it. */
  remindOfQuestion() {
    const recalled = new Pictures(this).recalledBy(this.number);
    const asked = this.all.filter((cell) => cell.step === this.number - 1 && !recalled.includes(cell));
    const question = asked.flatMap(({ node }) => [...node.querySelectorAll(".kg-is-asked")]).at(-1);
    if (question) this.node.prepend(element("p", { class: "reminder" }, element("b", {}, "The question was: "), question.textContent));
  }

  close() {
    for (const cell of this.all) cell.closeView?.();
  }
}

/** Python wrote this HTML from the lesson's notebook. */
function parse(html) {
  return Object.assign(element("template"), { innerHTML: html }).content.firstElementChild;
}

// A lesson's code cells. This asks Python to run them in order, and shows what each one gives.
// cell_controller.py is the other end, and lists the messages.

import editor from "../../editor/static/editor.js";
import { draftsIn, showOutput, VIEWS } from "./outputs.js";
import { Python } from "./python.js";

Object.assign(VIEWS, { editor });
const stateKey = (cell) => `memory ${cell.name}`; // Visitors' browsers hold their work under this name.

export class LessonCells {
  running = new Set();

  /** `savedWork` is the page's SavedWork. `onchange` is called when a cell has run, or has changed. */
  constructor(savedWork, onchange) {
    Object.assign(this, { savedWork, onchange });
    this.steps = [...document.querySelectorAll(".step")];
    this.all = [...document.querySelectorAll("[data-cell]")].map((node) => ({
      node,
      name: node.dataset.cell,
      step: this.steps.indexOf(node.parentNode),
      reruns: node.matches("[data-reruns]"),
    }));
    this.python = new Python((message) => this.handle(message), () => this.runAfterRestart());
    const observer = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) this.all.find(({ node }) => node === target).isInSight = isIntersecting;
      this.rerunStaleCellsSoon();
    }, { rootMargin: "0px 0px -20% 0px" });
    for (const { node, reruns } of this.all) if (reruns) observer.observe(node);
  }

  runUpTo(step) {
    for (const cell of this.all) if (cell.step <= step && !cell.wasStarted) this.run(cell);
  }

  run(cell) {
    Object.assign(cell, { wasStarted: true, isStale: false });
    cell.node.ariaBusy = !this.python.hasFailed;
    this.python.send({ do: "run", cell: cell.name, saved_state: this.savedWork.get(stateKey(cell)) });
    this.running.add(cell.name);
    this.python.expectAnswer();
    this.savedWork.watch(stateKey(cell), (state) => this.python.send({ do: "restore_state", cell: cell.name, saved_state: state }));
  }

  handle(answer) {
    const cell = this.all.find(({ name }) => name === answer.cell);
    if (answer.failed) for (const { node } of this.all) node.ariaBusy = false;
    else if (answer.message) cell.model?.receive(answer.message);
    else if ("saved_state" in answer) this.saveState(cell, answer.saved_state);
    else this.show(cell, answer);
    if (this.running.size) this.python.expectAnswer();
    this.onchange();
  }

  /** Show a cell's output. If that is a component, its view's actions go to Python with the cell's name. */
  show(cell, output) {
    this.running.delete(cell.name);
    const send = (action, files) => this.python.send({ do: "handle", cell: cell.name, action }, files);
    showOutput(cell, output, send, draftsIn(this.savedWork, cell));
    document.body.classList.add("has-python");
  }

  /** A component has changed, so the cells below it that are tagged to run again are out of date. */
  saveState(cell, state) {
    this.savedWork.set(stateKey(cell), state);
    for (const later of this.all.slice(this.all.indexOf(cell) + 1)) {
      if (!later.reruns || !later.wasStarted) continue;
      later.isStale = true;
      this.savedWork.set(stateKey(later), null);
    }
    this.rerunStaleCellsSoon();
  }

  /** Once the changes pause, run the stale cells again, as far as the last one that is in sight. */
  rerunStaleCellsSoon() {
    clearTimeout(this.rerunTimer);
    this.rerunTimer = setTimeout(() => {
      const stale = this.all.filter((cell) => cell.isStale);
      stale.slice(0, stale.findLastIndex((cell) => cell.isInSight) + 1).forEach((cell) => this.run(cell));
    }, 300);
  }

  /** A new Python has run none of the cells, so they run again, each with its saved state. */
  runAfterRestart() {
    document.body.classList.remove("has-python");
    for (const cell of this.all) if (cell.wasStarted) this.run(cell);
    this.onchange();
  }

  /** Whether Python has run all the cells of a step. Until then, nobody knows if the step asks a question. */
  hasRun(step) {
    return this.all.every((cell) => cell.step !== step || cell.hasRun);
  }

  /** The cells of a step whose question has been neither answered nor skipped. */
  openQuestions(step) {
    return this.all.filter((cell) => cell.step === step && cell.model?.get("_view_state").is_waiting);
  }
}

// The teacher's marking page: its requests to Python, its top bar and its messages. Each tab's view is a
// function in a file of its own, which takes this page and a view state, and returns the elements to show.

import { button, downloadFile, element, labelled, menu, setText } from "../../../widgets/static/dom.js";
import { classView, newClassView, restoreView } from "./classes.js";
import { examsView } from "./exams.js";
import { marksView } from "./marks.js";
import { termView } from "./term.js";
import { workView } from "./work.js";

const CHUNK_BYTES = 2_000_000;
const IDLE_DELAY = 1500; // Milliseconds without a change, after which the folder's files are rewritten.
const VIEWS = {
  work: ["Work", workView],
  marks: ["Marks", marksView],
  term: ["Term", termView],
  exams: ["Exams", examsView],
  class: ["Class", classView],
};

class MarkingPage {
  pendingRequests = new Map();
  viewState = { classes: [], class: "", view: "work" };

  constructor(model, container) {
    this.model = model;
    this.stillWaiting = `Still waiting for Python. If it has been stopped, ${model.howToRestart ?? "run this cell again"}: whatever was saved is safe.`;
    this.bar = element("div", { class: "kg-bar" });
    this.progress = element("progress", { hidden: true, "aria-label": "Working" });
    this.status = element("div", { role: "status", class: "kg-remarks" });
    this.message = element("div", { role: "alert", class: "kg-message" });
    this.body = element("div");
    const frame = { class: "kg-game kg-marking", tabindex: -1 };
    this.root = element("div", frame, this.bar, this.progress, this.message, this.status, this.body);
    container.append(this.root);
    model.on("msg:custom", (message, buffers) => this.handle(message, buffers));
    this.navigate(model.firstPlace ?? {});
  }

  handle(message, buffers) {
    if (message.total) Object.assign(this.progress, { max: message.total, value: message.done });
    this.pendingRequests.get(message.id)?.({ ...message, buffers });
    this.pendingRequests.delete(message.id);
  }

  /** Send an action and wait for its answer. It is about the class, sheet and tab that are shown, unless `place` names others. */
  async request(action, details = {}, place = {}, buffers = []) {
    const id = `${Math.random()}`;
    const { class: name, sheet, view, question, grid, exam = grid?.exam } = { ...this.viewState, ...place };
    const answered = new Promise((answer) => this.pendingRequests.set(id, answer));
    try {
      this.model.send({ id, do: action, details, class: name, sheet, view, question, exam }, undefined, buffers);
    } catch {
      throw new Error("Python has been stopped or restarted. Run this cell again: whatever was saved is safe.");
    }
    const reminder = setTimeout(() => this.warnIfSlow(), 8000);
    const answer = await answered.finally(() => clearTimeout(reminder));
    if (this.message.textContent === this.stillWaiting) setText(this.message, "");
    if (answer.needs_restoring) this.show(await this.request("show"));
    if (answer.error) throw new Error(answer.error);
    return answer;
  }

  warnIfSlow() {
    if (!this.progress.hasAttribute("value")) setText(this.message, this.stillWaiting);
  }

  showError(error) {
    setText(this.message, error.message);
    this.message.scrollIntoView({ block: "nearest" });
  }

  /** Do `work` with the page dimmed, and show any error. It is dropped if the page is busy already. */
  async whileBusy(work) {
    if (this.root.hasAttribute("aria-busy")) return;
    this.root.setAttribute("aria-busy", "true");
    clearTimeout(this.idleTimer);
    setText(this.message, "");
    const slow = setTimeout(() => (this.progress.hidden = false), 300);
    try {
      await work();
    } catch (error) {
      this.showError(error);
    } finally {
      clearTimeout(slow);
      this.progress.hidden = true;
      this.progress.removeAttribute("value");
      this.root.removeAttribute("aria-busy");
      this.writeResultsSoon();
    }
  }

  /** Ask for a change, and show the class as it then is. `details` may be a function that uploads. */
  change(action, details = {}, place = {}) {
    return this.whileBusy(async () => {
      try {
        const prepared = typeof details === "function" ? await details() : details;
        this.show(await this.request(action, prepared, place));
      } catch (error) {
        // Redraw, since a control may be showing the change that failed. A name that was typed is left to be corrected.
        if (!["create", "rename", "show"].includes(action)) this.show(await this.request("show"));
        throw error;
      }
    });
  }

  navigate(place) {
    return this.change("show", {}, place);
  }

  open(name) {
    return this.navigate({ class: name, sheet: null, question: null, view: "work" });
  }

  /** Have Python rewrite the files in the class's folder, once the teacher pauses. */
  writeResultsSoon() {
    clearTimeout(this.idleTimer);
    if (!this.viewState.is_stale) return;
    const publish = async () => {
      const began = Date.now();
      this.viewState.is_stale = false;
      const { remarks } = await this.request("publish");
      this.writeDelay = 10 * (Date.now() - began); // A large class must not keep its teacher waiting.
      if (remarks.length) setText(this.status, remarks.join("\n"));
    };
    this.idleTimer = setTimeout(() => publish().catch((error) => this.showError(error)), Math.max(IDLE_DELAY, this.writeDelay ?? 0));
  }

  async upload(file) {
    if (!file) return null;
    const about = { number: Math.floor(Math.random() * 1e12), name: file.name, when: file.lastModified / 1000 };
    for (let offset = 0; offset === 0 || offset < file.size; offset += CHUNK_BYTES) {
      const chunk = await file.slice(offset, offset + CHUNK_BYTES).arrayBuffer();
      await this.request("upload", { file: about, offset }, {}, [chunk]);
    }
    return about;
  }

  download(what, sheet) {
    return this.downloadAnswer("download", { what, sheet });
  }

  downloadAnswer(action, details) {
    return this.whileBusy(async () => {
      const { name, buffers } = await this.request(action, details);
      downloadFile(name, buffers[0]);
    });
  }

  show(viewState) {
    const focused = this.root.contains(document.activeElement) && document.activeElement;
    const place = this.controls().indexOf(focused);
    const hadGrid = Boolean(this.viewState.grid);
    this.viewState = { view: "work", remarks: [], ...viewState };
    setText(this.status, this.viewState.remarks.join("\n"));
    this.bar.replaceChildren(...this.topBar());
    const view = viewState.problem ? restoreView : viewState.class ? VIEWS[viewState.view][1] : newClassView;
    this.body.replaceChildren(...view(this, this.viewState).flat().filter(Boolean));
    if (!focused) return;
    // The keyboard goes on from the same control, or else from the nearest above that is no button.
    // It never lands on a box for a mark, or on the menu of classes, where a stray key would do harm.
    const same = this.controls().find((control) => control.tagName === focused.tagName && nameOf(control) === nameOf(focused));
    const isSafe = (control) => this.body.contains(control) && !control.matches("button, td input");
    const above = this.controls().slice(0, place + 1).findLast(isSafe);
    const isBeginning = !viewState.class || (viewState.grid && !hadGrid);
    (same ?? (isBeginning ? this.body.querySelector("input") : above) ?? this.root).focus({ preventScroll: true });
  }

  controls() {
    return [...this.root.querySelectorAll(":is(button, select, input):enabled")];
  }

  topBar() {
    const { classes, class: name, view, undo, is_draft, problem } = this.viewState;
    if (!name) return [];
    const which = menu("Class", classes.map((each) => [each, each]), name, () => this.open(which.value));
    const tab = ([key, [label]]) =>
      button(label, () => this.navigate({ view: key, exam: null }), { "aria-pressed": `${key === view}`, disabled: is_draft && key !== "work" });
    // Beside boxes for marks, it would seem to undo the last of them.
    const [revision, description] = (view !== "marks" && !this.viewState.grid && undo) || [];
    const undoing = description && button(`Undo ${description}`, () => this.change("undo", { revision, description }), { class: "kg-undo", title: `Undo ${description}` });
    const tabs = element("div", { class: "kg-tabs", role: "group", "aria-label": "Views" }, Object.entries(VIEWS).map(tab));
    return [labelled("Class", which), button("New class", () => this.open("")), !problem && tabs, undoing].filter(Boolean);
  }
}

const nameOf = (control) => control.getAttribute("aria-label") ?? (control.closest("label") ?? control).textContent;

export default { render: ({ model, el }) => void new MarkingPage(model, el) };

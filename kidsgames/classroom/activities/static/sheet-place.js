// Keeps a pupil's place in a sheet: how far down they are, and the box that they are typing in. The sheet is
// drawn afresh after a reload or a lost connection, and it is hidden while the class is paused.

import { BrowserStorage } from "../../../widgets/static/storage.js";

const storage = new BrowserStorage("sessionStorage", "kidsgames-live-place ");

export class PlaceKeeper {
  isShown = false;
  closing = new AbortController();

  constructor(id, container, boxes) {
    Object.assign(this, { id, container, boxes, place: storage.get(id) ?? {} });
    const { signal } = this.closing;
    for (const name of ["scroll", "focusin", "input"]) addEventListener(name, () => this.note(), { signal });
    addEventListener("pagehide", () => this.save(), { signal });
    this.observer = new ResizeObserver(() => this.goBackIfRevealed());
    this.observer.observe(container);
    this.goBackIfRevealed();
  }

  goBackIfRevealed() {
    if (!this.isShown && !this.container.hidden) this.goBack();
    this.isShown = !this.container.hidden;
  }

  note() {
    if (!this.isShown || this.container.hidden) return;
    const box = document.activeElement;
    this.place = { top: scrollY, box: this.boxes.indexOf(box), caret: box.selectionEnd };
  }

  goBack() {
    const { top = 0, box, caret } = this.place;
    this.boxes[box]?.focus({ preventScroll: true });
    this.boxes[box]?.setSelectionRange(caret, caret);
    scrollTo(0, top);
  }

  save() {
    this.note();
    storage.set(this.id, this.place);
  }

  close() {
    this.save();
    this.closing.abort();
    this.observer.disconnect();
  }
}

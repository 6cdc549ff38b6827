// The texts in a sheet's boxes, on their way to the server. Until the server has saved a text, it is
// kept in the browser too, so that a reload with no signal loses nothing.

import { BrowserStorage } from "../../../widgets/static/storage.js";

const DELAY = 300; // Milliseconds from a key to the sending of its box.
const MOST_CHARACTERS = 10_000; // In one action, which must fit in one message.

/** It has the methods of SavedWork, so that RoughWork can use it too. */
export class Drafts {
  // For each box, its "text", and the "earlier" texts that the server may still hold instead.
  unsaved = new Map();

  /** `saved` has the server's texts by box, and `boxes` the names of all the boxes. */
  constructor({ owner, saved, boxes, send }) {
    Object.assign(this, { saved, send, storage: new BrowserStorage("localStorage", `kidsgames-live-sheet ${owner} `) });
    for (const box of this.storage.names()) {
      const draft = this.storage.get(box);
      // If the server has any other text, the pupil has typed it since, on another device.
      const isWanted = boxes.includes(box) && draft?.earlier?.includes(saved[box] ?? "");
      if (isWanted) this.unsaved.set(box, draft);
      else this.storage.remove(box);
    }
    this.sendSoon();
  }

  get(box) {
    return this.unsaved.get(box)?.text ?? this.saved[box] ?? "";
  }

  set(box, text) {
    this.keep(box, { text, earlier: this.unsaved.get(box)?.earlier ?? [this.get(box)] });
    this.sendSoon();
  }

  watch() {} // The server lets a pupil have only one tab, so no other can change a box.

  /** Send the unsaved texts of these boxes at once, and have these questions checked. */
  sendNow(boxes, check = []) {
    const texts = {};
    for (const box of boxes.filter((each) => this.unsaved.has(each))) {
      const { text, earlier } = this.unsaved.get(box);
      this.keep(box, { text, earlier: [...earlier, (texts[box] = text)] });
    }
    this.isWaiting = true;
    this.send({ texts, check });
  }

  /** Take note of the texts that the server has saved. */
  acknowledge(texts) {
    for (const [box, text] of Object.entries(texts)) {
      const draft = this.unsaved.get(box);
      this.saved[box] = text;
      if (draft && draft.text !== text) this.keep(box, { ...draft, earlier: [text, ...draft.earlier.slice(draft.earlier.indexOf(text) + 1)] });
      else if (this.unsaved.delete(box)) this.storage.remove(box);
    }
    this.isWaiting = false;
    this.sendSoon();
  }

  sendTheRest() {
    for (const box of [...this.unsaved.keys()]) this.sendNow([box]);
  }

  close() {
    clearTimeout(this.timer);
  }

  keep(box, draft) {
    this.unsaved.set(box, draft);
    this.storage.set(box, draft);
  }

  /** Typing waits for the last action to be saved, so that a lost signal builds up no long queue. */
  sendSoon() {
    if (this.timer || this.isWaiting || !this.unsaved.size) return;
    this.timer = setTimeout(() => {
      this.timer = null;
      let size = 0;
      const fits = (box, place) => (size += this.get(box).length) <= MOST_CHARACTERS || place === 0;
      if (this.unsaved.size && !this.isWaiting) this.sendNow([...this.unsaved.keys()].filter(fits));
    }, DELAY);
  }
}

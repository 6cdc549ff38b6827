// The bar at the foot of a page, which says when the connection is lost or something has gone wrong.

import { button } from "../../../widgets/static/dom.js";

const PATIENCE = 2500; // Milliseconds. Most connections are back before anyone needs to be told.

export class StatusBar {
  node = document.getElementById("connection");

  /** `whenLost` is what to say while there is no connection. */
  constructor(whenLost) {
    this.whenLost = whenLost;
  }

  /** Call this whenever the connection may have changed. */
  follow({ isOpen, isBusy, isStopped }) {
    Object.assign(document.body.dataset, { isConnected: Boolean(isOpen), isBusy });
    if (!isOpen && !isStopped) {
      this.timer ??= setTimeout(() => this.node.replaceChildren(this.whenLost), PATIENCE);
      return;
    }
    clearTimeout(this.timer);
    this.timer = null;
    if (this.node.textContent === this.whenLost) this.clear();
  }

  showProblem(words) {
    this.node.replaceChildren(`${words} `, button("Close", () => this.clear()));
  }

  clear() {
    this.node.replaceChildren();
  }
}

// A page's connection to the teacher's server. It comes back by itself after a lost signal, a sleeping
// phone or a restart of the server, and then sends again whatever had not been acknowledged.

import { randomToken } from "../../../widgets/static/dom.js";

const CHECK_EVERY = 4000; // Milliseconds. A connection that has been silent for two checks is dead.
const LONGEST_WAIT = 3000; // Between two tries to connect.

export class Connection {
  unacknowledged = []; // Only the first has been sent, so that actions are carried out in order.
  failures = 0;

  /**
   * `hello()` gives the first message of each connection. `onmessage` is called with each of the
   * server's messages, and `onchange` whenever `isOpen` or `isBusy` may have changed.
   */
  constructor({ hello, onmessage, onchange }) {
    Object.assign(this, { hello, onmessage, onchange });
    this.connect();
    setInterval(() => this.check(), CHECK_EVERY);
    const wake = () => document.hidden || this.isStopped || (this.isOpen ? this.check() : this.connect());
    addEventListener("online", wake);
    document.addEventListener("visibilitychange", wake);
  }

  get isBusy() {
    return this.unacknowledged.length > 0;
  }

  /** Send an action. One for an activity names it, so that it cannot reach the next by mistake. */
  send(action, activity) {
    this.unacknowledged.push({ id: randomToken(), action, activity });
    if (this.unacknowledged.length === 1) this.sendFirst();
    this.onchange();
  }

  connect() {
    this.drop();
    this.isStopped = false;
    const address = new URL("socket", location);
    const socket = (this.socket = new WebSocket(address.href.replace(/^http/, "ws")));
    this.askedAt = Date.now();
    socket.onopen = () => socket.send(JSON.stringify({ hello: this.hello() }));
    socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    socket.onclose = () => this.retry();
  }

  /** Close the connection for good, or until `connect` is called. */
  stop() {
    this.drop();
    Object.assign(this, { isStopped: true, unacknowledged: [] });
  }

  receive(message) {
    this.askedAt = null;
    if (!this.isOpen) {
      Object.assign(this, { isOpen: true, failures: 0 });
      this.sendFirst();
      this.onchange();
    }
    if (!("done" in message)) return message.pong || this.onmessage(message);
    if (!message.done.endsWith(this.unacknowledged[0]?.id)) return;
    this.unacknowledged.shift();
    this.sendFirst();
    this.onchange();
  }

  sendFirst() {
    if (this.isOpen && this.isBusy) this.socket.send(JSON.stringify(this.unacknowledged[0]));
  }

  /** A connection can die without closing, as when a phone changes its Wi-Fi point. */
  check() {
    if (!this.socket) return;
    if (this.askedAt && Date.now() - this.askedAt > 1.5 * CHECK_EVERY) return this.retry();
    this.askedAt ??= Date.now();
    if (this.isOpen) this.socket.send(JSON.stringify({ ping: true }));
  }

  retry() {
    this.drop();
    // The waits differ, so that a whole class does not come back at the same moment.
    const wait = Math.min(LONGEST_WAIT, 250 * 2 ** this.failures++) * (0.5 + Math.random() / 2);
    this.retryTimer = setTimeout(() => this.connect(), wait);
    this.onchange();
  }

  drop() {
    clearTimeout(this.retryTimer);
    if (this.socket) Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    Object.assign(this, { socket: null, isOpen: false });
  }
}

// A page's connection to Python, which runs in a web worker on the site, and on the teacher's
// computer for the game rooms and the marking page that the home page leads to.

import { button, toBase64 } from "../../static/dom.js";

const SLOW_AFTER = 60_000; // Milliseconds without an answer. A blocked download may never fail.

/** Where this page's Python is, and what it starts with. They were written into the page when it was made. */
export const pythonSettings = JSON.parse(document.getElementById("python-settings").textContent);

/** Sends requests to Python. If Python fails, the page says so and offers to try again. */
export class Python {
  notice = document.getElementById("python");
  hasFailed = false;

  /**
   * `onmessage` is called with each of Python's messages, in order. "Try again" starts a new Python
   * and calls `onrestart`. It does not reload the page, so whatever has been typed stays.
   */
  constructor(onmessage, onrestart) {
    Object.assign(this, { onmessage, onrestart });
    this.start();
  }

  send(request, files = []) {
    this.connection?.send(request, files);
  }

  receive(message) {
    this.clearNotice();
    if (message.failed) {
      this.stop();
      this.hasFailed = true;
      this.showProblem(message.failed);
    }
    this.onmessage(message);
  }

  /** Show a notice if nothing comes from Python for a long time. */
  expectAnswer() {
    const slow = "Python is taking a long time. You can go on waiting, or check the connection and try again.";
    if (!this.hasFailed) this.timer ??= setTimeout(() => this.showProblem(slow), SLOW_AFTER);
  }

  start() {
    const connect = pythonSettings.worker ? connectToWorker : connectToServer;
    const connection = connect(pythonSettings, (message) => connection === this.connection && this.receive(message));
    Object.assign(this, { connection, hasFailed: false });
  }

  stop() {
    this.connection?.stop();
    this.connection = null;
  }

  restart() {
    this.stop();
    this.clearNotice();
    this.start();
    this.onrestart();
  }

  showProblem(problem) {
    this.notice.className = "failed";
    this.notice.replaceChildren(`${problem} `, button("Try again", () => this.restart()));
  }

  clearNotice() {
    clearTimeout(this.timer);
    this.timer = null;
    this.notice.className = "";
    this.notice.replaceChildren();
  }
}

/** The other end is classroom/site/static/python-worker.js. */
function connectToWorker({ worker: script, pyodide, wheels, ...settings }, onmessage) {
  const absolute = (address) => new URL(address, location).href;
  const worker = new Worker(script, { type: "module" });
  const loadFailure = (reason) => ({
    failed: `Python could not be loaded. Check the connection, and try again. A school's filter may be blocking ${new URL(pyodide, location).host}. (${reason})`,
  });
  worker.onerror = (error) => onmessage(loadFailure(error.message ?? "Its script did not arrive, or this browser is too old."));
  worker.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    onmessage("not_loaded" in message ? loadFailure(message.not_loaded) : message);
  };
  worker.postMessage({ ...settings, pyodide: absolute(pyodide), wheels: wheels.map(absolute) });
  return { send: (request, files) => worker.postMessage({ request: JSON.stringify(request), files }), stop: () => worker.terminate() };
}

/** The other end is classroom/server/python_pages.py. Each connection has a Python of its own. */
function connectToServer({ socket: address }, onmessage) {
  const socket = new WebSocket(new URL(address, location).href.replace(/^http/, "ws"));
  const opened = new Promise((resolve) => (socket.onopen = resolve));
  socket.onclose = () => onmessage({ failed: "Python has stopped. If the course's window has been closed, start the course again." });
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    onmessage("problem" in message ? { failed: message.problem } : message);
  };
  function send(request, files) {
    const text = JSON.stringify({ request, files: files.map(toBase64) });
    opened.then(() => socket.send(text));
  }
  return { send, stop: () => socket.close() };
}

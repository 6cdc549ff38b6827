// The connection of one of the teacher's pages: the projector, the private view or the page for friends.

import { BrowserStorage } from "../../../widgets/static/storage.js";
import { Connection } from "./connection.js";
import { StatusBar } from "./status-bar.js";

const STOPPED = "The course has stopped, or cannot be reached. Start it again, and this page will carry on by itself.";
const tab = new BrowserStorage("sessionStorage", "kidsgames-class "); // A new tab is a new class.

/**
 * `hello()` gives what to tell the server besides this tab's classroom. `onmessage` gets every message
 * that is not about a problem. The connection's `status` is the page's StatusBar.
 */
export function connectAsTeacher(hello, onmessage) {
  const status = new StatusBar(STOPPED);
  const connection = new Connection({
    hello: () => ({ room: tab.get("room"), ...hello() }),
    onchange: () => status.follow(connection),
    onmessage(message) {
      if (message.class) tab.set("room", message.class.room);
      const problem = message.problem ?? message.message?.problem;
      if (problem) status.showProblem(problem);
      else onmessage(message);
    },
  });
  status.follow(connection);
  return Object.assign(connection, { status });
}

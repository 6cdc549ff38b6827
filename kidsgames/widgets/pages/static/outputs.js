// Shows the output of a code cell on a plain page, be it some HTML or a component's view.

import game from "../../game/static/game.js";
import piece from "../../lesson/static/piece.js";
import { PageModel } from "./model.js";

// A page that may show the board editor adds it. A pupil's device never does, and loads sooner without it.
export const VIEWS = { game, piece };

/** Fill a cell's `node`. A component's view gets a model, which calls `send(action, files)`. */
export function showOutput(cell, { html, view, latest }, send, drafts) {
  cell.closeView?.();
  cell.node.innerHTML = html;
  if (view) {
    cell.model = Object.assign(new PageModel(send), { drafts });
    cell.model.receive(latest);
    cell.closeView = VIEWS[view].render({ model: cell.model, el: cell.node });
  }
  cell.hasRun = true;
  cell.node.ariaBusy = false;
}

/** The page itself saves what is being typed into a piece's boxes, without waiting for Python. */
export function draftsIn(savedWork, cell) {
  const name = (key) => `typed ${cell.name} ${key}`;
  return {
    set: (key, text) => savedWork.set(name(key), text),
    watch: (key, write) => {
      savedWork.watch(name(key), write);
      if (savedWork.get(name(key)) !== null) write(savedWork.get(name(key)));
    },
  };
}

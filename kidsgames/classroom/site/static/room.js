// A game room, on the site or on the teacher's server. To Python it is a page with one cell, which
// calls kg.room, so widgets/pages/cell_controller.py lists the messages.

import gameView from "../../../widgets/game/static/game.js";
import { PageModel } from "../../../widgets/pages/static/model.js";
import { Python } from "../../../widgets/pages/static/python.js";
import { setText } from "../../../widgets/static/dom.js";
import { BrowserStorage } from "../../../widgets/static/storage.js";

const cell = "room";
const main = document.querySelector("main");
const picture = main.firstElementChild; // It is shown until Python has dealt a game.
const python = new Python(handle, openRoom);
const loading = python.notice.textContent;
// A room stores only the game in progress, since nothing here shows the results of earlier games.
const savedGames = new BrowserStorage("sessionStorage", "kidsgames-saved ");
let saved = savedGames.getText(location.pathname);
let model, closeView;

function openRoom() {
  closeView?.();
  closeView = null;
  main.replaceChildren(picture);
  setText(python.notice, loading);
  python.send({ do: "run", cell, saved_state: saved && { saved, earlier: [] } });
  python.send({ do: "save_state", cell }); // So that a reload before the first move does not deal again.
  python.expectAnswer();
}

function handle(answer) {
  if (answer.failed) python.notice.scrollIntoView({ block: "nearest" });
  else if (answer.message) model.receive(answer.message);
  else if (answer.saved_state) savedGames.setText(location.pathname, (saved = answer.saved_state.saved));
  else show(answer);
}

function show({ html, view, latest }) {
  main.innerHTML = html;
  if (!view) return; // The cell has failed, and its output says why.
  model = new PageModel((action, files) => python.send({ do: "handle", cell, action }, files));
  model.receive(latest);
  closeView = gameView.render({ model, el: main });
}

openRoom();

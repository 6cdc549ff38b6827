// Shows the marking page without Jupyter. activities/marking.py is the other end.

import markingView from "../../../assessment/grading/static/marking.js";
import { Python, pythonSettings } from "../../../widgets/pages/static/python.js";
import { setText } from "../../../widgets/static/dom.js";

const container = document.getElementById("marking");
const socket = pythonSettings.socket;
let listener;
const asked = new URLSearchParams(location.search); // A live class links to the marks that it has made.

const python = new Python(({ answer, files, failed }) => {
  container.inert = Boolean(failed); // Nothing that is typed could be saved until Python is back.
  if (answer) listener(answer, files.map(fromBase64));
}, openMarking);

/** Stands in for Jupyter's model, with the little that the marking page asks of it. */
const model = {
  howToRestart: "start the course again and reload this page",
  firstPlace: asked.has("class") ? { class: asked.get("class"), sheet: asked.get("sheet"), view: "work" } : {},
  on: (_event, given) => (listener = given),
  send: (request, _callbacks, files) => python.send(request, files),
};

function openMarking() {
  container.inert = false;
  container.replaceChildren();
  markingView.render({ model, el: container });
}

function fromBase64(text) {
  const characters = atob(text);
  return new Uint8Array(characters.length).map((_, place) => characters.charCodeAt(place));
}

document.getElementById("own-sheets").onsubmit = (event) => {
  event.preventDefault();
  const solutions = event.target.solutions.value.trim();
  pythonSettings.socket = `${socket}?${new URLSearchParams({ solutions })}`;
  python.restart();
  setText(event.target.querySelector("[role=status]"), solutions && `The work that you add now is marked against “${solutions}”.`);
};

openMarking();

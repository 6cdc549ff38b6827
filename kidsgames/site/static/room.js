// A game room without Jupyter. It gives the game's view the few parts of a widget's model that it uses.

import view from "./game.js";

const main = document.querySelector("main");
const { game, pyodide, wheel } = main.dataset;
const memory = `kidsgames-saved ${location.pathname}`;
const python = new Worker(new URL("room-worker.js", import.meta.url), { type: "module" });

const state = { _speed: "normal" };
const listeners = {};
const model = {
  get: (name) => state[name],
  set: (name, value) => (state[name] = value),
  save_changes() {},
  on: (event, listener) => (listeners[event] = listener),
  send(wish, _, files = []) {
    if (wish.do === "hello") wish = { ...wish, saved: withStorage((storage) => storage[memory]) };
    python.postMessage({ wish: JSON.stringify(wish), files });
  },
};

function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return undefined; // Storage is switched off, so a reload starts a new game.
  }
}

function change(name, value) {
  state[name] = value;
  listeners[`change:${name}`]?.();
}

function fail(reason) {
  const status = document.querySelector("#loading p");
  if (status) status.textContent = `Python could not be loaded. Check the connection, and reload. A school's filter may be blocking ${new URL(pyodide, location).host}. (${reason})`;
  else main.prepend(Object.assign(document.createElement("p"), { role: "alert", textContent: `Python has stopped. Reload the page to go on. (${reason})` }));
}

python.onerror = (error) => fail(error.message ?? "This browser may be too old.");
python.onmessage = ({ data }) => {
  const message = JSON.parse(data);
  if (message.failed) fail(message.failed);
  else if (message.remember) withStorage((storage) => (storage[memory] = message.remember));
  else if (message.stage) change("_stage", message.stage);
  else if (message.scene) change("_scene", message.scene);
  else listeners["msg:custom"](message);
  if (message.scene && document.getElementById("loading")) {
    main.replaceChildren();
    view.render({ model, el: main });
  }
};
python.postMessage({ game, pyodide: new URL(pyodide, location).href, wheel: new URL(wheel, location).href });

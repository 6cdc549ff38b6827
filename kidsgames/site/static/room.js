// A game room without Jupyter. It is joined to the end of pages/static/python.js.

import view from "./game.js";

const main = document.querySelector("main");
const memory = `kidsgames-saved ${location.pathname}`;
const send = startPython(hear);
const model = pageModel((wish, files) => send(wish.do === "hello" ? { ...wish, saved: withStorage((storage) => storage[memory]) } : wish, files));

function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return undefined; // Storage is switched off, so a reload starts a new game.
  }
}

function hear(message) {
  if (message.remember) withStorage((storage) => (storage[memory] = message.remember));
  else if (!message.failed) model.tell(message);
  if (message.scene && document.getElementById("loading")) {
    document.getElementById("python").textContent = "";
    main.replaceChildren();
    view.render({ model, el: main });
  }
}

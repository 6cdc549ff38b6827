// What every widget's script shares. They are joined into one module, this one first.

/** Make an element. Strings among the children become text, never markup. */
function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  // Else Jupyter's shortcuts take the keys of whatever has the focus, even inside a marked widget.
  if (node.matches("button, input, select, textarea, summary, [tabindex]")) node.dataset.lmSuppressShortcuts = "true";
  node.append(...children.flat().filter((child) => child != null && child !== false && child !== ""));
  return node;
}

/** Only for markup that Python made, in which every name is already escaped. */
function artwork(className, svg) {
  const node = element("span", { class: className });
  node.innerHTML = svg;
  return node;
}

/** A board's picture, from Python's `for_a_page`. */
function boardPicture({ board, shape, least_width }) {
  const picture = artwork("kg-board", board);
  picture.style.setProperty("--kg-shape", shape);
  picture.style.setProperty("--kg-least-width", `${least_width}px`);
  return picture;
}

/** Holds a board's picture. On a phone it scrolls sideways, by finger or by the arrow keys. */
function boardWindow(attributes = {}) {
  return element("div", { class: "kg-table", role: "group", "aria-label": "Picture of the game", tabindex: 0, ...attributes });
}

/** If the point `x` of a board is out of sight, or nearly, scroll it to the middle of its window. */
function keepInSight(picture, x, behavior = "instant") {
  const [frame, view] = [picture.parentNode, picture.firstChild.viewBox.baseVal];
  const offCentre = ((x - view.x) / view.width) * picture.offsetWidth - frame.scrollLeft - frame.clientWidth / 2;
  if (Math.abs(offCentre) > 0.35 * frame.clientWidth) frame.scrollTo({ left: frame.scrollLeft + offCentre, behavior });
}

function button(label, onclick, attributes = {}) {
  const once = (event) => {
    // The second half of a double click would press whatever has just appeared in its place.
    if (event.detail === 0 || event.detail % 2 === 1) onclick(event);
  };
  const unheld = (event) => event.repeat && event.key === "Enter" && event.preventDefault();
  return element("button", { type: "button", onclick: once, onkeydown: unheld, ...attributes }, label);
}

function labelled(text, control) {
  const parts = [element("span", {}, text), control];
  return element("label", { class: "kg-field" }, control.type === "checkbox" ? parts.reverse() : parts);
}

function menu(label, choices, chosen, onchange) {
  const options = choices.map(([value, text]) => element("option", { value, selected: value === chosen }, text));
  return element("select", { "aria-label": label, onchange }, options);
}

/** Leave equal text alone, so that a screen reader does not say it twice. */
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Send a wish with a file. Python refuses what is too large, so it need not all be sent. */
async function sendFile(model, wish, file) {
  const content = await file.slice(0, 1_000_001).arrayBuffer();
  model.send({ ...wish, name: file.name }, undefined, [content]);
}

/** Says so in an element if Python is slow to answer, since a Python that has stopped says nothing. */
class Patience {
  static SILENCE =
    "Python has not answered yet. In a notebook, another cell may be running or be stuck: interrupt the kernel. If Python has stopped, or its window was closed, start it again and reload this page.";

  /** A later wish does not put off the notice about an earlier one. */
  wait(node) {
    this.node ??= node;
    this.timer ??= setTimeout(() => setText(node, Patience.SILENCE), 8000);
  }

  end() {
    clearTimeout(this.timer);
    if (this.node?.textContent === Patience.SILENCE) setText(this.node, "");
    this.timer = this.node = null;
  }
}

/** The type keeps a browser from taking the file for text, and adding ".txt" to its name. */
function offerFile(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));
const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

// The screens on which a pupil gives the code and chooses a name, or asks to move to this device.

import { button, element } from "../../../widgets/static/dom.js";

export class JoiningScreens {
  code = location.hash.slice(1, 20); // A QR code's address ends with it.
  wantedPupil = ""; // The id of the pupil who has asked to move here.
  problem = element("p", { class: "problem", role: "alert" });

  constructor(container, send) {
    Object.assign(this, { container, send });
    // Scanning the code while this page is open changes its address, and does not load it again.
    addEventListener("hashchange", () => location.hash && this.giveCode(location.hash.slice(1, 20)));
  }

  /** What to tell the server again on a new connection. */
  get stepsSoFar() {
    const steps = [this.code && { do: "code", code: this.code }, this.wantedPupil && { do: "move", pupil: this.wantedPupil }];
    return steps.filter(Boolean);
  }

  forget() {
    Object.assign(this, { code: "", wantedPupil: "", isMoving: false });
    this.problem.textContent = "";
    if (location.hash) history.replaceState(null, "", location.pathname);
  }

  showProblem({ problem, about }) {
    if (about === "code") this.code = "";
    if (about === "move") this.wantedPupil = "";
    this.problem.textContent = problem;
    this.container.querySelector("input")?.select();
  }

  say(heading, ...content) {
    const parts = content.map((each) => (typeof each === "string" ? element("p", {}, each) : each));
    this.container.replaceChildren(element("h1", {}, heading), this.problem, ...parts.filter(Boolean));
    this.shown = null;
  }

  show(screen) {
    if (screen.screen === "names" && this.shown?.screen === "names" && screen.has_list === this.shown.has_list) this.updateNames(screen);
    else if (screen.screen === "names") this.askForName(screen);
    else if (screen.screen === "moving") this.waitForYes(screen);
    else if (this.shown?.screen !== "code") this.askForCode();
    this.shown = screen;
  }

  askForCode() {
    const input = element("input", { id: "code", autocomplete: "off", inputmode: "numeric", maxlength: 19, required: true });
    const onsubmit = (event) => (event.preventDefault(), this.giveCode(input.value));
    this.say("Join in", element("form", { onsubmit }, element("label", { for: "code" }, "Type the code from the big screen"), input, element("button", { class: "main" }, "Go")));
    input.focus();
  }

  giveCode(code) {
    this.code = code;
    this.act({ do: "code", code });
  }

  askForName(screen) {
    const toggle = () => ((this.isMoving = !this.isMoving), this.askForName(this.shown));
    const joinUnlisted = () => this.act({ do: "join", student: "" });
    this.names = element("div", { class: "names" });
    if (this.isMoving) this.say("Which name did you have?", this.names, button("Go back", toggle));
    else if (screen.has_list) this.say("Who are you?", this.names, element("p", { class: "row" }, button("My name is not here", joinUnlisted), button("I joined on another device", toggle)));
    else this.say("That is the right code", "You will be given a friendly name.", element("p", { class: "row" }, button("Join", joinUnlisted, { class: "main" }), button("I joined on another device", toggle)));
    this.shown = screen;
    this.updateNames(screen);
  }

  /** A name that has been taken stays in its place, so that no other name slides under a finger. */
  updateNames({ free, taken }) {
    const offered = new Map(this.isMoving ? taken : free);
    const choose = (id) => (this.isMoving ? this.askToMove(id) : this.act({ do: "join", student: id }));
    const shown = new Set([...this.names.children].map((each) => each.value));
    for (const [id, name] of [...offered].sort(([, a], [, b]) => a.localeCompare(b))) {
      if (!shown.has(id)) this.names.append(button(name, () => choose(id), { value: id }));
    }
    for (const each of this.names.children) each.disabled = !offered.has(each.value);
  }

  askToMove(pupil) {
    this.wantedPupil = pupil;
    this.act({ do: "move", pupil });
  }

  waitForYes({ name, number }) {
    this.say(`Are you ${name}?`, "Show this number to your teacher, or to whoever started the game. They can let you carry on here.", element("p", { class: "join-code" }, String(number)), button("Go back", () => this.askToMove("")));
  }

  act(action) {
    this.problem.textContent = "";
    this.send(action);
  }
}

// The projector's page. It shows whatever the class is doing, and in a live class how to join.

import "../../../widgets/pages/static/glossary.js";
import "../../../widgets/pages/static/scrolling.js";
import { button, element, setText } from "../../../widgets/static/dom.js";
import { ProjectedGames } from "../../activities/static/games-teacher.js";
import { ProjectedLesson } from "../../activities/static/lesson-projector.js";
import { ProjectedSheet } from "../../activities/static/sheet-teacher.js";
import { ActivityArea } from "./activity-area.js";
import { JoinPanel, shortAddress, spacedCode } from "./joining.js";
import { connectAsTeacher } from "./teachers-connection.js";

const MOVE_THE_CLASS = "A live class is doing something else. Move the projector and every device to this lesson? The work so far is kept.";
const [welcome, controls, howToJoin, privateView] = ["welcome", "controls", "how-to-join", "private-view"].map((id) => document.getElementById(id));
const main = document.querySelector("main");
let lessonToOpen = main.dataset.lesson; // Only once, since the class may go on to something else.
let live = null;
let isJoiningShown = false;

const connection = connectAsTeacher(() => ({ is_private: false, lesson: lessonToOpen }), receive);
const direct = (action) => connection.send(action);
const area = new ActivityArea(main, { lesson: ProjectedLesson, sheet: ProjectedSheet, games: ProjectedGames }, connection, { controls, direct });
const joinPanel = new JoinPanel(direct);
const carryOn = element("p", { class: "carry-on" }, button("Carry on", () => showJoining(false), { class: "main" }));
const nothingYet = element("p", { class: "nothing-yet" }, "There is nothing to show yet. ", element("a", { href: "./" }, "Choose a lesson on the home page."));
welcome.append(joinPanel.node, carryOn, nothingYet);

function receive(message) {
  if (message.class) describe(message.class.live);
  else if (message.message) area.view?.receive(message.message);
  else if ("activity" in message) showActivity(message.activity);
  else if (message.would_move_class_to && confirm(MOVE_THE_CLASS)) direct({ do: "open_lesson", name: message.would_move_class_to });
}

function showActivity(activity) {
  const isChange = area.activity !== undefined && area.activity?.id !== activity?.id;
  lessonToOpen = "";
  controls.replaceChildren();
  area.open(activity);
  history.replaceState(null, "", activity?.kind === "lesson" ? `${encodeURIComponent(activity.name)}.html` : "projector.html");
  showJoining(isJoiningShown && !(isChange && live?.joined));
}

function describe(now) {
  const hasJustBegun = now && !live && !now.joined;
  live = now;
  howToJoin.hidden = !live;
  setText(privateView, live ? `Private view${live.moves_waiting ? ": a device is waiting" : ""}` : "Start a live class");
  if (live) {
    joinPanel.update(live);
    setText(howToJoin, `${shortAddress(live.address)} · ${spacedCode(live.code)} · ${live.joined} joined${live.is_paused ? " · paused" : ""}`);
  }
  showJoining(isJoiningShown || hasJustBegun);
}

function showJoining(on) {
  isJoiningShown = Boolean(on && live);
  welcome.hidden = !isJoiningShown && area.activity !== null;
  main.inert = !welcome.hidden;
  joinPanel.node.hidden = !live;
  carryOn.hidden = !area.activity;
  nothingYet.hidden = Boolean(live);
}

const toggleFullScreen = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
const toggleBlank = () => document.body.classList.toggle("blank");
const inView = (name) => () => (isJoiningShown ? showJoining(false) : area.view?.keys?.[name]?.());
const [forward, back] = [inView("forward"), inView("back")];
const KEYS = { ArrowRight: forward, ArrowLeft: back, ArrowDown: forward, ArrowUp: back, n: inView("n"), j: () => showJoining(!isJoiningShown), f: toggleFullScreen, b: toggleBlank, ".": toggleBlank };
// A clicker sends these, and they work even while a box has the focus.
const CLICKER = { PageDown: forward, PageUp: back, F5: toggleFullScreen, Escape: inView("Escape") };

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const isUsingKeys = event.target.matches("input, textarea, select") || (event.key.startsWith("Arrow") && event.target.closest("#notes"));
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const action = CLICKER[key] ?? (!isUsingKeys && (KEYS[key] ?? (key === " " && event.target.matches("body, .step") && forward)));
  if (!isUsingKeys && /^\d$/.test(key)) main.querySelector(".step > .output .kg-box input")?.focus();
  if (!action) return;
  event.preventDefault();
  if (action !== toggleBlank && document.body.matches(".blank")) toggleBlank();
  else action();
});
controls.addEventListener("click", () => showJoining(false));
howToJoin.onclick = KEYS.j;
document.getElementById("fill").onclick = toggleFullScreen;
// A window of its own can be moved to the teacher's screen, which a tab cannot so easily.
privateView.onclick = () => !window.open(privateView.href, privateView.target, "width=1180,height=760");

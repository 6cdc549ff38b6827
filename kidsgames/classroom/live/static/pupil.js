// A pupil's page. The server says which screen to show: one of those for joining, or the class's activity.

import "../../../widgets/pages/static/glossary.js";
import "../../../widgets/pages/static/scrolling.js";
import { button, ignoringDoubleClick, randomToken, setText } from "../../../widgets/static/dom.js";
import { BrowserStorage } from "../../../widgets/static/storage.js";
import { PupilsGames } from "../../activities/static/games-pupil.js";
import { PupilsLesson } from "../../activities/static/lesson-pupil.js";
import { PupilsSheet } from "../../activities/static/sheet-pupil.js";
import { ActivityArea } from "./activity-area.js";
import { Connection } from "./connection.js";
import { JoiningScreens } from "./joining-screens.js";
import { StatusBar } from "./status-bar.js";

const [screenArea, activityArea, notMe] = ["screen", "activity", "not-me"].map((id) => document.getElementById(id));
const header = document.querySelector("header");

// The token is all that says who this device is. It outlasts a reload, and a browser that has been closed.
const storage = new BrowserStorage("localStorage", "kidsgames-pupil ");
const token = /^[0-9a-f]{32}$/.test(storage.get("token")) ? storage.get("token") : randomToken();
storage.set("token", token);

const status = new StatusBar("The connection is lost. Stay on this page: it will come back by itself, and your answers are safe.");
const connection = new Connection({ hello: () => ({ token, so_far: joining.stepsSoFar }), onmessage: receive, onchange: () => status.follow(connection) });
const joining = new JoiningScreens(screenArea, (action) => connection.send(action));
const area = new ActivityArea(activityArea, { lesson: PupilsLesson, sheet: PupilsSheet, games: PupilsGames }, connection);
let pupil = null; // The latest "class" screen.
status.follow(connection);

function receive(message) {
  if (message.message) area.view?.receive(message.message);
  else if ("activity" in message) area.open(message.activity), showClass();
  else if (message.problem) pupil ? status.showProblem(message.problem) : joining.showProblem(message);
  else if (message.is_signed_out) joining.forget(), area.open(null);
  else if (message.screen) show(message);
}

function show(screen) {
  pupil = screen.screen === "class" ? screen : null;
  header.hidden = !pupil;
  if (pupil) return joining.forget(), showClass();
  activityArea.hidden = true;
  screenArea.hidden = false;
  if (screen.screen === "ended") stop("That is all for now", "Thank you for joining in. You can close this page.", "Join again with a new code");
  else if (screen.screen === "elsewhere") stop("This page is open in another tab", "You can use only one tab at a time.", "Use this tab");
  else joining.show(screen);
}

function showClass() {
  if (!pupil) return;
  setText(document.getElementById("name"), pupil.name);
  notMe.hidden = pupil.is_confirmed;
  activityArea.hidden = pupil.is_paused || !area.activity;
  screenArea.hidden = !activityArea.hidden;
  if (pupil.is_paused) joining.say("Paused", "Look at the front of the room. Your work is safe.");
  else joining.say(`You are in, ${pupil.name}`, "Keep this page open. It will change by itself when everyone begins.");
}

function stop(heading, words, label) {
  area.open(null);
  connection.stop();
  status.follow(connection);
  joining.forget();
  joining.say(heading, words, button(label, () => (connection.connect(), status.follow(connection)), { class: "main" }));
}

notMe.onclick = ignoringDoubleClick(() => connection.send({ do: "choose_again" }));

// The teacher's private view, from which a live class is started and run.

import { element, ignoringDoubleClick, setText } from "../../../widgets/static/dom.js";
import { TeachersGames } from "../../activities/static/games-teacher.js";
import { TeachersLesson } from "../../activities/static/lesson-teacher.js";
import { TeachersSheet } from "../../activities/static/sheet-teacher.js";
import { ActivityArea } from "./activity-area.js";
import { Choosing } from "./choosing.js";
import { Roster } from "./roster.js";
import { connectAsTeacher } from "./teachers-connection.js";

const byId = (id) => document.getElementById(id);
let live = null;
let shownNotices = "";

const connection = connectAsTeacher(() => ({ is_private: true }), receive);
const direct = (action) => (connection.status.clear(), connection.send(action));
const nameOf = (id) => live?.pupils.find((pupil) => pupil.id === id)?.name ?? "";
const area = new ActivityArea(byId("activity"), { lesson: TeachersLesson, sheet: TeachersSheet, games: TeachersGames }, connection, { direct, nameOf });
const choosing = new Choosing(byId("choosing"), direct);
const roster = new Roster(byId("attendance"), direct);

function receive(message) {
  if (message.class) describe(message.class);
  else if (message.choices) choosing.offer(message.choices);
  else if (message.message) area.view?.receive(message.message);
  else if ("activity" in message) area.open(message.activity), choosing.update(live, area.activity);
}

function describe(about) {
  const hasChanged = Boolean(live) !== Boolean(about.live) || live?.class_name !== about.live?.class_name;
  if (hasChanged) connection.send({ do: "list_choices" });
  live = about.live;
  byId("switches").hidden = byId("attendance").hidden = byId("open-projector").hidden = !live;
  const notices = about.notices.map((notice) => element("p", { class: "notice" }, notice));
  const link = element("p", {}, element("a", { href: `marking.html?${new URLSearchParams(about.marks)}`, target: "kidsgames-marking" }, "See the marks"));
  if (String(about.notices) !== shownNotices) byId("notices").replaceChildren(...notices, about.marks.class ? link : "");
  shownNotices = String(about.notices);
  choosing.update(live, area.activity);
  if (!live) return;
  setText(byId("pause"), live.is_paused ? "Let the devices go on" : "Pause the devices");
  setText(byId("lock"), live.is_locked ? "Unlock the class" : "Lock the class");
  byId("pause").classList.toggle("main", live.is_paused);
  roster.update(live);
  area.view?.redraw?.();
}

function end() {
  const unconfirmed = live.has_sheets ? live.pupils.filter((pupil) => !pupil.is_confirmed).length : 0;
  const warning = unconfirmed ? `\n\nYou have not confirmed ${unconfirmed} of the names. Their work will wait on the marking page until you say whose it is.` : "";
  const offline = live.has_sheets ? live.pupils.filter((pupil) => !pupil.is_online).map((pupil) => pupil.name) : [];
  const unsent = offline.length ? `\n\nThese devices are offline: ${offline.join(", ")}. Anything that has been typed on them since they lost their connection will not be marked.` : "";
  if (confirm(`End the class? The devices are sent away, and the lesson's answers are cleared. Work on sheets is kept in the markbook.${warning}${unsent}`)) direct({ do: "end_live" });
}

byId("pause").onclick = ignoringDoubleClick(() => direct({ do: "pause", is_on: !live.is_paused }));
byId("lock").onclick = ignoringDoubleClick(() => direct({ do: "lock", is_on: !live.is_locked }));
byId("end").onclick = ignoringDoubleClick(end);
// A window of its own can be moved to the projector.
byId("open-projector").onclick = ({ target }) => !window.open(target.href, target.target, "width=1024,height=768");
connection.send({ do: "list_choices" });

// The host's page for `kidsgames play GAME --live`. Friends join as the pupils of a class would.

import { button, element, ignoringDoubleClick } from "../../../widgets/static/dom.js";
import { FriendsSetup } from "../../activities/static/games-setup.js";
import { TeachersGames } from "../../activities/static/games-teacher.js";
import { ActivityArea } from "./activity-area.js";
import { JoinPanel, MoveRequests } from "./joining.js";
import { connectAsTeacher } from "./teachers-connection.js";

const byId = (id) => document.getElementById(id);
const { game } = document.querySelector("main").dataset;
let shownPlayers = "";

const connection = connectAsTeacher(() => ({ is_private: true }), receive);
const direct = (action) => (connection.status.clear(), connection.send(action));
const area = new ActivityArea(byId("activity"), { games: TeachersGames }, connection);
const oneScreen = element("a", { href: `${game}.html` }, "You can always play together on this one screen.");
const joining = new JoinPanel(direct, oneScreen);
const setup = new FriendsSetup(game, start);
const moves = new MoveRequests(direct);
byId("joining").append(joining.node, moves.node);
byId("setup").append(setup.node);

function receive(message) {
  if (message.class) describe(message.class.live);
  else if (message.message) area.view?.receive(message.message);
  else if ("activity" in message) area.open(message.activity?.kind === "games" ? message.activity : null);
}

function describe(live) {
  byId("closed").hidden = Boolean(live);
  byId("open-to-friends").hidden = !live;
  if (!live) return;
  joining.update(live);
  moves.update(live);
  setup.update(live.pupils.filter((player) => player.is_online).length);
  byId("join-here").href = `${live.address}#${live.code}`;
  if (JSON.stringify(live.pupils) !== shownPlayers) byId("players").replaceChildren(...live.pupils.map(playerRow));
  shownPlayers = JSON.stringify(live.pupils);
}

function playerRow({ id, name, is_online }) {
  function rename() {
    const typed = prompt(`What is ${name}'s real name?`, name);
    if (typed) direct({ do: "rename", pupil: id, name: typed });
  }
  const remove = () => confirm(`Remove ${name}?`) && direct({ do: "remove", pupil: id });
  const buttons = [button("Rename", rename, { "aria-label": `Rename ${name}` }), button("Remove", remove, { "aria-label": `Remove ${name}` })];
  return element("li", { class: "row" }, element("b", {}, is_online ? name : `${name} (offline)`), buttons);
}

function start(chosen) {
  if (!area.activity || confirm("Stop the game that is being played, and start a new one?")) direct({ do: "open_games", setup: chosen });
}

byId("open").onclick = ignoringDoubleClick(() => direct({ do: "start_live" }));
byId("end").onclick = ignoringDoubleClick(() => confirm("Finish playing? The game ends on everyone's device.") && direct({ do: "end_live" }));

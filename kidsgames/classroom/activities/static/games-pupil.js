// A pupil's table. game.js draws the game, and this adds who is missing and what can be done about it.

import game from "../../../widgets/game/static/game.js";
import { PageModel } from "../../../widgets/pages/static/model.js";
import { button, element, setText } from "../../../widgets/static/dom.js";

export class PupilsGames {
  constructor(container, { send }) {
    this.send = send;
    this.model = new PageModel((action) => send(action));
    this.heading = element("h1", {}, "Finding you a table…");
    this.news = element("div", { class: "table-news", role: "status" });
    this.gameArea = element("div");
    container.append(element("div", { class: "pupils-table" }, this.heading, this.news, this.gameArea));
  }

  receive(message) {
    if (message.table) return this.showTable(message.table);
    this.model.receive(message.game);
    const canBeDrawn = this.model.get("_layout") && this.model.get("_view_state");
    if (canBeDrawn) this.closeGame ??= game.render({ model: this.model, el: this.gameArea });
  }

  close() {
    this.closeGame?.();
  }

  showTable({ number, players, own_seat, waiting_for }) {
    setText(this.heading, `Table ${number}`);
    const lines = players.map((player, seat) => (seat === own_seat ? this.aboutMe(player) : this.aboutAnother(player, seat))).filter(Boolean);
    const names = new Intl.ListFormat("en-GB").format(waiting_for.map((seat) => players[seat].name));
    if (names) lines.push(line(`Waiting for ${names} to press Play again.`));
    // A button that was replaced by its twin would lose the focus, or a press that had begun.
    if (lines.map((each) => each.textContent).join("") !== this.news.textContent) this.news.replaceChildren(...lines);
  }

  aboutMe({ is_replaced }) {
    return is_replaced && line("A bot is playing for you.", button("Take my seat back", () => this.send({ do: "come_back" }), { class: "main" }));
  }

  aboutAnother({ name, is_offline, is_gone, is_replaced }, seat) {
    if (is_replaced) return line(`A bot is playing for ${name}.`);
    if (is_gone) return line(`${name} has been gone for a while.`, button(`Let a bot play for ${name}`, () => this.send({ do: "replace", seat })));
    return is_offline && line(`${name} has lost the connection.`);
  }
}

const line = (words, action) => element("p", { class: "row notice" }, element("span", {}, words), action);

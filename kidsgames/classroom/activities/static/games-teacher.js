// How the games are going, for the projector and for the teacher's private view. Neither is sent a hand.

import { button, element, setText, trustedHtml } from "../../../widgets/static/dom.js";

/** Shows a card for each table, and the results so far. */
export class ProjectedGames {
  constructor(container, { send }) {
    this.send = send;
    this.cards = new Map(); // By the table's index.
    [this.title, this.summary] = [element("h2"), element("p", { class: "summary" })];
    [this.tables, this.charts] = [element("ul", { class: "tables", "aria-label": "The tables" }), element("div", { class: "charts" })];
    container.append(element("section", { class: "games-overview" }, this.title, this.tables, this.summary, this.charts));
  }

  receive({ title, tables, results }) {
    if (results) {
      setText(this.summary, results.summary);
      this.charts.replaceChildren(...results.charts.map((html) => trustedHtml("kg-game", html)));
      return;
    }
    setText(this.title, title);
    const cards = tables.map((table) => this.cardOf(table));
    if (cards.some((card, place) => card !== this.tables.children[place]) || cards.length !== this.tables.children.length) this.tables.replaceChildren(...cards);
  }

  /** A card is changed in place, so that a move at its table cannot spoil a press of its buttons. */
  cardOf(table) {
    if (!this.cards.has(table.index)) this.cards.set(table.index, this.newCard(table));
    const card = this.cards.get(table.index);
    card.classList.toggle("is-over", table.is_over);
    setText(card.querySelector(".turn"), table.is_over ? "Finished" : `Turn ${table.turns + 1}`);
    return card;
  }

  newCard({ index }) {
    return element("li", {}, element("b", {}, `Table ${index + 1}`), " ", element("span", { class: "turn" }));
  }
}

/** Also shows who sits where, with buttons for a table that is held up. */
export class TeachersGames extends ProjectedGames {
  newCard(table) {
    const card = super.newCard(table);
    const restart = () => (card.matches(".is-over") || confirm("Stop this game, and start a new one?")) && this.send({ do: "new", table: table.index });
    const seats = table.players.map((_, seat) => {
      const toggle = ({ currentTarget }) => this.send({ do: currentTarget.value, table: table.index, seat });
      return element("p", { class: "seat" }, element("span"), button("", toggle));
    });
    card.append(...seats, button("New game", restart));
    return card;
  }

  cardOf(table) {
    const card = super.cardOf(table);
    card.querySelectorAll(".seat").forEach(({ children: [words, toggle] }, seat) => {
      const { name, is_bot, is_offline, is_replaced } = table.players[seat];
      const isActive = seat === table.seat;
      const notes = [isActive && (table.is_over ? table.players.length > 1 && "won" : "to move"), is_offline && "offline", is_replaced && "a bot is playing"].filter(Boolean);
      setText(words, notes.length ? `${name} (${notes.join(", ")})` : name);
      words.className = is_offline && !is_replaced ? "is-missing" : isActive ? "is-active" : "";
      setText(toggle, is_replaced ? "Give the seat back" : "Let a bot play");
      Object.assign(toggle, { hidden: is_bot || table.players.length === 1, value: is_replaced ? "come_back" : "replace", ariaLabel: `${toggle.textContent}: ${name}` });
    });
    return card;
  }
}

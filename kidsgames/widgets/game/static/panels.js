// The players, their cards, and the decks.

import { element, trustedHtml } from "../../static/dom.js";

function cardFaces(layout, cards) {
  return [...new Set(cards)].map((card) => {
    const { name, symbol } = layout.cards[card];
    const copies = cards.filter((other) => other === card).length;
    const badge = copies > 1 && element("b", { class: "kg-copies" }, `×${copies}`);
    return element("span", { class: "kg-card" }, trustedHtml("kg-symbol", symbol), name, badge);
  });
}

function cardBacks(count) {
  const backs = Array.from({ length: Math.min(count, 8) }, () => element("i", { class: "kg-back" }));
  return [...backs, element("span", {}, count ? `${count} hidden` : "No cards")];
}

export function playerRows(layout, position) {
  return position.players.map(({ standing, count, hand }, seat) => {
    const { name, colour, badge } = layout.players[seat];
    const row = element(
      "li",
      { class: "kg-player", "aria-current": seat === position.active && "true" },
      trustedHtml("kg-badge", badge),
      element("span", { class: "kg-who" }, element("b", {}, seat === layout.own_seat && name !== "You" ? `${name} (you)` : name), element("span", {}, standing)),
      count !== undefined && element("span", { class: "kg-hand" }, hand && count ? cardFaces(layout, hand) : cardBacks(count)),
    );
    row.style.setProperty("--kg-colour", colour);
    return row;
  });
}

export function pileStacks(layout, position) {
  const stacks = position.piles.map(([name, size]) => {
    const { colour, ink, mark } = layout.backs[name];
    const top = element("span", { class: size ? "kg-stack" : "kg-stack kg-empty", "aria-hidden": "true" }, mark);
    if (size) {
      const under = Array.from({ length: Math.min(size - 1, 7) }, (_, n) => 2 * n + 1);
      const layers = under.flatMap((at) => [`${at / 2}px ${at}px 0 #fff`, `${(at + 1) / 2}px ${at + 1}px 0 #26324b`]);
      Object.assign(top.style, { background: colour, color: ink, boxShadow: layers.join(",") });
    }
    return element("span", { class: "kg-pile" }, top, `${name}: ${size}`);
  });
  const played = position.played.length > 0 && element("span", { class: "kg-played" }, "Played:", cardFaces(layout, position.played));
  return played ? [...stacks, played] : stacks;
}

/** A move's button shows the card or the deck that it is about. */
export function movePicture(layout, move) {
  const subject = move.replace(/^(exchange|draw) /, "");
  if (move.startsWith("draw ") && Object.hasOwn(layout.backs, subject)) {
    const { colour, ink, mark } = layout.backs[subject];
    const back = element("span", { class: "kg-mini", "aria-hidden": "true" }, mark);
    Object.assign(back.style, { background: colour, color: ink });
    return back;
  }
  return Object.hasOwn(layout.cards, subject) && trustedHtml("kg-symbol", layout.cards[subject].symbol);
}

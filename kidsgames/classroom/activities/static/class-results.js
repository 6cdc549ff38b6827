// Draws what lesson_report.py says about the class's answers, for the projector and the private view.

import { button, counted, element } from "../../../widgets/static/dom.js";

export function howManyHaveAnswered({ answered, of, is_question, right_first }) {
  const verb = answered === 1 ? "has" : "have";
  const right = right_first == null ? "" : `, and ${right_first || "nobody"} ${right_first > 1 ? "were" : "was"} right first time`;
  return element("p", { class: "answered" }, element("b", {}, `${answered} of ${of}`), ` ${verb} ${is_question ? "answered" : "had a go"}${right}.`);
}

export function gamesPlayed([games, pupils]) {
  return element("p", { class: "answered" }, element("b", {}, counted(games, "game")), ` finished, by ${counted(pupils, "pupil")}.`);
}

/** A question may have been closed by mistake. `send` is the activity's. */
export function reopenButton({ cell, is_question, is_open }, send) {
  return is_question && !is_open ? button("Open it again", () => send({ do: "handle", cell, action: { do: "reopen" } }), { class: "reopen" }) : "";
}

/** A bar for each of the commonest first tries. */
export function firstTries({ first_tries: tries = [], answered }) {
  const mark = ({ is_right }) => (is_right === null ? "" : is_right ? "✓ " : "✗ ");
  const row = (each) => element("li", { style: `--share: ${(100 * each.count) / answered}%`, "data-is-right": String(each.is_right) }, element("span", {}, mark(each) + each.text), element("b", {}, String(each.count)));
  return tries.length ? element("ul", { class: "first-tries", "aria-label": "The commonest first tries" }, tries.map(row)) : "";
}

// A sheet as the projector and the teacher's private view show it. sheet_report.py makes the figures.

import { element, repeatingButton, setText } from "../../../widgets/static/dom.js";

// Each has a sign as well as a colour, for those who cannot tell the colours apart.
const STATES = {
  solved: ["✓", "right"],
  written: ["✎", "written, for you to mark"],
  trying: ["•", "not right yet"],
  stuck: ["!", "stuck"],
  blank: ["", "not begun"],
};
const LONGEST_TRY = 60;

const shortened = (text) => (text.length > LONGEST_TRY ? `${text.slice(0, LONGEST_TRY)}…` : text);
const typed = (text) => element("code", {}, shortened(text));
const separated = (parts) => parts.flatMap((part, place) => [place ? " · " : "", part]).flat();

/** How far the class has got. It has no names, and does not say whose answers are right. */
export class ProjectedSheet {
  constructor(container, { controls }) {
    this.node = container.appendChild(element("div", { class: "sheet-progress" }));
    this.sheet = container.appendChild(element("div", { class: "projected-sheet", hidden: true }));
    const swap = () => {
      [this.node.hidden, this.sheet.hidden] = [this.sheet.hidden, this.node.hidden];
      setText(swapButton, this.sheet.hidden ? "Show the sheet" : "Show how far the class has got");
    };
    const swapButton = controls.appendChild(repeatingButton("Show the sheet", swap));
    const scroll = (screens) => () => container.scrollBy({ top: screens * container.clientHeight, behavior: "smooth" });
    this.keys = { forward: scroll(0.6), back: scroll(-0.6) };
  }

  receive({ title, pupil_count, finished, questions, html }) {
    if (html) this.sheet.innerHTML = html; // It is for going through the worked example together.
    if (!questions) return;
    const line = ({ heading, answered }) =>
      element("li", {}, element("span", {}, heading), element("progress", { max: pupil_count || 1, value: answered, "aria-label": heading }), element("b", {}, `${answered}`));
    const list = element("ul", {}, questions.map(line));
    list.style.setProperty("--rows", Math.ceil(questions.length / 2));
    const summary = pupil_count ? `${finished} of ${pupil_count} ${finished === 1 ? "has" : "have"} answered every question.` : "The sheet will be on your device when you join the class.";
    this.node.replaceChildren(element("h1", {}, title), element("p", {}, summary), list, element("p", { class: "aside" }, "Each bar shows how many have answered that question."));
  }
}

/** Who is stuck, how far each pupil has got, and the commonest first tries. */
export class TeachersSheet {
  constructor(container, { nameOf }) {
    this.nameOf = nameOf;
    this.node = container.appendChild(element("div", { class: "sheet-report" }));
  }

  receive(report) {
    if (!report.questions) return;
    this.report = report;
    this.redraw();
  }

  redraw() {
    if (!this.report) return;
    this.node.replaceChildren(
      element("h2", {}, this.report.title),
      element("h3", {}, "Who is stuck"),
      this.stuckList(),
      element("h3", {}, "First tries"),
      this.firstTries(),
      element("h3", {}, "How far each pupil has got"),
      element("p", { class: "key" }, Object.entries(STATES).map(([state, [, words]]) => element("span", {}, square(state, ""), ` ${words}`))),
      this.pupilsList(),
    );
  }

  stuckList() {
    const line = ({ pupil, heading, tries }) => element("li", {}, element("b", {}, this.nameOf(pupil)), ` is stuck on ${heading}, and has tried `, separated(tries.map(typed)));
    const { stuck } = this.report;
    return stuck.length ? element("ul", { class: "stuck-pupils" }, stuck.map(line)) : element("p", {}, "Nobody is stuck. A pupil is listed here after two different wrong tries at a question.");
  }

  firstTries() {
    const row = (tag, cells) => element("tr", {}, cells.map((cell) => element(tag, {}, cell)));
    const line = ({ heading, tried, right, wrong }) => row("td", [heading, `${right} of ${tried}`, separated(wrong.map(([text, count]) => [typed(text), ` (${count})`]))]);
    const tried = this.report.questions.filter((question) => question.tried);
    if (!tried.length) return element("p", {}, "Nobody has checked an answer yet.");
    return element("table", {}, row("th", ["Question", "Right first time", "Commonest wrong first tries"]), tried.map(line));
  }

  pupilsList() {
    const { states, questions } = this.report;
    const line = ([pupil, own]) => {
      const done = own.filter((state) => state === "solved" || state === "written").length;
      const squares = own.map((state, place) => square(state, `${questions[place].heading}: ${STATES[state][1]}`));
      return element("li", {}, element("span", {}, this.nameOf(pupil)), element("span", {}, `${done} of ${own.length} done`), element("span", {}, squares));
    };
    const byName = ([one], [other]) => `${this.nameOf(one)}`.localeCompare(this.nameOf(other));
    return element("ul", { class: "each-pupil" }, Object.entries(states).sort(byName).map(line));
  }
}

function square(state, title) {
  return element("i", { class: `state-${state}`, title: title || null }, STATES[state][0]);
}

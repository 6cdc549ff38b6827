// A lesson in the teacher's private view: the class's answers, who is stuck, the notes and the next step.

import { button, element, labelled, setText, trustedHtml } from "../../../widgets/static/dom.js";
import { firstTries, gamesPlayed, howManyHaveAnswered, reopenButton } from "./class-results.js";

const MOST_NAMES = 12; // A longer list of those who have not answered would be of no use.

export class TeachersLesson {
  constructor(container, { send, nameOf }) {
    Object.assign(this, { send, nameOf });
    const go = (by) => send({ do: "go", from: this.report.number, step: this.report.number + by });
    this.next = button("Next →", () => this.report.is_ready && (this.report.has_open_question ? send({ do: "close" }) : go(1)), { class: "main" });
    this.sections = element("select", { "aria-label": "Go to a section", onchange: () => send({ do: "go", step: Number(this.sections.value) }) });
    this.pace = element("select", { onchange: () => send({ do: "range", last: this.pace.value === "" ? null : Number(this.pace.value) }) });
    [this.title, this.count, this.answers] = [element("h2"), element("span"), element("div", { class: "answers" })];
    [this.notes, this.now, this.coming] = [0, 1, 2].map(() => trustedHtml("text", ""));
    const panel = (heading, content) => element("section", { class: "panel" }, element("h3", {}, heading), content);
    this.node = element("div", { class: "teachers-lesson", hidden: true },
      this.title,
      element("p", { class: "row" }, button("← Back", () => go(-1)), this.next, this.count, this.sections),
      element("p", { class: "row pace" }, labelled("Pupils' devices", this.pace)),
      this.answers,
      element("div", { class: "side-by-side" }, panel("On the screen now", this.now), panel("The next step", this.coming)),
      panel("Your notes for this section", this.notes),
    );
    container.append(this.node);
  }

  receive({ report }) {
    if (!report) return;
    const before = this.report ?? {};
    this.report = report;
    this.node.hidden = false;
    setText(this.title, report.title);
    setText(this.count, `Step ${report.number + 1} of ${report.count}`);
    setText(this.next, report.has_open_question ? "Close the question" : "Next →");
    this.next.ariaDisabled = !report.is_ready;
    if (report.number !== before.number || String(report.range) !== String(before.range)) this.showStep(report);
    this.redraw();
  }

  showStep({ number, count, sections, range, text, next, notes }) {
    const option = (value, words) => element("option", { value }, words);
    this.sections.replaceChildren(...sections.map(([first, heading]) => option(first, heading)));
    this.sections.value = sections.findLast(([first]) => first <= number)[0];
    const ends = sections.map(([, heading], n) => [(sections[n + 1]?.[0] ?? count) - 1, heading]).filter(([last]) => last >= (range?.[0] ?? number));
    this.pace.replaceChildren(option("", "follow the projector"), ...ends.map(([last, heading]) => option(last, `go at their own pace, to the end of “${heading}”`)));
    this.pace.value = range?.[1] ?? "";
    this.now.innerHTML = text || "<p>This step has a picture or a question, and no text.</p>";
    this.coming.innerHTML = next || `<p>${number === count - 1 ? "This is the last step." : "The next step has a picture or a question, and no text."}</p>`;
    this.notes.innerHTML = notes || "<p>The plan has no note on this section.</p>";
  }

  redraw() {
    if (!this.report) return;
    const { pieces, games, places } = this.report;
    const shown = pieces.filter(({ of }) => of).map((piece) => this.describe(piece));
    if (games) shown.push(element("section", { class: "panel" }, gamesPlayed(games)));
    if (Object.keys(places).length) shown.push(this.describePlaces(places));
    // A button must not be replaced while it is being pressed.
    if (!this.answers.matches(":has(button:active)")) this.answers.replaceChildren(...shown);
  }

  describe(piece) {
    const line = (words, pupils, attributes = {}) => pupils.length > 0 && element("p", attributes, element("b", {}, words), this.names(pupils));
    return element("section", { class: "panel" },
      piece.question && element("h3", {}, piece.question),
      howManyHaveAnswered(piece),
      firstTries(piece),
      line("Stuck, after two or more wrong tries: ", piece.stuck, { class: "stuck" }),
      piece.is_open && piece.waiting_for.length <= MOST_NAMES && line("No answer yet from: ", piece.waiting_for),
      reopenButton(piece, this.send),
      piece.added_most.length > 0 && element("p", {}, "These pupils have added the most results:"),
      piece.added_most.map(([pupil, count]) => this.describeResults(piece.cell, pupil, count)),
    );
  }

  describeResults(cell, pupil, count) {
    const name = this.nameOf(pupil);
    const takeOut = () => confirm(`Take ${name}'s results out of the class's chart?`) && this.send({ do: "take_out", cell, pupil });
    return element("p", { class: "row added" }, `${name}: ${count}`, button("Take them out", takeOut, { "aria-label": `Take them out, for ${name}` }));
  }

  describePlaces(places) {
    const steps = [...new Set(Object.values(places))].sort((a, b) => a - b);
    const line = (step) => element("p", {}, element("b", {}, `Step ${step + 1}: `), this.names(Object.keys(places).filter((pupil) => places[pupil] === step)));
    return element("section", { class: "panel" }, element("h3", {}, "Where everyone is"), steps.map(line));
  }

  names(pupils) {
    return pupils.map(this.nameOf).sort().join(", ");
  }
}

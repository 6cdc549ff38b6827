// The view of a class's exams: making one, handing it out, and typing in marks from paper.

import { button, counted, element, labelled, menu, setText } from "../../../widgets/static/dom.js";
import { formatNumber, heading, identityQuestions, outdatedKeysWarning, paragraph, parseMark, small, table, toolRow, warning } from "./elements.js";

const LEVELS = [["", "A mix"], ["support", "Support"], ["core", "Core"], ["stretch", "Stretch"]];

export function examsView(page, viewState) {
  if (viewState.grid) return paperMarksView(page, viewState.grid);
  if (page.examForm?.name !== viewState.class) page.examForm = new ExamForm(page, viewState);
  const putBack = ({ name: exam, label }) => toolRow(label, button("Put back", () => page.change("remove_exam", { exam, is_removed: false }), { "aria-label": `Put back ${label}` }));
  return [
    identityQuestions(page, viewState),
    viewState.exams.length > 0 && [heading("This class's exams"), ...viewState.exams.map((exam) => examCard(page, exam))],
    viewState.removed_exams.length > 0 && [element("h4", {}, "Removed exams"), ...viewState.removed_exams.map(putBack)],
    heading("Make an exam"),
    paragraph("Everyone gets the same questions, with their own numbers."),
    viewState.own_problem && warning(viewState.own_problem),
    page.examForm.elementFor(viewState),
  ];
}

function examCard(page, { name: exam, label, papers, points, without, remarks, outdated }) {
  const downloadButton = (label, what) => button(label, () => page.downloadAnswer("exam_file", { exam, what }));
  const add = (label, more_spares) => button(label, () => page.change("add_papers", { exam, more_spares }));
  return element(
    "div",
    { class: "kg-exam", role: "group", "aria-label": label },
    element("h4", {}, `${label}: ${counted(papers, "paper")}, of ${counted(points, "point")}`),
    remarks.map((remark) => warning(remark)),
    outdatedKeysWarning(page, exam, outdated),
    without.length > 0 && warning(toolRow(`No paper yet: ${without.join("; ")}.`, add("Make theirs", 0))),
    toolRow(downloadButton("Papers to print", "papers"), downloadButton("A file for each student", "files"), downloadButton("Keys to print", "keys"), add("Add a spare paper", 1)),
    paragraph(small("To print, open what you download, and press Ctrl + P. The zip has a page and a notebook for each student: give each their own.")),
    toolRow(button("Type in marks from paper", () => page.navigate({ exam })), "Files that are handed in go under Work."),
    toolRow(button("Remove this exam", () => page.change("remove_exam", { exam, is_removed: true })), small("It is set aside with its marks, and you can put it back.")),
  );
}

/** The form for a new exam. It outlasts a change of view, so that no choice is lost. */
class ExamForm {
  refused = []; // The questions that have been swapped out.

  constructor(page, { class: name, lessons, own }) {
    Object.assign(this, { page, name });
    const checkbox = ([value, title]) => [value, title, element("input", { type: "checkbox" })];
    [this.lessons, this.own] = [lessons.map(checkbox), own.map(checkbox)];
    this.level = menu("Level", LEVELS, "", () => {});
    this.points = element("input", { type: "text", inputmode: "numeric", size: 8, placeholder: "up to 20" });
    this.title = element("input", { type: "text", maxlength: 100, size: 28, placeholder: "If you like" });
    this.spares = element("input", { type: "text", inputmode: "numeric", size: 3, value: "2" });
    this.result = element("div");
    const checkboxes = [...this.lessons, ...this.own].map(([, title, box]) => labelled(title, box));
    const choices = element(
      "div",
      { oninput: () => this.result.replaceChildren() },
      element("fieldset", { class: "kg-lessons" }, element("legend", {}, "What it is on"), element("div", {}, checkboxes)),
      toolRow(labelled("Level", this.level), labelled("Points", this.points), labelled("Title", this.title)),
      paragraph(small("A question is worth 1 to 6 points. Allow about two minutes a point.")),
    );
    this.node = element("div", {}, choices, button("Show a sample paper", () => this.fetchSample([], null), { class: "kg-move" }), this.result);
  }

  elementFor({ students }) {
    this.students = students;
    return this.node;
  }

  wholeNumberIn(box, what) {
    if (!/^\d*$/.test(box.value.trim())) throw new Error(`${what} must be a whole number.`);
    return box.value.trim() ? Number(box.value) : null;
  }

  choices() {
    const ticked = (some) => some.filter(([, , box]) => box.checked).map(([value]) => value);
    return { lessons: ticked(this.lessons), own: ticked(this.own), points: this.wholeNumberIn(this.points, "The number of points"), level: this.level.value, title: this.title.value };
  }

  fetchSample(questions, swap) {
    return this.page.whileBusy(async () => {
      this.plan = await this.page.request("sample", { request: this.choices(), seed: swap ? this.plan.seed : null, questions, swap });
      this.show();
      if (swap) this.result.querySelectorAll("td button")[swap.place].focus({ preventScroll: true });
      else this.result.scrollIntoView({ block: "start" });
    });
  }

  show() {
    const { questions, points, html, seed } = this.plan;
    const names = questions.map(({ name }) => name);
    const swap = (place) => () => (this.refused.push(names[place]), this.fetchSample(names, { place, refused: this.refused }));
    const cells = (each, n) => [[`${n + 1}. ${each.title}`, small(each.topic)], each.from, each.level, formatNumber(each.points), button("Swap", swap(n), { "aria-label": `Swap question ${n + 1}` })];
    const details = () => ({ request: this.choices(), seed, questions: names, spares: this.wholeNumberIn(this.spares, "The number of spare papers") ?? 0 });
    const make = async () => {
      await this.page.change("make_exam", details);
      if (!this.page.message.textContent) this.result.replaceChildren();
      this.page.root.scrollIntoView({ block: "start" });
    };
    this.result.replaceChildren(
      element("h4", {}, `${counted(questions.length, "question")}, ${counted(points, "point")}`),
      table(["Question", "From", "Level", "Points", "Another"], questions.map(cells)),
      toolRow(button(`Make the papers for ${counted(this.students, "student")}`, make, { class: "kg-move" }), labelled("Spare papers, with no name", this.spares)),
      paragraph(small("No student will get this sample's numbers, so you may show it to the class.")),
      element("iframe", { sandbox: "", title: "A sample paper", srcdoc: html }),
    );
  }
}

function paperMarksView(page, { exam, title, labels, most, rows }) {
  const header = ["Student", ...most.map((points, n) => [`Q${labels[n]}`, small(`of ${formatNumber(points)}`)]), "Total"];
  const scrolling = { class: "kg-term kg-paper-marks", tabindex: 0, role: "region", "aria-label": "Marks from paper" };
  return [
    toolRow(button("Back to the exams", () => page.navigate({ exam: null })), element("h4", {}, title)),
    paragraph(small("Enter goes to the next box, and each mark is saved as you leave it. Under it is that paper's answer. Leave an absent student's row empty. If someone used a spare paper, assign it to them under Work.")),
    rows.some((row) => row.doubts.some(Boolean)) && warning(paragraph(`Please check the highlighted marks, because ${[...new Set(rows.flatMap((row) => row.doubts).filter(Boolean))].join(", or ")}. Enter keeps a mark as it is.`)),
    element("div", scrolling, table(header, rows.map((row) => paperMarkCells(page, { exam, labels, most }, row)))),
  ];
}

function paperMarkCells(page, { exam, labels, most }, { code, owner, is_a_file, points: stored, answers, doubts }) {
  const who = [owner, small(code)];
  if (is_a_file && stored.every((each) => each === null)) return [who, element("td", { colspan: most.length + 1 }, "Handed in as a file")];
  const total = element("span", { role: "status" });
  const addUp = () => setText(total, stored.some((each) => each !== null) ? formatNumber(stored.reduce((sum, each) => sum + each, 0)) : "");

  async function save(box, place, confirms = false) {
    box.problem = "";
    const seen = stored[place];
    try {
      const points = (stored[place] = parseMark(box.value, most[place]));
      if (points !== seen || confirms) {
        await page.request("type_mark", { exam, code, place, points, seen });
        page.viewState.is_stale = true;
        doubts[place] = null;
        box.parentNode.querySelector(".kg-doubt")?.remove();
      }
      page.writeResultsSoon();
    } catch (error) {
      [stored[place], box.problem] = [seen, `${box.ariaLabel}: Not saved. ${error.message}`];
    }
    box.problem ? box.setAttribute("aria-invalid", "true") : box.removeAttribute("aria-invalid");
    setText(page.message, [...page.body.querySelectorAll("[aria-invalid]")].map((each) => each.problem).join("\n"));
    addUp();
  }

  function focusNextBox({ key, target }, place) {
    if (key !== "Enter") return;
    if (doubts[place]) save(target, place, true);
    const all = [...page.body.querySelectorAll("td input")];
    const next = all[all.indexOf(target) + 1];
    next ? (next.focus(), next.select()) : target.blur();
  }

  const cell = (value, place) => {
    const about = { type: "text", inputmode: "decimal", size: 3, value, "aria-label": `Question ${labels[place]} for ${owner}, ${code}` };
    const doubt = doubts[place] && element("small", { class: "kg-doubt" }, "Please check");
    return [element("input", { ...about, onkeydown: (event) => focusNextBox(event, place), onblur: ({ target }) => save(target, place) }), small(answers[place]), doubt];
  };
  addUp();
  return [who, ...stored.map(cell), total];
}

// The marking page's views. Each takes the page and a scene, and gives the elements to show.

const RESULTS = { right: "✓ Right", "partly right": "◐ Partly right", wrong: "✗ Wrong", "not answered": "Not answered" };
const PROGRESS = {
  missing: "Not handed in",
  unreadable: "Cannot be graded",
  "to choose": "Choose which one counts",
  "to grade": "Will be marked",
  "to mark": "Written answers to mark",
  done: "",
};

const heading = (text) => element("h3", {}, text);
const paragraph = (...parts) => element("p", {}, ...parts);
const small = (text) => text && element("small", {}, text);
const tools = (...parts) => element("div", { class: "kg-tools" }, ...parts);
const warning = (...parts) => element("div", { class: "kg-warning" }, ...parts);
const figure = (number) => `${Math.round(number * 100) / 100}`;
const outOf = ({ total, most }) => (total === null || !most ? "" : `${figure(total)}\u00a0/\u00a0${figure(most)}`);
const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const sentence = (clause) => `${clause[0].toUpperCase()}${clause.slice(1)}.`;

function table(header, rows, attributes = {}) {
  const cell = (content) => (content?.tagName === "TD" ? content : element("td", {}, content));
  const head = element("tr", {}, header.map((text) => element("th", { scope: "col" }, text)));
  const body = rows.map((cells) => element("tr", {}, cells.map(cell)));
  return element("table", attributes, element("thead", {}, head), element("tbody", {}, body));
}

function fileField(label, onfiles, attributes = {}) {
  const onchange = (event) => event.target.files.length && onfiles([...event.target.files]);
  return labelled(label, element("input", { type: "file", onchange, ...attributes }));
}

/** A text box whose button also answers to Enter. JupyterLab lets no `change` through for that. */
function nameField(label, value, onenter) {
  const input = element("input", { type: "text", value, placeholder: "11B", onkeydown: (event) => event.key === "Enter" && onenter() });
  return [labelled(label, input), input];
}

function sheetMenu(page, { sheets, sheet }) {
  return labelled("Sheet", menu("Sheet", sheets, sheet, (event) => page.go({ sheet: event.target.value, question: null })));
}

/** The field that takes a "roster" or a "gradebook", and what is known of the one in use. */
function listField(page, kind, label, list) {
  const give = ([file]) => page.change("list", async () => ({ kind, file: await page.upload(file) }));
  if (!list) return [fileField(label, give)];
  const useTab = (event) => page.change("tab", { kind, tab: event.target.value });
  return [
    tools(
      element("span", {}, element("b", {}, list.file), `, with ${counted(list.names.length, "student")}`),
      list.tabs.length > 1 && labelled("Tab", menu(`Tab of the ${kind}`, list.tabs.map((tab) => [tab, tab]), list.tab, useTab)),
      button("Take it away", () => page.change("drop", { kind }), { "aria-label": `Take the ${kind} away` }),
    ),
    ...list.remarks.map((remark) => warning(remark)),
    fileField(`Another ${label.toLowerCase()}`, give),
  ];
}

function newClassView(page, { classes }) {
  const roster = element("input", { type: "file" });
  const details = async () => ({ name: name.value, roster: await page.upload(roster.files[0]) });
  const make = () => page.change("create", details, { view: "work", sheet: null });
  const [field, name] = nameField("Name of the class", "", make);
  return [
    classes.length > 0 && [heading("Your classes"), tools(classes.map((each) => button(each, () => page.open(each), { class: "kg-move" })))],
    heading(classes.length ? "Make a new class" : "Make your first class"),
    paragraph("You make a class once, and add each sheet's work to it."),
    field,
    labelled("Class list", roster),
    paragraph(small("An Excel or CSV file, or one name a line. It shows who is missing. You can add it later.")),
    button("Make the class", make, { class: "kg-move" }),
  ];
}

function classView(page, scene) {
  const rename = () => page.change("rename", { name: name.value });
  const [field, name] = nameField("Name of the class", scene.class, rename);
  return [
    heading("Class list"),
    listField(page, "roster", "Class list", scene.roster),
    scene.roster && element("ol", { class: "kg-names" }, scene.roster.names.map((each) => element("li", {}, each))),
    heading("Settings"),
    tools(field, button("Rename", rename)),
    scene.sheets.length > 0 && tools(button("Grade everything again", () => page.change("regrade")), small("For when a solution has changed. Your own marks are kept.")),
  ];
}

function workView(page, scene) {
  const details = (files) => async () => {
    const sent = [];
    for (const file of files) sent.push(await page.upload(file));
    return { files: sent };
  };
  const adding = [
    heading("Add work"),
    fileField("Zip or notebooks", (files) => page.change("add", details(files)), { multiple: true }),
  ];
  if (!scene.sheets.length && !scene.is_draft) {
    const listed = scene.roster ? `${scene.class} has ${counted(scene.roster.names.length, "student")}. ` : "";
    return [adding, paragraph(`${listed}Choose what they handed in for one sheet. You will see what will happen before anything is saved.`)];
  }
  return [
    adding,
    scene.is_draft && draftBar(page, scene),
    scene.sheets.length > 0 && [heading("Who handed in"), sheetMenu(page, scene), ...whoParts(page, scene)].flat(),
    heading("Gradebook"),
    listField(page, "gradebook", "Gradebook to fill in", scene.gradebook),
    scene.filling && fillingParts(page, scene),
    !scene.is_draft && downloads(page, scene),
  ];
}

function draftBar(page, { class: name, rows }) {
  const isWork = rows.some((row) => row.progress === "to grade" || row.progress === "to choose");
  return element(
    "div",
    { class: "kg-draft" },
    element("span", {}, element("b", {}, "Nothing has been saved yet. "), `This is what will happen to ${name}.`),
    button(isWork ? "Mark this work" : "Save", () => page.change("commit"), { class: "kg-move" }),
    button("Cancel", () => page.change("cancel")),
  );
}

function whoParts(page, scene) {
  const { rows, removed, elsewhere, roster, people } = scene;
  const strays = rows.filter((row) => row.doubt && !row.is_settled);
  const needy = rows.filter((row) => strays.includes(row) || row.progress === "to choose");
  const missing = rows.filter((row) => row.progress === "missing").length;
  const matched = rows.filter((row) => row.attempts.length && !row.doubt).length;
  const counts = people.length
    ? [`${matched} matched`, roster && `${missing} missing`, `${strays.length} unassigned`]
    : [`${matched} handed in`, "add a class list under Class to see who is missing"];
  const list = (some) => table(["Student", "Handed in", "Total"], some.map((row) => whoCells(page, row, people)));
  const putBack = ({ key, file }) => tools(file, button("Put back", () => page.change("remove", { key, is_removed: false }), { "aria-label": `Put back ${file}` }));
  return [
    paragraph(element("b", {}, counts.filter(Boolean).join(" · "))),
    strays.length > Math.max(1, matched) && warning(`Most of this work is by nobody in ${scene.class}. Is it another class's?`),
    elsewhere.map(([title, count]) => warning(`${counted(count, "file")} came with this work, but ${count === 1 ? "is" : "are"} for “${title}”. Look under that sheet.`)),
    needy.length > 0 && warning(element("h4", {}, "For you to settle"), list(needy)),
    needy.length < rows.length && list(rows.filter((row) => !needy.includes(row))),
    removed.length > 0 && [element("h4", {}, "Removed"), ...removed.map(putBack)],
  ];
}

function whoCells(page, row, people) {
  const notes = [row.doubt && `unassigned: ${row.doubt}`, ...row.notes].filter(Boolean);
  const files = row.attempts.map((attempt) => attemptLine(page, row, attempt, people));
  const state = element("td", { "data-progress": row.progress }, element("div", {}, outOf(row)), small(PROGRESS[row.progress]));
  return [row.student, [...files, ...notes.map((note) => small(sentence(note)))], state];
}

function attemptLine(page, row, { key, file, typed, when, counts, is_readable }, people) {
  const named = (label) => ({ "aria-label": `${label}: ${file}` });
  const several = row.attempts.filter((each) => each.is_readable).length > 1;
  const date = when && new Date(1000 * when).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const about = [several && counts && "✓ This one counts", several && date, row.doubt && typed && `The typed name is “${typed}”`];
  const isOpen = row.doubt && !row.is_settled;
  const assigner = () => assignTools(page, row, key, file, people);
  const reassign = button("Reassign", () => (reassign.replaceWith(assigner()), line.querySelector("select").focus()), named("Reassign"));
  const line = element(
    "div",
    { class: "kg-attempt" },
    element("span", {}, file, small(about.filter(Boolean).join(" · "))),
    several && is_readable && !counts && button("Count this one", () => page.change("choose", { key }), named("Count this one")),
    people.length > 0 && (isOpen ? assigner() : reassign),
    button("Remove", () => page.change("remove", { key, is_removed: true }), named("Remove")),
  );
  return line;
}

/** The menu only chooses, and a button acts: arrow keys would otherwise assign at every step. */
function assignTools(page, row, key, file, people) {
  const likely = people.filter(([person]) => row.likely.includes(person)).map(([person, name]) => [person, `Perhaps ${name}`]);
  const whose = menu(`Whose is ${file}`, [["", "Whose is it?"], ...likely, ...people, ["-", "Nobody on the list"]], "", () => {});
  const assign = (others) => () => {
    if (!whose.value) return page.complain(new Error("First choose whose it is, from the menu."));
    page.change("assign", { key, people: whose.value === "-" ? [] : [...others, whose.value] });
  };
  return tools(
    whose,
    button("Assign", assign([]), { "aria-label": `Assign ${file}` }),
    row.owners.length > 0 && button("Add as a partner", assign(row.owners), { "aria-label": `Add a partner for ${file}` }),
  );
}

function fillingParts(page, { filling, sheet, is_draft }) {
  const { column, reason, columns, count, clashes, is_wanted, is_ready } = filling;
  const offered = (likely) => columns.filter(([, each]) => each === likely).map(([label, , owner]) => [label, owner ? `${label} (in use for ${owner})` : label]);
  const choices = [["", "No column"], ...offered(true), ...offered(false)];
  const which = menu("Column", choices, column ?? "", () => {});
  const chooser = tools(labelled("Column", which), button("Use this column", () => page.change("column", { sheet, label: which.value })));
  if (!column) {
    const words = `Nothing will be filled in for this sheet: ${reason}.`;
    return [is_wanted ? warning(paragraph(`${words} Which column is it?`), chooser) : paragraph(words), !is_wanted && chooser];
  }
  const settle = (some, are_replaced) => () => page.change("cells", { sheet, cells: some.map(({ cell }) => cell), are_replaced });
  const clashCells = (clash) => {
    const choice = (label, value) => button(label, settle([clash], value), { "aria-label": `${label} for ${clash.student}`, "aria-pressed": `${clash.is_replaced === value}` });
    return [clash.student, clash.holds, clash.total === null ? "not yet marked" : figure(clash.total), tools(choice("Keep", false), choice("Replace", true))];
  };
  const clashing = [
    paragraph(`Some cells under “${column}” already hold something. ${is_ready ? "" : "Nothing is filled in until you have said what to do with each."}`),
    table(["Student", "The cell holds", "This sheet's total", "What to do"], clashes.map(clashCells)),
    clashes.length > 1 && tools(button("Keep them all", settle(clashes, false)), button("Replace them all", settle(clashes, true))),
  ];
  return [
    paragraph(`A copy of it ${is_draft || !is_ready ? "will have" : "has"} ${counted(count, "total")} under `, element("b", {}, column), `, as ${reason}.`),
    chooser,
    clashes.length > 0 && (is_ready ? element("div", {}, clashing) : warning(clashing)),
    ...filling.warnings.map((text) => paragraph(text)),
  ];
}

function downloads(page, { sheet, filling, zips, show_answers, rows }) {
  const offer = (label, what) => button(label, () => page.download(what, sheet));
  const onchange = (event) => page.change("answers", { are_shown: event.target.checked });
  const waiting = rows.some((row) => row.progress === "to mark");
  return [
    heading("This sheet's results"),
    waiting && tools("Some written answers are still to be marked.", button("Mark them", () => page.go({ view: "marks", question: null }))),
    labelled("Put model answers in the feedback", element("input", { type: "checkbox", checked: show_answers, onchange })),
    tools(
      button("Download the results", () => page.download("all", sheet), { class: "kg-move" }),
      filling?.is_ready && offer("Only the gradebook", "gradebook"),
      offer("Only the feedback to print", "feedback-to-print"),
      zips.map((system) => offer(`Only the feedback for ${system[0].toUpperCase()}${system.slice(1)}`, `feedback-for-${system}`)),
    ),
  ];
}

function marksView(page, scene) {
  if (!scene.sheets.length) return [paragraph("There is nothing to mark yet. Add some work first.")];
  if (!scene.questions.length) return [sheetMenu(page, scene), paragraph("Nothing has been graded for this sheet.")];
  const label = ([, title, waiting]) => (waiting ? `${title}: ${waiting} to mark` : title);
  const choices = scene.questions.map((each) => [each[0], label(each)]);
  const which = menu("Question", choices, scene.question, () => page.go({ question: which.value }));
  const recount = ({ questions }) => questions.forEach((each, n) => which.options[n] && setText(which.options[n], label(each)));
  return [
    tools(sheetMenu(page, scene), labelled("Question", which)),
    artwork("kg-prompt", scene.prompt),
    element("details", {}, element("summary", {}, "Model answer"), artwork("kg-prompt", scene.model)),
    paragraph(small("A mark is saved when you leave its box. Enter goes to the next student. Empty a box to go back to the machine's mark.")),
    table(["Student", "Answer", `Mark\u00a0(of\u00a0${scene.points})`, "Comment", "Total"], scene.answers.map((answer) => new MarkBoxes(page, scene, answer, recount).cells())),
  ];
}

/** One student's boxes. They save in place, and never dim the page, so that the teacher can type on. */
class MarkBoxes {
  constructor(page, scene, answer, recount) {
    Object.assign(this, { page, scene, answer, recount });
    this.points = this.box("Mark", { inputmode: "decimal", size: 4, value: answer.points }); // A number box would read 1,5 as 15.
    this.comment = this.box("Comment", { value: answer.comment });
    this.state = element("small", {}, answer.is_stale ? "This was for an earlier answer. Enter keeps it." : answer.by_teacher ? "yours" : "");
    this.total = element("span", {}, outOf(answer));
    this.stored = [answer.by_teacher ? answer.points : null, answer.comment];
    this.shown = this.points.value; // What the box holds while it is unchanged.
    this.comment.addEventListener("input", () => {
      clearTimeout(this.pause);
      this.pause = setTimeout(() => this.save(), 700); // So that closing the tab loses no sentence.
    });
  }

  box(kind, attributes) {
    const onkeydown = ({ key, target }) => {
      if (key === "Escape" && kind === "Mark") (target.value = this.shown), this.report("");
      if (key !== "Enter") return;
      this.save(kind === "Mark" && this.answer.is_stale);
      const next = target.closest("tr").nextElementSibling?.querySelector(`[data-kind=${kind}]`);
      next?.focus();
      next?.select();
    };
    const about = { type: "text", "data-kind": kind, "aria-label": `${kind} for ${this.answer.student}` };
    return element("input", { ...about, onkeydown, onblur: () => this.save(), ...attributes });
  }

  cells() {
    const { student, answer, status, hint, secret } = this.answer;
    const result = [RESULTS[status], `${hint} ${secret}`.trim()].filter(Boolean).join(". ");
    return [student, [element("div", { class: "kg-answer" }, answer), small(result)], [this.points, this.state], this.comment, this.total];
  }

  /** The teacher's mark, or null for the machine's. */
  typed() {
    if (this.points.value === this.shown) return this.stored[0];
    const text = this.points.value.trim().replace(",", ".").replace(/ ?½$/, ".5");
    if (text && !/^(\d+\.?\d*|\.\d+)$/.test(text)) throw new Error(`A mark is a number from 0 to ${this.scene.points}, such as 1 or 0.5.`);
    return text ? Number(text) : null;
  }

  async save(confirms = false) {
    const [seen, shown] = [this.stored, this.shown];
    if (this.points.value === shown && this.comment.value === seen[1] && !confirms) return;
    try {
      const [points, comment] = (this.stored = [this.typed(), this.comment.value]);
      this.shown = this.points.value;
      setText(this.state, "saving…");
      const details = { key: this.answer.key, variable: this.scene.question, points, comment, seen };
      const scene = await this.page.ask("set", details, this.scene);
      this.answer = scene.answers.find(({ key }) => key === this.answer.key) ?? this.answer;
      if (this.stored[0] === null && this.points.value === this.shown) this.points.value = this.shown = `${this.answer.points ?? ""}`;
      setText(this.total, outOf(this.answer));
      this.report("saved");
      this.recount(scene);
      this.page.scene.is_stale = true;
      this.page.publishSoon();
    } catch (error) {
      [this.stored, this.shown] = [seen, shown];
      this.report(`Not saved. ${error.message}`, true);
    }
  }

  report(text, isFault = false) {
    setText(this.state, text);
    isFault ? this.points.setAttribute("aria-invalid", "true") : this.points.removeAttribute("aria-invalid");
    const faulty = new Set([...this.page.body.querySelectorAll("[aria-invalid]"), ...(isFault ? [this.points] : [])]);
    setText(this.page.message, [...faulty].map((box) => `${box.getAttribute("aria-label")}: ${box.nextSibling.textContent}`).join("\n"));
  }
}

function termView(page, { headings, lines, hardest, unfilled }) {
  if (!headings.length) return [paragraph("The term will be shown here, once you have added some work.")];
  const own = element("div");
  const open = (line) => () =>
    page.attempt(async () => {
      const { name, buffers } = await page.ask("student", { who: line.who });
      const frame = element("iframe", { sandbox: "allow-same-origin", title: `${line.student}'s page`, srcdoc: new TextDecoder().decode(buffers[0]) });
      const saving = button("Download this page", () => offerFile(name, buffers[0]));
      own.replaceChildren(heading(line.student), tools(saving, button("Close", () => own.replaceChildren())), frame);
      saving.focus();
      own.scrollIntoView({ block: "nearest" });
    });
  const cell = ([total, progress]) =>
    element("td", { "data-progress": progress }, total !== null && figure(total), progress !== "done" && small(progress));
  const cells = (line) => [
    [button(line.student, open(line), { class: "kg-link" }), line.is_unassigned && small("unassigned")],
    ...line.cells.map(cell),
    outOf(line),
  ];
  const toSheet = ({ sheet, short, title, most }) => [button(short, () => page.go({ view: "work", sheet }), { class: "kg-link", title }), small(`of ${figure(most)}`)];
  const means = ["Mean", ...headings.map(({ mean }) => (mean === null ? "" : mean.toFixed(1))), ""];
  const share = ([name, lost]) => [name, [element("span", { class: "kg-lost", style: `width: ${80 * lost}%` }), `${Math.round(100 * lost)}%`]];
  const offer = (label, what) => button(label, () => page.download(what, null));
  const unsettled = ({ sheet, short }) =>
    warning(tools(`The gradebook has none of the totals for ${short}, as some of its cells already hold marks.`, button(`Settle ${short}`, () => page.go({ view: "work", sheet }))));
  const scrolling = { class: "kg-term", tabindex: 0, role: "region", "aria-label": "Students by sheets" };
  return [
    element("div", scrolling, table(["Student", ...headings.map(toSheet), "Total"], [...lines.map(cells), means])),
    paragraph(small("A total is out of the sheets that the student handed in. Press a name for that student's page.")),
    own,
    hardest.length > 0 && [heading("The hardest questions"), table(["Question", "Points that the class lost"], hardest.map(share), { class: "kg-hardest" })],
    heading("The term's results"),
    headings.filter(({ sheet }) => unfilled.includes(sheet)).map(unsettled),
    tools(button("Download for Excel", () => page.download("term.xlsx", null), { class: "kg-move" }), offer("As CSV", "term.csv"), offer("Everything, as a zip", "all")),
  ];
}

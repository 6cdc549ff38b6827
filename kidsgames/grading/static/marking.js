// The teacher's marking page. It is joined to the end of dom.js.

const PIECE = 2_000_000;
const RESULTS = { right: "✓ Right", "partly right": "◐ Partly right", wrong: "✗ Wrong", "not answered": "Not answered", "for the teacher": "" };

class MarkingView {
  waiting = new Map();
  uploads = 0;

  constructor(model, host) {
    this.model = model;
    const file = (attributes) => element("input", { type: "file", ...attributes });
    this.name = element("input", { type: "text", placeholder: "11B sheet 6" });
    this.work = file({ multiple: true, onchange: () => this.suggestName() });
    this.roster = file();
    this.gradebook = file();
    this.column = element("input", { type: "text" });
    this.showAnswers = element("input", { type: "checkbox" });
    this.regrade = element("input", { type: "checkbox" });
    this.earlier = element("div");
    this.start = button("Mark", () => this.attempt(() => this.mark()), { class: "kg-move" });
    this.progress = element("progress", { hidden: true, "aria-label": "Marking" });
    this.status = element("div", { role: "status", class: "kg-remarks" });
    this.message = element("div", { role: "alert", class: "kg-message" });
    this.results = element("div");
    const more = [
      labelled("Class list, to see who is missing", this.roster),
      labelled("Gradebook export, to fill in", this.gradebook),
      labelled("Gradebook column, if there are several", this.column),
      labelled("Put model answers in the feedback", this.showAnswers),
      labelled("Grade earlier work again", this.regrade),
    ];
    const form = [
      element("h3", {}, "1. Choose the work"),
      labelled("Zip or notebooks", this.work),
      labelled("Name for this class and sheet", this.name),
      element("details", {}, element("summary", {}, "More choices"), more),
    ];
    const root = { class: "kg-game kg-marking", "data-lm-suppress-shortcuts": "true" };
    host.append(element("div", root, form, this.start, this.earlier, this.progress, this.status, this.message, this.results));
    model.on("msg:custom", (message, buffers) => this.hear(message, buffers));
    model.on("change:_classes", () => this.showClasses());
    this.showClasses();
  }

  hear(message, buffers) {
    if (message.total) Object.assign(this.progress, { max: message.total, value: message.done });
    this.waiting.get(message.id)?.({ ...message, buffers });
    this.waiting.delete(message.id);
  }

  async ask(wish, buffers) {
    const id = `${Math.random()}`;
    const answered = new Promise((answer) => this.waiting.set(id, answer));
    this.model.send({ id, name: this.opened, ...wish }, undefined, buffers);
    const answer = await answered;
    if (answer.error) throw new Error(answer.error);
    return answer;
  }

  async attempt(work) {
    setText(this.message, "");
    try {
      await work();
    } catch (error) {
      setText(this.status, "");
      setText(this.message, error.message);
      this.message.scrollIntoView({ block: "nearest" });
    }
  }

  // A zip is a class of its own, unless the teacher names an earlier one. Loose files are late work.
  suggestName() {
    const file = this.work.files[0]?.name ?? "";
    const isAnotherClass = /\.zip$/i.test(file) && this.name.value === this.opened && !this.wasChosen;
    if (!this.name.value || isAnotherClass) this.name.value = file.replace(/\.\w+$/, "").slice(0, 60);
  }

  showClasses() {
    const names = this.model.get("_classes");
    const open = (event) => event.target.value && this.attempt(() => this.open({ do: "open", name: (this.name.value = event.target.value) }));
    const label = "Or go on with an earlier class";
    const choices = [["", ""], ...names.map((name) => [name, name])];
    this.earlier.replaceChildren(names.length ? labelled(label, menu(label, choices, "", open)) : "");
  }

  async upload(file) {
    if (!file) return null;
    const about = { number: ++this.uploads, name: file.name, when: file.lastModified / 1000 };
    for (let offset = 0; offset === 0 || offset < file.size; offset += PIECE) {
      await this.ask({ do: "upload", file: about, offset }, [await file.slice(offset, offset + PIECE).arrayBuffer()]);
    }
    return about;
  }

  async mark() {
    this.start.disabled = true;
    this.progress.hidden = false;
    this.progress.removeAttribute("value");
    setText(this.status, "Marking…");
    try {
      const work = [];
      for (const file of this.work.files) work.push(await this.upload(file));
      const lists = { roster: await this.upload(this.roster.files[0]), gradebook: await this.upload(this.gradebook.files[0]) };
      await this.open({ do: "mark", name: this.name.value, work, ...lists, column: this.column.value, show_answers: this.showAnswers.checked, regrade: this.regrade.checked });
      this.regrade.checked = false;
    } finally {
      this.start.disabled = false;
      this.progress.hidden = true;
    }
  }

  async open(wish) {
    this.book = await this.ask(wish);
    this.opened = wish.name;
    this.wasChosen = wish.do === "open";
    this.showAnswers.checked = Boolean(this.book.show_answers);
    // The folder remembers them. Left here, they would go to the next class too.
    for (const input of [this.work, this.roster, this.gradebook, this.column]) input.value = "";
    setText(this.status, this.book.remarks.join("\n"));
    const { questions } = this.book;
    const several = new Set(questions.map(({ sheet }) => sheet)).size > 1;
    const choices = questions.map((q, n) => [n, `${several ? `${q.sheet}: ` : ""}${q.heading}${q.is_written ? " ✎" : ""}`]);
    const first = Math.max(0, questions.findIndex((q) => q.is_written));
    const picker = menu("Question", choices, first, () => this.showQuestion(questions[picker.value]));
    this.answers = element("div");
    this.totals = element("div");
    this.results.replaceChildren(
      element("h3", {}, "2. Mark the written answers, or change any mark"),
      element("p", {}, "A mark is saved when you leave its box. Empty the box to go back to the machine's mark."),
      labelled("Question", picker),
      this.answers,
      element("h3", {}, "3. Take the results"),
      button("Download the results", () => this.attempt(() => this.download()), { class: "kg-move" }),
      this.totals,
    );
    if (questions.length) this.showQuestion(questions[first]);
    this.showTotals();
  }

  showQuestion(question) {
    const rows = this.book.rows.filter((row) => row.sheet === question.sheet && row.marks[question.variable]);
    const model = element("details", {}, element("summary", {}, "Model answer"), artwork("kg-prompt", question.model));
    const header = ["Student", "Answer", `Mark, out of ${question.points}`, "Comment"];
    this.answers.replaceChildren(artwork("kg-prompt", question.prompt), model, table(header, rows.map((row) => this.answerCells(row, question))));
  }

  answerCells(row, question) {
    const mark = row.marks[question.variable];
    const limits = { type: "text", inputmode: "decimal", size: 4 }; // A number box would read 1,5 as 15.
    const points = element("input", { ...limits, value: mark.points, "aria-label": `Mark for ${row.student}` });
    const comment = element("input", { type: "text", value: mark.comment, "aria-label": `Comment for ${row.student}` });
    const saved = element("small", {}, mark.by_teacher ? " yours" : "");
    let byTeacher = mark.by_teacher;
    const save = async () => {
      setText(saved, " not saved");
      const typed = points.value.trim().replace(",", ".");
      if (byTeacher && !/^(\d+\.?\d*|\.\d+)$/.test(typed)) throw new Error("A mark must be a number, such as 2 or 1.5.");
      const wish = { do: "set", key: row.key, sheet: row.sheet, variable: question.variable, comment: comment.value };
      this.book = await this.ask({ ...wish, points: byTeacher ? Number(typed) : null });
      const now = this.book.rows.find(({ key, sheet }) => key === row.key && sheet === row.sheet).marks[question.variable];
      if (!byTeacher && document.activeElement !== points) points.value = now.points ?? "";
      setText(saved, " saved");
      this.showTotals();
    };
    points.addEventListener("change", () => ((byTeacher = points.value.trim() !== ""), this.attempt(save)));
    comment.addEventListener("change", () => this.attempt(save));
    const result = [RESULTS[mark.status], `${mark.hint} ${mark.secret}`.trim()].filter(Boolean).join(". ");
    return [row.student, [element("div", {}, mark.answer), element("small", {}, result)], [points, saved], comment];
  }

  showTotals() {
    const cells = (row) => [row.student, row.total === null ? "" : `${row.total}\u00a0/\u00a0${row.most}`, row.notes];
    this.totals.replaceChildren(table(["Student", "Total", "Notes"], this.book.rows.map(cells)));
  }

  async download() {
    const { buffers, remarks } = await this.ask({ do: "download", show_answers: this.showAnswers.checked });
    setText(this.status, remarks.join("\n"));
    offerFile(`${this.opened} results.zip`, buffers[0]);
  }
}

function table(header, rows) {
  const line = (tag, cells) => element("tr", {}, cells.map((cell) => element(tag, {}, cell)));
  return element("table", {}, element("thead", {}, line("th", header)), element("tbody", {}, rows.map((row) => line("td", row))));
}

export default { render: ({ model, el }) => void new MarkingView(model, el) };

// The board editor. It is joined to the end of dom.js. Python says which controls there are.

class EditorView {
  constructor(model, host) {
    this.model = model;
    this.board = element("div", { class: "kg-table" });
    this.figures = element("div", { class: "kg-figures" });
    this.about = element("div", { class: "kg-about" });
    this.controls = element("div", { class: "kg-controls" });
    this.note = element("div", { role: "status" });
    this.problem = element("div", { role: "alert", class: "kg-message" });
    this.question = element("div", { class: "kg-tools" });
    this.file = element("input", { type: "text" });
    this.undo = element("button", { type: "button", onclick: () => this.wish("undo") }, "Undo");
    const picker = element("input", { type: "file", hidden: true, onchange: () => this.upload(picker) });
    const tools = [
      this.undo,
      labelled("File", this.file),
      button("Save", () => this.wish("save", { file: this.file.value })),
      button("Open", () => this.wish("open", { file: this.file.value })),
      button("Upload", () => picker.click()),
      button("Download", () => offerFile(this.file.value.split(/[\\/]/).pop() || "board.toml", this.scene.text)),
      picker,
    ];
    const top = element("div", { class: "kg-top" }, this.board, element("div", {}, this.about, this.figures));
    const parts = [top, element("div", { class: "kg-tools" }, tools), this.question, this.note, this.problem, this.controls];
    this.root = host.appendChild(element("div", { class: "kg-game kg-editor", "data-lm-suppress-shortcuts": "true" }, parts));
    this.listeners = { "change:_scene": () => this.show(), "msg:custom": (message) => this.hear(message) };
    for (const [event, listener] of Object.entries(this.listeners)) model.on(event, listener);
    this.show();
  }

  close() {
    for (const [event, listener] of Object.entries(this.listeners)) this.model.off(event, listener);
  }

  wish(what, details = {}) {
    this.model.send({ do: what, ...details });
  }

  async upload(picker) {
    if (picker.files.length) await sendFile(this.model, { do: "upload" }, picker.files[0]);
    picker.value = "";
  }

  hear({ figures, estimated, final, tick }) {
    if (tick !== this.scene.tick) return;
    this.showFigures(figures, final, estimated);
    if (!final) this.wish("think", { tick });
  }

  showFigures(figures, final, estimated = false) {
    const margins = estimated && element("small", {}, "Each ± is a 95% margin.");
    this.figures.replaceChildren(element("div", {}, figures.map((line) => element("div", {}, line)), final ? margins : element("small", {}, "Working…")));
    this.figures.setAttribute("aria-busy", !final);
  }

  show() {
    const [before, scene] = [this.scene, this.model.get("_scene")];
    const focused = this.root.contains(document.activeElement) && document.activeElement.dataset.key;
    this.scene = scene;
    this.showBoard(scene);
    const counts = Array.from({ length: scene.most_players }, (_, n) => [n + 1, String(n + 1)]);
    const players = menu("Players", counts, scene.players, () => this.wish("players", { value: Number(players.value) }));
    players.dataset.key = "players";
    this.about.replaceChildren(labelled("Players", players), `All play “${scene.strategy}”, and seat 0 starts.`);
    this.showControls(scene);
    if (scene.file !== before?.file) this.file.value = scene.file;
    this.undo.setAttribute("aria-disabled", !scene.can_undo);
    setText(this.note, scene.replace ? `${scene.replace} exists already.` : scene.note);
    setText(this.problem, scene.problem);
    if (scene.problem) this.problem.scrollIntoView({ block: "nearest" });
    const answers = [button("Replace it", () => this.wish("save", { file: scene.replace, replace: true })), button("Keep it", () => this.wish("cancel"))];
    this.question.replaceChildren(...(scene.replace ? answers : []));
    [...this.root.querySelectorAll("[data-key]")].find((node) => node.dataset.key === focused)?.focus({ preventScroll: true });
    this.showFigures(scene.figures, false);
    this.wish("think", { tick: scene.tick });
  }

  showBoard(scene) {
    const picture = artwork("kg-board", scene.board);
    picture.style.setProperty("--kg-shape", scene.shape);
    scene.squares.forEach(([name, x, y], square) => {
      const target = document.createElementNS("http://www.w3.org/2000/svg", "circle");
      const attributes = { cx: x, cy: y, r: 31, class: square === scene.square ? "kg-target kg-chosen" : "kg-target", "data-square": name };
      for (const [key, value] of Object.entries(attributes)) target.setAttribute(key, value);
      target.addEventListener("click", () => this.wish("select", { square }));
      picture.firstChild.append(target);
    });
    this.board.replaceChildren(picture);
  }

  showControls(scene) {
    // The keyboard's way to choose a square.
    const names = scene.squares.map(([name], square) => [square, name]);
    const chooser = menu("Square", names, scene.square, () => this.wish("select", { square: Number(chooser.value) }));
    chooser.dataset.key = "square";
    const groups = scene.groups.map(([title, controls], place) =>
      element("fieldset", {}, element("legend", {}, title), place === 0 && labelled("Click a square, or choose", chooser), controls.map((control) => this.control(...control))),
    );
    this.controls.replaceChildren(...groups);
  }

  control(key, label, kind, value, choices) {
    const change = (value) => this.wish("change", { key, value });
    if (kind === "button") return button(label, () => change(null), { "data-key": key });
    const input = kind === "menu" ? menu(label, choices, value) : element("input", { type: kind, value, min: kind === "number" && 0 });
    input.dataset.key = key;
    input.addEventListener("change", () => input.isConnected && change(input.value));
    return labelled(label, input);
  }
}

export default {
  render({ model, el }) {
    const view = new EditorView(model, el);
    return () => view.close();
  },
};

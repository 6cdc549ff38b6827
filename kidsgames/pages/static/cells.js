// A lesson's code cells: has Python run them in order, and shows what each gives.

class Cells {
  /** `onchange` is called when a step may have become settled. */
  constructor(keeper, onchange) {
    Object.assign(this, { keeper, onchange, views: {}, queue: Promise.resolve() });
    this.steps = [...document.querySelectorAll(".step")];
    this.all = [...document.querySelectorAll("[data-cell]")].map((node) => ({ node, name: node.dataset.cell, step: this.steps.indexOf(node.parentNode) }));
    // Views load while messages come, so these are taken one at a time.
    this.send = startPython((message) => (this.queue = this.queue.then(() => this.hear(message)).catch(console.error)));
    const watcher = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) this.all.find(({ node }) => node === target).isSeen = isIntersecting;
      this.freshen();
    }, { rootMargin: "0px 0px -20% 0px" });
    for (const { node } of this.all) if ("again" in node.dataset) watcher.observe(node);
  }

  runUpTo(step) {
    for (const cell of this.all) if (cell.step <= step && !cell.wasAsked) this.run(cell);
  }

  run(cell) {
    Object.assign(cell, { wasAsked: true, isStale: false });
    cell.node.ariaBusy = !this.hasFailed;
    this.send({ do: "run", cell: cell.name, memory: this.keeper.get(`memory ${cell.name}`) });
    this.keeper.follow(`memory ${cell.name}`, (memory) => this.send({ do: "recall", cell: cell.name, memory }));
  }

  isRunning(step) {
    return !this.hasFailed && this.all.some((cell) => cell.step === step && !cell.hasRun);
  }

  /** The cells of a step whose question is still open. */
  waiting(step) {
    return this.hasFailed ? [] : this.all.filter((cell) => cell.step === step && cell.model?.get("_scene").is_waiting);
  }

  async hear(message) {
    const cell = this.all.find(({ name }) => name === message.cell);
    if (message.failed) {
      this.hasFailed = true;
      for (const { node } of this.all) node.ariaBusy = false;
    } else if (message.message) cell.model.tell(message.message);
    else if ("memory" in message) this.remember(cell, message.memory);
    else await this.show(cell, message);
    this.onchange();
  }

  async show(cell, { html, view, latest }) {
    const drawer = view && (await (this.views[view] ??= import(`./${view}.js`))).default;
    cell.close?.();
    cell.node.innerHTML = html;
    if (drawer) {
      cell.model = pageModel((wish, files) => this.send({ do: "pass on", cell: cell.name, wish }, files));
      cell.model.drafts = this.drafts(cell);
      cell.model.tell(latest);
      cell.close = drawer.render({ model: cell.model, el: cell.node });
    }
    cell.hasRun = true;
    cell.node.ariaBusy = false;
    document.body.classList.add("has-python");
  }

  /** What is being typed into a piece is kept by the page itself, without waiting for Python. */
  drafts(cell) {
    const name = (key) => `typed ${cell.name} ${key}`;
    return {
      keep: (key, text) => this.keeper.keep(name(key), text),
      follow: (key, write) => {
        this.keeper.follow(name(key), write);
        if (this.keeper.get(name(key)) !== null) write(this.keeper.get(name(key)));
      },
    };
  }

  remember(cell, memory) {
    this.keeper.keep(`memory ${cell.name}`, memory);
    for (const later of this.all.slice(this.all.indexOf(cell) + 1)) {
      if (!("again" in later.node.dataset) || !later.wasAsked) continue;
      later.isStale = true;
      this.keeper.keep(`memory ${later.name}`, null);
    }
    this.freshen();
  }

  /** Run the stale cells again, as far as the last that is in sight, once the changes pause. */
  freshen() {
    clearTimeout(this.pause);
    this.pause = setTimeout(() => {
      const stale = this.all.filter((cell) => cell.isStale);
      stale.slice(0, stale.findLastIndex((cell) => cell.isSeen) + 1).forEach((cell) => this.run(cell));
    }, 300);
  }
}

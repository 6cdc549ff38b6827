// The private view's list of pupils, in which the teacher confirms who is who, renames and removes.

import { button, element, labelled, menu, setText } from "../../../widgets/static/dom.js";
import { JoinPanel, MoveRequests } from "./joining.js";

export class Roster {
  rows = new Map(); // Each pupil's element, and what it was drawn from.

  constructor(container, direct) {
    this.direct = direct;
    this.joinPanel = new JoinPanel(direct);
    this.moves = new MoveRequests(direct);
    [this.heading, this.list, this.absent] = [element("h2"), element("ul", { class: "roster" }), element("p", { class: "aside" })];
    const confirmAll = button("Confirm these names", () => this.identify(this.toConfirm.map(({ id, student }) => [id, student])), { class: "main" });
    this.confirming = element("div", { class: "notice" }, element("p", {}, "Anyone can pick any name, so no mark counts until you confirm it. Each device shows its name at the top."), element("p", {}, confirmAll));
    container.append(this.joinPanel.node, this.moves.node, this.heading, this.confirming, this.list, this.absent);
  }

  update(live) {
    const { pupils, students } = live;
    this.joinPanel.update(live);
    this.moves.update(live);
    setText(this.heading, `${live.class_name || "Pupils"}: ${pupils.filter((pupil) => pupil.is_online).length} of ${pupils.length} online`);
    this.toConfirm = pupils.filter((pupil) => pupil.student && !pupil.is_confirmed);
    this.confirming.hidden = !this.toConfirm.length;
    const missing = students.filter(([id]) => !pupils.some((pupil) => pupil.student === id));
    setText(this.absent, missing.length ? `Not here: ${missing.map(([, name]) => name).join("; ")}` : "");

    for (const [id, { node }] of this.rows) if (!pupils.some((pupil) => pupil.id === id)) node.remove(), this.rows.delete(id);
    [...pupils].sort((a, b) => a.name.localeCompare(b.name)).forEach((pupil, n) => {
      const node = this.rowOf(pupil, live);
      node.dataset.isOnline = pupil.is_online;
      if (this.list.children[n] !== node) this.list.insertBefore(node, this.list.children[n] ?? null);
    });
  }

  /** A row is made again only if it has changed, since the teacher may be using it. */
  rowOf(pupil, { class_name, students }) {
    const reasons = JSON.stringify([pupil.name, pupil.student, pupil.is_confirmed, class_name]);
    const old = this.rows.get(pupil.id);
    if (old?.reasons === reasons) return old.node;
    const state = pupil.is_confirmed ? "✓ confirmed" : pupil.student ? "not confirmed" : students.length ? "not on the list" : "";
    const details = element("details", {}, element("summary", {}, element("span", { class: "name" }, pupil.name), element("small", { class: "offline" }, "offline"), element("small", {}, state)));
    details.addEventListener("toggle", () => details.append(this.toolsFor(pupil, students)), { once: true });
    const node = element("li", {}, details);
    old?.node.remove();
    this.rows.set(pupil.id, { node, reasons });
    return node;
  }

  toolsFor({ id, name, student }, students) {
    const rename = () => {
      const typed = prompt(`What should ${name} be called?`, name);
      if (typed !== null) this.direct({ do: "rename", pupil: id, name: typed });
    };
    const remove = () => confirm(`Remove ${name} from this class, with their answers?`) && this.direct({ do: "remove", pupil: id });
    const who = menu(`Who is ${name}?`, [["", "Nobody on the list"], ...students], student);
    const identity = students.length > 0 && [labelled("This is", who), button("Confirm", () => this.identify([[id, who.value]]))];
    return element("div", { class: "row" }, identity, button("Rename", rename), button("Remove", remove));
  }

  identify(pairs) {
    this.direct({ do: "identify", students: Object.fromEntries(pairs) });
  }
}

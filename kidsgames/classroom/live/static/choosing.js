// The private view's choices: which class is in the room, and what it does next.

import { button, element, labelled, menu } from "../../../widgets/static/dom.js";
import { gamesSetup } from "../../activities/static/games-setup.js";

const [NO_LIST, NEW_CLASS] = ["", "\n"]; // No class can have either as its name.

export class Choosing {
  constructor(container, direct) {
    Object.assign(this, { container, direct });
  }

  /** `choices` has the lessons, the sheets and the classes. */
  offer(choices) {
    this.choices = choices;
    this.draw();
  }

  update(live, activity) {
    Object.assign(this, { live, activity });
    this.draw();
  }

  /** Pupils come and go all the time, and that must not close a menu or empty a box. */
  draw() {
    const { live, activity, choices } = this;
    const reasons = JSON.stringify([Boolean(live), live?.class_name, live?.has_sheets, live && activity?.id, choices]);
    if (!choices || reasons === this.reasons) return;
    this.reasons = reasons;
    this.container.replaceChildren(live ? this.activities() : this.start());
  }

  start() {
    const form = this.classForm("Start the live class", (chosen) => this.direct({ do: "start_live", ...chosen }));
    const words = "Pupils join on their own devices with a code, and need no accounts. Until you start, no other device can reach this computer.";
    return element("section", { class: "panel" }, element("h2", {}, "Start a live class"), element("p", {}, words), form);
  }

  classForm(label, onchosen) {
    const { classes } = this.choices;
    const options = [...classes.map((name) => [name, name]), [NEW_CLASS, "A new class…"], [NO_LIST, "No class list: give friendly names, and keep no marks"]];
    const name = element("input", { placeholder: "8B", maxlength: 60 });
    const names = element("textarea", { rows: 8 });
    const newClass = element("div", { class: "new-class" }, labelled("The name of the class", name), labelled("The pupils, one on each line. You can paste them from a spreadsheet.", names));
    const showNew = () => ((newClass.hidden = choice.value !== NEW_CLASS), (name.required = names.required = !newClass.hidden));
    const choice = menu("Class", options, this.live?.class_name || (classes[0] ?? (this.live ? NEW_CLASS : NO_LIST)), showNew);
    showNew();
    const form = element("form", { onsubmit: (event) => event.preventDefault() }, element("p", { class: "row" }, labelled("Class", choice)), newClass);
    const submit = () => form.reportValidity() && onchosen(newClass.hidden ? { class_name: choice.value } : { class_name: name.value, names: names.value });
    form.append(element("p", {}, button(label, submit, { class: "main" })));
    return form;
  }

  activities() {
    const { live, activity, choices, direct } = this;
    const chooser = (label, options, action, words) => {
      // A sheet has the name of its lesson.
      const choice = menu(label, options, activity?.name);
      return element("p", { class: "row" }, labelled(label, choice), button(words, () => direct({ do: action, name: choice.value })));
    };
    const fold = (summary, ...content) => element("details", {}, element("summary", {}, summary), content);
    const hasSheets = choices.sheets.length > 0;
    const all = element("details", { class: "panel", open: !activity },
      element("summary", {}, activity ? "Do something else: another lesson, a sheet or games" : "What will the class do?"),
      chooser("Lesson", choices.lessons, "open_lesson", "Teach this lesson"),
      hasSheets && (live.class_name ? chooser("Sheet", choices.sheets, "open_sheet", "Set this sheet") : element("p", {}, "To set a sheet, first choose a class below, so that its marks have somewhere to go.")),
      fold("Play games at tables", gamesSetup((setup) => direct({ do: "open_games", setup }))),
      !live.has_sheets && fold(live.class_name ? `Change the class from ${live.class_name}` : "Choose a class", this.classForm("Use this class", (chosen) => direct({ do: "choose_class", ...chosen }))),
    );
    const handIn = live.has_sheets && element("p", { class: "row" }, button("Put the marks in the markbook now", () => direct({ do: "hand_in" })));
    return element("div", {}, all, handIn);
  }
}

// A lesson on a pupil's device. It follows the teacher's step, unless the teacher has opened a range of steps.

import { button, element, setText } from "../../../widgets/static/dom.js";
import { Slide } from "./slide.js";

export class PupilsLesson {
  constructor(container, context) {
    this.slide = new Slide(container, context);
    const go = (by) => context.send({ do: "go", from: this.slide.number, step: this.slide.number + by });
    this.why = element("p", { role: "status" });
    this.back = button("← Back", () => go(-1));
    this.next = button("Continue", () => (this.slide.openQuestions.length ? setText(this.why, "First answer the question above.") : go(1)), { class: "main" });
    this.onward = container.appendChild(element("div", { class: "own-pace", hidden: true }, this.back, this.next, this.why));
  }

  receive(message) {
    if (message.slide) this.show(message.slide);
    else if (message.cell) this.slide.receive(message);
    const isWaiting = this.slide.openQuestions.length > 0;
    this.next.classList.toggle("main", !isWaiting);
    if (!isWaiting) setText(this.why, this.next.hidden ? "You have reached the end of this part. Wait for your teacher." : "");
  }

  show(slide) {
    const isNewStep = slide.number !== this.slide.number;
    this.slide.show(slide);
    document.title = slide.title;
    const [first, last] = slide.range ?? [];
    this.onward.hidden = !slide.range;
    this.back.hidden = slide.number === first;
    this.next.hidden = slide.number === last;
    setText(this.why, "");
    if (!isNewStep) return;
    scrollTo(0, 0);
    this.slide.node.focus({ preventScroll: true });
  }

  close() {
    this.slide.close();
  }
}

// The home page: it opens the private view in a window of its own, and follows the slow jobs of jobs.py.

import { element, setText, sleep } from "../../../widgets/static/dom.js";
import { askServer } from "./requests.js";

const ASK_EVERY = 500; // Milliseconds.

/** A form that starts one kind of job, and shows how that job is going. */
class JobForm {
  isBusy = false;

  constructor(form) {
    Object.assign(this, { form, kind: form.dataset.job });
    form.onsubmit = (event) => {
      event.preventDefault();
      if (!this.isBusy) this.follow(askServer("jobs", [["kind", this.kind], ...new FormData(form)]));
    };
  }

  /** Show the job in this answer from the server, and go on asking until it ends. Then download its file. */
  async follow(answer) {
    this.show({ state: "running", words: "", seconds: 0 });
    try {
      let job;
      while ((job = (await answer)[this.kind])?.state === "running") {
        this.show(job);
        answer = sleep(ASK_EVERY).then(() => askServer("jobs"));
      }
      this.show(job ?? { state: "failed", words: "The course was restarted before this was finished. Try again." });
      this.form.querySelector("a[download]")?.click();
    } catch (error) {
      this.show({ state: "failed", words: error.message });
    }
  }

  show({ state, words, file, seconds }) {
    const status = this.form.querySelector("[role=status]");
    this.isBusy = state === "running";
    this.form.dataset.state = state;
    // A button that was really disabled would lose the keyboard's place.
    this.form.querySelector("button").ariaDisabled = this.isBusy;
    this.form.querySelector("progress").hidden = !this.isBusy;
    setText(this.form.querySelector("small"), this.isBusy && seconds > 1 ? `It has taken ${seconds} seconds so far.` : "");
    setText(status, words);
    if (state === "done") status.append(" ", element("a", { href: `jobs/${this.kind}`, download: file }, `Download ${file}`));
  }
}

/** A job goes on while the teacher is on another page, so show any that the server has already. */
async function showEarlierJobs(forms) {
  const jobs = await askServer("jobs").catch(() => ({}));
  for (const form of forms) {
    if (form.isBusy || !jobs[form.kind]) continue;
    if (jobs[form.kind].state === "running") form.follow(jobs);
    else form.show(jobs[form.kind]);
  }
}

// A window, unlike a tab, can stay on the teacher's own screen while this one is on the projector.
document.getElementById("live").onclick = (event) => {
  const opened = window.open(event.currentTarget.href, "kidsgames-class", "width=1100,height=800");
  if (opened) event.preventDefault();
  opened?.focus();
};

showEarlierJobs([...document.querySelectorAll("[data-job]")].map((form) => new JobForm(form)));

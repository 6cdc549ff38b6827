// A lesson's page. Steps come one at a time, and those before stay above to look back at.

const [onward, why, finished] = ["continue", "why", "finished"].map((id) => document.getElementById(id));
const keeper = new Keeper("localStorage");
const cells = new Cells(keeper, tell);
const { steps } = cells;
const core = steps.filter((step) => !("extension" in step.dataset)).length;
let reached = 0;
let firstExtension = keeper.get("extension") ?? core; // Those before it have been passed over.

function open(step) {
  reached = Math.max(reached, Math.min(step, steps.length - 1));
  steps.forEach((each, n) => (each.hidden = n > reached || (n >= core && n < firstExtension)));
  cells.runUpTo(reached);
  tell();
}

/** Why the next step must wait, or "". Only the opening one can be left before Python has run it. */
function obstacle() {
  const holdsAnswers = "reveal" in (steps[reached + 1]?.dataset ?? {});
  if (cells.isRunning(reached) && (reached > 0 || holdsAnswers)) return "One moment: Python is working.";
  return cells.waiting(reached).length ? "First answer the question above, or skip it." : "";
}

function tell() {
  const isCore = reached < core;
  document.querySelector("progress").value = Math.min(1, (reached + 1) / core);
  setText(document.getElementById("count"), isCore ? `${reached + 1} of ${core}` : `Extension: ${reached + 1 - core} of ${steps.length - core}`);
  setText(onward, reached === core - 1 ? "Go on to the extensions" : "Continue");
  finished.hidden = reached < core - 1 || core === steps.length;
  onward.hidden = reached === steps.length - 1;
  onward.ariaDisabled = Boolean(obstacle());
  if (!obstacle()) setText(why, "");
  else if (why.textContent) setText(why, obstacle());
}

onward.addEventListener("click", (event) => {
  setText(why, obstacle());
  if (obstacle() || event.detail > 1) return;
  open(reached + 1);
  keeper.keep("reached", reached);
  goTo(steps[reached], prefersStillness() ? "instant" : "smooth");
});

function goTo(step, behavior) {
  step.focus({ preventScroll: true });
  step.scrollIntoView({ block: "start", behavior });
}

function offerExtensions() {
  steps[core - 1].after(finished);
  steps.forEach((step, n) => {
    if (n < core || step.dataset.section === steps[n - 1].dataset.section) return;
    const choose = () => {
      reached = firstExtension = n;
      keeper.keep("extension", n);
      keeper.keep("reached", n);
      open(n);
      goTo(step, "instant");
    };
    finished.append(element("p", {}, button(step.dataset.section, choose)));
  });
}

offerExtensions();
document.getElementById("restart").onclick = () => keeper.startAgain("Clear your answers, and start this lesson again?");
keeper.follow("reached", open);
history.scrollRestoration = "manual";
open(keeper.get("reached") ?? 0);
if (reached) goTo(steps[reached], "instant");

// The projector: one step on the screen, as large as will fit.

import { LessonCells } from "../../widgets/pages/static/cells.js";
import "../../widgets/pages/static/glossary.js";
import { Pictures } from "../../widgets/pages/static/pictures.js";
import { SavedWork } from "../../widgets/pages/static/saved-work.js";
import "../../widgets/pages/static/scrolling.js";
import { element, ignoringDoubleClick, setText } from "../../widgets/static/dom.js";
import { fit, overflows } from "./slide-layout.js";

const [next, sections, notes, notesButton] = ["next", "sections", "notes", "ask"].map((id) => document.getElementById(id));
const slideArea = document.querySelector("main");
const savedWork = new SavedWork("sessionStorage"); // A new tab is a new class.
const cells = new LessonCells(savedWork, update);
const { steps } = cells;
const pictures = new Pictures(cells);
let shown = 0;
let isArranged = false; // Whether the slide has been laid out since all its cells ran.

function show(step) {
  shown = Math.max(0, Math.min(step, steps.length - 1));
  isArranged = false;
  steps.forEach((each, n) => (each.hidden = n !== shown));
  for (const note of notes.querySelectorAll("[data-section]")) note.hidden = note.dataset.section !== steps[shown].dataset.section;
  sections.value = steps[shown].dataset.section;
  document.querySelector("progress").value = (shown + 1) / steps.length;
  setText(document.getElementById("count"), `${shown + 1} of ${steps.length}`);
  savedWork.set("shown", shown);
  cells.runUpTo(shown);
  steps[shown].focus({ preventScroll: true });
  slideArea.scrollTop = 0;
  update();
}

function update() {
  // Going back after a jump must not bring an answer before its question.
  const explainsAnswer = steps[shown].matches("[data-explains-answer]");
  if (explainsAnswer && cells.openQuestions(shown - 1).length) return show(shown - 1);
  steps[shown].classList.toggle("held-back", explainsAnswer && !cells.hasRun(shown - 1));
  setText(next, cells.openQuestions(shown).length ? "Close the question" : "Next →");
  next.ariaDisabled = shown === steps.length - 1 || !cells.hasRun(shown);
  if (isArranged || !cells.hasRun(shown)) return keepFitting();
  isArranged = true;
  pictures.bringTo(shown);
  if (explainsAnswer) remindOfQuestion();
  fit(steps[shown]);
}

/** The question has left the screen, so the slide that explains its answer repeats it. */
function remindOfQuestion() {
  const asked = cells.all.filter(({ step }) => step === shown - 1).map(({ node }) => node);
  const question = asked.filter((node) => !steps[shown].contains(node)).flatMap((node) => [...node.querySelectorAll(".kg-is-asked")]).at(-1);
  steps[shown].querySelector(".reminder")?.remove();
  if (question) steps[shown].prepend(element("p", { class: "reminder" }, element("b", {}, "The question was: "), question.textContent));
}

/** The first press closes an open question, and the second goes on. */
function forward() {
  if (!cells.hasRun(shown)) return;
  const openQuestions = cells.openQuestions(shown);
  for (const cell of openQuestions) cell.model.receive({ close: true });
  if (!openQuestions.length) show(shown + 1);
}

/** A slide keeps its layout for as long as it fits, so that its buttons do not move about. */
function keepFitting() {
  // A long solution must not leave the next practice question small.
  if (overflows(steps[shown]) || steps[shown].querySelector(".kg-practice")) fit(steps[shown]);
}

const showNotes = (on) => ((notes.hidden = !on), (notesButton.ariaExpanded = on));
const toggleFullScreen = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
const toggleBlank = () => document.body.classList.toggle("blank");
const back = () => show(shown - 1);
const KEYS = { ArrowRight: forward, ArrowLeft: back, ArrowDown: forward, ArrowUp: back, n: () => showNotes(notes.hidden), f: toggleFullScreen, b: toggleBlank, ".": toggleBlank };
// A clicker sends these, and they work even while a box has the focus.
const CLICKER = { PageDown: forward, PageUp: back, F5: toggleFullScreen, Escape: () => (showNotes(false), steps[shown].focus()) };

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const isUsingKeys = event.target.matches("input, textarea, select") || (event.key.startsWith("Arrow") && notes.contains(event.target));
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const action = CLICKER[key] ?? (!isUsingKeys && (KEYS[key] ?? (key === " " && event.target.matches("body, .step") && forward)));
  if (!isUsingKeys && /^\d$/.test(key)) steps[shown].querySelector(":scope > .output .kg-box input")?.focus();
  if (!action) return;
  event.preventDefault();
  if (action !== toggleBlank && document.body.matches(".blank")) toggleBlank();
  else action();
});
addEventListener("resize", () => fit(steps[shown]));
// A still picture has no shape until it has loaded.
slideArea.addEventListener("load", ({ target }) => isArranged && target.matches(".step:not([hidden]) > .output > img") && fit(steps[shown]), true);
for (const step of steps) new ResizeObserver(() => requestAnimationFrame(keepFitting)).observe(step);
next.onclick = ignoringDoubleClick(forward);
document.getElementById("back").onclick = back;
document.getElementById("fill").onclick = toggleFullScreen;
document.getElementById("restart").onclick = () => savedWork.clearAndReload("Clear this class's answers, and start again?");
notesButton.onclick = () => showNotes(notes.hidden);
sections.onchange = () => show(steps.findIndex((step) => step.dataset.section === sections.value));
show(savedWork.get("shown") ?? 0);

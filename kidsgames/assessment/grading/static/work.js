// The view of the work that a class has handed in for one sheet or exam.

import { button, counted, element, labelled, menu } from "../../../widgets/static/dom.js";
import { classListField, fileField, formatNumber, heading, identityQuestions, missingColumnWarnings, outdatedKeysWarning, outOf, paragraph, sentence, sheetMenu, small, table, toolRow, uncertainNamesWarning, warning } from "./elements.js";

const PROGRESS = {
  missing: "Not handed in",
  unreadable: "Cannot be graded",
  "to choose": "Choose which one counts",
  "to grade": "Will be marked",
  "to mark": "Answers for you to mark",
  done: "",
};

export function workView(page, viewState) {
  const details = (files) => async () => {
    const sent = [];
    for (const file of files) sent.push(await page.upload(file));
    return { files: sent };
  };
  const adding = [
    heading("Add work"),
    fileField("Zip or notebooks", (files) => page.change("add", details(files)), { multiple: true }),
  ];
  if (!viewState.sheets.length && !viewState.is_draft) {
    const listed = viewState.roster ? `${viewState.class} has ${counted(viewState.roster.names.length, "student")}. ` : "";
    return [uncertainNamesWarning(page, "roster", viewState.roster), identityQuestions(page, viewState), adding, paragraph(`${listed}Choose what they handed in for one sheet. You will see what will happen before anything is saved.`)];
  }
  return [
    adding,
    viewState.is_draft && draftBar(page, viewState),
    uncertainNamesWarning(page, "roster", viewState.roster),
    identityQuestions(page, viewState),
    !viewState.is_draft && outdatedKeysWarning(page, viewState.sheet, viewState.outdated),
    viewState.sheets.length > 0 && [heading("Who handed in"), sheetMenu(page, viewState), ...handInsSection(page, viewState)].flat(),
    heading("Gradebook"),
    classListField(page, "gradebook", "Gradebook to fill in", viewState.gradebook),
    viewState.filling && gradebookSection(page, viewState),
    viewState.filling && missingColumnWarnings(page, viewState.filling.lost),
    !viewState.is_draft && downloadsSection(page, viewState),
  ];
}

function draftBar(page, { class: name, has_new_work, list_changes }) {
  return element(
    "div",
    { class: "kg-draft" },
    element("span", {}, element("b", {}, "Nothing has been saved yet. "), `This is what will happen to ${name}.`, list_changes.map(small)),
    button(has_new_work ? "Mark this work" : "Save", () => page.change("commit"), { class: "kg-move" }),
    button("Cancel", () => page.change("cancel")),
  );
}

function handInsSection(page, viewState) {
  const { rows, removed, elsewhere, roster, listed, left, is_draft } = viewState;
  const people = [...listed, ...left];
  const unassigned = rows.filter((row) => row.attempts.some((each) => each.is_open));
  const unfinished = !is_draft && rows.some((row) => row.progress === "to grade");
  const needingAttention = rows.filter((row) => unassigned.includes(row) || row.progress === "to choose");
  const missing = rows.filter((row) => row.progress === "missing").length;
  const matched = rows.filter((row) => row.attempts.length && !row.doubt).length;
  const counts = people.length
    ? [`${matched} matched`, roster && `${missing} missing`, `${unassigned.filter((row) => row.doubt).length} unassigned`]
    : [`${matched} handed in`, "add a class list under Class to see who is missing"];
  const list = (some) => table(["Student", "Handed in", "Total"], some.map((row) => handInCells(page, row, people)));
  const putBack = ({ id, file }) => toolRow(file, button("Put back", () => page.change("remove", { hand_in: id, is_removed: false }), { "aria-label": `Put back ${file}` }));
  return [
    paragraph(element("b", {}, counts.filter(Boolean).join(" · "))),
    unfinished && warning(toolRow("Some of this work has not been marked yet.", button("Mark the rest", () => page.change("commit")))),
    unassigned.length > Math.max(1, matched) && warning(`Most of this work is by nobody in ${viewState.class}. Is it another class's?`),
    elsewhere.map(([title, count]) => warning(`${counted(count, "file")} came with this work, but ${count === 1 ? "is" : "are"} for “${title}”. Look under that sheet.`)),
    needingAttention.length > 0 && warning(element("h4", {}, "For you to settle"), list(needingAttention)),
    needingAttention.length < rows.length && list(rows.filter((row) => !needingAttention.includes(row))),
    removed.length > 0 && [element("h4", {}, "Removed"), ...removed.map(putBack)],
  ];
}

function handInCells(page, row, people) {
  const notes = [row.doubt && `unassigned: ${row.doubt}`, ...row.notes].filter(Boolean);
  const files = row.attempts.map((attempt) => attemptLine(page, row, attempt, people));
  const state = element("td", { "data-progress": row.progress }, element("div", {}, outOf(row)), small(PROGRESS[row.progress]));
  return [row.student, [...files, ...notes.map((note) => small(sentence(note)))], state];
}

function attemptLine(page, row, attempt, people) {
  const { id: hand_in, file, typed, when, counts, owners, is_readable, is_open, is_queried, is_group } = attempt;
  const answer = (label, is_right) => button(label, () => page.change("query", { hand_in, is_right }), named(label));
  const named = (label) => ({ "aria-label": `${label}: ${file}` });
  const several = row.attempts.filter((each) => each.is_readable).length > 1;
  const date = when && new Date(1000 * when).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const sharers = people.filter(([student]) => owners.length > 1 && owners.includes(student)).map(([, name]) => name);
  const about = [sharers.length > 0 && `Shared by ${sharers.join("; ")}`, several && counts && "✓ This one counts", several && date, row.doubt && typed && `The typed name is “${typed}”`];
  const assigner = () => assignTools(page, attempt, people);
  const reassign = button("Reassign", () => (reassign.replaceWith(assigner()), line.querySelector("select").focus()), named("Reassign"));
  const line = element(
    "div",
    { class: "kg-attempt" },
    element("span", {}, file, small(about.filter(Boolean).join(" · "))),
    several && is_readable && !counts && button("Count this one", () => page.change("choose", { hand_in }), named("Count this one")),
    is_queried && answer("Leave it as it is", true),
    is_queried && is_group && answer("Give it to the new group", false),
    people.length > 0 && (is_open && !is_group ? assigner() : reassign),
    button("Remove", () => page.change("remove", { hand_in, is_removed: true }), named("Remove")),
  );
  return line;
}

/** The menu only chooses, and a button acts: arrow keys would otherwise assign at every step. */
function assignTools(page, { id: hand_in, file, owners, likely }, people) {
  const suggested = people.filter(([student]) => likely.includes(student)).map(([student, name]) => [student, `Perhaps ${name}`]);
  const whose = menu(`Whose is ${file}`, [["", "Whose is it?"], ...suggested, ...people, ["-", "Nobody on the list"]], "", () => {});
  const assign = (others) => () => {
    if (!whose.value) return page.showError(new Error("First choose whose it is, from the menu."));
    page.change("assign", { hand_in, students: whose.value === "-" ? [] : [...others, whose.value] });
  };
  return toolRow(
    whose,
    button("Assign", assign([]), { "aria-label": `Assign ${file}` }),
    owners.length > 0 && button("Add as a partner", assign(owners), { "aria-label": `Add a partner for ${file}` }),
    owners.length > 1 && small("Assign gives the file to that one student, in place of all who have it now. You can then add a partner again."),
  );
}

function gradebookSection(page, { filling, sheet, is_draft }) {
  const { column, reason, columns, count, clashes, is_wanted, is_ready } = filling;
  const offered = (likely) => columns.filter(([, each]) => each === likely).map(([label, , owner]) => [label, owner ? `${label} (in use for ${owner})` : label]);
  const choices = [["", "No column"], ...offered(true), ...offered(false)];
  const which = menu("Column", choices, column ?? "", () => {});
  const chooser = toolRow(labelled("Column", which), button("Use this column", () => page.change("column", { assignment: sheet, label: which.value })));
  if (!column) {
    const words = `Nothing will be filled in for this sheet: ${reason}.`;
    return [is_wanted ? warning(paragraph(`${words} Which column is it?`), chooser) : paragraph(words), !is_wanted && chooser];
  }
  const settle = (some, are_replaced) => () => page.change("cells", { assignment: sheet, cells: some.map(({ cell }) => cell), are_replaced, version: filling.version });
  const clashCells = (clash) => {
    const choice = (label, value) => button(label, settle([clash], value), { "aria-label": `${label} for ${clash.student}`, "aria-pressed": `${clash.is_replaced === value}` });
    return [clash.student, clash.holds, clash.total === null ? "not yet marked" : formatNumber(clash.total), toolRow(choice("Keep", false), choice("Replace", true))];
  };
  const clashing = [
    paragraph(`Some cells under “${column}” already hold something. ${is_ready ? "" : "Nothing is filled in until you have said what to do with each."}`),
    table(["Student", "The cell holds", "This sheet's total", "What to do"], clashes.map(clashCells)),
    clashes.length > 1 && toolRow(button("Keep them all", settle(clashes, false)), button("Replace them all", settle(clashes, true))),
  ];
  return [
    paragraph(`A copy of it ${is_draft || !is_ready ? "will have" : "has"} ${counted(count, "total")} under `, element("b", {}, column), `, as ${reason}.`),
    chooser,
    clashes.length > 0 && (is_ready ? element("div", {}, clashing) : warning(clashing)),
    filling.is_trimmed && paragraph(small("The copy has only the columns that say who a student is, and ours, so uploading it cannot change your other assignments. If you have entered marks in our columns since you exported it, give a fresh export first.")),
    ...filling.warnings.map((text) => paragraph(text)),
  ];
}

function downloadsSection(page, { sheet, filling, zips, show_answers, rows, about_feedback }) {
  const downloadButton = (label, what) => button(label, () => page.download(what, sheet));
  const onchange = (event) => page.change("answers", { assignment: sheet, are_shown: event.target.checked });
  const waiting = rows.some((row) => row.progress === "to mark");
  return [
    heading("This sheet's results"),
    waiting && toolRow("Some answers are still for you to mark.", button("Mark them", () => page.navigate({ view: "marks", question: null }))),
    sheet && labelled("Put model answers in this sheet's feedback", element("input", { type: "checkbox", checked: show_answers, onchange })),
    toolRow(
      button("Download the results", () => page.download("all", sheet), { class: "kg-move" }),
      filling?.is_ready && downloadButton("Only the gradebook", "gradebook"),
      downloadButton("Only the feedback to print", "feedback-to-print"),
      zips.map((system) => downloadButton(`Only the feedback for ${system[0].toUpperCase()}${system.slice(1)}`, `feedback-for-${system}`)),
    ),
    ...about_feedback.map((text) => warning(paragraph(text))),
  ];
}

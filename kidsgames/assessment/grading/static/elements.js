// The elements that several views of the marking page share.

import { button, counted, element, labelled, menu } from "../../../widgets/static/dom.js";

export const heading = (text) => element("h3", {}, text);
export const paragraph = (...parts) => element("p", {}, ...parts);
export const small = (text) => text && element("small", {}, text);
export const toolRow = (...parts) => element("div", { class: "kg-tools" }, ...parts);
export const warning = (...parts) => element("div", { class: "kg-warning" }, ...parts);
export const formatNumber = (number) => `${Math.round(number * 100) / 100}`;
export const outOf = ({ total, most }) => (total === null || !most ? "" : `${formatNumber(total)}\u00a0/\u00a0${formatNumber(most)}`);
export const sentence = (clause) => `${clause[0].toUpperCase()}${clause.slice(1)}.`;

export function table(header, rows, attributes = {}) {
  const cell = (content) => (content?.tagName === "TD" ? content : element("td", {}, content));
  const head = element("tr", {}, header.map((text) => element("th", { scope: "col" }, text)));
  const body = rows.map((cells) => element("tr", {}, cells.map(cell)));
  return element("table", attributes, element("thead", {}, head), element("tbody", {}, body));
}

export function fileField(label, onfiles, attributes = {}) {
  const onchange = (event) => event.target.files.length && onfiles([...event.target.files]);
  return labelled(label, element("input", { type: "file", onchange, ...attributes }));
}

/** A text box that calls `onenter` on Enter. In JupyterLab, that key fires no `change` event. */
export function nameField(label, value, onenter) {
  const input = element("input", { type: "text", value, placeholder: "11B", onkeydown: (event) => event.key === "Enter" && onenter() });
  return [labelled(label, input), input];
}

export function sheetMenu(page, { sheets, sheet }) {
  return labelled("Sheet", menu("Sheet", sheets, sheet, (event) => page.navigate({ sheet: event.target.value, question: null })));
}

/** The field that takes a "roster" or a "gradebook", with the details of the one that is in use. */
export function classListField(page, kind, label, list) {
  const onFiles = ([file]) => page.change("list", async () => ({ kind, file: await page.upload(file) }));
  if (!list) return [fileField(label, onFiles)];
  const useTab = (event) => page.change("tab", { kind, tab: event.target.value });
  return [
    toolRow(
      element("span", {}, element("b", {}, list.file), `, with ${counted(list.names.length, "student")}`),
      list.tabs.length > 1 && labelled("Tab", menu(`Tab of the ${kind}`, list.tabs.map((tab) => [tab, tab]), list.tab, useTab)),
      button("Take it away", () => page.change("drop", { kind }), { "aria-label": `Take the ${kind} away` }),
    ),
    ...list.remarks.map((remark) => warning(remark)),
    uncertainNamesWarning(page, kind, list) || (list.name_choices.length > 1 && element("details", {}, element("summary", {}, "Are the names wrong?"), nameChooser(page, kind, list))),
    fileField(`Another ${label.toLowerCase()}`, onFiles),
  ];
}

export function uncertainNamesWarning(page, kind, list) {
  return list?.are_names_in_doubt && warning(paragraph(`We are not sure which columns of ${list.file} hold the names, and read the first student's as “${list.names[0]}”.`), nameChooser(page, kind, list));
}

function nameChooser(page, kind, { name_choices, name_columns }) {
  const choices = name_choices.map(([place, label]) => [`${place}`, label]);
  const first = menu(`First name in the ${kind}`, choices, `${name_columns[0]}`, () => {});
  const last = menu(`Surname in the ${kind}`, [["", "No other column"], ...choices], `${name_columns.slice(1).at(-1) ?? ""}`, () => {});
  const use = () => page.change("names", { kind, places: [first.value, last.value].filter(Boolean).map(Number) });
  return toolRow(labelled("First name, or whole name", first), labelled("Surname", last), button("Use these columns", use));
}

/** Asks about each student who seems to have left, where someone on the new list may be them. */
export function identityQuestions(page, { who_is_who }) {
  return who_is_who.map(({ id: student, name, files, others }) =>
    warning(
      paragraph(`We cannot tell whether ${name} is still on the class list. Is it someone on the new list?`, files.length > 0 && small(`They handed in ${files.join(" and ")}.`)),
      toolRow(
        others.map(([same_as, each]) => button(`Yes, it is ${each}`, () => page.change("who", { student, same_as }), { "aria-label": `Yes, it is ${each}, who was ${name}` })),
        button(`No, ${name} has left`, () => page.change("who", { student, same_as: null })),
      ),
    ),
  );
}

export function missingColumnWarnings(page, lost) {
  const choose = (sheet, title) => button("Choose its column", () => page.navigate({ view: "work", sheet }), { "aria-label": `Choose the column for ${title}` });
  return lost.map(([sheet, title]) => warning(toolRow(`“${title}” had a column in your earlier gradebook, and has none in this one yet.`, choose(sheet, title))));
}

export function outdatedKeysWarning(page, exam, outdated) {
  const correct = button("Correct the keys and mark again", () => page.change("correct_keys", { exam }));
  return outdated.length > 0 && warning(paragraph(`A template has been changed since these papers were made, and now gives other right answers for: ${outdated.join("; ")}.`), correct);
}

/** The number in a mark's box, or null if it is empty. */
export function parseMark(typed, most) {
  const text = typed.trim().replace(",", ".").replace(/ ?½$/, ".5");
  if (text && !/^(\d+\.?\d*|\.\d+)$/.test(text)) throw new Error(`A mark is a number from 0 to ${most}, such as 1 or 0.5.`);
  return text ? Number(text) : null;
}

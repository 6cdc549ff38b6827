// What the marking page's views share. A view takes the page and a scene, and gives the elements to show.

const heading = (text) => element("h3", {}, text);
const paragraph = (...parts) => element("p", {}, ...parts);
const small = (text) => text && element("small", {}, text);
const tools = (...parts) => element("div", { class: "kg-tools" }, ...parts);
const warning = (...parts) => element("div", { class: "kg-warning" }, ...parts);
const figure = (number) => `${Math.round(number * 100) / 100}`;
const outOf = ({ total, most }) => (total === null || !most ? "" : `${figure(total)}\u00a0/\u00a0${figure(most)}`);
const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const sentence = (clause) => `${clause[0].toUpperCase()}${clause.slice(1)}.`;

function table(header, rows, attributes = {}) {
  const cell = (content) => (content?.tagName === "TD" ? content : element("td", {}, content));
  const head = element("tr", {}, header.map((text) => element("th", { scope: "col" }, text)));
  const body = rows.map((cells) => element("tr", {}, cells.map(cell)));
  return element("table", attributes, element("thead", {}, head), element("tbody", {}, body));
}

function fileField(label, onfiles, attributes = {}) {
  const onchange = (event) => event.target.files.length && onfiles([...event.target.files]);
  return labelled(label, element("input", { type: "file", onchange, ...attributes }));
}

/** A text box whose button also answers to Enter. JupyterLab lets no `change` through for that. */
function nameField(label, value, onenter) {
  const input = element("input", { type: "text", value, placeholder: "11B", onkeydown: (event) => event.key === "Enter" && onenter() });
  return [labelled(label, input), input];
}

function sheetMenu(page, { sheets, sheet }) {
  return labelled("Sheet", menu("Sheet", sheets, sheet, (event) => page.go({ sheet: event.target.value, question: null })));
}

/** The field that takes a "roster" or a "gradebook", and what is known of the one in use. */
function listField(page, kind, label, list) {
  const give = ([file]) => page.change("list", async () => ({ kind, file: await page.upload(file) }));
  if (!list) return [fileField(label, give)];
  const useTab = (event) => page.change("tab", { kind, tab: event.target.value });
  return [
    tools(
      element("span", {}, element("b", {}, list.file), `, with ${counted(list.names.length, "student")}`),
      list.tabs.length > 1 && labelled("Tab", menu(`Tab of the ${kind}`, list.tabs.map((tab) => [tab, tab]), list.tab, useTab)),
      button("Take it away", () => page.change("drop", { kind }), { "aria-label": `Take the ${kind} away` }),
    ),
    ...list.remarks.map((remark) => warning(remark)),
    fileField(`Another ${label.toLowerCase()}`, give),
  ];
}

/** The number in a mark's box, or null if it is empty. */
function readMark(typed, most) {
  const text = typed.trim().replace(",", ".").replace(/ ?½$/, ".5");
  if (text && !/^(\d+\.?\d*|\.\d+)$/.test(text)) throw new Error(`A mark is a number from 0 to ${most}, such as 1 or 0.5.`);
  return text ? Number(text) : null;
}

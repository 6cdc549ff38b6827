// A sheet's page. The boxes are kept by the page, and Python checks them and writes the file.

const [score, handed, opened, picker] = ["score", "handed", "opened", "file"].map((id) => document.getElementById(id));
const boxes = [...document.querySelectorAll("main [name]")];
const [nameBox] = boxes;
const keeper = new Keeper("localStorage");
const send = startPython(hear);
const texts = () => Object.fromEntries(boxes.map((box) => [box.name, box.value]));
const repliesOf = (form) => [...(form?.querySelectorAll("[data-variable]") ?? [])];
const asked = new Set(); // Questions whose Check has been pressed, and so want a reply even if blank.
const check = (wish = "check") => send({ do: wish, texts: texts() });

function write(box, text) {
  if (box.value !== text) box.value = text;
  asked.delete(box.form);
  for (const reply of repliesOf(box.form)) reply.replaceChildren();
  setText(handed, "");
}

function hear(message) {
  if (message.failed) return setText(handed, "Your answers are kept. Reload the page to check them or hand them in.");
  document.body.classList.add("has-python");
  if (message.problem) return setText(opened, message.problem);
  if (message.opened) return takeIn(message.opened);
  setText(score, message.score);
  for (const form of document.forms) {
    // A reply is about the text that was sent, which may have been typed over since.
    if ([...form.querySelectorAll("[name]")].some((box) => box.value !== message.texts[box.name])) continue;
    for (const node of repliesOf(form)) {
      const { html, is_blank } = message.replies[node.dataset.variable];
      const wanted = is_blank && !asked.has(form) ? "" : html;
      if (!node.firstChild || node.shown !== wanted) node.innerHTML = node.shown = wanted;
    }
  }
  if (message.file) download(message);
}

function download({ file, texts, replies, score }) {
  const who = texts[nameBox.name].trim().replace(/[^\p{L}\p{M}\p{N}]+/gu, " ").trim();
  const name = `${document.querySelector("main").dataset.file} ${who}.ipynb`;
  const blanks = Object.values(replies).filter((reply) => reply.is_blank).length;
  offerFile(name, file);
  setText(handed, `Downloaded as “${name}”. ${score}.${blanks ? ` Questions not answered: ${blanks}.` : ""} Now give the file to your teacher.`);
}

function takeIn(found) {
  const changed = boxes.filter((box) => found[box.name] && found[box.name] !== box.value.trim());
  const clashes = changed.filter((box) => box.value.trim()).length;
  if (clashes && !confirm(`The file differs from this page in ${clashes} of the boxes that you have filled. Use the file's answers?`)) return setText(opened, "");
  for (const box of changed) write(box, found[box.name]), keeper.keep(`typed ${box.name}`, box.value);
  setText(opened, "The file's answers are in the boxes below.");
  check();
}

for (const box of boxes) {
  // Something may have been typed before this script came.
  if (box.value) keeper.keep(`typed ${box.name}`, box.value);
  else box.value = keeper.get(`typed ${box.name}`) ?? "";
  box.addEventListener("input", () => (write(box, box.value), keeper.keep(`typed ${box.name}`, box.value)));
  // A reply moves what is below it, so it waits until any click there has ended.
  box.addEventListener("change", () => setTimeout(check, 250));
  keeper.follow(`typed ${box.name}`, (text) => write(box, text));
}
for (const form of document.forms) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    asked.add(form);
    if (!document.body.matches(".has-python")) for (const reply of repliesOf(form)) setText(reply, "Python is loading, and will check this in a moment.");
    check();
  });
}
document.getElementById("hand-in").onclick = () => {
  const isNamed = nameBox.value.trim();
  nameBox.setCustomValidity(isNamed ? "" : "Type your full name first.");
  if (!nameBox.reportValidity()) return;
  setText(handed, "One moment…");
  check("hand_in");
};
nameBox.addEventListener("input", () => nameBox.setCustomValidity(""));
document.getElementById("open").onclick = () => picker.click();
picker.onchange = async () => {
  const [file] = picker.files;
  if (file) setText(opened, `Opening ${file.name}…`);
  if (file) send({ do: "open", name: file.name }, [await file.slice(0, 50_000_001).arrayBuffer()]);
  picker.value = "";
};
document.getElementById("restart").onclick = () => keeper.startAgain("Clear all your answers to this sheet?");
addEventListener("focus", () => check());
check();

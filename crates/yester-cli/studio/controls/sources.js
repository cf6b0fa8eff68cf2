// Other things to start from: a classic, a file, a photograph or a soup.

import * as editor from "../actions/editor.js";
import {
  create,
  element,
  input,
  onClick,
  onSubmit,
  select,
  takesText,
  typed,
} from "../base/dom.js";
import * as notice from "../base/notice.js";
import * as api from "../client/api.js";
import { PHOTOGRAPH, Refusal } from "../client/request.js";
import * as work from "../work/work.js";
import { pickTool } from "./pointer.js";
import * as steps from "./steps.js";

const sizes = select("random-size");
/** The size that the user gave a board, as a size for a soup. */
const ownSize = new Option("", "own");

/** @param {File} file */
function open(file) {
  if (/\.(ttf|otf|ttc|woff2?)$/i.test(file.name)) return steps.useFont(file);
  editor.inTurn(() => read(file));
}

/** @param {File} file Call it in turn. */
async function read(file) {
  try {
    const made = await api.make({ route: "open", file });
    editor.begin(made, { title: made.name ?? file.name });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.status === PHOTOGRAPH) return openPhotograph(file);
    throw new Error(`Could not read ${file.name}: ${error.message}`);
  }
}

/** @type {(text: string, title?: string) => void} */
const openText = (text, title = "pasted text") => open(new File([text], title));

/** @param {File} file */
function openPhotograph(file) {
  editor.inTurn(() => steps.usePhoto(file));
}

/** @param {DataTransfer | null} data */
function receive(data) {
  const [file, text = ""] = [data?.files[0], data?.getData("text/plain")];
  // A spreadsheet copies its cells with a picture of them. A file comes with its name or address.
  const isCells = /[\t\n]/.test(text.trim()) && !(file && text.includes(file.name));
  if (file && !isCells) open(file);
  else if (text) openText(text);
}

function makeSoup() {
  const [density, seed] = [input("density").valueAsNumber / 100, Math.floor(1e6 * Math.random())];
  editor.inTurn(async () => {
    const { rule, edges, size: own } = work.settings();
    const size = ownSize.selected ? own : [Number(sizes.value), Number(sizes.value)];
    const made = await api.make({ route: "random", fields: { size, density, seed, rule, edges } });
    editor.begin(made, { title: `Soup ${seed}` });
  });
}

async function showClassics() {
  /** @type {{title: string, rle: string}[]} */
  const classics = await api.ask({ route: "classics" });
  element("classics").replaceChildren();
  for (const { title, rle } of classics) {
    const chip = element("classics").appendChild(create("button", title));
    chip.addEventListener("click", () => openText(rle, title));
  }
}

work.changed.listen(() => {
  const label = work.settings().size?.join("×") ?? "";
  if (label === ownSize.text) return;
  ownSize.text = label;
  if (label) sizes.add(ownSize);
  else ownSize.remove();
  ownSize.selected = Boolean(label);
});

showClassics().catch(notice.showError);
api.recovered.listen(() => showClassics().catch(notice.showError));
const choosers = { file: open, photo: openPhotograph, "font-file": steps.useFont };
for (const [id, action] of Object.entries(choosers)) {
  const chooser = input(id);
  onClick(`choose-${id}`, () => chooser.click());
  chooser.addEventListener("change", () => {
    for (const file of chooser.files ?? []) action(file);
    // The same file may be chosen again.
    chooser.value = "";
  });
}
onSubmit("rle-form", () => openText(typed("rle", HTMLTextAreaElement).value));
onSubmit("random-form", makeSoup);
onClick("clear", () => {
  pickTool("draw");
  editor.inTurn(() => {
    const empty = `x = 0, y = 0, rule = ${work.settings().rule ?? "Life"}\n!`;
    return read(new File([empty], "A drawing"));
  });
});

document.addEventListener("paste", (event) => {
  const isOnlyFile = !event.clipboardData?.types.includes("text/plain");
  const isNumber = event.target instanceof Element && event.target.matches("[type=number]");
  if (!(takesText(event.target) || isNumber) || isOnlyFile) receive(event.clipboardData);
});
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(type, (event) => {
    const isOurs = event.dataTransfer?.types.includes("Files") || !takesText(event.target);
    document.body.classList.toggle("is-dropping", isOurs && type === "dragover");
    if (isOurs) event.preventDefault();
    if (isOurs && type === "drop") receive(event.dataTransfer);
  });
}

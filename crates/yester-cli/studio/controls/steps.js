// The first two of the three steps: a message, and how it appears.

import * as editor from "../actions/editor.js";
import * as pictures from "../actions/pictures.js";
import * as search from "../actions/search.js";
import { button, element, input, numberIn, onSubmit, select, typed } from "../base/dom.js";
import { writeFields } from "../base/fields.js";
import * as notice from "../base/notice.js";
import * as work from "../work/work.js";

/** Milliseconds after a key in which another is waited for. */
const TYPING = 200;

const [text, font] = [typed("text", HTMLTextAreaElement), select("font")];
const form = typed("method-form", HTMLFormElement);
const radios = /** @type {RadioNodeList} */ (form.elements.namedItem("method"));
/** Whether the fields hold a message that the stage does not. */
let isUnwritten = false;
/** @type {work.Work | null} The message as it was last typed, which the next key replaces. */
let draft = null;
let timer = 0;

const method = () => radios.value;
const message = () => ({ text: text.value, font: font.value });
const isBlank = () => text.value.trim() === "";
const photoOptions = () => ({
  steps: numberIn("photo-steps"),
  invert: input("photo-invert").checked,
});

/** @param {string} [rule] */
async function write(rule) {
  const wanted = message();
  if (!isUnwritten || isBlank()) return;
  await pictures.write(wanted, { replaces: draft && !work.isFound(draft) ? draft : null, rule });
  draft = work.current();
  isUnwritten = wanted.text !== text.value || wanted.font !== font.value;
}

function writeSoon() {
  isUnwritten = !isBlank();
  clearTimeout(timer);
  // A code's text need not be in any font.
  if (method() !== "qr") timer = setTimeout(() => editor.inTurn(() => write()), TYPING);
}

/** @param {string} [rule] In place of the user's own. */
async function make(rule) {
  clearTimeout(timer);
  if (method() === "qr") {
    if (isBlank()) throw new Error("Write the code’s text or address first.");
    return pictures.fromCode(message(), input("qr-gliders").checked ? "gliders" : "exact");
  }
  await editor.inTurn(() => write(rule));
  if (isUnwritten && !isBlank()) return;
  const then = method() === "gliders" ? typed("then", HTMLTextAreaElement).value.split("\n") : [];
  const slides = then.filter((line) => line.trim() !== "");
  return pictures.fromCurrent(method(), { lines: slides, photo: photoOptions });
}

/**
 * Takes both steps, as a link asks. What the fields do not offer is left out.
 * @param {{text: string, font: string | null, method: string | null}} wanted
 */
export function follow(wanted) {
  const isOffered = [...font.options].some((option) => option.value === wanted.font);
  [text.value, font.value] = [wanted.text, isOffered ? `${wanted.font}` : "classic"];
  form.reset();
  radios.value = wanted.method ?? "exact";
  showMethod();
  [isUnwritten, draft] = [true, null];
  return make("Life");
}

/** @param {File} file */
export function useFont(file) {
  const name = file.name.includes(".") ? file.name : `${file.name}.ttf`;
  if (!pictures.fontFiles.has(name)) font.add(new Option(name, name));
  pictures.fontFiles.set(name, file);
  font.value = name;
  if (isBlank()) notice.show(`Write a message, and it is set in ${name}.`);
  writeSoon();
}

/** @param {File} file */
export function usePhoto(file) {
  const options = photoOptions();
  if (!pictures.PHOTO_METHODS.includes(method())) radios.value = "shimmer";
  showMethod();
  pictures.fromPhoto(file, method(), options);
}

export function showMethod() {
  for (const part of form.querySelectorAll("[data-method]")) {
    if (part instanceof HTMLElement) part.hidden = part.dataset.method !== method();
  }
}

text.addEventListener("input", writeSoon);
text.addEventListener("blur", () =>
  editor.inTurn(() => {
    draft = isUnwritten ? draft : null;
  }),
);
font.addEventListener("change", writeSoon);
form.addEventListener("change", showMethod);
onSubmit("method-form", () => {
  // Then Space plays what is found, and does not search again.
  element("timeline").focus({ preventScroll: true });
  if (search.isSearching()) search.stop();
  else make().catch(notice.showError);
});
// The second half of a double click would undo the first.
button("make").addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
search.changed.listen(() => {
  button("make").textContent = search.isSearching() ? "Stop here" : "Find its past";
});
// Step 2 is about what is on the stage, so the fields must not show another message.
work.changed.listen(() => {
  const { source } = work.current();
  // The first word may arrive after the user has begun to write.
  const isFirst = work.all().works.length === 1;
  if (isFirst || document.activeElement === text || work.current() === draft) return;
  if (source && "text" in source) {
    if (!isUnwritten) writeFields(document, { text: source.text, font: source.font });
  } else {
    if (!isUnwritten) text.value = "";
    isUnwritten = false;
  }
});

// The values of fields: those that are kept, by id, and those that follow the work.

/** A longer text in a field might not fit in the browser's storage. */
const MAX_LENGTH = 1e6;

/** @param {ParentNode} part */
const fieldsIn = (part) =>
  /** @type {HTMLInputElement[]} */ ([...part.querySelectorAll("[data-keep]")]);
/** @param {HTMLInputElement} field */
const isTicked = (field) => field.type === "checkbox" || field.type === "radio";

/**
 * @param {ParentNode} part
 * @returns {Record<string, string | boolean>}
 */
export function readFields(part) {
  const read = (/** @type {HTMLInputElement} */ field) =>
    isTicked(field) ? field.checked : field.value.length > MAX_LENGTH ? "" : field.value;
  return Object.fromEntries(fieldsIn(part).map((field) => [field.id, read(field)]));
}

/**
 * A menu keeps its choice if it no longer offers the value.
 * @param {ParentNode} part
 * @param {Record<string, string | boolean>} values
 */
export function writeFields(part, values) {
  for (const field of fieldsIn(part)) {
    const [value, before] = [values[field.id], field.value];
    if (typeof value === "boolean") field.checked = value;
    if (typeof value === "string") field.value = value;
    if (field instanceof HTMLSelectElement && field.selectedIndex < 0) field.value = before;
  }
}

/** @type {Map<HTMLInputElement, string | null>} Fields that are being typed in, and what each is to show. */
const unentered = new Map();

/**
 * Sets a field's value, though not while the user types in it: an answer may come at any moment.
 * @param {HTMLInputElement} field
 * @param {string} value
 */
export function showValue(field, value) {
  if (unentered.has(field)) unentered.set(field, value);
  else field.value = value;
}

/** @param {Event} event What is typed lasts until it is entered, or its form or field is left. */
function followTyping(event) {
  const { type, target } = event;
  if (type === "input" && target instanceof HTMLInputElement && !unentered.has(target)) {
    unentered.set(target, null);
  }
  const next = event instanceof FocusEvent ? event.relatedTarget : null;
  for (const [field, waiting] of unentered) {
    const isEntered =
      target === (field.form ?? field) && type === (field.form ? "submit" : "change");
    const isLeft = type === "focusout" && !(next instanceof Node && field.form?.contains(next));
    if (isEntered || isLeft) unentered.delete(field);
    if (isLeft && waiting !== null) field.value = waiting;
  }
}

for (const type of ["input", "change", "submit", "focusout"]) {
  document.addEventListener(type, followTyping, { capture: true });
}

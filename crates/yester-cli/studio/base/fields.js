// The values of the fields that are kept, by id.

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

// The message over the stage.

import { element, onClick } from "./dom.js";

const box = element("notice");
/** @type {unknown} The error that is on show, if any. */
let cause = null;

/**
 * @param {string} message
 * @param {string} [kind] `error`, `poor`, or a search's status.
 * @param {string} [figure] Shown large beside it.
 */
export function show(message, kind = "", figure = "") {
  [box.className, box.hidden, cause] = [kind, false, null];
  element("figure").textContent = figure;
  element("message").textContent = message.charAt(0).toUpperCase() + message.slice(1);
}

export function hide() {
  box.hidden = true;
}

/** @param {new (...parts: never[]) => Error} type */
export function hideError(type) {
  if (cause instanceof type) hide();
}

/**
 * Work that the page itself gave up is no error.
 * @param {unknown} error
 * @param {string} [more] A sentence to add.
 */
export function showError(error, more = "") {
  if (error instanceof DOMException && error.name === "AbortError") return;
  show(`${error instanceof Error ? error.message : error} ${more}`.trim(), "error");
  cause = error;
}

/** @param {string[]} warnings */
export function showWarnings(warnings) {
  if (warnings.length > 0) show(`Note: ${warnings.join("\n")}`);
}

onClick("dismiss", hide);

// The one message over the stage.

import { element, onClick } from "./dom.js";

const box = element("notice");

/**
 * @param {string} message
 * @param {string} [kind] `error`, or a search's status.
 * @param {string} [figure] Shown large beside it.
 */
export function show(message, kind = "", figure = "") {
  box.className = kind;
  box.hidden = false;
  element("figure").textContent = figure;
  element("message").textContent = message.charAt(0).toUpperCase() + message.slice(1);
}

export function hide() {
  box.hidden = true;
}

/**
 * Work that the page itself gave up is no error.
 * @param {unknown} error
 */
export function showError(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  show(error instanceof Error ? error.message : String(error), "error");
}

/** @param {string[]} warnings */
export function showWarnings(warnings) {
  if (warnings.length > 0) show(`Note: ${warnings.join("\n")}`);
}

onClick("dismiss", hide);

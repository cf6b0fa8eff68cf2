// Changes to the work. They are made one after another, each to the result of the last.

import * as api from "./api.js";
import * as camera from "./camera.js";
import { button, element, onClick } from "./dom.js";
import * as notice from "./notice.js";
import * as player from "./player.js";
import * as work from "./work.js";

let queue = Promise.resolve();

/**
 * Does a change when its turn comes, and shows any error.
 * @param {() => unknown} change
 */
export function inTurn(change) {
  queue = queue
    .then(change)
    .then(() => {})
    .catch(notice.showError);
  return queue;
}

/**
 * Starts again from a new pattern.
 * @param {api.Made} made
 * @param {string} title
 * @param {{replaces?: boolean, ground?: string}} [options]
 */
export function begin(made, title, { replaces, ground } = {}) {
  const recipe = made.command ?? null;
  work.add(made, { title, recipe, ground, generation: 0, view: null }, replaces);
  notice.showWarnings(made.warnings ?? []);
}

/**
 * Changes the generation that is shown, which becomes generation 0. Call it in turn.
 * @param {{live?: api.Cell[], dead?: api.Cell[], rule?: string, edges?: string, size?: number[]}} fields
 */
export async function edit(fields) {
  await player.rest();
  const [before, generation] = [work.current(), player.generation()];
  /** @type {api.Made} */
  const made = await (await api.postOn(before, "edit", { generation, ...fields })).json();
  // A new board has its own coordinates.
  const isMoved = fields.size || made.edges !== before.edges || fields.rule?.includes(":");
  const view = isMoved ? null : camera.current();
  work.add(made, { title: before.title, ground: before.ground, recipe: null, generation: 0, view });
  notice.showWarnings(made.warnings ?? []);
}

export const anchor = () => inTurn(() => edit({}));
export const undo = () => inTurn(work.undo);
export const redo = () => inTurn(work.redo);

work.changed.listen(() => {
  const { title } = work.current();
  element("title").textContent = title;
  document.title = `${title} · yester`;
  button("undo").disabled = !work.canUndo();
  button("redo").disabled = !work.canRedo();
  notice.hide();
});
onClick("anchor", anchor);
onClick("undo", undo);
onClick("redo", redo);

// Changes to the work. They are made one after another, each to the result of the last.

import * as notice from "../base/notice.js";
import * as api from "../client/api.js";
import * as camera from "../stage/camera.js";
import * as player from "../stage/player.js";
import * as work from "../work/work.js";

/**
 * @typedef {object} Edit
 * @property {api.Cell[]} [live]
 * @property {api.Cell[]} [dead]
 * @property {string} [rule]
 * @property {string} [edges]
 * @property {number[]} [size]
 */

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
 * @param {Partial<work.Labels> & {title: string, settings?: work.Settings}} labels
 * @param {work.Work | null} [replaces] A draft.
 */
export function begin(made, labels, replaces) {
  const usual = { recipe: made.command ?? null, generation: 0, view: null };
  work.add(made, { ...usual, ...labels }, { replaces });
  notice.showWarnings(made.warnings ?? []);
}

/**
 * Changes the generation that is shown, which becomes generation 0. Call it in turn.
 * @param {Edit} fields
 * @param {(made: api.Made) => work.Settings} [chosen] The settings that it changes.
 */
export async function edit(fields, chosen = () => ({})) {
  await player.rest();
  const [on, generation] = [work.current(), player.generation()];
  const made = await api.make({ route: "edit", on, fields: { generation, ...fields } });
  // A new board has its own coordinates.
  const isMoved = fields.size || made.edges !== on.edges || fields.rule?.includes(":");
  const view = isMoved ? null : camera.current();
  const isStaggered = on.isStaggered && generation === 0 && !isMoved && !fields.rule;
  begin(made, { title: on.title, ground: on.ground, view, isStaggered, settings: chosen(made) });
}

export const anchor = () => inTurn(() => edit({}));
export const undo = () => inTurn(work.undo);
export const redo = () => inTurn(work.redo);

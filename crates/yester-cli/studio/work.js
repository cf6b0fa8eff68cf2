// The user's work: a list of timelines, through which undo and redo move.

import { Signal } from "./dom.js";

/**
 * @typedef {object} Labels
 * @property {string} title
 * @property {string | null} recipe The command line that made generation 0.
 * @property {string} [ground] `dark` or `light`, for a photograph, which the other would negate.
 * @property {number} generation Where the user was last.
 * @property {import("./camera.js").View | null} view With none, the camera is fitted.
 *
 * @typedef {import("./api.js").Timeline & Labels} Work
 * @typedef {{works: Work[], at: number}} History
 */

const MAX_WORKS = 200;
/** Characters in all the starts together, past which the oldest are dropped. */
const MAX_TEXT = 24e6;

/** Sent while the work that is being left is still the current one. */
export const leaving = new Signal();
export const changed = new Signal();
/** @type {History} */
let history = { works: [], at: -1 };

export const all = () => history;
export const exists = () => history.at >= 0;
export const canUndo = () => history.at > 0;
export const canRedo = () => history.at < history.works.length - 1;

export function current() {
  const work = history.works[history.at];
  if (!work) throw new Error("There is no pattern yet. Pick one to start from.");
  return work;
}

/** @param {History} next */
export function restore(next) {
  if (exists()) leaving.send();
  history = next;
  changed.send();
}

/**
 * @param {import("./api.js").Timeline} made
 * @param {Labels} labels
 * @param {boolean} [replaces] Whether one undo takes back the current work too.
 */
export function add({ timeline, start, steps, rule, edges }, labels, replaces = false) {
  const earlier = history.works.slice(0, history.at + (replaces ? 0 : 1));
  const works = [...earlier, { timeline, start, steps, rule, edges, ...labels }];
  const text = () => works.reduce((sum, work) => sum + work.start.length, 0);
  while (works.length > MAX_WORKS || (works.length > 2 && text() > MAX_TEXT)) works.shift();
  restore({ works, at: works.length - 1 });
}

export function undo() {
  if (canUndo()) restore({ ...history, at: history.at - 1 });
}

export function redo() {
  if (canRedo()) restore({ ...history, at: history.at + 1 });
}

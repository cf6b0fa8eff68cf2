// The user's work: a list of timelines, through which undo and redo move.
//
// What a search has found is never overwritten, but by a better best of the same search. Anything
// else is added after it, so that Undo brings it back, and `displaced` tells the user so.

import { Signal } from "../base/dom.js";

/**
 * @typedef {import("../client/api.js").Timeline} Timeline
 *
 * @typedef {object} Labels
 * @property {string} title
 * @property {string | null} recipe The command line that made generation 0.
 * @property {number} generation Where the user was last.
 * @property {import("../stage/camera.js").View | null} view With none, the camera is fitted.
 * @property {string} [ground] `dark` or `light`, for a picture that the other would negate.
 * @property {import("../client/api.js").Scene} [scene]
 * @property {import("../client/api.js").Verdict} [verdict] The proof that it has no earlier past.
 * @property {Source} [source] What it was made from, if that was not its own generation 0.
 * @property {MapFacts} [map] If generation 0 is a map, as it was grown.
 * @property {boolean} [isStaggered] Whether generation 0 is hexagons whose odd rows are shifted.
 * @property {boolean} [isDraft] Whether it is the best so far of a search that has not ended.
 *
 * @typedef {{text: string, font: string}} Message
 * @typedef {{cells: Timeline, recipe: string | null}} Drawing
 * @typedef {Message | Drawing | {photo: string}} Source
 *
 * @typedef {import("../client/api.js").Cell | null} Door
 * @typedef {{fields: object, floor: number, distance: number, entrance: Door, exit: Door}} MapFacts
 *
 * @typedef {{neighbourhood: string, radius: number, birth: number[], survival: number[]}} RuleParts
 * @typedef {object} Settings The user's own choices, which each work takes over from the last. What
 *   a file or a map brings with it is not among them.
 * @property {string} [rule]
 * @property {RuleParts} [parts] As they were chosen. The rule may have another name, or fewer counts.
 * @property {string} [edges]
 * @property {[width: number, height: number]} [size]
 * @property {Record<string, string | boolean>} [map] The fields of the panel for maps.
 *
 * @typedef {Timeline & Labels & {settings: Settings}} Work
 * @typedef {{works: Work[], at: number}} History
 */

const MAX_WORKS = 200;
/** Characters in all the starts together, past which old works are dropped. */
const MAX_TEXT = 24e6;

/** Sent while the work that is being left is still the current one. */
export const leaving = new Signal();
export const changed = new Signal();
/** Sent when the labels of the current work change. */
export const relabelled = new Signal();
/** @type {Signal<Work>} Something that was found has left the stage, and is one Undo away. */
export const displaced = new Signal();
/** @type {Signal<Work>} Something that was found has left the history, which was full. */
export const dropped = new Signal();
/** @type {History} */
let history = { works: [], at: -1 };

export const all = () => history;
export const exists = () => history.at >= 0;
export const canUndo = () => history.at > 0;
export const canRedo = () => history.at < history.works.length - 1;
/** @returns {Settings} */
export const settings = () => (exists() ? current().settings : {});
/** @param {Work} work */
export const isFound = (work) => work.steps > 0 || Boolean(work.scene ?? work.verdict);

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
 * @param {Timeline} made
 * @param {Labels & {settings?: Settings}} labels Its settings are those that change.
 * @param {object} [how]
 * @param {Work | null} [how.replaces] A draft. If that is the current work, one undo takes back both.
 * @param {boolean} [how.isLonger] Whether it is the current work with a longer past.
 */
export function add({ timeline, start, steps, rule, edges }, labels, { replaces, isLonger } = {}) {
  const before = history.works[history.at];
  const [done, undone] = [history.works.slice(0, history.at), history.works.slice(history.at + 1)];
  // There will be no Redo, so what was found and undone goes where Undo reaches it.
  const works = [
    ...done,
    ...undone.filter((it) => isFound(it) && it !== before && !done.includes(it)),
  ];
  const isKept = before && before !== replaces;
  if (isKept) works.push(before);
  const chosen = { ...settings(), ...labels.settings };
  works.push({ timeline, start, steps, rule, edges, ...labels, settings: chosen });
  const lost = trim(works);
  restore({ works, at: works.length - 1 });
  if (isKept && isFound(before) && !isLonger) displaced.send(before);
  if (lost) dropped.send(lost);
}

/**
 * Drops old works until the rest fit. Those that were found go last, and one of them is given.
 * @param {Work[]} works
 */
function trim(works) {
  const text = () => works.reduce((sum, work) => sum + work.start.length, 0);
  let lost = null;
  while (works.length > MAX_WORKS || (works.length > 2 && text() > MAX_TEXT)) {
    const plain = works.slice(0, -2).findIndex((work) => !isFound(work));
    const [gone] = works.splice(Math.max(plain, 0), 1);
    lost = plain < 0 ? gone : lost;
  }
  return lost;
}

/** @param {Partial<Labels>} labels */
export function relabel(labels) {
  Object.assign(current(), labels);
  relabelled.send();
}

export function undo() {
  if (canUndo()) restore({ ...history, at: history.at - 1 });
}

export function redo() {
  if (canRedo()) restore({ ...history, at: history.at + 1 });
}

/** @param {Work} work Undoes, or redoes, until this is the current one. */
export function goBackTo(work) {
  const at = history.works.indexOf(work);
  if (at >= 0) restore({ ...history, at });
}

// Running a search. The page runs one at a time.
//
// Each best so far becomes the current work, and so is stored like any other. However the search ends,
// that stays.

import { Signal, select } from "../base/dom.js";
import * as notice from "../base/notice.js";
import * as api from "../client/api.js";
import * as camera from "../stage/camera.js";
import * as player from "../stage/player.js";
import * as work from "../work/work.js";

/**
 * @typedef {object} Plan
 * @property {api.Request} request
 * @property {string} doing What to say meanwhile.
 * @property {(found: api.Found) => work.Labels} labels
 * @property {boolean} [isLonger] Whether it seeks a longer past for the current work.
 *
 * @typedef {Plan & {abort: AbortController, best: api.Found | null, draft: work.Work | null}} Search
 */

/** A search that ends within this many milliseconds would only flicker. */
const QUIET = 200;

export const changed = new Signal();
/** @type {Search | null} */
let search = null;
/** Whether it is the search that is changing the work. */
let isKeeping = false;

export const isSearching = () => search !== null;
export const time = () => Number(select("time").value);

/**
 * @param {Plan} plan
 * @returns {Promise<api.Answer["status"] | "stopped" | "dropped">} It is dropped if the work changes
 *   or it fails.
 */
export async function run(plan) {
  end("dropped");
  /** @type {Search} */
  const own = { ...plan, abort: new AbortController(), best: null, draft: null };
  const { signal } = own.abort;
  search = own;
  player.pause();
  changed.send();
  const slow = setTimeout(() => search === own && !own.best && notice.show(own.doing), QUIET);
  try {
    const onLine = (/** @type {api.Searching} */ line) => search === own && hear(own, line);
    // A stop does not wait for the back end to notice.
    /** @type {Promise<never>} */
    const stopped = new Promise((_, reject) => signal.addEventListener("abort", reject));
    const answer = await Promise.race([api.search({ ...plan.request, signal, onLine }), stopped]);
    signal.throwIfAborted();
    accept(own, answer);
    return answer.status;
  } catch (error) {
    if (signal.aborted) return signal.reason;
    notice.showError(error, own.best ? "The best so far is kept." : "");
    // It stays a draft. A reload breaks the connection first, and the next page must say so.
    own.draft = null;
    return "dropped";
  } finally {
    clearTimeout(slow);
    if (search === own) end("dropped");
  }
}

/** @param {"stopped" | "dropped"} [why] Dropped, if the user has turned to something else. */
export function stop(why = "stopped") {
  const best = search?.best;
  if (!search) return;
  end(why);
  if (best) announce(best);
  else notice.show("Stopped before anything was found.", "gave-up");
}

/** @param {"stopped" | "dropped"} why */
function end(why) {
  if (!search) return;
  const { abort, draft } = search;
  search = null;
  abort.abort(why);
  if (draft) draft.isDraft = false;
  work.relabelled.send();
  changed.send();
}

/**
 * @param {Search} own
 * @param {api.Searching} line
 */
function hear(own, { best }) {
  if (!best || !isBetter(best, own.best)) return;
  keep(own, best);
  if (best.likeness === undefined)
    notice.show("generations back, and counting…", "", `${best.steps}`);
  else notice.show("likeness so far…", "", best.likeness.toFixed(3));
}

/** @type {(found: api.Found, other: api.Found | null) => boolean} */
const isBetter = (found, other) =>
  !other || found.steps > other.steps || (found.likeness ?? 0) > (other.likeness ?? 0);

/**
 * @param {Search} own
 * @param {api.Found} found
 */
function keep(own, found) {
  const { draft, isLonger } = own;
  const labels = { ...own.labels(found), isDraft: true };
  // The user may be looking through the last draft.
  const isPlaying = player.isPlaying();
  const usual = own.best && own.labels(own.best).generation;
  if (draft && (isPlaying || player.generation() !== usual))
    labels.generation = player.generation();
  if (draft && player.frame()?.work === draft) labels.view = camera.current();
  isKeeping = true;
  work.add(found, labels, { replaces: draft, isLonger });
  isKeeping = false;
  [own.best, own.draft] = [found, work.current()];
  if (isLonger) player.fit("if-hidden");
  if (isPlaying) player.play();
}

/**
 * @param {Search} own
 * @param {api.Answer} answer
 */
function accept(own, answer) {
  // A racer may have told of a start that it had no time to hand in.
  if ("start" in answer && !(own.best && isBetter(own.best, answer))) {
    keep(own, answer);
    announce(answer);
  } else if (own.best) {
    announce(own.best);
  } else if (answer.status === "impossible") {
    const { message, generation, blame_at } = answer;
    player.goTo(generation);
    work.relabel({ verdict: { message, generation, blame_at } });
    showVerdict(answer);
  } else {
    notice.show(answer.message, answer.status);
  }
}

/** @param {api.Found} found */
const announce = ({ message, status, poor }) => notice.show(message, poor ? "poor" : status);

/** @param {api.Verdict} verdict */
function showVerdict({ message, blame_at }) {
  const marks = blame_at.length > 0 ? " The red cells, live and dead, are to blame." : "";
  notice.show(message + marks, "impossible");
}

work.changed.listen(() => {
  if (isKeeping) return;
  const [wasSearching, { verdict, isDraft }] = [isSearching(), work.current()];
  end("dropped");
  if (wasSearching) notice.show("That stopped the search.");
  else if (verdict) showVerdict(verdict);
  else if (isDraft) notice.show("This is the best of a search that was cut short.");
  else notice.hide();
  work.current().isDraft = false;
});

// Searches backwards. The page runs one at a time, and drops it when the work changes.

import * as api from "./api.js";
import * as camera from "./camera.js";
import { Signal, select } from "./dom.js";
import * as editor from "./editor.js";
import * as notice from "./notice.js";
import * as player from "./player.js";
import * as stage from "./stage.js";
import * as work from "./work.js";

/**
 * What a reloaded page needs to collect the answer.
 * @typedef {{id: string, photo: Photo | null}} Ticket
 * @typedef {{title: string, ground: string}} Photo
 * @typedef {Ticket & {abort: AbortController, depth: number, isStopped: boolean}} Search
 */

/** A search that ends within this many milliseconds would only flicker. */
const QUIET = 200;

export const changed = new Signal();
/** @type {Search | null} */
let search = null;
/** @type {Ticket | null} It outlives the connection, which a reload breaks first. */
let unanswered = null;
/** Each try has a new seed. */
let tries = 0;

export const isSearching = () => search !== null;
export const depth = () => search?.depth ?? 0;
export const ticket = () => unanswered;
const time = () => Number(select("time").value);

export function stepBack() {
  if (player.generation() > -work.current().steps) player.goTo(player.generation() - 1);
  else extend("step");
}

export const goDeep = () => extend("deepest");

/** @param {"step" | "deepest"} reach */
async function extend(reach) {
  // A stroke may still be on its way.
  await editor.inTurn(() => {});
  if (search) return;
  const fields = { reach, time: time(), seed: tries++ };
  run(null, reach === "deepest", (signal) => api.postOn(work.current(), "back", fields, signal));
}

/**
 * @param {File} file
 * @param {string} steps
 * @param {boolean} isInverted
 */
export function fromPhotograph(file, steps, isInverted) {
  const query = new URLSearchParams({
    name: file.name,
    steps,
    time: `${time()}`,
    invert: `${isInverted}`,
  });
  const photo = { title: file.name, ground: isInverted ? "light" : "dark" };
  run(photo, false, (signal) => api.post(`photo?${query}`, file, signal));
}

export function stop() {
  if (!search) return;
  search.isStopped = true;
  if (search.id) api.post("stop", { search: search.id }).catch(notice.showError);
}

/**
 * Takes the best of a search that a reload cut short, if the server still has it.
 * @param {Ticket} ticket
 */
export async function collect({ id, photo }) {
  const response = await api.post("stop", { search: id }).catch(() => null);
  if (response) accept(await response.json(), photo);
}

/**
 * @param {Photo | null} photo
 * @param {boolean} showsDepth
 * @param {(signal: AbortSignal) => Promise<Response>} request
 */
async function run(photo, showsDepth, request) {
  drop();
  const own = { id: "", photo, abort: new AbortController(), depth: 0, isStopped: false };
  search = own;
  player.pause();
  changed.send();
  const doing = photo ? "Shaping noise into the photograph…" : "Searching for a past…";
  const slow = setTimeout(() => search === own && notice.show(doing), showsDepth ? 0 : QUIET);
  try {
    for await (const line of api.lines(await request(own.abort.signal))) {
      if (search !== own) return;
      if (line.status !== "searching") {
        [search, unanswered] = [null, null];
        return accept(line, photo);
      }
      const isFirst = !own.id;
      own.id = line.search;
      unanswered = { id: own.id, photo };
      if (isFirst && own.isStopped) stop();
      if (line.likeness) notice.show("likeness so far…", "", line.likeness.toFixed(3));
      if (line.steps && showsDepth) {
        own.depth = line.steps;
        notice.show("generations back, and counting…", "", String(line.steps));
      }
      changed.send();
    }
    throw new Error("The search ended without an answer.");
  } catch (error) {
    notice.showError(error);
  } finally {
    clearTimeout(slow);
    if (search === own) search = null;
    changed.send();
  }
}

/**
 * @param {api.Answer} answer
 * @param {Photo | null} photo
 */
function accept(answer, photo) {
  if (answer.status === "impossible") {
    player.goTo(answer.generation);
    stage.mark({ ...answer, work: work.current() });
    const marks = answer.blame_at.length > 0 ? " The red cells, live and dead, are to blame." : "";
    return notice.show(answer.message + marks, answer.status);
  }
  if ("start" in answer && photo) {
    editor.begin(answer, photo.title, photo);
  } else if ("start" in answer) {
    const { title, recipe, ground } = work.current();
    work.add(answer, { title, recipe, ground, generation: -answer.steps, view: camera.current() });
    player.fit("if-hidden");
  }
  notice.show(answer.message, answer.status);
}

function drop() {
  search?.abort.abort();
  [search, unanswered] = [null, null];
  changed.send();
}

work.changed.listen(drop);

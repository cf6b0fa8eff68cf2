import { bytes, json } from "./arguments.js";
import { core } from "./module.js";
import { coreOf, Pattern } from "./pattern.js";

/**
 * @typedef {object} Options
 * @property {number} [steps] Exactly so many generations back. By default as many as can be found,
 *   or 8 for a photograph.
 * @property {number} [time] In seconds. The default is 10.
 * @property {number} [work] A limit on counted effort, with which the result repeats exactly. A unit
 *   is about a microsecond on a fast core.
 * @property {number | bigint | string} [seed]
 * @property {{readonly aborted: boolean}} [signal] An `AbortSignal`. It ends the search, which
 *   still gives its best.
 * @property {(best: Result) => void} [onProgress] Is called about four times a second.
 */

/**
 * @typedef {object} Facts
 * @property {string} message The answer in words.
 * @property {number} steps Generations from the start to the target.
 * @property {number} seconds
 * @property {string} rule
 *
 * @typedef {object} Start It has been replayed.
 * @property {"found" | "approximate"} status
 * @property {string} start As RLE.
 * @property {string} target What that becomes, as RLE.
 * @property {number} population The start's.
 * @property {number} [likeness] For a photograph, up to 1.
 *
 * @typedef {object} Impossible It is proved that there is no start.
 * @property {"impossible"} status
 * @property {"none" | "margin" | "board"} limits Those under which it is proved.
 *
 * @typedef {Facts & (Start | Impossible | {status: "gave-up"})} Result
 */

/** The work between two looks at the clock, and the milliseconds between two turns of the page. */
const SLICE = { work: 2000, time: 25 };
const PROGRESS_INTERVAL = 250;

/**
 * Finds a start that evolves into `target`. It runs on this thread, in slices that leave a page alive.
 * @param {Pattern | import("./pattern.js").Rows} target
 * @param {Options} [options]
 */
export async function back(target, { signal, onProgress, ...options } = {}) {
  const pattern = target instanceof Pattern ? target : Pattern.fromRows(target);
  return run(core.Search.exact(coreOf(pattern), json(options)), signal, onProgress);
}

/**
 * Finds noise that evolves into a photograph, in the same way.
 * @param {Uint8Array} file A PNG, JPEG, WebP, GIF or BMP.
 * @param {Options & {size?: [width: number, height: number]}} [options]
 */
export async function backPhoto(file, { signal, onProgress, ...options } = {}) {
  return run(core.Search.photo(bytes(file), json(options)), signal, onProgress);
}

/**
 * @param {core.Search} search
 * @param {Options["signal"]} signal
 * @param {Options["onProgress"]} onProgress
 * @returns {Promise<Result>}
 */
async function run(search, signal, onProgress) {
  try {
    let [rested, reported] = [performance.now(), performance.now()];
    while (!signal?.aborted && !search.advance(SLICE.work)) {
      if (performance.now() - rested < SLICE.time) continue;
      if (onProgress && performance.now() - reported >= PROGRESS_INTERVAL) {
        onProgress(JSON.parse(search.best()));
        reported = performance.now();
      }
      await nextTask();
      rested = performance.now();
    }
    return JSON.parse(search.best());
  } finally {
    search.free();
  }
}

/** Lets other tasks run. A timer would idle for up to 4 ms. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

// The generation on the stage, and fetching it. One frame is on its way at a time.

import * as api from "./api.js";
import * as camera from "./camera.js";
import { Signal, select } from "./dom.js";
import { showError } from "./notice.js";
import * as work from "./work.js";

/** @typedef {api.Frame & {work: work.Work, generation: number, window: api.Window}} Shown */

const LATEST = Number.MAX_SAFE_INTEGER;
/** A frame that has taken this many milliseconds is given up when another is wanted. */
const PATIENCE = 150;
/** A frame that has taken this many is announced, and a pause gives it up. */
const SLOW = 1000;
/** Past this speed, a frame is more than one generation on. */
const MAX_FPS = 60;
/** Milliseconds for which generation 0 stays, when it is reached from its past. */
const HOLD = 1200;
/** Milliseconds of delay that later frames make up for. */
const CATCH_UP = 30;

export const changed = new Signal();
/** @type {Shown | null} */
let shown = null;
let wanted = 0;
let playing = false;
/** When the next generation is to be asked for. */
let due = 0;
let timer = 0;
let isStale = false;
let slow = false;
/** @type {"always" | "if-hidden" | null} */
let refit = null;
/** @type {Promise<void> | null} */
let fetching = null;
let request = { abort: new AbortController(), began: 0 };

export const frame = () => shown;
export const generation = () => wanted;
export const isPlaying = () => playing;
export const isSlow = () => slow;
export const isCurrent = () => shown?.work === work.current() && shown.generation === wanted;
/** Resolves when the stage has caught up. */
export const settled = async () => fetching;

/** @param {number} generation */
export function goTo(generation) {
  const next = camera.clamp(Math.round(generation), -work.current().steps, LATEST);
  const isNew = next !== wanted;
  [playing, wanted] = [false, next];
  if (isNew && performance.now() - request.began > PATIENCE) request.abort.abort();
  if (isNew) refresh();
  changed.send();
}

/** Stops at what is on the stage. */
export function pause() {
  if (shown?.work === work.current()) goTo(playing || slow ? shown.generation : wanted);
  else goTo(slow ? Math.min(wanted, 0) : wanted);
}

/** Pauses, and resolves when the stage has caught up, so that its generation is quick to get. */
export function rest() {
  pause();
  return settled();
}

export function togglePlay() {
  if (playing) return pause();
  [playing, due] = [true, performance.now()];
  changed.send();
  playOn();
}

/** Asks for the next generation as soon as it is due, while the last is still being drawn. */
function playOn() {
  clearTimeout(timer);
  if (!playing || fetching) return;
  const now = performance.now();
  if (now < due) {
    timer = setTimeout(playOn, due - now);
    return;
  }
  const speed = Number(select("speed").value);
  const stride = Math.max(1, Math.floor(speed / MAX_FPS));
  wanted = Math.min(wanted + stride, wanted < 0 ? 0 : LATEST);
  due = Math.max(due, now - CATCH_UP) + (wanted === 0 ? HOLD : (1000 * stride) / speed);
  refresh();
}

/** @param {"always" | "if-hidden"} when */
export function fit(when = "always") {
  refit = refit === "always" ? refit : when;
  refresh();
}

/** @param {camera.View} view In place of any fitting that is due. */
export function look(view) {
  refit = null;
  camera.look(view);
}

function refresh() {
  isStale = true;
  if (work.exists()) fetching ??= catchUp();
}

async function catchUp() {
  // Changes that are made together are fetched together.
  await null;
  while (isStale) {
    // Panning must not keep the generations from coming.
    if (playing && performance.now() >= due && isCurrent()) break;
    request = { abort: new AbortController(), began: performance.now() };
    const warning = setTimeout(announce, SLOW);
    try {
      await fetchFrame(work.current(), wanted, request.abort.signal);
    } catch (error) {
      if (request.abort.signal.aborted) continue;
      [isStale, playing] = [false, false];
      wanted = shown?.work === work.current() ? shown.generation : wanted;
      showError(error);
    } finally {
      clearTimeout(warning);
      slow = false;
    }
    changed.send();
  }
  fetching = null;
  playOn();
}

function announce() {
  slow = !isCurrent();
  changed.send();
}

/**
 * @param {work.Work} source
 * @param {number} generation
 * @param {AbortSignal} signal
 */
async function fetchFrame(source, generation, signal) {
  const isOpen = source.edges === "open";
  if (refit) {
    const rectangle = await api.frame(source, generation, null, signal);
    signal.throwIfAborted();
    if (refit === "always" || !camera.shows(rectangle)) camera.fit(rectangle, isOpen);
    refit = null;
  }
  const window = camera.window(!isOpen && shown?.work === source ? shown : null);
  isStale = generation !== wanted;
  const fetched = await api.frame(source, generation, window, signal);
  signal.throwIfAborted();
  shown = { ...fetched, work: source, generation, window };
}

camera.moved.listen(refresh);

work.leaving.listen(() => {
  Object.assign(work.current(), { generation: wanted, view: refit ? null : camera.current() });
});

work.changed.listen(() => {
  const { generation, view } = work.current();
  request.abort.abort();
  [playing, wanted, refit] = [false, generation, view ? null : "always"];
  if (view) camera.look(view);
  refresh();
  changed.send();
});

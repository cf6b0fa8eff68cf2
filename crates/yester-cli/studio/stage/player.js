// The generation on the stage, and fetching it. One frame is on its way at a time.

import { Signal, select } from "../base/dom.js";
import { showError } from "../base/notice.js";
import * as api from "../client/api.js";
import * as work from "../work/work.js";
import * as camera from "./camera.js";
import { LEANING, SQUARE, STAGGERED } from "./lattice.js";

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
/** The most seconds that the flight of gliders takes, whatever the speed. */
const FLIGHT = 8;
/** In CSS pixels. A pattern that is smaller on the stage is as good as lost. */
const SPECK = 8;
/** In cells: the room around a print, in which its gliders are seen to arrive. */
const AIRSPACE = 20;

export const changed = new Signal();
/** @type {Shown | null} */
let shown = null;
let wanted = 0;
let playing = false;
/** The generation at which playing stops. */
let last = LATEST;
/** Whether the user has come back from the future, where the camera may have been left. */
let isReturning = false;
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
/** The same, less a jump that is under way. That may never end, so it must not outlive a reload. */
export function reached() {
  if (wanted <= 0) return wanted;
  return shown?.work === work.current() ? shown.generation : slow ? 0 : wanted;
}
export const isPlaying = () => playing;
export const isSlow = () => slow;
export const isCurrent = () => shown?.work === work.current() && shown.generation === wanted;
/** Resolves when the stage has caught up. */
export const settled = async () => fetching;

/** @param {number} generation */
export function goTo(generation) {
  const next = camera.clamp(Math.round(generation), -work.current().steps, LATEST);
  const isNew = next !== wanted;
  isReturning = next <= 0 && (wanted > 0 || isReturning);
  [playing, wanted] = [false, next];
  if (isNew && performance.now() - request.began > PATIENCE) request.abort.abort();
  slow &&= !isNew;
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

/** A picture that was made for its generation 0 plays up to that, and from there begins again. */
export function togglePlay() {
  const { scene, steps } = work.current();
  if (playing) pause();
  else if (scene && steps > 0 && wanted === 0) playPast();
  else play(scene && wanted < 0 ? 0 : LATEST);
}

export function play(until = LATEST) {
  [playing, last, due] = [true, until, performance.now()];
  changed.send();
  playOn();
}

/** Plays from the start to generation 0. */
export function playPast() {
  if (work.current().steps === 0) return;
  goTo(-work.current().steps);
  play(0);
  due += HOLD / 2;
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
  if (wanted >= last) return goTo(wanted);
  const { scene, steps } = work.current();
  const least = scene?.print && wanted < 0 ? steps / FLIGHT : 0;
  const speed = Math.max(Number(select("speed").value), least);
  const stride = Math.max(1, Math.floor(speed / MAX_FPS));
  wanted = Math.min(wanted + stride, wanted < 0 ? 0 : LATEST);
  due = Math.max(due, now - CATCH_UP) + (wanted === 0 && last > 0 ? HOLD : (1000 * stride) / speed);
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
  /** @param {api.Frame} frame */
  const useLattice = ({ lean }) =>
    camera.useLattice(
      LEANING[lean] ?? (source.isStaggered && generation === 0 ? STAGGERED : SQUARE),
    );
  if (refit) {
    const rectangle = await api.frame(source, generation, null, signal);
    signal.throwIfAborted();
    useLattice(rectangle);
    if (refit === "always" || !camera.shows(rectangle))
      camera.fit(subject(source, rectangle), isOpen);
    refit = null;
  }
  const window = camera.window(!isOpen && shown?.work === source ? shown : null);
  isStale = generation !== wanted;
  const fetched = await api.frame(source, generation, window, signal);
  signal.throwIfAborted();
  shown = { ...fetched, work: source, generation, window };
  useLattice(fetched);
  if (isReturning && generation === wanted) {
    isReturning = false;
    if (isLost(fetched)) fit();
  }
}

/**
 * What the camera is fitted to. Gliders come from far beyond their picture.
 * @type {(source: work.Work, cells: api.Rectangle) => api.Rectangle}
 */
function subject({ scene }, cells) {
  if (!scene?.print || wanted > 0) return cells;
  const [x, y, width, height] = scene.print.bounds;
  const [across, down] = [width + 2 * AIRSPACE, height + 2 * AIRSPACE];
  return { position: [x - AIRSPACE, y - AIRSPACE], width: across, height: down };
}

/** @param {api.Frame} frame */
function isLost({ population, shades, width, height }) {
  const { zoom } = camera.current();
  return (
    population > 0 &&
    (!shades.some(Boolean) || (zoom < 1 && Math.max(width, height) * zoom < SPECK))
  );
}

api.recovered.listen(refresh);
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

// The timeline and its buttons. The past and the future each have their own scale, so that ten
// generations back still show beside a million forwards.

import * as past from "../actions/past.js";
import * as search from "../actions/search.js";
import { button, element, input, onClick, select, typed } from "../base/dom.js";
import { clamp } from "../stage/camera.js";
import * as player from "../stage/player.js";
import * as work from "../work/work.js";

/** Shares of the track: the past that is not yet known, and the most that the known one takes. */
const UNKNOWN = 0.1;
const PAST = 0.45;
const LEAST_HORIZON = 50;
/** The generations that Page Up and Page Down go. */
const PAGE = 10;
/** Ticks that would be closer than this many pixels are left out. */
const TICKS_FROM = 5;

const track = element("timeline");
const field = input("generation");
/** The last generation on the track. */
let horizon = LEAST_HORIZON;
/** The last that has been on the stage, so that a jump that is given up leaves no trace. */
let furthest = 0;
let isScrubbing = false;
let isTyping = false;

export const stepForwards = () => past.takeBack() || player.goTo(player.generation() + 1);

/** @param {number} by */
export function changeSpeed(by) {
  const speed = select("speed");
  speed.selectedIndex = clamp(speed.selectedIndex + by, 0, speed.length - 1);
}

/** The steps on the track, and the share of it that lies before generation 0. */
function scale() {
  const { steps } = work.current();
  return { steps, zero: UNKNOWN + Math.min(PAST, steps / 60) };
}

function show() {
  if (!work.exists()) return;
  const [generation, { steps, zero }] = [player.generation(), scale()];
  if (player.isCurrent()) furthest = Math.max(furthest, generation);
  if (!isScrubbing) {
    horizon = LEAST_HORIZON;
    while (Math.max(furthest, generation) >= horizon) horizon *= 2;
  }
  const place =
    generation < 0 ? (generation / steps) * (zero - UNKNOWN) : (generation / horizon) * (1 - zero);
  const tick = (/** @type {number} */ count, /** @type {number} */ share) =>
    count > 0 && (share * track.clientWidth) / count >= TICKS_FROM ? 1 / count : 1;
  const shares = {
    earliest: UNKNOWN,
    zero,
    thumb: zero + place,
    "past-tick": tick(steps, zero - UNKNOWN),
    "future-tick": tick(horizon, 1 - zero),
  };
  for (const [name, share] of Object.entries(shares)) {
    track.style.setProperty(`--${name}`, `${100 * share}%`);
  }
  track.ariaValueMin = String(-steps);
  track.ariaValueMax = String(horizon);
  track.ariaValueNow = String(generation);
  track.ariaBusy = String(!player.isCurrent());
  element("earliest").textContent = steps > 1 ? `−${steps.toLocaleString("en")}` : "";
  element("latest").textContent = horizon.toLocaleString("en");
  if (!isTyping) field.value = String(generation);
  fitField();
  button("play").ariaLabel = player.isPlaying() ? "Pause" : "Play";
  typed("play-icon", SVGUseElement).href.baseVal = player.isPlaying() ? "#i-pause" : "#i-play";
}

function fitField() {
  field.style.setProperty("--digits", `${Math.max(field.value.length, 3)}`);
}

function showSearch() {
  const [deepest, stop, isOn] = [button("deepest"), button("stop"), search.isSearching()];
  const hadFocus = document.activeElement === deepest || document.activeElement === stop;
  [deepest.hidden, stop.hidden] = [isOn, !isOn];
  if (hadFocus) (isOn ? stop : deepest).focus();
  document.body.classList.toggle("is-searching", isOn);
  show();
}

/** @param {PointerEvent} event */
function shareAt({ clientX }) {
  const { left, width } = track.getBoundingClientRect();
  return clamp((clientX - left) / width, 0, 1);
}

/** @param {PointerEvent} event */
function scrub(event) {
  const { steps, zero } = scale();
  const by = shareAt(event) - zero;
  player.goTo(by >= 0 ? (by / (1 - zero)) * horizon : steps && (by / (zero - UNKNOWN)) * steps);
}

track.addEventListener("pointerdown", (event) => {
  const isBeforeStart = shareAt(event) < 0.8 * UNKNOWN;
  if (isBeforeStart && player.generation() === -work.current().steps) return past.stepBack();
  track.setPointerCapture(event.pointerId);
  isScrubbing = true;
  scrub(event);
});
track.addEventListener("pointermove", (event) => isScrubbing && scrub(event));
track.addEventListener("lostpointercapture", () => {
  isScrubbing = false;
  show();
});

track.addEventListener("keydown", (event) => {
  /** @type {Record<string, number>} */
  const moves = { ArrowUp: 1, ArrowDown: -1, PageUp: PAGE, PageDown: -PAGE };
  const by = event.key === "End" ? horizon - player.generation() : moves[event.key];
  if (by === undefined || event.shiftKey) return;
  event.preventDefault();
  player.goTo(player.generation() + by);
});

field.addEventListener("input", fitField);
for (const type of ["input", "pointerdown", "focus"]) {
  field.addEventListener(type, () => {
    isTyping = true;
  });
}
for (const type of ["change", "blur"]) {
  field.addEventListener(type, () => {
    if (type === "change" && field.value) player.goTo(field.valueAsNumber);
    isTyping = false;
    show();
  });
}
onClick("back", past.stepBack);
onClick("play", player.togglePlay);
onClick("next", stepForwards);
// Each takes the other's place, so the second half of a double click would undo the first.
button("deepest").addEventListener("click", ({ detail }) => detail < 2 && past.goDeep());
button("stop").addEventListener("click", ({ detail }) => detail < 2 && search.stop());
player.changed.listen(show);
search.changed.listen(showSearch);
work.changed.listen(() => {
  furthest = 0;
  show();
});

// The options for a download, as the fields of its request.

import { element, input, numberIn, select, typed } from "../base/dom.js";
import * as player from "../stage/player.js";
import * as work from "../work/work.js";

/** How far a film goes by default: after a target, and with none. */
const AFTER = 16;
const RUN = 100;
const GLOW = 2;
/** The colours in which live cells are darker than the ground. */
const LIGHT_GROUNDS = ["paper", "ink", "mono"];

/** @param {string} format */
export const isFilm = (format) => ["gif", "apng"].includes(format);
/** @param {string} format */
const isPicture = (format) => isFilm(format) || ["png", "svg"].includes(format);

/** Shows the options that the format and the work have a use for. The others are not checked. */
export function showOptions() {
  const [format, { ground }] = [select("format").value, work.current()];
  for (const [id, isUsed] of Object.entries({ picture: isPicture(format), film: isFilm(format) })) {
    const options = typed(`${id}-options`, HTMLFieldSetElement);
    options.hidden = options.disabled = !isUsed;
  }
  // On the other ground a photograph would be a negative, and a code would not scan.
  for (const option of select("colours").options) {
    const own = LIGHT_GROUNDS.includes(option.value) ? "light" : "dark";
    option.disabled = Boolean(option.value && ground && ground !== own);
  }
  input("until").placeholder = String(usualEnd());
  element("video-hint").hidden = !isFilm(format);
}

function usualEnd() {
  const { steps, scene } = work.current();
  if (scene?.print || scene?.kind === "still-life") return 0;
  return steps > 0 ? AFTER : player.generation() > 0 ? player.generation() : RUN;
}

function colours() {
  const [{ ground, scene }, [option]] = [work.current(), select("colours").selectedOptions];
  const chosen = option && !option.disabled ? option.value : "";
  const name = chosen || (ground === "light" ? "ink" : null);
  const usual = scene?.kind === "photo" ? "silver" : "night";
  return input("transparent").checked ? `${name ?? usual},transparent` : name;
}

/**
 * Throws if a field that it uses is not valid.
 * @param {string} format
 */
export function order(format) {
  const { steps, scene = steps > 0 ? { kind: "exact" } : undefined } = work.current();
  if (!isPicture(format)) return { format, generation: player.generation() };
  const picture = {
    format,
    scene,
    colours: colours(),
    canvas: select("canvas").value ? select("canvas").value.split("x").map(Number) : null,
    glow: input("glow").checked ? GLOW : null,
  };
  if (!isFilm(format)) return { ...picture, generation: player.generation() };
  const numbers = ["duration", "speed", "fps", "pause", "trails"].map((name) => [
    name,
    numberIn(name === "speed" ? "film-speed" : name),
  ]);
  const names = ["ending", "camera"].map((name) => [name, select(name).value || null]);
  const generation = numberIn("until") ?? usualEnd();
  return { ...picture, generation, ...Object.fromEntries([...numbers, ...names]) };
}

// From a message, a drawing or a photograph to a start, by one of the methods of `yester back --as`.

import * as api from "../client/api.js";
import * as player from "../stage/player.js";
import * as work from "../work/work.js";
import * as editor from "./editor.js";
import * as past from "./past.js";
import * as search from "./search.js";

/** @typedef {{steps: number | null, invert: boolean}} PhotoOptions */

/** @type {Record<string, string>} */
const DOING = {
  shimmer: "Shaping noise into the picture…",
  gliders: "Planning the gliders…",
  "still-life": "Making a still life…",
  qr: "Searching for the past of a QR code…",
};

export const PHOTO_METHODS = ["shimmer", "gliders", "still-life"];

/** @type {Map<string, File>} Font files by name. Like a photograph, one lasts until a reload. */
export const fontFiles = new Map();
/** @type {File | null} */
let lastPhoto = null;

/**
 * @param {work.Message} message
 * @param {{rule?: string, smooth?: boolean}} [options] `smooth` if it will be scaled.
 */
export function typeset({ text, font }, { rule = work.settings().rule, smooth } = {}) {
  const file = fontFiles.get(font);
  if (!file && font.includes("."))
    throw new Error(`Open the font ${font} again, or choose another.`);
  const fields = { text, font: font === "classic" ? null : font, rule, smooth };
  return api.make({ route: file ? "font" : "text", fields, file });
}

/**
 * Call it in turn.
 * @param {work.Message} source
 * @param {{replaces?: work.Work | null, rule?: string}} [options]
 */
export async function write(source, { replaces, rule } = {}) {
  const made = await typeset(source, { rule });
  editor.begin(made, { title: source.text.replaceAll("\n", " "), source }, replaces);
}

/**
 * Makes a start for what the current work was made from, and plays it.
 * @param {string} method
 * @param {{lines: string[], photo: () => PhotoOptions}} options `lines` are further slides.
 */
export async function fromCurrent(method, { lines, photo }) {
  const from = work.current();
  const source = from.source ?? (await drawingOf(from));
  if ("photo" in source) {
    if (lastPhoto?.name !== source.photo) throw new Error(`Open ${source.photo} again first.`);
    if (!PHOTO_METHODS.includes(method))
      throw new Error("A photograph has no exact past. Try “From noise”.");
    if (lines.length > 0) throw new Error("A photograph is printed alone. Clear the other slides.");
    return fromPhoto(lastPhoto, method, photo());
  }
  if (method === "exact" && !from.scene) return show(await past.goDeep());

  const setting = { rule: from.rule, smooth: method !== "exact" && method !== "gliders" };
  /** @type {api.Made} */
  const on = "text" in source ? await typeset(source, setting) : source.cells;
  const [title, recipe] = [from.title, "text" in source ? on.command : source.recipe];
  const font = "font" in source ? source.font : "classic";
  const slides = await Promise.all(lines.map((text) => typeset({ text, font }, setting)));
  if (work.current() !== from) return;
  if (method === "exact") {
    editor.begin(on, { title, recipe, source });
    return show(await past.goDeep());
  }
  const fields = { as: method, slides: slides.map((slide) => slide.start) };
  const isMessage = recipe?.startsWith("yester back --text");
  return start({ route: "back", on, fields }, DOING[method], (found) => ({
    title,
    source,
    recipe: isMessage ? `${recipe} ${found.options}` : null,
  }));
}

/**
 * @param {work.Work} on
 * @returns {Promise<work.Drawing>}
 */
async function drawingOf(on) {
  const present =
    on.steps > 0 ? await api.make({ route: "edit", on, fields: { generation: 0 } }) : on;
  const { timeline, start, steps, rule, edges } = present;
  return { cells: { timeline, start, steps, rule, edges }, recipe: on.recipe };
}

/**
 * @param {File} file
 * @param {string} method
 * @param {PhotoOptions} options
 */
export function fromPhoto(file, method, { steps, invert }) {
  const fields = {
    name: file.name,
    as: method,
    steps: method === "shimmer" ? steps : null,
    invert,
  };
  lastPhoto = file;
  return start({ route: "photo", file, fields }, DOING[method], () => ({
    title: file.name,
    source: { photo: file.name },
    ground: invert ? "light" : "dark",
  }));
}

/**
 * @param {work.Message} source
 * @param {string} method `exact` or `gliders`.
 */
export function fromCode(source, method) {
  const request = { route: "qr", fields: { text: source.text, as: method } };
  return start(request, DOING.qr, () => ({ title: source.text, source, ground: "light" }));
}

/**
 * @param {api.Request} request
 * @param {string | undefined} doing
 * @param {(found: api.Found) => Partial<work.Labels> & {title: string}} labels
 */
async function start(request, doing = "", labels) {
  const ending = await search.run({
    request: { ...request, fields: { ...request.fields, time: search.time() } },
    doing,
    labels: (found) => {
      const usual = {
        recipe: found.command ?? null,
        scene: found.scene,
        generation: 0,
        view: null,
      };
      return { ...usual, ...labels(found) };
    },
  });
  show(ending);
}

/** @param {string} ending How the search ended. */
function show(ending) {
  if (ending !== "dropped" && ending !== "impossible") player.playPast();
}

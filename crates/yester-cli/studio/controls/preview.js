// The film as it would be downloaded, in whichever of two panels is open.

import * as search from "../actions/search.js";
import { element, select, typed } from "../base/dom.js";
import * as tabs from "../base/tabs.js";
import * as api from "../client/api.js";
import * as player from "../stage/player.js";
import * as work from "../work/work.js";
import { isFilm, order } from "./order.js";

/** Milliseconds after a change in which another is waited for. */
const SETTLING = 350;
/** In pixels. A larger canvas is previewed at this size, which is far quicker. */
const MAX_SIDE = 640;

const [figure, image] = [element("preview"), typed("preview-image", HTMLImageElement)];
const bar = typed("preview-progress", HTMLProgressElement);
/** @type {{key: string, file: Blob | null, abort: AbortController}} */
let shown = { key: "", file: null, abort: new AbortController() };
let timer = 0;

/** @type {(on: work.Work, fields: object) => string} */
const keyOf = (on, fields) => JSON.stringify([on.timeline, fields]);

/** The format of the film that the open panel would download. */
export const filmFormat = () => (tabs.current() === "save" ? select("format").value : "gif");

/**
 * The file, if the preview is that very one.
 * @type {(on: work.Work, fields: object) => Blob | null}
 */
export const ready = (on, fields) => (shown.key === keyOf(on, fields) ? shown.file : null);

/**
 * Draws a file, and keeps a bar up to date.
 * @param {api.Request} request
 * @param {HTMLProgressElement} progress
 */
export async function draw(request, progress) {
  /** @type {string[]} */
  let warnings = [];
  progress.removeAttribute("value");
  /** @param {{frames?: number, total?: number, warnings?: string[]}} line */
  const onLine = (line) => {
    if (line.frames && line.total) progress.value = line.frames / line.total;
    warnings = line.warnings ?? warnings;
  };
  return { file: new Blob([await api.bytes({ ...request, onLine })]), warnings };
}

/** @param {string} caption What is said in place of a film. */
function clear(caption, key = caption) {
  shown.abort.abort();
  clearTimeout(timer);
  URL.revokeObjectURL(image.src);
  shown = { key, file: null, abort: new AbortController() };
  [image.hidden, bar.hidden] = [true, true];
  element("preview-caption").textContent = caption;
}

function update() {
  if (!work.exists()) return;
  const [panel, on] = [tabs.current(), work.current()];
  const slot = document.getElementById(`${panel}-preview`);
  figure.hidden = !isFilm(filmFormat());
  if (slot && figure.parentElement !== slot) slot.append(figure);
  if (!slot || figure.hidden) return void (shown.file ?? clear(""));
  if (search.isSearching()) return clear("The film shows here when the search ends.");
  if (panel === "start" && !(on.steps > 0 || on.scene)) return clear("The film will show here.");
  try {
    const fields = smaller(order(filmFormat()));
    if (keyOf(on, fields) === shown.key) return;
    clear("", keyOf(on, fields));
    timer = setTimeout(show, SETTLING, on, fields);
  } catch (error) {
    clear(error instanceof Error ? error.message : "");
  }
}

/** @param {{canvas?: number[] | null, format: string}} fields */
function smaller(fields) {
  const share = MAX_SIDE / Math.max(...(fields.canvas ?? [1]));
  return share < 1
    ? { ...fields, canvas: fields.canvas?.map((it) => Math.round(it * share)) }
    : fields;
}

/**
 * @param {work.Work} on
 * @param {Record<string, unknown>} fields
 */
async function show(on, fields) {
  const own = shown;
  bar.hidden = false;
  try {
    const { file } = await draw({ route: "download", on, fields, signal: own.abort.signal }, bar);
    if (own !== shown) return;
    own.file = file;
    [image.src, image.hidden] = [URL.createObjectURL(file), false];
  } catch (error) {
    if (own !== shown) return;
    element("preview-caption").textContent = error instanceof Error ? error.message : "";
  }
  bar.hidden = true;
}

element("save-form").addEventListener("input", update);
for (const signal of [player.changed, tabs.changed, search.changed]) signal.listen(update);
api.recovered.listen(() => {
  if (!shown.file) clear("");
  update();
});

// Drawing the frame, with the user's pen and the cells to blame over it.

import * as camera from "./camera.js";
import { colour, context, element, typed } from "./dom.js";
import * as player from "./player.js";
import * as theme from "./theme.js";

/**
 * @typedef {{cells: import("./api.js").Cell[], isAlive: boolean}} Stroke
 * @typedef {import("./api.js").Blame & {work: import("./work.js").Work}} Marks
 */

/** From this many pixels to a cell, there are lines between cells. */
const GRID_FROM = 8;

export const canvas = typed("stage", HTMLCanvasElement);
/** @type {Set<Stroke>} Those that no frame has yet. */
export const strokes = new Set();
const pen = context(canvas, { alpha: false });
const dots = context(document.createElement("canvas"), { alpha: false });
/** @type {player.Shown | null} The frame that `dots` holds. */
let painted = null;
/** @type {Marks | null} */
let marks = null;
let image = new ImageData(1, 1);
let colours = readColours();
let isDue = false;

/** @param {string} [scheme] */
function readColours(scheme) {
  const read = (/** @type {string} */ name) => colour(name, scheme);
  const [ground, beyond, grid, line] = [read("ground"), read("beyond"), read("grid"), read("line")];
  const [live, past, blame] = [read("live"), read("past"), read("blame")];
  return { scheme, ground, beyond, grid, line, live, past, blame };
}

/** @param {Marks} blamed */
export function mark(blamed) {
  marks = blamed;
  redraw();
}

export function redraw() {
  if (!isDue) requestAnimationFrame(draw);
  isDue = true;
}

/**
 * As the frame has it, or as a stroke has since made it.
 * @param {import("./api.js").Cell} cell
 */
export function isAlive([x, y]) {
  const last = [...strokes].findLast((it) => it.cells.some((at) => at[0] === x && at[1] === y));
  const frame = player.frame();
  if (last || !frame) return last?.isAlive ?? false;
  const { position, width } = frame.window;
  return Boolean(frame.shades[(y - position[1]) * width + x - position[0]]) !== frame.background;
}

function draw() {
  isDue = false;
  const frame = player.frame();
  if (!frame) return;
  if (colours.scheme !== frame.work.ground) colours = readColours(frame.work.ground);
  const isOpen = frame.work.edges === "open";
  /** @type {Box} */
  const area = isOpen ? [0, 0, canvas.width, canvas.height] : box(0, 0, frame.width, frame.height);
  if (!isOpen) {
    fill(colours.beyond, [0, 0, canvas.width, canvas.height]);
    pen.strokeStyle = colours.line;
    pen.strokeRect(area[0] - 0.5, area[1] - 0.5, area[2] + 1, area[3] + 1);
  }
  pen.save();
  pen.beginPath();
  pen.rect(...area);
  pen.clip();
  fill(frame.background ? colours.live : colours.ground, area);

  if (painted !== frame) paint(frame);
  const { position, width, height, scale } = frame.window;
  const pixels = camera.current().zoom * devicePixelRatio;
  pen.imageSmoothingEnabled = pixels * scale < 2;
  pen.drawImage(dots.canvas, ...box(...position, width * scale, height * scale));
  for (const { cells, isAlive } of strokes) {
    for (const cell of cells) fill(isAlive ? colours.live : colours.ground, box(...cell, 1, 1));
  }
  if (marks?.work === frame.work && marks.generation === frame.generation) drawMarks(marks);
  if (camera.current().zoom >= GRID_FROM) drawGrid();
  pen.restore();
}

/** @param {player.Shown} frame */
function paint(frame) {
  const { width, height, scale } = frame.window;
  const isTarget = frame.generation === 0 && frame.work.steps > 0;
  const ink = isTarget ? colours.past : colours.live;
  const ramp = frame.background
    ? shading(ink, colours.ground, scale)
    : shading(colours.ground, ink, scale);
  if (!painted || image.width !== width || image.height !== height) {
    image = new ImageData(width, height);
    Object.assign(dots.canvas, { width, height });
  }
  colourIn(new Uint32Array(image.data.buffer), frame.shades, ramp);
  dots.putImageData(image, 0, 0);
  painted = frame;
}

/** @type {(pixels: Uint32Array, shades: Uint8Array, ramp: Uint32Array) => void} */
function colourIn(pixels, shades, ramp) {
  for (let at = 0; at < shades.length; at++) pixels[at] = ramp[shades[at] ?? 0] ?? 0;
}

/**
 * A pixel for each shade. From afar, a few cells are made to show.
 * @param {string} from
 * @param {string} to
 * @param {number} scale
 */
function shading(from, to, scale) {
  const parts = (/** @type {string} */ rgb) => rgb.match(/[\d.]+/g)?.map(Number) ?? [];
  const [ground, ink, bytes] = [parts(from), parts(to), new Uint8ClampedArray(4 * 256).fill(255)];
  for (let shade = 0; shade < 256; shade++) {
    const share = shade > 0 && scale > 2 ? 0.3 + 0.7 * Math.sqrt(shade / 255) : shade / 255;
    bytes.set(
      ground.map((part, at) => part + ((ink[at] ?? 0) - part) * share),
      4 * shade,
    );
  }
  return new Uint32Array(bytes.buffer);
}

/** @param {Marks} marks */
function drawMarks({ blame_at }) {
  for (const [x, y, alive] of blame_at) {
    pen.globalAlpha = alive ? 1 : 0.25;
    fill(colours.blame, box(x, y, 1, 1));
  }
  pen.globalAlpha = 1;
}

function drawGrid() {
  const near = camera.placeAt(0, 0);
  const far = camera.placeAt(canvas.clientWidth, canvas.clientHeight);
  for (let x = Math.ceil(near.x); x < far.x; x++) {
    fill(colours.grid, [camera.pixelAt(x, 0).x, 0, 1, canvas.height]);
  }
  for (let y = Math.ceil(near.y); y < far.y; y++) {
    fill(colours.grid, [0, camera.pixelAt(0, y).y, canvas.width, 1]);
  }
}

/** @typedef {[x: number, y: number, width: number, height: number]} Box */

/** @type {(...cells: Box) => Box} A rectangle of cells, in pixels. */
function box(x, y, width, height) {
  const [near, far] = [camera.pixelAt(x, y), camera.pixelAt(x + width, y + height)];
  return [near.x, near.y, Math.max(far.x - near.x, 1), Math.max(far.y - near.y, 1)];
}

/** @type {(style: string, box: Box) => void} */
function fill(style, box) {
  pen.fillStyle = style;
  pen.fillRect(...box);
}

function resize() {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  camera.resize(width, height);
  draw();
}

function facts() {
  const [frame, generation] = [player.frame(), player.generation().toLocaleString("en")];
  if (player.isSlow()) return `Stepping to generation ${generation}… Esc gives up`;
  if (!frame) return "";
  const { rule, edges } = frame.work;
  const cells = `${frame.population.toLocaleString("en")} ${frame.background ? "dead" : "alive"}`;
  const board = edges === "open" ? "open plane" : `${frame.width}×${frame.height}, ${edges}`;
  return `${cells} · ${rule} · ${board}`;
}

player.changed.listen(() => {
  element("facts").textContent = facts();
  redraw();
});
theme.changed.listen(() => {
  [colours, painted] = [readColours(), null];
  redraw();
});
camera.moved.listen(redraw);
new ResizeObserver(resize).observe(canvas);
resize();

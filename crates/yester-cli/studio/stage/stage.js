// The stage: the frame, with the user's pen, the cells to blame and a map's doors over it.

import { colour, context, element, typed } from "../base/dom.js";
import * as theme from "../base/theme.js";
import * as work from "../work/work.js";
import * as camera from "./camera.js";
import { drawFrame, drawGrid, drawModules, fillCell } from "./cells.js";
import { middleOf, SQUARE } from "./lattice.js";
import * as player from "./player.js";

/**
 * @typedef {import("../client/api.js").Cell} Cell
 * @typedef {{cells: Cell[], isAlive: boolean}} Stroke
 */

/** The least radius of a door's mark, in CSS pixels. */
const DOOR = 13;

export const canvas = typed("stage", HTMLCanvasElement);
/** @type {Set<Stroke>} Those that no frame has yet. */
export const strokes = new Set();
const pen = context(canvas, { alpha: false });
let colours = readColours();
let isDue = false;

/** @param {string} [scheme] */
function readColours(scheme) {
  const read = (/** @type {string} */ name) => colour(name, scheme);
  const [ground, beyond, grid, line] = [read("ground"), read("beyond"), read("grid"), read("line")];
  const [live, past, blame, text] = [read("live"), read("past"), read("blame"), read("text")];
  return { scheme, ground, beyond, grid, line, live, past, blame, text };
}

export function redraw() {
  if (!isDue) requestAnimationFrame(draw);
  isDue = true;
}

/**
 * As the frame has it, or as a stroke has since made it.
 * @param {Cell} cell
 */
export function isAlive([x, y]) {
  const last = [...strokes].findLast((it) => it.cells.some((at) => at[0] === x && at[1] === y));
  const frame = player.frame();
  if (last || !frame) return last?.isAlive ?? false;
  const { position, width } = frame.window;
  return Boolean(frame.shades[(y - position[1]) * width + x - position[0]]) !== frame.background;
}

/** @param {Cell} cell */
export function exists([x, y]) {
  const frame = player.frame();
  if (!frame || frame.work.edges === "open") return Boolean(frame);
  return x >= 0 && y >= 0 && x < frame.width && y < frame.height;
}

function draw() {
  isDue = false;
  const frame = player.frame();
  if (!frame) return;
  const { ground, steps, scene, verdict, map } = frame.work;
  if (colours.scheme !== ground) colours = readColours(ground);
  const isTarget = frame.generation === 0 && steps > 0;
  // A code must scan from the screen.
  const live = isTarget ? colours[scene?.module_size ? "text" : "past"] : colours.live;
  const [back, ink] = frame.background ? [live, colours.ground] : [colours.ground, live];
  pen.save();
  drawGround(frame, back);
  drawFrame(pen, frame, back, ink);
  if (isTarget && scene?.print && scene.module_size)
    drawModules(pen, frame, ink, scene.module_size);
  for (const { cells, isAlive } of strokes) {
    for (const cell of cells.filter(exists))
      fillCell(pen, colours[isAlive ? "live" : "ground"], ...cell);
  }
  for (const [x, y, alive] of verdict?.generation === frame.generation ? verdict.blame_at : []) {
    pen.globalAlpha = alive ? 1 : 0.25;
    fillCell(pen, colours.blame, x, y);
  }
  pen.globalAlpha = 1;
  if (!scene?.module_size) drawGrid(pen, colours.grid, frame.window);
  pen.restore();
  if (frame.generation !== 0) return;
  if (map?.entrance) drawDoor(map.entrance, "In", colours.past);
  if (map?.exit) drawDoor(map.exit, "Out", colours.blame);
}

/**
 * Fills the plane, or the board and what is beyond it. Squares are then drawn only on the board.
 * @type {(frame: player.Shown, style: string) => void}
 */
function drawGround({ work, width, height }, style) {
  pen.fillStyle = work.edges === "open" ? style : colours.beyond;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  if (work.edges === "open") return;
  const right = width + camera.lattice().stagger;
  pen.beginPath();
  for (const [x = 0, y = 0] of [
    [0, 0],
    [right, 0],
    [right, height],
    [0, height],
  ]) {
    const corner = camera.pixelAt(x, y);
    pen.lineTo(corner.x, corner.y);
  }
  pen.closePath();
  [pen.strokeStyle, pen.fillStyle, pen.lineWidth] = [colours.line, style, 2];
  pen.stroke();
  pen.fill();
  pen.lineWidth = 1;
  if (camera.lattice() === SQUARE) pen.clip();
}

/** @type {(cell: Cell, label: string, style: string) => void} */
function drawDoor(cell, label, style) {
  const { x, y } = camera.exactPixelAt(...middleOf(camera.lattice(), ...cell));
  const radius = Math.max(DOOR, camera.current().zoom / 2) * devicePixelRatio;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  [pen.fillStyle, pen.strokeStyle] = [style, colours.ground];
  pen.fill();
  pen.stroke();
  [pen.fillStyle, pen.textAlign, pen.textBaseline] = [colours.ground, "center", "middle"];
  pen.font = `bold ${0.8 * radius}px system-ui, sans-serif`;
  pen.fillText(label, x, y);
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
  if (!frame) return "Loading…";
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
  colours = readColours();
  redraw();
});
work.relabelled.listen(redraw);
camera.moved.listen(redraw);
new ResizeObserver(resize).observe(canvas);
resize();

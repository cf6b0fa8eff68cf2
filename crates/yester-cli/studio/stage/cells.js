// Drawing cells in the camera's lattice: a frame's worth, one at a time, and the lines between them.

import { context } from "../base/dom.js";
import * as camera from "./camera.js";
import { CORNERS, middleOf, SQUARE } from "./lattice.js";

/**
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {import("./player.js").Shown} Shown
 * @typedef {[x: number, y: number, width: number, height: number]} Box
 */

/** From so many pixels to a cell, hexagons have their shape, and there are lines between cells. */
const HEXAGONS_FROM = 5;
const GRID_FROM = { square: 8, hexagon: 14 };

const dots = context(document.createElement("canvas"), { alpha: false });
let image = new ImageData(1, 1);
/** @type {unknown[]} The frame and the colours that `dots` holds. */
let painted = [];

const isSquare = () => camera.lattice() === SQUARE;

/**
 * @param {Pen} pen
 * @param {Shown} frame
 * @param {string} ground The colour of the background.
 * @param {string} ink That of the cells that differ from it.
 */
export function drawFrame(pen, frame, ground, ink) {
  const { position, width, height, scale } = frame.window;
  const [[left, top], { zoom }] = [position, camera.current()];
  if (!isSquare() && scale === 1 && zoom >= HEXAGONS_FROM) {
    pen.fillStyle = ink;
    // One path for a row is far quicker than one for each cell, or for all.
    for (let y = 0; y < height; y++) {
      pen.beginPath();
      for (let x = 0; x < width; x++)
        if (frame.shades[y * width + x]) hexagon(pen, left + x, top + y);
      pen.fill();
    }
    return;
  }
  if ([frame, ground, ink].some((it, at) => it !== painted[at]))
    paint(frame, shading(ground, ink, scale));
  painted = [frame, ground, ink];
  pen.imageSmoothingEnabled = zoom * devicePixelRatio * scale < 2;
  const [x, y, across, down] = box(left, top, width * scale, height * scale);
  const { lean, pitch } = camera.lattice();
  pen.save();
  if (lean) pen.transform(1, 0, lean / pitch, 1, (-y * lean) / pitch, 0);
  pen.drawImage(dots.canvas, x, y, across, down);
  pen.restore();
}

/** @type {(frame: Shown, ramp: Uint32Array) => void} */
function paint({ window: { width, height }, shades }, ramp) {
  if (dots.canvas.width !== width || dots.canvas.height !== height || painted.length === 0) {
    image = new ImageData(width, height);
    Object.assign(dots.canvas, { width, height });
  }
  colourIn(new Uint32Array(image.data.buffer), shades, ramp);
  dots.putImageData(image, 0, 0);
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

/**
 * Draws each block of a printed code as its whole module, without which it does not scan.
 * @type {(pen: Pen, frame: Shown, ink: string, side: number) => void}
 */
export function drawModules(pen, { window, shades }, ink, side) {
  const [[left, top], inset] = [window.position, (side - 2) / 2];
  pen.fillStyle = ink;
  for (let at = 0; at < shades.length && window.scale === 1; at++) {
    const [x, y] = [left + (at % window.width), top + Math.floor(at / window.width)];
    if (shades[at] && x % side === 0 && y % side === 0)
      pen.fillRect(...box(x - inset, y - inset, side, side));
  }
}

/** @type {(pen: Pen, style: string, x: number, y: number) => void} */
export function fillCell(pen, style, x, y) {
  pen.fillStyle = style;
  if (isSquare()) return pen.fillRect(...box(x, y, 1, 1));
  pen.beginPath();
  hexagon(pen, x, y);
  pen.fill();
}

/** @type {(pen: Pen, style: string, window: import("../client/api.js").Window) => void} */
export function drawGrid(pen, style, { position: [left, top], width, height, scale }) {
  if (scale > 1 || camera.current().zoom < GRID_FROM[isSquare() ? "square" : "hexagon"]) return;
  pen.fillStyle = pen.strokeStyle = style;
  for (let y = top; y < top + height; y++) {
    if (isSquare()) pen.fillRect(0, camera.pixelAt(0, y).y, pen.canvas.width, 1);
    pen.beginPath();
    for (let x = left; x < left + width && !isSquare(); x++) hexagon(pen, x, y, 4);
    pen.stroke();
  }
  for (let x = left; x < left + width && isSquare(); x++) {
    pen.fillRect(camera.pixelAt(x, 0).x, 0, 1, pen.canvas.height);
  }
}

/**
 * Adds a cell's outline to the path, or as much of it as so many corners make.
 * @type {(pen: Pen, x: number, y: number, corners?: number) => void}
 */
function hexagon(pen, x, y, corners = 6) {
  const middle = camera.exactPixelAt(...middleOf(camera.lattice(), x, y));
  const side = camera.current().zoom * devicePixelRatio;
  for (const [at, corner] of CORNERS.slice(0, corners).entries()) {
    pen[at ? "lineTo" : "moveTo"](middle.x + side * corner.x, middle.y + side * corner.y);
  }
}

/** @type {(...cells: Box) => Box} A rectangle of cells in pixels, before it leans. */
function box(x, y, width, height) {
  const [near, across] = [camera.pixelAt(x, y), camera.pixelAt(x + width, y)];
  const down = camera.pixelAt(x, y + height);
  return [near.x, near.y, Math.max(across.x - near.x, 1), Math.max(down.y - near.y, 1)];
}

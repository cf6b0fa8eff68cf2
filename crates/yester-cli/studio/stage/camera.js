// Where the stage looks. A cell's corner is at whole coordinates, and pixels are the device's.

import { Signal } from "../base/dom.js";
import { SQUARE } from "./lattice.js";

/** @typedef {{x: number, y: number, zoom: number}} View The centre, and CSS pixels to a cell. */

const ZOOMS = { least: 2 ** -38, most: 64, fitted: 22 };
/** Further out, a number could not tell cells apart. */
const REACH = 2 ** 51;
/** Pixels that a fitted pattern leaves for the tools, where there is room. */
const TOOLS = 120;
/** The most dots along a window's side. */
const MAX_DOTS = 4000;

export const moved = new Signal();
/** @type {View} */
let view = { x: 0, y: 0, zoom: 12 };
let size = { width: 1, height: 1 };
let grid = SQUARE;

export const current = () => view;
export const lattice = () => grid;

/** @param {import("./lattice.js").Lattice} wanted */
export function useLattice(wanted) {
  if (wanted === grid) return;
  grid = wanted;
  moved.send();
}

/** @param {View} wanted */
export function look({ x, y, zoom }) {
  view = { x: clamp(x, -REACH, REACH), y: clamp(y, -REACH, REACH), zoom: clampZoom(zoom) };
  moved.send();
}

/**
 * @param {number} width In CSS pixels.
 * @param {number} height
 */
export function resize(width, height) {
  size = { width: Math.max(width, 1), height: Math.max(height, 1) };
  moved.send();
}

/**
 * @param {import("../client/api.js").Rectangle} rectangle
 * @param {boolean} isOpen Whether it needs room to grow.
 */
export function fit({ position: [left, top], width, height }, isOpen) {
  const [grown, spare] = isOpen ? [1.2, 16] : [1.04, 0];
  const zoom = Math.min(
    (size.width - (size.width > 4 * TOOLS ? TOOLS : 0)) /
      (grown * (width + Math.abs(grid.lean) * height) + spare),
    size.height / (grown * height * grid.pitch + spare),
    isOpen ? ZOOMS.fitted : ZOOMS.most,
  );
  // Cells of a whole number of pixels are all alike.
  const pixels = zoom * devicePixelRatio;
  const whole = pixels < 2 ? zoom : Math.floor(pixels) / devicePixelRatio;
  look({ x: left + width / 2, y: top + height / 2, zoom: whole });
}

/** @param {import("../client/api.js").Rectangle} rectangle */
export function shows({ position: [left, top], width, height }) {
  const [near, far] = [placeAt(0, 0), placeAt(size.width, size.height)];
  return left >= near.x && top >= near.y && left + width <= far.x && top + height <= far.y;
}

/**
 * @param {number} dx In CSS pixels.
 * @param {number} dy
 */
export function drag(dx, dy) {
  look({ ...view, ...placeAt(size.width / 2 - dx, size.height / 2 - dy) });
}

/**
 * Zooms, and keeps still what is under one point.
 * @param {number} factor
 */
export function zoomBy(factor, x = size.width / 2, y = size.height / 2) {
  const [place, zoom] = [placeAt(x, y), clampZoom(view.zoom * factor)];
  const share = view.zoom / zoom;
  look({ x: place.x + (view.x - place.x) * share, y: place.y + (view.y - place.y) * share, zoom });
}

/**
 * @param {number} x In CSS pixels.
 * @param {number} y
 */
export function placeAt(x, y) {
  const down = (y - size.height / 2) / view.zoom / grid.pitch;
  return { x: view.x + (x - size.width / 2) / view.zoom - grid.lean * down, y: view.y + down };
}

/**
 * Where a place is, in the device's pixels.
 * @param {number} x
 * @param {number} y
 */
export function exactPixelAt(x, y) {
  const down = y - view.y;
  return {
    x: ((x - view.x + grid.lean * down) * view.zoom + size.width / 2) * devicePixelRatio,
    y: (down * grid.pitch * view.zoom + size.height / 2) * devicePixelRatio,
  };
}

/** @type {typeof exactPixelAt} The pixel at a cell's corner. */
export function pixelAt(x, y) {
  const exact = exactPixelAt(x, y);
  return { x: Math.round(exact.x), y: Math.round(exact.y) };
}

/**
 * What to ask for: all that is in view, at no more than about a dot to a pixel.
 * @param {import("../client/api.js").Rectangle | null} board Beyond which there is nothing to ask for.
 * @returns {import("../client/api.js").Window}
 */
export function window(board) {
  const finest = Math.max(
    0.6 / devicePixelRatio,
    (size.width + Math.abs(grid.lean) * size.height) / MAX_DOTS,
    size.height / MAX_DOTS,
  );
  const scale = 2 ** Math.max(0, Math.ceil(Math.log2(finest / view.zoom)));
  const [near, far] = [placeAt(0, 0), placeAt(size.width, size.height)];
  /** @type {(from: number, to: number, side: number | undefined) => [number, number]} */
  const span = (from, to, side) => {
    const first = Math.floor((side ? clamp(from, 0, side) : from) / scale);
    const end = Math.ceil((side ? clamp(to, 0, side) : to) / scale);
    return [first * scale, Math.max(end - first, 1)];
  };
  // Hexagons reach out of their rows and columns, and the view leans across those.
  const [spare, leaning] = [grid === SQUARE ? 0 : 1, grid.lean * (far.y - near.y)];
  const [first, last] = [near.x - Math.max(leaning, 0), far.x + Math.max(leaning, 0)];
  const [left, width] = span(first - spare, last + spare, board?.width);
  const [top, height] = span(near.y - spare, far.y + spare, board?.height);
  return { position: [left, top], width, height, scale };
}

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @param {number} zoom */
const clampZoom = (zoom) => clamp(zoom, ZOOMS.least, ZOOMS.most);

// Where the stage looks. A cell's corner is at whole coordinates, and pixels are the device's.

import { Signal } from "./dom.js";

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

export const current = () => view;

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
 * @param {import("./api.js").Rectangle} rectangle
 * @param {boolean} isOpen Whether it needs room to grow.
 */
export function fit({ position: [left, top], width, height }, isOpen) {
  const [grown, spare] = isOpen ? [1.2, 16] : [1.04, 0];
  const zoom = Math.min(
    (size.width - (size.width > 4 * TOOLS ? TOOLS : 0)) / (grown * width + spare),
    size.height / (grown * height + spare),
    isOpen ? ZOOMS.fitted : ZOOMS.most,
  );
  // Cells of a whole number of pixels are all alike.
  const pixels = zoom * devicePixelRatio;
  const whole = pixels < 2 ? zoom : Math.floor(pixels) / devicePixelRatio;
  look({ x: left + width / 2, y: top + height / 2, zoom: whole });
}

/** @param {import("./api.js").Rectangle} rectangle */
export function shows({ position: [left, top], width, height }) {
  const [near, far] = [placeAt(0, 0), placeAt(size.width, size.height)];
  return left >= near.x && top >= near.y && left + width <= far.x && top + height <= far.y;
}

/**
 * @param {number} dx In CSS pixels.
 * @param {number} dy
 */
export function drag(dx, dy) {
  look({ ...view, x: view.x - dx / view.zoom, y: view.y - dy / view.zoom });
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
  return {
    x: view.x + (x - size.width / 2) / view.zoom,
    y: view.y + (y - size.height / 2) / view.zoom,
  };
}

/**
 * The pixel at a cell's corner.
 * @param {number} x
 * @param {number} y
 */
export function pixelAt(x, y) {
  return {
    x: Math.round(((x - view.x) * view.zoom + size.width / 2) * devicePixelRatio),
    y: Math.round(((y - view.y) * view.zoom + size.height / 2) * devicePixelRatio),
  };
}

/**
 * What to ask the server for: all that is in view, at no more than about a dot to a pixel.
 * @param {import("./api.js").Rectangle | null} board Beyond which there is nothing to ask for.
 * @returns {import("./api.js").Window}
 */
export function window(board) {
  const finest = Math.max(0.6 / devicePixelRatio, size.width / MAX_DOTS, size.height / MAX_DOTS);
  const scale = 2 ** Math.max(0, Math.ceil(Math.log2(finest / view.zoom)));
  const [near, far] = [placeAt(0, 0), placeAt(size.width, size.height)];
  /** @type {(from: number, to: number, side: number | undefined) => [number, number]} */
  const span = (from, to, side) => {
    const first = Math.floor((side ? clamp(from, 0, side) : from) / scale);
    const end = Math.ceil((side ? clamp(to, 0, side) : to) / scale);
    return [first * scale, Math.max(end - first, 1)];
  };
  const [left, width] = span(near.x, far.x, board?.width);
  const [top, height] = span(near.y, far.y, board?.height);
  return { position: [left, top], width, height, scale };
}

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @param {number} zoom */
const clampZoom = (zoom) => clamp(zoom, ZOOMS.least, ZOOMS.most);

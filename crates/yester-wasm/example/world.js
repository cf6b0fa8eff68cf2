// An endless world, grown a chunk at a time as it comes into view.

// With a bundler, import from "yester".
import { growMap } from "../js/index.js";

/** A chunk's side, in cells. */
export const SIDE = 32;
/** Chunks that are kept. One that has gone is grown again, and is the same. */
const KEPT = 256;

/** @typedef {{x: number, y: number, walls: Uint8Array, rock: Path2D, gems: number[][]}} Chunk */

export class World {
  /** @type {Map<string, Chunk>} */
  #chunks = new Map();
  /** @type {Set<string>} */
  taken = new Set();

  /** @param {Pick<import("../js/index.js").Recipe, "preset" | "seed">} recipe */
  constructor(recipe) {
    this.recipe = { ...recipe, width: SIDE, height: SIDE, connect: true, passageWidth: 2 };
  }

  /** @type {(x: number, y: number) => Chunk} The chunk that has this cell. */
  chunkAt(x, y) {
    const [left, top] = [Math.floor(x / SIDE) * SIDE, Math.floor(y / SIDE) * SIDE];
    const key = `${left},${top}`;
    const chunk = this.#chunks.get(key) ?? this.#grow(left, top);
    this.#chunks.delete(key);
    this.#chunks.set(key, chunk);
    if (this.#chunks.size > KEPT) this.#chunks.delete(this.#chunks.keys().next().value ?? "");
    return chunk;
  }

  /** @type {(x: number, y: number) => boolean} */
  isWall(x, y) {
    const chunk = this.chunkAt(x, y);
    return chunk.walls[(y - chunk.y) * SIDE + x - chunk.x] === 1;
  }

  /** @type {(x: number, y: number) => void} Takes the gem at a cell, if there is one. */
  take(x, y) {
    const isHere = this.chunkAt(x, y).gems.some((gem) => gem[0] === x && gem[1] === y);
    if (isHere) this.taken.add(`${x},${y}`);
  }

  /** @type {(x: number, y: number) => Chunk} */
  #grow(x, y) {
    const {
      walls,
      outlines = [],
      spawns = [],
    } = growMap({ ...this.recipe, at: [x, y], smooth: 2, spawns: 3 });
    const rock = new Path2D(outlines.map((corners) => `M${corners.join(" ")}Z`).join(""));
    return { x, y, walls, rock, gems: spawns.map((cell) => [x + cell[0], y + cell[1]]) };
  }
}

import { json } from "./arguments.js";
import { core } from "./module.js";

/**
 * @typedef {object} Recipe
 * @property {number} width
 * @property {number} height
 * @property {"caves" | "caverns" | "tunnels" | "islands" | "maze" | "forest" | "hex-caves"} [preset]
 * @property {number | bigint | string} [seed] It gives the same map on every platform, for ever.
 * @property {number} [fill] The share of wall in the first noise.
 * @property {number} [generations]
 * @property {number} [passageWidth]
 * @property {[x: number, y: number]} [at] Makes it the chunk of an endless world at this place.
 *
 * @typedef {object} GameMap
 * @property {number} width
 * @property {number} height
 * @property {Uint8Array} walls 1 for wall and 0 for floor, row by row.
 * @property {boolean} hexagonal If so, odd rows lie half a cell to the right.
 * @property {number} floor Its share of the cells.
 * @property {number} regions The separate parts of the floor.
 * @property {[x: number, y: number] | null} entrance
 * @property {[x: number, y: number] | null} exit
 * @property {number} distance The steps from one to the other.
 */

/**
 * Grows a map for a game.
 * @param {Recipe} recipe
 * @returns {GameMap}
 */
export function growMap(recipe) {
  const map = core.Map.grow(json(recipe));
  const walls = map.walls();
  try {
    return { ...JSON.parse(map.facts()), walls: walls.bytes() };
  } finally {
    walls.free();
    map.free();
  }
}

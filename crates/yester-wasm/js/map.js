import { json } from "./arguments.js";
import { core } from "./module.js";

/**
 * @typedef {object} Recipe
 * @property {number} width
 * @property {number} height
 * @property {"caves" | "caverns" | "tunnels" | "islands" | "maze" | "forest" | "hex-caves"} [preset]
 * @property {number | bigint | string} [seed] It gives the same map on every platform, for ever.
 * @property {string} [rule] In place of the preset's. Live cells are walls.
 * @property {[rule: string, generations: number][]} [passes] In place of `rule`.
 * @property {number} [generations] Those of the first pass.
 * @property {number} [fill] The share of wall in the first noise.
 * @property {import("./pattern.js").Edges} [edges] What the rule meets beyond the map.
 * @property {number} [scale] Each cell of the automaton becomes a square of this side.
 * @property {[least: number, most: number]} [floor] The range of its share of all cells.
 * @property {number} [passageWidth] A square of this side can reach all the floor.
 * @property {string} [mask] Pinned cells, as lines in which # is wall, . is floor and ? is free.
 * @property {Place} [maskAt] By default it is centred, or at 0,0 of an endless world.
 * @property {number} [border] Cells of solid wall on each side.
 * @property {number} [minRegion] Smaller regions of floor are filled in.
 * @property {boolean} [connected] Whether tunnels join a finite map's floor, as by default they do.
 * @property {Place} [at] Makes it the chunk of an endless world at this place.
 * @property {boolean} [connect] Whether tunnels join all the floor of that world.
 * @property {string} [terrain] Kinds from the deepest floor to the deepest wall, with their shares
 *   of all cells: `grass:40%,sand:10%,sea:50%`. A `/` parts the floor's kinds from the wall's.
 * @property {boolean} [autotile]
 * @property {boolean} [distances]
 * @property {boolean} [outlines]
 * @property {number} [smooth] Outlines whose corners are cut this many times, up to 4.
 * @property {number} [spawns] So many cells of floor, spread apart.
 *
 * @typedef {[x: number, y: number]} Place
 *
 * @typedef {object} GameMap Its layers go row by row. It has those that the recipe asked for.
 * @property {number} width
 * @property {number} height
 * @property {Uint8Array} walls 1 for wall and 0 for floor.
 * @property {boolean} hexagonal If so, odd rows lie half a cell to the right.
 * @property {number} floor Its share of the cells.
 * @property {number} regions The separate parts of the floor.
 * @property {Place | null} entrance
 * @property {Place | null} exit
 * @property {number} distance The steps from one to the other.
 * @property {Place | null} roomyEntrance The nearest cell that has room for the passage width.
 * @property {Place | null} roomyExit
 * @property {Place[]} [spawns] Cells with as much room. A chunk may have fewer than were asked for.
 * @property {Uint8Array} [terrain] Each cell's index in `terrainNames`.
 * @property {string[]} [terrainNames]
 * @property {Int8Array} [autotile] Each wall's tile, of 47 or for hexagons 64. Floor has -1.
 * @property {Uint16Array} [wallDistance] In steps: at most 16 in a chunk, or a map that wraps.
 * @property {Int32Array} [entranceDistance] In steps, or -1 where there is no way.
 * @property {Place[][]} [outlines] Closed polygons, with the floor on their right.
 * @property {string[]} warnings Such as that its endless world is in pieces.
 */

/** @param {string} name */
const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

/**
 * Grows a map for a game.
 * @param {Recipe} recipe
 * @returns {GameMap}
 */
export function growMap(recipe) {
  const map = core.Map.grow(json(recipe));
  try {
    const facts = Object.entries(JSON.parse(map.facts()));
    return /** @type {GameMap} */ ({
      ...Object.fromEntries(facts.map(([name, value]) => [camelCase(name), value])),
      warnings: map.warnings(),
      walls: map.walls(),
      terrain: map.terrain(),
      autotile: map.autotile(),
      wallDistance: map.wall_distance(),
      entranceDistance: map.entrance_distance(),
    });
  } finally {
    map.free();
  }
}

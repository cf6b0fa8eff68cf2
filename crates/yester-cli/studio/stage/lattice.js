// How cells lie on the stage. Lengths are in cell widths.

/**
 * @typedef {object} Lattice
 * @property {number} lean How far each row lies to the right of the one above.
 * @property {number} stagger How much further the odd rows do.
 * @property {number} pitch From one row to the next. It is 1 for squares.
 */

const HEXAGON_PITCH = Math.sqrt(3) / 2;

/** @type {Lattice} */
export const SQUARE = { lean: 0, stagger: 0, pitch: 1 };
/** @type {Lattice} That of a hexagonal map. */
export const STAGGERED = { lean: 0, stagger: 0.5, pitch: HEXAGON_PITCH };
/** @type {Record<number, Lattice>} Those of the hexagonal rules, by the half cells of their lean. */
export const LEANING = {
  1: { lean: 0.5, stagger: 0, pitch: HEXAGON_PITCH },
  [-1]: { lean: -0.5, stagger: 0, pitch: HEXAGON_PITCH },
};

/** A hexagon's corners from its middle, for a width of 1. It has a point at the top. */
export const CORNERS = [0, 1, 2, 3, 4, 5].map((corner) => ({
  x: Math.sin((corner * Math.PI) / 3) / Math.sqrt(3),
  y: Math.cos((corner * Math.PI) / 3) / Math.sqrt(3),
}));

/**
 * The middle of a cell, as a place.
 * @type {(lattice: Lattice, x: number, y: number) => [x: number, y: number]}
 */
export const middleOf = ({ stagger }, x, y) => [x + 0.5 + (y % 2 ? stagger : 0), y + 0.5];

/**
 * The cell whose middle is nearest to a place.
 * @param {Lattice} lattice
 * @param {{x: number, y: number}} place
 * @returns {import("../client/api.js").Cell}
 */
export function cellAt(lattice, { x, y }) {
  const nearest = [0, -1, 1].map((by) => {
    const row = Math.floor(y) + by;
    const [middle, level] = middleOf(lattice, 0, row);
    const along = x - middle + lattice.lean * (y - level);
    const column = Math.round(along);
    return { column, row, distance: Math.hypot(along - column, (y - level) * lattice.pitch) };
  });
  const { column, row } = nearest.reduce((best, it) => (it.distance < best.distance ? it : best));
  return [column, row];
}

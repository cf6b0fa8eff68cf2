// The package's public face.

export { growMap } from "./map.js";
export { Pattern, step } from "./pattern.js";
export { back, backPhoto } from "./search.js";

/**
 * @typedef {import("./map.js").GameMap} GameMap
 * @typedef {import("./map.js").Recipe} Recipe
 * @typedef {import("./pattern.js").Edges} Edges
 * @typedef {import("./pattern.js").Rows} Rows
 * @typedef {import("./search.js").Options} Options
 * @typedef {import("./search.js").Result} Result
 */

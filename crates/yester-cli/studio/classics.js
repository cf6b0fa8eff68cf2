// Patterns to start from, as RLE under Life.

/** @type {Record<string, string>} */
export const CLASSICS = {
  Glider: "bo$2bo$3o!",
  Spaceship: "bo2bo$o$o3bo$4o!",
  Pulsar:
    "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$" +
    "2b3o3b3o!",
  "R-pentomino": "b2o$2o$bo!",
  Acorn: "bo$3bo$2o2b3o!",
  Diehard: "6bo$2o$bo3b3o!",
  "Gosper’s gun":
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$" +
    "11bo3bo$12b2o!",
  "Garden of Eden":
    "b2obo5bob2o$ob3ob3ob3obo$15o$b4o5b4o$6obob6o$2bobobobobobo$b2o2b5o2b2o$b2obob3obob2o$" +
    "b2o2b5o2b2o$2bobobobobobo$6obob6o$b4o5b4o$15o$ob3ob3ob3obo$b2obo5bob2o!",
};

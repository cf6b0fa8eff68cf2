// The choice of edges, and of a board's size.

import * as editor from "../actions/editor.js";
import { element, input, onSubmit, select } from "../base/dom.js";
import { showValue } from "../base/fields.js";
import * as api from "../client/api.js";
import * as player from "../stage/player.js";
import * as work from "../work/work.js";

/** A pattern that leaves the open plane gets this much room, and a board at least this large. */
const ROOM = 16;
const LEAST_SIDE = 48;

const edges = select("edges");
/** @type {work.Work | undefined} That whose size the fields have. */
let described;

edges.addEventListener("change", async () => {
  const wanted = edges.value;
  const chosen = () => ({ edges: wanted });
  player.pause();
  await editor.inTurn(async () => {
    if (work.current().edges !== "open") return editor.edit({ edges: wanted }, chosen);
    await player.rest();
    const { width, height } = await api.frame(work.current(), player.generation(), null);
    const size = [width, height].map((side) => Math.max(side + ROOM, LEAST_SIDE));
    await editor.edit({ edges: wanted, size }, chosen);
  });
  edges.value = work.current().edges;
});

onSubmit("board-form", () => {
  /** @type {[number, number]} */
  const size = [input("width").valueAsNumber, input("height").valueAsNumber];
  editor.inTurn(() => editor.edit({ size }, ({ edges }) => ({ size, edges })));
});

player.changed.listen(() => {
  const frame = player.frame();
  if (!frame || frame.work === described) return;
  described = frame.work;
  edges.value = frame.work.edges;
  element("board-size").hidden = frame.work.edges === "open";
  showValue(input("width"), String(frame.width));
  showValue(input("height"), String(frame.height));
});

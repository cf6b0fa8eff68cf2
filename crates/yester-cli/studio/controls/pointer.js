// The mouse and fingers on the stage: drawing, panning and zooming.

import * as editor from "../actions/editor.js";
import * as search from "../actions/search.js";
import { element, onClick } from "../base/dom.js";
import * as camera from "../stage/camera.js";
import { cellAt as nearestCell } from "../stage/lattice.js";
import * as player from "../stage/player.js";
import * as stage from "../stage/stage.js";

/** With fewer pixels to a cell than this, the pen pans. */
const DRAWS_FROM = 2;
const MAX_STROKE = 20000;

const { canvas } = stage;
/** @type {Map<number, {x: number, y: number}>} */
const pointers = new Map();
/** @type {stage.Stroke | null} */
let stroke = null;
let tool = "draw";
/** A finger on the stage is more often scrolling than drawing. */
const isTouched = matchMedia("(pointer: coarse)").matches;

export const currentTool = () => tool;

/** @param {string} name `draw` or `pan`. */
export function pickTool(name) {
  tool = name;
  for (const id of ["draw", "pan"]) element(id).ariaPressed = String(id === name);
  showCursor();
}

const canDraw = () => tool === "draw" && camera.current().zoom >= DRAWS_FROM;
const showCursor = () => canvas.classList.toggle("pans", !canDraw());

/** @type {(event: MouseEvent) => import("../client/api.js").Cell} */
function cellAt({ offsetX, offsetY }) {
  return nearestCell(camera.lattice(), camera.placeAt(offsetX, offsetY));
}

/** @type {(stroke: stage.Stroke, to: import("../client/api.js").Cell) => void} */
function extend({ cells }, [x, y]) {
  const [fromX, fromY] = cells.at(-1) ?? [x, y];
  const length = Math.max(Math.abs(x - fromX), Math.abs(y - fromY));
  for (let step = 1; step <= length && cells.length < MAX_STROKE; step++) {
    const share = step / length;
    cells.push([Math.round(fromX + (x - fromX) * share), Math.round(fromY + (y - fromY) * share)]);
  }
  stage.redraw();
}

/** @param {stage.Stroke} drawn */
async function commit(drawn) {
  await editor.inTurn(() => editor.edit({ [drawn.isAlive ? "live" : "dead"]: drawn.cells }));
  await player.settled();
  erase(drawn);
}

/** @param {stage.Stroke | null} drawn */
function erase(drawn) {
  if (drawn) stage.strokes.delete(drawn);
  stage.redraw();
}

canvas.addEventListener("pointerdown", (event) => {
  canvas.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, { x: event.offsetX, y: event.offsetY });
  // A second finger means that the first was not drawing.
  erase(stroke);
  stroke = null;
  const isPen = pointers.size === 1 && event.button === 0 && !event.shiftKey && canDraw();
  if (isPen && stage.exists(cellAt(event))) {
    search.stop("dropped");
    player.pause();
    stroke = { cells: [cellAt(event)], isAlive: !stage.isAlive(cellAt(event)) };
    stage.strokes.add(stroke);
  }
});

canvas.addEventListener("pointermove", (event) => {
  const [from, to] = [pointers.get(event.pointerId), { x: event.offsetX, y: event.offsetY }];
  if (!from) return;
  pointers.set(event.pointerId, to);
  if (stroke) return extend(stroke, cellAt(event));
  const other = [...pointers.values()].find((point) => point !== to);
  if (!other) return camera.drag(to.x - from.x, to.y - from.y);
  const gap = (/** @type {typeof to} */ it) => Math.hypot(it.x - other.x, it.y - other.y) || 1;
  camera.drag((to.x - from.x) / 2, (to.y - from.y) / 2);
  camera.zoomBy(gap(to) / gap(from), (to.x + other.x) / 2, (to.y + other.y) / 2);
});

for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
  canvas.addEventListener(type, (event) => {
    pointers.delete(event.pointerId);
    if (stroke && type === "pointerup") commit(stroke);
    else erase(stroke);
    stroke = null;
  });
}

canvas.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    // A trackpad's pinch comes as small turns of the wheel with Ctrl.
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
    camera.zoomBy(2 ** camera.clamp(-pixels / 300, -1, 1), event.offsetX, event.offsetY);
  },
  { passive: false },
);
canvas.addEventListener("contextmenu", (event) => event.preventDefault());

if (isTouched) {
  pickTool("pan");
  search.changed.listen(() => search.isSearching() && pickTool("pan"));
}
camera.moved.listen(showCursor);
onClick("draw", () => pickTool("draw"));
onClick("pan", () => pickTool("pan"));
onClick("zoom-in", () => camera.zoomBy(2));
onClick("zoom-out", () => camera.zoomBy(0.5));
onClick("fit", player.fit);

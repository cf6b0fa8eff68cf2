// A small game: walk through an endless world, and pick up its gems.

import { SIDE, World } from "./world.js";

/** In pixels, and in milliseconds. */
const CELL = 20;
const STEP = 70;
/** @type {Record<string, [floor: string, rock: string]>} */
const COLOURS = { islands: ["#86b862", "#1b4f80"], forest: ["#cfe0a2", "#17391f"] };
/** @type {Record<string, [dx: number, dy: number]>} */
const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
Object.assign(KEYS, { KeyA: [-1, 0], KeyD: [1, 0], KeyW: [0, -1], KeyS: [0, 1] });

const field = (/** @type {string} */ id) =>
  /** @type {HTMLInputElement} */ (document.getElementById(id));
const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("view"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

const asked = new URLSearchParams(location.search);
for (const id of ["preset", "seed"]) field(id).value = asked.get(id)?.trim() || field(id).value;
field("preset").value ||= "tunnels";
field("world").addEventListener("change", () => field("seed").form?.requestSubmit());
const preset = /** @type {import("../js/index.js").Recipe["preset"]} */ (field("preset").value);
const world = new World({ preset, seed: field("seed").value });
const [FLOOR, ROCK] = COLOURS[field("preset").value] ?? ["#e6d9bb", "#221d24"];

const player = { x: 0, y: 0 };
while (world.isWall(player.x, player.y)) player.x++;
const camera = { ...player };
/** @type {Map<string | number, [dx: number, dy: number]>} The keys and fingers that are down. */
const held = new Map();
let [nextStep, lastFrame] = [0, 0];

/** @type {(dx: number, dy: number) => boolean} */
function move(dx, dy) {
  if (world.isWall(player.x + dx, player.y + dy)) return false;
  Object.assign(player, { x: player.x + dx, y: player.y + dy });
  world.take(player.x, player.y);
  field("place").textContent = `${player.x}, ${player.y}`;
  field("gems").textContent = String(world.taken.size);
  return true;
}

/** @type {(x: number, y: number, radius: number, colour: string) => void} */
function disc(x, y, radius, colour) {
  pen.beginPath();
  pen.arc(x + 0.5, y + 0.5, radius, 0, 2 * Math.PI);
  pen.fillStyle = colour;
  pen.fill();
}

function draw() {
  const [width, height] = [innerWidth * devicePixelRatio, innerHeight * devicePixelRatio];
  Object.assign(canvas, { width, height });
  pen.fillStyle = FLOOR;
  pen.fillRect(0, 0, width, height);
  // In whole pixels, so that no line shows between two chunks.
  const cell = Math.round(CELL * devicePixelRatio);
  const left = Math.round((camera.x + 0.5) * cell - width / 2);
  const top = Math.round((camera.y + 0.5) * cell - height / 2);
  const gems = [];
  for (let y = top / cell; y < (top + height) / cell + SIDE; y += SIDE) {
    for (let x = left / cell; x < (left + width) / cell + SIDE; x += SIDE) {
      const chunk = world.chunkAt(x, y);
      pen.setTransform(cell, 0, 0, cell, chunk.x * cell - left, chunk.y * cell - top);
      pen.fillStyle = ROCK;
      pen.fill(chunk.rock);
      gems.push(...chunk.gems.filter((gem) => !world.taken.has(String(gem))));
    }
  }
  pen.setTransform(cell, 0, 0, cell, -left, -top);
  for (const [x = 0, y = 0] of gems) disc(x, y, 0.3, "#9333ea");
  disc(camera.x, camera.y, 0.45, "#e11d48");
}

/** @param {number} now */
function frame(now) {
  if (held.size > 0 && now >= nextStep) {
    // The last that was pressed goes first, and any other slides along a wall.
    [...held.values()].reverse().some(([dx, dy]) => move(dx, dy));
    nextStep = now + STEP;
  }
  const share = 1 - Math.exp((lastFrame - now) / STEP);
  camera.x += (player.x - camera.x) * share;
  camera.y += (player.y - camera.y) * share;
  lastFrame = now;
  draw();
  requestAnimationFrame(frame);
}

addEventListener("keydown", (event) => {
  const way = KEYS[event.code];
  if (!way || event.target !== document.body || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (event.repeat) return;
  move(...way);
  held.set(event.code, way);
  nextStep = performance.now() + 2 * STEP;
});
addEventListener("keyup", (event) => held.delete(event.code));
addEventListener("blur", () => held.clear());
for (const type of /** @type {const} */ (["pointerdown", "pointermove"])) {
  canvas.addEventListener(type, ({ buttons, clientX, clientY, pointerId }) => {
    const [dx, dy] = [clientX - innerWidth / 2, clientY - innerHeight / 2];
    const isAcross = Math.abs(dx) > Math.abs(dy);
    if (buttons) held.set(pointerId, isAcross ? [Math.sign(dx), 0] : [0, Math.sign(dy)]);
  });
}
for (const type of /** @type {const} */ (["pointerup", "pointercancel", "pointerleave"])) {
  canvas.addEventListener(type, (event) => held.delete(event.pointerId));
}
move(0, 0);
requestAnimationFrame(frame);

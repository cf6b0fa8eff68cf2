// Searches for a longer past.

import * as camera from "../stage/camera.js";
import * as player from "../stage/player.js";
import * as work from "../work/work.js";
import * as editor from "./editor.js";
import * as search from "./search.js";

/** Each try has a new seed. */
let tries = 0;
/** Presses of Back that have not been met. The first is being searched for. */
let wanted = 0;

/** @param {boolean} [isHeld] Whether it comes from a key that is held down, and so is not saved up. */
export async function stepBack(isHeld = false) {
  if (wanted > 0) {
    wanted += isHeld ? 0 : 1;
  } else if (player.generation() > -work.current().steps) {
    player.goTo(player.generation() - 1);
  } else {
    wanted = 1;
    while (wanted > 0) wanted = (await extend("step")) === "found" ? wanted - 1 : 0;
  }
}

/** Takes back a press of Back that is waiting, and says if there was one. */
export function takeBack() {
  const isWaiting = wanted > 1;
  if (isWaiting) wanted--;
  return isWaiting;
}

export const goDeep = () => extend("deepest");

/** @param {"step" | "deepest"} reach */
async function extend(reach) {
  // A stroke may still be on its way.
  await editor.inTurn(() => {});
  if (search.isSearching()) return "dropped";
  const on = work.current();
  const { title, recipe, ground, scene, source, map, isStaggered } = on;
  // Gliders are timed from their start, and a still life with a past no longer is one.
  const kept = scene?.print || scene?.kind === "still-life" ? undefined : scene;
  const labels = { title, recipe, ground, scene: kept, source, map, isStaggered };
  return search.run({
    request: { route: "back", on, fields: { reach, time: search.time(), seed: tries++ } },
    doing: "Searching for a past…",
    labels: ({ steps }) => ({ ...labels, generation: -steps, view: camera.current() }),
    isLonger: true,
  });
}

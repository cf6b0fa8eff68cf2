// Starts the page where it was left, and keeps it so.

import "./board.js";
import "./download.js";
import "./keys.js";
import "./rule.js";
import * as camera from "./camera.js";
import * as editor from "./editor.js";
import { showValues } from "./map.js";
import * as memory from "./memory.js";
import * as notice from "./notice.js";
import * as past from "./past.js";
import * as player from "./player.js";
import { currentTool, pickTool } from "./pointer.js";
import { setText } from "./sources.js";
import * as tabs from "./tabs.js";
import * as theme from "./theme.js";
import * as work from "./work.js";

/** A longer text in a field might not fit in the browser's storage. */
const MAX_FIELD = 1e6;

const fields = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("[data-keep]")]);
/** @param {HTMLInputElement} field */
const keptValue = (field) =>
  field.type === "checkbox" ? field.checked : field.value.length > MAX_FIELD ? "" : field.value;

function keepPlace() {
  if (!work.exists()) return;
  memory.keepPlace({
    generation: player.generation(),
    view: camera.current(),
    fields: Object.fromEntries(fields.map((field) => [field.id, keptValue(field)])),
    panel: tabs.current(),
    tool: currentTool(),
    theme: theme.chosen(),
    search: past.ticket(),
  });
}

/** @param {{place: memory.Place, history: work.History}} kept */
function resume({ place, history }) {
  for (const field of fields) {
    const value = place.fields[field.id];
    if (typeof value === "string") field.value = value;
    if (typeof value === "boolean") field.checked = value;
  }
  if (place.theme) theme.choose(place.theme);
  pickTool(place.tool);
  tabs.open(place.panel);
  work.restore(history);
  player.goTo(place.generation);
  player.look(place.view);
  const { search } = place;
  if (search) editor.inTurn(() => past.collect(search));
}

/** @param {unknown} error */
function warnOfLoss(error) {
  notice.show(
    `The browser cannot keep your work, so download it before you leave: ${error}`,
    "error",
  );
  return null;
}

const kept = await memory.recall().catch(warnOfLoss);
work.changed.listen(() => {
  memory.keepHistory(work.all()).then(keepPlace).catch(warnOfLoss);
});
addEventListener("pagehide", () => {
  // A jump that never ends must not outlive a reload.
  player.pause();
  keepPlace();
});
document.addEventListener("visibilitychange", keepPlace);

if (kept) {
  resume(kept);
} else {
  await setText("YESTER");
  if (work.exists()) notice.show("What came before this? Press Back, and yester will find out.");
}
showValues();

// Starts the page where it was left, and keeps it so.

import "./controls/board.js";
import "./controls/download.js";
import "./controls/header.js";
import "./controls/keys.js";
import "./controls/rule.js";
import "./controls/sources.js";
import * as editor from "./actions/editor.js";
import { typeset } from "./actions/pictures.js";
import { readFields, writeFields } from "./base/fields.js";
import * as notice from "./base/notice.js";
import * as tabs from "./base/tabs.js";
import * as theme from "./base/theme.js";
import * as api from "./client/api.js";
import { NoAnswer } from "./client/request.js";
import * as link from "./controls/link.js";
import { showValues } from "./controls/map.js";
import { currentTool, pickTool } from "./controls/pointer.js";
import { showMethod } from "./controls/steps.js";
import * as camera from "./stage/camera.js";
import * as player from "./stage/player.js";
import * as memory from "./work/memory.js";
import * as work from "./work/work.js";

function keepPlace() {
  if (!work.exists()) return;
  memory.keepPlace({
    generation: player.reached(),
    view: camera.current(),
    fields: readFields(document),
    panel: tabs.current(),
    tool: currentTool(),
    theme: theme.chosen(),
  });
}

function keepWork() {
  if (!work.exists()) return;
  if (work.isFound(work.current())) memory.persist();
  memory.keepHistory(work.all()).then(keepPlace).catch(warnOfLoss);
}

/** @param {{place: memory.Place, history: work.History}} kept */
function resume({ place, history }) {
  if (place.theme) theme.choose(place.theme);
  work.restore(history);
  writeFields(document, place.fields);
  pickTool(place.tool);
  tabs.open(place.panel);
  player.goTo(place.generation);
  player.look(place.view);
}

async function greet() {
  if (work.exists()) return;
  editor.begin(await typeset({ text: "YESTER", font: "classic" }), { title: "YESTER" });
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
work.changed.listen(keepWork);
work.relabelled.listen(keepWork);
addEventListener("pagehide", keepPlace);
document.addEventListener("visibilitychange", keepPlace);
api.recovered.listen(() => {
  notice.hideError(NoAnswer);
  editor.inTurn(greet);
});

if (kept) resume(kept);
showValues();
showMethod();
await editor.inTurn(greet);
await link.follow();

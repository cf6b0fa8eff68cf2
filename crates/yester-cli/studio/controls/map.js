// The panel for maps. The map follows its sliders as they move.

import * as editor from "../actions/editor.js";
import { element, input, offer, onClick, onSubmit, select, typed } from "../base/dom.js";
import { readFields, writeFields } from "../base/fields.js";
import * as notice from "../base/notice.js";
import * as api from "../client/api.js";
import * as player from "../stage/player.js";
import * as work from "../work/work.js";

/** These sliders show the preset's own values until they are moved. */
const OPTIONAL = ["fill", "map-generations"];

const form = typed("map-form", HTMLFormElement);
const value = (/** @type {string} */ id) => input(id).valueAsNumber;
const isSet = (/** @type {string} */ id) => input(`${id}-is-set`);
let isQueued = false;
/** @type {work.Work | null} The last map of a drag that is not over, which the next replaces. */
let draft = null;
/** @type {work.Settings["map"]} Those that the panel was last given, or gave. */
let shown;

export function showValues() {
  for (const output of form.querySelectorAll("output")) {
    output.value = input(output.htmlFor.value).value;
  }
}

function grow() {
  if (isQueued || !form.reportValidity()) return;
  isQueued = true;
  editor.inTurn(async () => {
    isQueued = false;
    const [preset, seed, chosen] = [select("preset").value, input("seed").value, readFields(form)];
    const fields = {
      size: [value("map-width"), value("map-height")],
      preset,
      seed,
      fill: isSet("fill").checked ? Number(`${value("fill")}e-2`) : null,
      generations: isSet("map-generations").checked ? value("map-generations") : null,
      passage_width: value("passage-width") > 1 ? value("passage-width") : null,
    };
    /** @type {api.Made & work.MapFacts & {fill: number, generations: number, hexagonal: boolean}} */
    const made = await api.ask({ route: "map", fields });
    const own = { fill: `${100 * made.fill}`, "map-generations": `${made.generations}` };
    const unset = Object.entries(own).filter(([id]) => !isSet(id).checked);
    writeFields(form, Object.fromEntries(unset));
    showValues();
    shown = { ...chosen, ...own };
    const { floor, distance, entrance, exit, hexagonal: isStaggered } = made;
    const map = { fields, floor, distance, entrance, exit };
    const labels = { title: `${preset}, seed ${seed}`, map, isStaggered, settings: { map: shown } };
    editor.begin(made, labels, draft);
    draft = work.current();
  });
}

function growAndKeep() {
  grow();
  editor.inTurn(() => {
    draft = null;
  });
}

function showFacts() {
  const map = work.exists() && player.generation() === 0 ? work.current().map : undefined;
  element("tiled").hidden = !map;
  element("map-facts").textContent = map
    ? `Live cells are walls. ${Math.round(100 * map.floor)}% is floor, all connected, ` +
      `and it is ${map.distance} steps from the entrance to the exit.`
    : "Live cells are walls.";
}

/** @type {(format: string, name: string) => void} */
function download(format, name) {
  const request = { route: "tiled", fields: { map: work.current().map?.fields, format } };
  api.bytes(request).then((bytes) => offer(new Blob([bytes]), name), notice.showError);
}

form.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.type === "range")) return;
  if (OPTIONAL.includes(target.id)) isSet(target.id).checked = true;
  showValues();
  grow();
});
form.addEventListener("change", ({ target }) => {
  if (target === select("preset")) for (const id of OPTIONAL) isSet(id).checked = false;
  // A slider's last position has been grown already.
  const isSlider = target instanceof HTMLInputElement && target.type === "range";
  if (!isSlider) grow();
  editor.inTurn(() => {
    draft = null;
  });
});
onSubmit("map-form", growAndKeep);
onClick("reseed", () => {
  input("seed").value = String(Math.floor(1e6 * Math.random()));
  growAndKeep();
});
onClick("download-tmx", () => download("tmx", "map.tmx"));
onClick("download-tmj", () => download("tmj", "map.tmj"));
onClick("download-tiles", () => download("png", "map.tileset.png"));
player.changed.listen(showFacts);
work.changed.listen(() => {
  if (work.settings().map === shown) return;
  shown = work.settings().map;
  form.reset();
  writeFields(form, shown ?? {});
  showValues();
});

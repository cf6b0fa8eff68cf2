// Which panel is open.

import { element, onClick, Signal } from "./dom.js";

export const NAMES = ["start", "rule", "map", "save"];
export const changed = new Signal();

export const current = () => NAMES.find((name) => !element(`${name}-panel`).hidden) ?? "start";

/** @param {string} wanted */
export function open(wanted) {
  for (const name of NAMES) {
    element(`${name}-tab`).ariaSelected = String(name === wanted);
    element(`${name}-panel`).hidden = name !== wanted;
  }
  changed.send();
}

for (const name of NAMES) onClick(`${name}-tab`, () => open(name));
open("start");

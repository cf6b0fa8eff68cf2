// Light or dark: the system's, until the user chooses.

import { onClick, Signal } from "./dom.js";

export const changed = new Signal();
const system = matchMedia("(prefers-color-scheme: dark)");
const { dataset } = document.documentElement;

export const chosen = () => dataset.theme ?? null;

/** @param {string} theme */
export function choose(theme) {
  dataset.theme = theme;
  changed.send();
}

export function toggle() {
  choose((chosen() ? chosen() === "dark" : system.matches) ? "light" : "dark");
}

system.addEventListener("change", () => changed.send());
onClick("theme", toggle);

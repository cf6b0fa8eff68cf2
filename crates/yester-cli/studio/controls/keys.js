// Keyboard shortcuts, and the dialog that lists them.

import * as editor from "../actions/editor.js";
import * as past from "../actions/past.js";
import * as search from "../actions/search.js";
import { create, element, onClick, takesText, typed } from "../base/dom.js";
import * as notice from "../base/notice.js";
import * as tabs from "../base/tabs.js";
import * as theme from "../base/theme.js";
import * as camera from "../stage/camera.js";
import * as player from "../stage/player.js";
import * as work from "../work/work.js";
import { pickTool } from "./pointer.js";
import { changeSpeed, stepForwards } from "./transport.js";

const PAN = 80;
const dialog = typed("keys", HTMLDialogElement);

/** @param {KeyboardEvent} event */
const stepBack = ({ repeat }) => past.stepBack(repeat);

function stop() {
  if (search.isSearching()) search.stop();
  else if (player.isSlow()) player.pause();
  else notice.hide();
}

/** @type {[label: string, meaning: string, actions: Record<string, (event: KeyboardEvent) => unknown>][]} */
const SHORTCUTS = [
  ["Space", "Play or pause", { " ": player.togglePlay }],
  ["← →", "Step backwards, forwards", { arrowleft: stepBack, arrowright: stepForwards }],
  [", .", "The same", { ",": stepBack, ".": stepForwards }],
  ["D", "Go as deep as you can", { d: past.goDeep }],
  ["Esc", "Stop a search, or a long jump", { escape: stop }],
  ["Home", "Go to the earliest generation", { home: () => player.goTo(-work.current().steps) }],
  ["0", "Go to generation 0", { 0: () => player.goTo(0) }],
  ["N", "Make this generation 0", { n: editor.anchor }],
  ["[ ]", "Slower, faster", { "[": () => changeSpeed(-1), "]": () => changeSpeed(1) }],
  ["P H", "Pen, hand", { p: () => pickTool("draw"), h: () => pickTool("pan") }],
  [
    "Shift+arrows",
    "Pan",
    {
      "shift+arrowleft": () => camera.drag(PAN, 0),
      "shift+arrowright": () => camera.drag(-PAN, 0),
      "shift+arrowup": () => camera.drag(0, PAN),
      "shift+arrowdown": () => camera.drag(0, -PAN),
    },
  ],
  [
    "+ −",
    "Zoom",
    { "+": () => camera.zoomBy(2), "=": () => camera.zoomBy(2), "-": () => camera.zoomBy(0.5) },
  ],
  ["F", "Fit", { f: () => player.fit() }],
  ["Ctrl+Z", "Undo", { "ctrl+z": editor.undo }],
  ["Ctrl+Shift+Z", "Redo", { "ctrl+shift+z": editor.redo, "ctrl+y": editor.redo }],
  [
    "1 to 4",
    "Open a panel",
    Object.fromEntries(tabs.NAMES.map((name, at) => [at + 1, () => tabs.open(name)])),
  ],
  ["T", "Light or dark", { t: theme.toggle }],
  ["?", "These keys", { "?": () => dialog.showModal() }],
];
const ACTIONS = new Map(SHORTCUTS.flatMap(([, , actions]) => Object.entries(actions)));

/** Whether the focus is where the user has tabbed to, and is not just left over from earlier. */
let isTabbing = false;

/**
 * Whether the control that has the focus has a use of its own for a key.
 * @param {KeyboardEvent} event
 */
function isForControl({ key, target, ctrlKey, metaKey }) {
  if (!(target instanceof Element) || key === "Escape") return false;
  if (takesText(target)) return true;
  if (ctrlKey || metaKey) return false;
  if (key === " ")
    return isTabbing && target.matches("button, summary, select, [type=checkbox], [type=radio]");
  if (target.matches("[type=number]")) return true;
  if (/^(Arrow|Home)/.test(key)) return target.matches("select, [type=range], [type=radio]");
  return isTabbing && target.matches("select");
}

for (const type of ["pointerdown", "change"]) {
  document.addEventListener(type, ({ target }) => {
    // A tick may be taken back by the key that made it.
    isTabbing &&=
      type === "change" && target instanceof HTMLInputElement && target.type === "checkbox";
  });
}
document.addEventListener("keydown", (event) => {
  isTabbing ||= event.key === "Tab";
  if (event.altKey || document.querySelector("dialog[open]") || !work.exists()) return;
  const [control, key] = [event.ctrlKey || event.metaKey ? "ctrl+" : "", event.key.toLowerCase()];
  const shifted = event.shiftKey ? ACTIONS.get(`${control}shift+${key}`) : undefined;
  const action = shifted ?? ACTIONS.get(control + key);
  if (!action || isForControl(event)) return;
  event.preventDefault();
  // The next key is for the stage too, and must not press what had the focus.
  element("timeline").focus({ preventScroll: true });
  action(event);
});

for (const [label, meaning] of SHORTCUTS) {
  element("key-list").append(create("dt", label), create("dd", meaning));
}
onClick("show-keys", () => dialog.showModal());

// Keyboard shortcuts, and the dialog that lists them.

import * as camera from "./camera.js";
import { create, element, onClick, takesText, typed } from "./dom.js";
import * as editor from "./editor.js";
import * as notice from "./notice.js";
import * as past from "./past.js";
import * as player from "./player.js";
import { pickTool } from "./pointer.js";
import * as tabs from "./tabs.js";
import * as theme from "./theme.js";
import { changeSpeed, stepForwards } from "./transport.js";
import * as work from "./work.js";

const PAN = 80;
const dialog = typed("keys", HTMLDialogElement);

function stop() {
  if (past.isSearching()) past.stop();
  else if (player.isSlow()) player.pause();
  else notice.hide();
}

/** @type {[label: string, meaning: string, actions: Record<string, () => unknown>][]} */
const SHORTCUTS = [
  ["Space", "Play or pause", { " ": player.togglePlay }],
  ["← →", "Step backwards, forwards", { arrowleft: past.stepBack, arrowright: stepForwards }],
  [", .", "The same", { ",": past.stepBack, ".": stepForwards }],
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

/** Whether the last thing to move the focus was the keyboard. */
let isTabbing = false;

document.addEventListener("pointerdown", () => {
  isTabbing = false;
});
document.addEventListener("keydown", (event) => {
  isTabbing ||= event.key === "Tab";
  // Space presses a button that was tabbed to, but not one that was only clicked.
  const presses =
    event.key === " " && isTabbing && document.activeElement?.matches("button, summary");
  if (event.altKey || dialog.open || presses || !work.exists()) return;
  if (takesText(event.target) && event.key !== "Escape") return;
  const [control, key] = [event.ctrlKey || event.metaKey ? "ctrl+" : "", event.key.toLowerCase()];
  const shifted = event.shiftKey ? ACTIONS.get(`${control}shift+${key}`) : undefined;
  const action = shifted ?? ACTIONS.get(control + key);
  if (!action) return;
  event.preventDefault();
  action();
});

for (const [label, meaning] of SHORTCUTS) {
  element("key-list").append(create("dt", label), create("dd", meaning));
}
onClick("show-keys", () => dialog.showModal());

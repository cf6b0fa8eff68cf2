// The panel for the rule: as text, or as a neighbourhood with ticked counts.

import * as editor from "../actions/editor.js";
import { colour, context, create, element, input, onSubmit, select, typed } from "../base/dom.js";
import { showValue } from "../base/fields.js";
import { showError } from "../base/notice.js";
import * as theme from "../base/theme.js";
import * as api from "../client/api.js";
import { CORNERS, LEANING, SQUARE } from "../stage/lattice.js";
import * as work from "../work/work.js";

/**
 * @typedef {work.RuleParts} Parts
 * @typedef {{picture: string[], lean: number}} Picture
 * @typedef {Parts & {rule: string, neighbours: number, totalistic: boolean} & Picture} Rule
 */

/** A larger neighbourhood has too many counts to tick. */
const MAX_TICKED = 120;

/** @type {Rule | null} */
let shown = null;

/** @type {(fields: Parts | {rule: string}) => Promise<Rule>} */
const describe = (fields) => api.ask({ route: "rule", fields });

/** The parts as the user chose them, if it is they that made the current rule. */
function chosenParts() {
  const { rule, parts } = work.settings();
  return rule === work.current().rule ? parts : undefined;
}

/** @param {(parts: Parts) => Partial<Parts>} changes */
function change(changes) {
  editor.inTurn(async () => {
    const { neighbourhood, radius, birth, survival } =
      chosenParts() ?? (await describe({ rule: work.current().rule }));
    const before = { neighbourhood, radius, birth, survival };
    const parts = { ...before, ...changes(before) };
    await editor.edit({ rule: (await describe(parts)).rule }, ({ rule }) => ({ rule, parts }));
  });
}

/** @param {Rule} rule */
function show(rule) {
  shown = rule;
  const { neighbourhood, radius } = chosenParts() ?? rule;
  select("neighbourhood").value = neighbourhood;
  showValue(input("radius"), String(radius));
  showCounts(rule, "birth");
  showCounts(rule, "survival");
  drawNeighbourhood(rule);
  let note = "";
  if (!rule.totalistic) note = "Some counts act only in some arrangements. A tick makes all alike.";
  if (rule.neighbours > MAX_TICKED) note = "There are too many counts to tick. Edit the text.";
  element("rule-note").textContent = note;
}

/** @type {(rule: Rule, part: "birth" | "survival") => void} */
function showCounts(rule, part) {
  const [box, length] = [element(part), rule.neighbours > MAX_TICKED ? 0 : rule.neighbours + 1];
  const tick = (/** @type {unknown} */ _, /** @type {number} */ count) => {
    const made = create("button", String(count));
    const toggled = (/** @type {number[]} */ counts) =>
      counts.includes(count) ? counts.filter((it) => it !== count) : [...counts, count];
    made.addEventListener("click", () => change((parts) => ({ [part]: toggled(parts[part]) })));
    return made;
  };
  // The buttons stay where they can, so that the one with the focus keeps it.
  if (box.children.length !== length) box.replaceChildren(...Array.from({ length }, tick));
  for (const [count, button] of [...box.children].entries()) {
    button.ariaPressed = String(rule[part].includes(count));
  }
}

/** @param {Rule} rule */
function drawNeighbourhood({ picture, lean, neighbourhood, neighbours }) {
  const pen = context(typed("neighbourhood-picture", HTMLCanvasElement));
  const [side, pitch] = [pen.canvas.width, pen.canvas.width / picture.length];
  /** @type {Record<string, string>} */
  const inks = { o: colour("past"), "#": colour("live"), ".": colour("raised") };
  pen.canvas.ariaLabel = `The ${neighbourhood} neighbourhood, of ${neighbours} cells`;
  pen.reset();
  for (const [y, row] of picture.entries()) {
    for (const [x, mark] of [...row].entries()) {
      // A hexagonal neighbourhood leans out of its square, and the cells in those corners are not in it.
      if (lean && mark === ".") continue;
      const [across, down] = [x + 0.5 - picture.length / 2, y + 0.5 - picture.length / 2];
      const lattice = LEANING[lean] ?? SQUARE;
      const [left, top] = [across + lattice.lean * down, down * lattice.pitch];
      pen.fillStyle = inks[mark] ?? "";
      pen.setTransform(pitch, 0, 0, pitch, side / 2 + left * pitch, side / 2 + top * pitch);
      pen.beginPath();
      if (lean) for (const corner of CORNERS) pen.lineTo(0.9 * corner.x, 0.9 * corner.y);
      else pen.roundRect(-0.44, -0.44, 0.88, 0.88, 1 / 7);
      pen.fill();
    }
  }
}

onSubmit("rule-form", () => {
  const rule = input("rule").value;
  editor.inTurn(() => editor.edit({ rule }, (made) => ({ rule: made.rule, parts: undefined })));
});
select("neighbourhood").addEventListener("change", () => {
  const neighbourhood = select("neighbourhood").value;
  change(() => ({ neighbourhood }));
});
input("radius").addEventListener("change", () => {
  const radius = input("radius").valueAsNumber;
  if (radius && input("radius").reportValidity()) change(() => ({ radius }));
});
theme.changed.listen(() => shown && drawNeighbourhood(shown));
work.changed.listen(update);
api.recovered.listen(() => work.exists() && update());

function update() {
  const { rule } = work.current();
  showValue(input("rule"), rule);
  if (shown?.rule === rule) return show(shown);
  describe({ rule }).then((it) => work.current().rule === rule && show(it), showError);
}

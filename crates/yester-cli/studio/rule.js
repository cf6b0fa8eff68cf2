// The panel for the rule: as text, or as a neighbourhood with ticked counts.

import * as api from "./api.js";
import { colour, context, create, element, input, onSubmit, select, typed } from "./dom.js";
import * as editor from "./editor.js";
import { showError } from "./notice.js";
import * as theme from "./theme.js";
import * as work from "./work.js";

/**
 * @typedef {{neighbourhood: string, radius: number, birth: number[], survival: number[]}} Parts
 * @typedef {Parts & {rule: string, neighbours: number, totalistic: boolean, picture: string[]}} Rule
 */

/** A larger neighbourhood has too many counts to tick. */
const MAX_TICKED = 120;

/** @type {Rule | null} */
let shown = null;

/** @type {(fields: Parts | {rule: string}) => Promise<Rule>} */
const describe = async (fields) => (await api.post("rule", fields)).json();

/** @param {(parts: Parts) => Partial<Parts>} changes */
function change(changes) {
  editor.inTurn(async () => {
    const { neighbourhood, radius, birth, survival } = await describe({
      rule: work.current().rule,
    });
    const parts = { neighbourhood, radius, birth, survival };
    await editor.edit({ rule: (await describe({ ...parts, ...changes(parts) })).rule });
  });
}

/** @param {Rule} rule */
function show(rule) {
  shown = rule;
  select("neighbourhood").value = rule.neighbourhood;
  input("radius").value = String(rule.radius);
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
function drawNeighbourhood({ picture, neighbourhood, neighbours }) {
  const pen = context(typed("neighbourhood-picture", HTMLCanvasElement));
  const [side, pitch] = [pen.canvas.width, pen.canvas.width / picture.length];
  /** @type {Record<string, string>} */
  const inks = { o: colour("past"), "#": colour("live"), ".": colour("raised") };
  pen.canvas.ariaLabel = `The ${neighbourhood} neighbourhood, of ${neighbours} cells`;
  pen.clearRect(0, 0, side, side);
  for (const [y, row] of picture.entries()) {
    for (const [x, mark] of [...row].entries()) {
      pen.fillStyle = inks[mark] ?? "";
      pen.beginPath();
      pen.roundRect((x + 0.06) * pitch, (y + 0.06) * pitch, 0.88 * pitch, 0.88 * pitch, pitch / 7);
      pen.fill();
    }
  }
}

onSubmit("rule-form", () => {
  const rule = input("rule").value;
  editor.inTurn(() => editor.edit({ rule }));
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
work.changed.listen(() => {
  const { rule } = work.current();
  input("rule").value = rule;
  describe({ rule }).then((it) => work.current().rule === rule && show(it), showError);
});

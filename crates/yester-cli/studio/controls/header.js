// The title, undo and redo; and telling the user when something that was found leaves the stage.

import * as editor from "../actions/editor.js";
import { button, element, onClick } from "../base/dom.js";
import * as notice from "../base/notice.js";
import * as work from "../work/work.js";

const box = element("displaced");
/** @type {work.Work | null} */
let aside = null;

/** @param {work.Work} it */
function named({ steps, scene, title }) {
  const depth = `${steps.toLocaleString("en")} generation${steps === 1 ? "" : "s"}`;
  const what = steps > 0 ? `past of ${depth}` : scene ? "still life" : "proof";
  return `The ${what} for “${title.length > 24 ? `${title.slice(0, 23)}…` : title}”`;
}

work.changed.listen(() => {
  const { title } = work.current();
  element("title").textContent = title;
  document.title = `${title} · yester`;
  button("undo").disabled = !work.canUndo();
  button("redo").disabled = !work.canRedo();
  const { works, at } = work.all();
  // It stays through the drafts of the change that it is about.
  box.hidden ||= works[at - 1] !== aside;
});
work.displaced.listen((it) => {
  [aside, box.hidden] = [it, false];
  element("displaced-text").textContent = `${named(it)} is set aside. Undo brings it back.`;
});
work.dropped.listen((it) => notice.show(`${named(it)} is too old for Undo to keep.`, "poor"));

onClick("bring-back", () => editor.inTurn(() => aside && work.goBackTo(aside)));
onClick("dismiss-displaced", () => {
  box.hidden = true;
});
onClick("anchor", editor.anchor);
onClick("undo", editor.undo);
onClick("redo", editor.redo);

// The title, undo and redo; and telling the user when something that was found leaves the stage.

import * as editor from "../actions/editor.js";
import { button, element, onClick } from "../base/dom.js";
import * as notice from "../base/notice.js";
import * as work from "../work/work.js";

const box = element("displaced");
/** @type {work.Work | null} */
let aside = null;

/** @param {work.Work} it */
function named({ steps, scene }) {
  const depth = `${steps.toLocaleString("en")} generation${steps === 1 ? "" : "s"}`;
  return steps > 0 ? `The past of ${depth}` : scene ? "The still life" : "The proof";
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
  element("displaced-text").textContent = `${named(it)} is set aside.`;
});
work.dropped.listen((it) =>
  notice.show(`${named(it)} for “${it.title}” is too old for Undo to keep.`, "poor"),
);

onClick("bring-back", () => editor.inTurn(() => aside && work.goBackTo(aside)));
onClick("dismiss-displaced", () => {
  box.hidden = true;
});
onClick("anchor", editor.anchor);
onClick("undo", editor.undo);
onClick("redo", editor.redo);

// Saving: a file, and the command line that writes the same one.

import * as editor from "../actions/editor.js";
import { button, element, offer, onClick, onSubmit, select, typed } from "../base/dom.js";
import * as notice from "../base/notice.js";
import * as tabs from "../base/tabs.js";
import * as api from "../client/api.js";
import * as player from "../stage/player.js";
import * as work from "../work/work.js";
import { isFilm, order, showOptions } from "./order.js";
import * as preview from "./preview.js";

/** The order that the command on show is for. */
let described = "";
/** @type {AbortController | null} */
let downloading = null;

async function showCommand() {
  if (!work.exists()) return;
  const on = work.current();
  button("download-film").disabled = !(on.steps > 0 || on.scene || downloading);
  if (element("save-panel").hidden) return;
  showOptions();
  const own = JSON.stringify([on.timeline, player.generation(), [...values()]]);
  if (own === described) return;
  described = own;
  element("recipe-section").hidden = !on.recipe;
  element("recipe").textContent = on.recipe;
  /** @type {{command: string | null, input?: string | null, options?: string | null}} */
  const { command, input, options } = await describe(on).catch((/** @type {Error} */ error) => ({
    command: `# ${error.message}`,
  }));
  if (own !== described) return;
  element("command-section").hidden = !command;
  element("command").textContent = command;
  if (options) element("recipe").textContent = `${on.recipe} ${options}`;
  const start = button("download-start");
  Object.assign(start, { hidden: !input, value: input, textContent: `Get ${input}` });
}

function* values() {
  for (const field of typed("save-form", HTMLFormElement).elements) {
    if (field instanceof HTMLSelectElement) yield field.value;
    if (field instanceof HTMLInputElement) yield [field.value, field.checked];
  }
}

/** @param {work.Work} on */
const describe = async (on) =>
  api.ask({ route: "command", on, fields: order(select("format").value) });

/** @param {string} id The button, which cancels while the file is drawn. */
async function download(id) {
  if (downloading) return downloading.abort();
  const [label, bar] = [button(id).textContent, typed(`${id}-progress`, HTMLProgressElement)];
  downloading = new AbortController();
  [button(id).textContent, bar.hidden] = ["Cancel", false];
  try {
    // The file holds every change that was made before it was asked for.
    await editor.inTurn(() => {});
    showOptions();
    const [on, fields] = [work.current(), order(preview.filmFormat())];
    const request = { route: "download", on, fields, signal: downloading.signal };
    const ready = preview.ready(on, fields);
    const { file, warnings } = ready
      ? { file: ready, warnings: [] }
      : await preview.draw(request, bar);
    offer(file, `yester.${fields.format}`);
    notice.showWarnings(warnings);
  } catch (error) {
    notice.showError(error);
  }
  downloading = null;
  [button(id).textContent, bar.hidden] = [label, true];
}

/** @param {string} id */
async function copy(id) {
  // A page that does not come by HTTPS has no clipboard.
  if (!navigator.clipboard) return getSelection()?.selectAllChildren(element(id));
  await navigator.clipboard.writeText(element(id).textContent ?? "");
  notice.show("Copied.");
}

onSubmit("save-form", () => download("download"));
onClick("download-film", () => download("download-film"));
onClick("film-settings", () => {
  if (!isFilm(select("format").value)) select("format").value = "gif";
  tabs.open("save");
});
onClick("copy", () => copy("command").catch(notice.showError));
onClick("copy-recipe", () => copy("recipe").catch(notice.showError));
onClick("download-start", () =>
  offer(new Blob([work.current().start]), button("download-start").value),
);
element("save-form").addEventListener("input", showCommand);
for (const signal of [player.changed, tabs.changed]) signal.listen(showCommand);
api.recovered.listen(() => {
  described = "";
  showCommand();
});

// The panel for saving: a file, and the command line that writes the same one.

import * as api from "./api.js";
import { button, create, element, input, onClick, onSubmit, select } from "./dom.js";
import * as notice from "./notice.js";
import * as player from "./player.js";
import * as tabs from "./tabs.js";
import * as work from "./work.js";

/** How far an animation goes by default: after a target, and with none. */
const AFTER = 16;
const RUN = 100;

/** The order that the command on show is for. */
let described = "";
/** @type {AbortController | null} */
let downloading = null;

function order() {
  const [format, generation] = [select("format").value, player.generation()];
  const isMoving = ["gif", "apng"].includes(format);
  const isPicture = isMoving || ["png", "svg"].includes(format);
  const usual = generation > 0 ? generation : work.current().steps > 0 ? AFTER : RUN;
  element("picture-options").hidden = !isPicture;
  element("animation-options").hidden = !isMoving;
  input("until").placeholder = String(usual);
  return {
    format,
    generation:
      isMoving && input("until").value
        ? input("until").valueAsNumber
        : isMoving
          ? usual
          : generation,
    colours: select("colours").selectedIndex > 0 ? select("colours").value : null,
    fps: input("fps").valueAsNumber || null,
    trails: input("trails").valueAsNumber || null,
  };
}

async function showCommand() {
  if (element("save-panel").hidden || !work.exists()) return;
  const [source, fields] = [work.current(), order()];
  element("recipe-section").hidden = !source.recipe;
  element("recipe").textContent = source.recipe;
  const own = JSON.stringify([source.timeline, fields]);
  if (own === described) return;
  described = own;
  /** @type {{command: string, input: string | null}} */
  const { command, input } = await api.postOn(source, "command", fields).then(
    (response) => response.json(),
    (/** @type {Error} */ error) => ({ command: `# ${error.message}`, input: null }),
  );
  if (own !== described) return;
  element("command").textContent = command;
  Object.assign(button("download-start"), {
    hidden: !input,
    value: input,
    textContent: `Get ${input}`,
  });
}

async function download() {
  if (downloading) return downloading.abort();
  const fields = order();
  downloading = new AbortController();
  notice.hide();
  button("download").textContent = "Working… press to cancel";
  try {
    const response = await api.postOn(work.current(), "download", fields, downloading.signal);
    offer(await response.blob(), `yester.${fields.format}`);
    notice.showWarnings(JSON.parse(response.headers.get("yester-warnings") ?? "[]"));
  } catch (error) {
    notice.showError(error);
  }
  downloading = null;
  button("download").textContent = "Download";
}

/** @type {(file: Blob, name: string) => void} */
function offer(file, name) {
  const link = Object.assign(create("a", ""), { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {string} id */
function copy(id) {
  const copied = navigator.clipboard.writeText(element(id).textContent ?? "");
  copied.then(() => notice.show("Copied."), notice.showError);
}

onSubmit("save-form", download);
onClick("copy", () => copy("command"));
onClick("copy-recipe", () => copy("recipe"));
onClick("download-start", () =>
  offer(new Blob([work.current().start]), button("download-start").value),
);
element("save-form").addEventListener("input", showCommand);
player.changed.listen(showCommand);
tabs.changed.listen(showCommand);

// Links that carry a start or a message. Both are in the part after `#`, which no server is sent.

import * as editor from "../actions/editor.js";
import { element, input, onClick, typed } from "../base/dom.js";
import * as notice from "../base/notice.js";
import * as api from "../client/api.js";
import { Refusal, TOO_LARGE } from "../client/request.js";
import * as player from "../stage/player.js";
import * as work from "../work/work.js";
import * as steps from "./steps.js";

const MAX_MESSAGE = 200;

/** Opens what the address holds, as a change that Undo takes back. */
export async function follow() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [link, text] = [fields.get("start"), fields.get("text")];
  if (!link && !text) return;
  // A reload must not do it again, over what the user has made of it.
  history.replaceState(null, "", location.pathname + location.search);
  if (link) return editor.inTurn(() => open(link));
  if (text && text.length > MAX_MESSAGE) {
    return notice.show(`A link’s message has at most ${MAX_MESSAGE} characters.`, "error");
  }
  const wanted = { text: text ?? "", font: fields.get("font"), method: fields.get("as") };
  await steps.follow(wanted).catch(notice.showError);
}

/** @param {string} link */
async function open(link) {
  const made = await api.make({ route: "follow", fields: { link } });
  const [title, scene] = [made.name || "From a link", made.scene ?? undefined];
  editor.begin(made, { title, scene, ground: scene?.module_size ? "light" : undefined });
  if (made.steps > 0) player.playPast();
  else player.play();
}

/**
 * The start itself if it fits, and otherwise the message, for the friend's browser to search from.
 * @returns {Promise<Record<string, string>>}
 */
async function linkFields() {
  const on = work.current();
  const { title, scene, source } = on;
  try {
    return { start: (await api.ask({ route: "share", on, fields: { title, scene } })).link };
  } catch (error) {
    const isTooLarge = error instanceof Refusal && error.status === TOO_LARGE;
    if (!(isTooLarge && source && "text" in source && source.text.length <= MAX_MESSAGE))
      throw error;
    const kind = scene?.module_size ? "qr" : scene?.print ? "gliders" : (scene?.kind ?? "exact");
    return { text: source.text, font: source.font, as: kind === "noise" ? "shimmer" : kind };
  }
}

async function share() {
  const fields = await linkFields();
  const address = `${location.origin}${location.pathname}#${new URLSearchParams(fields)}`;
  input("link").value = address;
  element("link-note").textContent = [
    fields.start
      ? "It holds the start itself, which plays as it opens."
      : "The start is too large for a link. It holds the message, and a new start is found as it opens.",
    api.isPublic ? "" : "This studio runs on your machine, so the link opens only here.",
  ].join(" ");
  element("copy-link").textContent = "Copy";
  element("copy-link").hidden = !navigator.clipboard;
  typed("link-dialog", HTMLDialogElement).showModal();
  input("link").select();
}

onClick("share", () => editor.inTurn(share));
onClick("copy-link", async () => {
  await navigator.clipboard.writeText(input("link").value).catch(notice.showError);
  element("copy-link").textContent = "Copied";
});
addEventListener("hashchange", follow);

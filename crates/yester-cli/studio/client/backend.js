// The back end of `yester serve`: HTTP. The static site has another file in the place of this one.

import { encode, NoAnswer, parse, Refusal, sendRestoring } from "./request.js";

const NEWLINE = 10;

/** Whether a link to this page opens on other people's machines. */
export const isPublic = false;

/** @type {import("./request.js").Send} */
export const send = (request) => sendRestoring(post, request);

/** A search gives its last line. The server runs it on every core. */
export const search = send;

/** @type {import("./request.js").Send} */
async function post(request) {
  const { route, signal, onLine } = request;
  const { query, body } = encode(request);
  try {
    const url = `api/${route}?${route === "download" && onLine ? "progress" : query}`;
    const response = await fetch(url, { method: "POST", body, signal });
    if (!response.ok) throw new Refusal(await response.text(), response.status);
    return await (onLine ? follow(response, onLine) : bytesOf(response));
  } catch (error) {
    if (signal?.aborted || error instanceof Refusal) throw error;
    throw new NoAnswer("No answer. Is `yester serve` still running?", { cause: error });
  }
}

/** @param {Response | Blob} source */
const bytesOf = async (source) => new Uint8Array(await source.arrayBuffer());

/**
 * Reads lines of progress. Gives the last line or, for a download, the file that comes after it.
 * @param {Response} response
 * @param {(line: unknown) => void} onLine
 */
async function follow(response, onLine) {
  const reader = /** @type {NonNullable<Response["body"]>} */ (response.body).getReader();
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const parts = [];
  let isFile = false;
  for (let part = (await reader.read()).value; part; part = (await reader.read()).value) {
    for (let end = part.indexOf(NEWLINE); end >= 0 && !isFile; end = part.indexOf(NEWLINE)) {
      const bytes = await bytesOf(new Blob([...parts.splice(0), part.subarray(0, end)]));
      const line = parse(bytes);
      if (line.status === "error") throw new Refusal(line.message, line.code ?? 400);
      if (!["searching", "drawing", "done"].includes(line.status)) return bytes;
      [part, isFile] = [part.subarray(end + 1), line.status === "done"];
      onLine(line);
    }
    parts.push(part);
  }
  if (!isFile) throw new Error("the answer was cut short");
  return bytesOf(new Blob(parts));
}

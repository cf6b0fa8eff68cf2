// What a back end is asked, and how it refuses.

/**
 * @typedef {object} Timeline
 * @property {string} timeline Its id. With `start` and `steps` it is brought back if it is forgotten.
 * @property {string} start
 * @property {number} steps
 * @property {string} rule
 * @property {string} edges
 *
 * @typedef {object} Request
 * @property {string} route
 * @property {Record<string, unknown>} [fields]
 * @property {Blob} [file]
 * @property {Timeline} [on] The timeline that it is about.
 * @property {AbortSignal} [signal] Ends its work at once.
 * @property {(line: any) => void} [onLine] Hears the progress of a search or a download.
 *
 * @typedef {(request: Request) => Promise<Uint8Array<ArrayBuffer>>} Send
 */

export const PHOTOGRAPH = 415;
export const TOO_LARGE = 413;
export const NEEDS_FULL = 424;
const FORGOTTEN = 410;

export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** The back end could not be reached. */
export class NoAnswer extends Error {}

/** @param {Uint8Array} bytes */
export const parse = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

/**
 * With a file the fields go in the query, and otherwise in the body.
 * @param {Request} request
 */
export function encode({ fields = {}, file, on }) {
  if (!file) return { query: "", body: JSON.stringify({ timeline: on?.timeline, ...fields }) };
  const given = Object.entries(fields).filter(([, value]) => value !== null && value !== undefined);
  return {
    query: `${new URLSearchParams(given.map(([name, it]) => [name, `${it}`]))}`,
    body: file,
  };
}

/**
 * Sends a request, and first brings back its timeline if that turns out to be forgotten.
 * @param {Send} send
 * @param {Request} request
 */
export async function sendRestoring(send, request) {
  try {
    return await send(request);
  } catch (error) {
    const { on, signal } = request;
    if (!(on && error instanceof Refusal && error.status === FORGOTTEN)) throw error;
    const fields = { start: on.start, steps: on.steps };
    on.timeline = parse(await send({ route: "restore", fields, signal })).timeline;
    return send(request);
  }
}

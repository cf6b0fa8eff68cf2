// The routes, with their types. `docs/studio-routes.md` describes them.

import { Signal } from "../base/dom.js";
import * as backend from "./backend.js";
import { NoAnswer, parse, Refusal, TOO_LARGE } from "./request.js";

/**
 * @typedef {import("./request.js").Timeline} Timeline
 * @typedef {import("./request.js").Request} Request
 * @typedef {[x: number, y: number]} Cell
 *
 * @typedef {object} Scene What a film needs to know of the search that its start came from.
 * @property {string} kind
 * @property {number} [module_size]
 * @property {{bounds: [x: number, y: number, width: number, height: number]}} [print]
 *
 * @typedef {{name?: string | null, command?: string, warnings?: string[], scene?: Scene}} Extras
 * @typedef {Timeline & Extras} Made
 *
 * @typedef {{position: Cell, width: number, height: number}} Rectangle
 * @typedef {Rectangle & {scale: number}} Window
 * @typedef {{population: bigint, background: boolean, lean: number, shades: Uint8Array}} Contents
 * @typedef {Rectangle & Contents} Frame
 *
 * @typedef {{message: string, likeness?: number, poor?: boolean, options?: string}} Report
 * @typedef {{status: "found" | "approximate"} & Report & Made} Found
 * @typedef {{message: string, generation: number, blame_at: [...Cell, alive: number][]}} Verdict
 * @typedef {Found | ({status: "impossible"} & Verdict) | {status: "gave-up", message: string}} Answer
 * @typedef {{steps?: number, likeness?: number, best?: Found}} Searching
 */

const MAX_FILE_BYTES = 32 << 20;
/** Milliseconds between two tries to reach a back end that did not answer. */
const RETRY = 1500;

export const { isPublic } = backend;
/** Sent when the back end answers again. */
export const recovered = new Signal();
let isLost = false;

/**
 * @param {Request} request
 * @param {import("./request.js").Send} send
 */
export async function bytes(request, send = backend.send) {
  if (request.file && request.file.size > MAX_FILE_BYTES) {
    const why = "the studio takes files of up to 32 MB; the command line takes 1 GB";
    throw new Refusal(why, TOO_LARGE);
  }
  try {
    return await send(request);
  } catch (error) {
    if (error instanceof NoAnswer && !isLost) waitForRecovery();
    throw error;
  }
}

async function waitForRecovery() {
  for (isLost = true; isLost; ) {
    await new Promise((resolve) => setTimeout(resolve, RETRY));
    isLost = await backend.send({ route: "classics" }).then(
      () => false,
      (/** @type {unknown} */ error) => error instanceof NoAnswer,
    );
  }
  recovered.send();
}

/** @param {Request} request */
export const ask = async (request) => parse(await bytes(request));

/** @type {(request: Request) => Promise<Made>} */
export const make = ask;

/** @type {(request: Request & {onLine: (line: Searching) => void}) => Promise<Answer>} */
export const search = async (request) => parse(await bytes(request, backend.search));

/**
 * @param {Timeline} on
 * @param {number} generation
 * @param {Window | null} window
 * @param {AbortSignal} [signal]
 * @returns {Promise<Frame>}
 */
export async function frame(on, generation, window, signal) {
  const all = await bytes({ route: "frame", on, fields: { generation, window }, signal });
  const end = all.indexOf(10);
  // A large integer comes as a string.
  const facts = parse(all.subarray(0, end));
  return {
    position: [Number(facts.position[0]), Number(facts.position[1])],
    width: Number(facts.width),
    height: Number(facts.height),
    population: BigInt(facts.population),
    background: facts.background === 1,
    lean: facts.lean,
    shades: all.subarray(end + 1),
  };
}

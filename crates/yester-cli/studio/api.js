// The server's routes. All computing is done behind them.

/**
 * A start and its steps to generation 0: enough to bring the timeline back.
 * @typedef {object} Timeline
 * @property {string} timeline
 * @property {string} start
 * @property {number} steps
 * @property {string} rule
 * @property {string} edges
 *
 * @typedef {Timeline & {name: string | null, command?: string, warnings?: string[]}} Made
 * @typedef {[x: number, y: number]} Cell
 * @typedef {{position: Cell, width: number, height: number}} Rectangle
 * @typedef {Rectangle & {scale: number}} Window
 * @typedef {Rectangle & {population: bigint, background: boolean, shades: Uint8Array}} Frame
 *
 * @typedef {{status: "searching", steps?: number, likeness?: number}} Searching
 * @typedef {{status: "found" | "approximate", message: string} & Made} Found
 * @typedef {{generation: number, blame_at: [x: number, y: number, alive: number][]}} Blame
 * @typedef {{status: "impossible", message: string} & Blame} Impossible
 * @typedef {Found | Impossible | {status: "gave-up" | "error", message: string}} Answer
 * @typedef {(Searching | Answer) & {search: string}} Line
 */

export const PHOTOGRAPH = 415;
const FORGOTTEN = 410;
const MAX_FILE_BYTES = 32 << 20;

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

/**
 * @param {string} route
 * @param {object} body A file, or the fields for JSON.
 * @param {AbortSignal} [signal]
 */
export async function post(route, body, signal) {
  const isFile = body instanceof Blob;
  if (isFile && body.size > MAX_FILE_BYTES) {
    throw new Refusal("the studio takes files of up to 32 MB; the command line takes 1 GB", 413);
  }
  const response = await fetch(`api/${route}`, {
    method: "POST",
    headers: { "content-type": isFile ? "application/octet-stream" : "application/json" },
    body: isFile ? body : JSON.stringify(body),
    signal: signal ?? null,
  }).catch((/** @type {unknown} */ error) => {
    throw signal?.aborted ? error : new Error("No answer. Is `yester serve` still running?");
  });
  if (!response.ok) throw new Refusal(await response.text(), response.status);
  return response;
}

/**
 * As `post`, about a timeline, which is brought back if the server has forgotten it.
 * @param {Timeline} timeline
 * @param {string} route
 * @param {object} fields
 * @param {AbortSignal} [signal]
 */
export async function postOn(timeline, route, fields, signal) {
  const send = () => post(route, { timeline: timeline.timeline, ...fields }, signal);
  try {
    return await send();
  } catch (error) {
    if (!(error instanceof Refusal && error.status === FORGOTTEN)) throw error;
    const { start, steps } = timeline;
    timeline.timeline = (await make("restore", { start, steps })).timeline;
    return send();
  }
}

/**
 * @param {string} route
 * @param {object} body
 * @returns {Promise<Made>}
 */
export async function make(route, body) {
  return (await post(route, body)).json();
}

/**
 * @param {Timeline} timeline
 * @param {number} generation
 * @param {Window | null} window
 * @param {AbortSignal} [signal]
 * @returns {Promise<Frame>}
 */
export async function frame(timeline, generation, window, signal) {
  const response = await postOn(timeline, "frame", { generation, window }, signal);
  const bytes = new Uint8Array(await response.arrayBuffer());
  const end = bytes.indexOf(10);
  // A large integer comes as a string.
  const facts = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return {
    position: [Number(facts.position[0]), Number(facts.position[1])],
    width: Number(facts.width),
    height: Number(facts.height),
    population: BigInt(facts.population),
    background: facts.background === 1,
    shades: bytes.subarray(end + 1),
  };
}

/**
 * @param {Response} response That of a search.
 * @returns {AsyncGenerator<Line>}
 */
export async function* lines(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    const whole = (rest + part.value).split("\n");
    rest = whole.pop() ?? "";
    yield* whole.map((line) => JSON.parse(line));
  }
}

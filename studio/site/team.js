// A search on several Web Workers. The library says how they can help one another.

import { Remote } from "./remote.js";
import { parse } from "./request.js";

/**
 * @typedef {import("./request.js").Request} Request
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 */

/** More gain little, and each has its own memory. */
const MAX_WORKERS = 8;
const WORKERS = Math.min(navigator.hardwareConcurrency || 1, MAX_WORKERS);
/** Milliseconds for which one worker tries alone, where the first answer is final. Most take fewer. */
const HEAD_START = 300;
/** In bytes. A worker that has grown larger is not kept for the next search. */
const MAX_SPARE_MEMORY = 128 << 20;

/** @type {Remote[]} */
const spares = [];

/**
 * Runs a job that takes the workers that it needs. They are stopped when it ends.
 * @template T
 * @param {Request} request
 * @param {(request: Request, hire: () => Remote) => Promise<T>} job
 */
export async function withWorkers(request, job) {
  const [hired, isOver] = [/** @type {Remote[]} */ ([]), new AbortController()];
  const signal = AbortSignal.any([isOver.signal, ...(request.signal ? [request.signal] : [])]);
  const hire = () => {
    signal.throwIfAborted();
    const remote = spares.pop() ?? new Remote();
    hired.push(remote);
    return remote;
  };
  try {
    return await job({ ...request, signal }, hire);
  } finally {
    isOver.abort();
    for (const remote of hired) remote.idle().then(() => release(remote));
  }
}

/** @param {Remote} remote */
function release(remote) {
  if (remote.memory > 0 && remote.memory <= MAX_SPARE_MEMORY) spares.push(remote);
  else remote.end();
}

/**
 * @param {Request} request
 * @param {() => Remote} hire
 * @returns {Promise<Bytes>}
 */
export async function search(request, hire) {
  const first = hire();
  const teamwork = parse(await first.send(request));
  const run = (/** @type {Remote} */ remote) => remote.call({ method: "run", parts: [] }, request);
  if (teamwork === "alone" || WORKERS === 1) return run(first);
  if (teamwork === "race") return race(request, first, Array.from({ length: WORKERS }, hire));

  const rivals = Array.from({ length: WORKERS - 1 }, async (_, at) => {
    if (teamwork === "first") await new Promise((resolve) => setTimeout(resolve, HEAD_START));
    const remote = hire();
    await remote.send({
      ...request,
      fields: { ...request.fields, seed: `${request.fields?.seed}/${at}` },
    });
    return run(remote);
  });
  return (teamwork === "first" ? firstDecided : deepest)([run(first), ...rivals]);
}

/**
 * In each round the dealer shares out the likeliest histories, and merges what the racers make of them.
 * @param {Request} request
 * @param {Remote} dealer
 * @param {Remote[]} racers
 */
async function race(request, dealer, racers) {
  await Promise.all(racers.map((racer) => racer.send(request)));
  /** @type {(results: string[]) => Promise<string[]>} */
  const deal = (results) =>
    dealer.call({ method: "deal", parts: [results, racers.length] }, request);
  for (let shares = await deal([]); shares.length > 0; ) {
    const results = racers.map((racer, at) =>
      racer.call({ method: "share", parts: [shares[at]] }, request),
    );
    shares = await deal(await Promise.all(results));
  }
  return dealer.call({ method: "conclude", parts: [] }, request);
}

/**
 * The first start or proof; or else what the first worker says.
 * @param {Promise<Bytes>[]} answers
 */
async function firstDecided(answers) {
  const decided = answers.map(async (answer) => {
    if (parse(await answer).status === "gave-up") throw new Error("it gave up");
    return answer;
  });
  // An error of the first worker's is everyone's, and must not wait for the rest.
  const [first = Promise.reject()] = answers;
  const any = Promise.any(decided).catch(() => first);
  return Promise.race([any, first.then(() => any)]);
}

/** @param {Promise<Bytes>[]} answers */
async function deepest(answers) {
  const depth = (/** @type {Bytes} */ answer) => parse(answer).steps ?? 0;
  return (await Promise.all(answers)).reduce((best, it) => (depth(it) > depth(best) ? it : best));
}

// The page's side of one Web Worker. The only way to stop its work is to end it, so it begins a new one
// whenever it has none.

import { encode, NEEDS_FULL, NoAnswer, Refusal, sendRestoring } from "./request.js";

/**
 * @typedef {import("./worker.js").Start["name"]} Name
 * @typedef {import("./request.js").Request} Request
 * @typedef {import("./worker.js").Line | import("./worker.js").Value | import("./worker.js").Failure} Message
 */

/** Milliseconds that unwanted work has to end by itself, which keeps what its worker has cached. */
const GRACE = 60;
const INTERNAL = 500;
const UNREACHABLE = "yester’s engine could not be loaded. Is the network down?";

/** @type {Map<Name, Promise<WebAssembly.Module>>} */
const modules = new Map();

/** @param {Name} name */
async function compile(name) {
  const url = new URL(`./${name}_bg.wasm`, import.meta.url);
  // Not by streaming, which would need the host to know the file's type.
  const bytes = await fetch(url)
    .then((response) => (response.ok ? response.arrayBuffer() : Promise.reject(response.status)))
    .catch((/** @type {unknown} */ cause) => {
      modules.delete(name);
      throw new NoAnswer(UNREACHABLE, { cause });
    });
  return WebAssembly.compile(bytes).catch((/** @type {unknown} */ cause) => {
    throw new Error("This browser cannot run yester, which needs WebAssembly with SIMD.", {
      cause,
    });
  });
}

export class Remote {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Name} */
  #name = "small";
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** In bytes, or 0 if it has no worker. A worker never gives any back. */
  memory = 0;

  /**
   * Sends a request when those before it are done.
   * @type {import("./request.js").Send}
   */
  send(request) {
    return this.#inTurn(async () => {
      const send = () => sendRestoring((it) => this.#answer(it), request);
      return send().catch((/** @type {unknown} */ error) => {
        if (!(error instanceof Refusal && error.status === NEEDS_FULL)) throw error;
        this.end();
        this.#name = "full";
        // If that cannot be fetched, all else must still work.
        return send().catch((/** @type {unknown} */ error) => {
          if (error instanceof NoAnswer) this.#name = "small";
          throw error;
        });
      });
    });
  }

  /**
   * Calls a method of the worker's studio, in the same way.
   * @param {import("./worker.js").Call} call
   * @param {Pick<Request, "signal" | "onLine">} watch
   */
  call(call, watch) {
    return this.#inTurn(() => this.#call(call, watch));
  }

  /** Resolves when it has nothing to do. */
  idle() {
    return this.#queue;
  }

  end() {
    this.#worker?.terminate();
    [this.#worker, this.memory] = [null, 0];
  }

  /**
   * @template T
   * @param {() => Promise<T>} task
   */
  #inTurn(task) {
    const done = this.#queue.then(task);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @type {import("./request.js").Send} */
  #answer(request) {
    const { query, body } = encode(request);
    const bytes = typeof body === "string" ? new TextEncoder().encode(body) : body;
    return this.#call({ method: "answer", parts: [request.route, query, bytes] }, request);
  }

  async #begin() {
    const name = this.#name;
    if (!modules.has(name)) modules.set(name, compile(name));
    const module = await modules.get(name);
    this.#worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    this.#worker.postMessage({ name, module });
    return this.#worker;
  }

  /**
   * @param {import("./worker.js").Call} call
   * @param {Pick<Request, "signal" | "onLine">} watch
   * @returns {Promise<any>}
   */
  async #call(call, { signal, onLine }) {
    const worker = this.#worker ?? (await this.#begin());
    signal?.throwIfAborted();
    const isDone = new AbortController();
    const answered = new Promise((resolve, reject) => {
      const fail = (/** @type {unknown} */ error) => {
        this.end();
        reject(error);
      };
      const giveUp = () => setTimeout(() => isDone.signal.aborted || fail(signal?.reason), GRACE);
      signal?.addEventListener("abort", giveUp, { signal: isDone.signal });
      worker.onerror = () => fail(new NoAnswer(UNREACHABLE));
      worker.onmessage = (/** @type {MessageEvent<Message>} */ { data }) => {
        if ("line" in data) return onLine?.(JSON.parse(data.line));
        if ("value" in data) {
          this.memory = data.memory;
          return resolve(data.value);
        }
        (data.status === INTERNAL ? fail : reject)(new Refusal(data.message, data.status));
      };
      worker.postMessage(call);
    });
    const value = await answered.finally(() => isDone.abort());
    signal?.throwIfAborted();
    return value;
  }
}

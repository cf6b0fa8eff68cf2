// A Web Worker that holds the library. It does one call at a time, and cannot be interrupted.

/**
 * @typedef {import("./small.js").Studio} Studio
 * @typedef {{name: "small" | "full", module: WebAssembly.Module}} Start
 * @typedef {{method: "answer" | "run" | "deal" | "share" | "conclude", parts: unknown[]}} Call
 * @typedef {{line: string}} Line
 * @typedef {{value: unknown, memory: number}} Value
 * @typedef {{status: number, message: string}} Failure
 */

const INTERNAL = 500;
const listener = { line: (/** @type {string} */ line) => postMessage({ line }) };
/** @type {Promise<{studio: Studio, memory: WebAssembly.Memory}>} */
let started;

/** @param {Start} start */
async function load({ name, module }) {
  const bindings = await (name === "full" ? import("./full.js") : import("./small.js"));
  const { memory } = await bindings.default({ module_or_path: module });
  return { studio: bindings.studio(), memory };
}

/** @param {Call} call */
async function answer({ method, parts }) {
  const { studio, memory } = await started;
  const read = (/** @type {unknown} */ it) =>
    it instanceof Blob ? it.arrayBuffer().then((buffer) => new Uint8Array(buffer)) : it;
  const value = Reflect.apply(studio[method], studio, [
    ...(await Promise.all(parts.map(read))),
    listener,
  ]);
  const transfer = value instanceof Uint8Array ? [value.buffer] : [];
  postMessage({ value, memory: memory.buffer.byteLength }, { transfer });
}

/** @param {Error | Failure} error */
function fail(error) {
  if (!(error instanceof Error))
    return postMessage({ status: error.status, message: error.message });
  // WebAssembly traps both when memory is refused and on a panic.
  const isTrap = error instanceof WebAssembly.RuntimeError;
  const message = isTrap ? "the browser ran out of memory, or yester has a fault" : error.message;
  postMessage({ status: INTERNAL, message });
}

addEventListener("message", (/** @type {MessageEvent<Start | Call>} */ { data }) => {
  if ("module" in data) started = load(data);
  else answer(data).catch(fail);
});

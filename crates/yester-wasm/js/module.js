// Loads the compiled library, once, as the package is imported.

import init from "./wasm/small.js";

export * as core from "./wasm/small.js";

/** @param {URL} url */
async function read(url) {
  if (url.protocol === "file:") {
    // By a name that bundlers cannot follow, since a browser has no such module.
    const name = "node:fs/promises";
    return (await import(/* webpackIgnore: true */ /* @vite-ignore */ name)).readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`could not fetch ${url}: status ${response.status}`);
  return response.arrayBuffer();
}

await init({ module_or_path: await read(new URL("./wasm/small_bg.wasm", import.meta.url)) });

/** @type {Promise<typeof import("./wasm/full.js")> | undefined} */
let full;

/** The module that has the large fonts too. It is loaded when it is first needed. */
export function fullCore() {
  full ??= import("./wasm/full.js").then(async (loaded) => {
    const url = new URL("./wasm/full_bg.wasm", import.meta.url);
    await loaded.default({ module_or_path: await read(url) });
    return loaded;
  });
  return full.catch((/** @type {unknown} */ error) => {
    full = undefined;
    throw error;
  });
}

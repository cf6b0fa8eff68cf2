// WebAssembly beside the native binary, each on one thread and with the same work:
//   cargo build --release && crates/yester-wasm/build && node benches/wasm.js

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { fileURLToPath } from "node:url";
import { back, backPhoto, Pattern } from "../crates/yester-wasm/js/index.js";

const RUNS = 3;
const fromRoot = (/** @type {string} */ path) =>
  fileURLToPath(new URL(`../${path}`, import.meta.url));
const PHOTO = fromRoot("docs/gallery/camera.jpg");

/** @type {[name: string, options: string[], run: () => unknown][]} */
const WORKLOADS = [
  [
    "Life, 1024² for 20,000 generations",
    "run --random 1024x1024 --density 0.5 -n 20000".split(" "),
    () => Pattern.random(1024, 1024).step(20_000),
  ],
  [
    "HELLO, as deep as 3 million units go",
    "back --text HELLO --work 3000000".split(" "),
    async () => back(await Pattern.fromText("HELLO"), { work: 3e6 }),
  ],
  [
    "A photograph, 256², for 3 million units",
    ["back", "--photo", PHOTO, ..."--size 256x256 --work 3000000".split(" ")],
    () => backPhoto(readFileSync(PHOTO), { size: [256, 256], work: 3e6 }),
  ],
];

/** @param {string[]} options */
function native(options) {
  const binary = process.env.YESTER ?? fromRoot("target/release/yester");
  return JSON.parse(String(execFileSync(binary, [...options, "--threads", "1", "--json"]))).seconds;
}

console.log(`${cpus()[0]?.model}, Node ${process.version}, best of ${RUNS}\n`);
console.log("| workload | native, s | WebAssembly, s | share of native speed |\n|---|---|---|---|");
for (const [name, options, run] of WORKLOADS) {
  let [own, wasm] = [Infinity, Infinity];
  for (let turn = 0; turn < RUNS; turn++) {
    own = Math.min(own, native(options));
    const began = performance.now();
    await run();
    wasm = Math.min(wasm, (performance.now() - began) / 1000);
  }
  console.log(
    `| ${name} | ${own.toFixed(2)} | ${wasm.toFixed(2)} | ${Math.round((100 * own) / wasm)}% |`,
  );
}

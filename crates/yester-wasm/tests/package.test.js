// The package as a user gets it. PACKAGE is a folder outside the checkout in which it is installed.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { BINARY, launch, ROOT, serveFiles } from "../../../studio/tests/hosts.js";

const folder = process.env.PACKAGE;
const installed = (name) => readFileSync(join(folder, "node_modules/yester", name));
const yester = (line, input) => String(execFileSync(BINARY, line.split(" "), { input }));

function write(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const { back, backPhoto, growMap, Pattern, step } = await import(
  pathToFileURL(write("all.mjs", 'export * from "yester"; import "yester/player";'))
);

test("the README's example is true, and has its types", () => {
  const example = /```js\n(.*?)```/s.exec(installed("README.md"))[1];
  const strict = `console.assert = (it) => { if (!it) throw new Error("untrue"); };\n${example}`;
  execFileSync("node", [write("example.mjs", strict)]);
  const wrong = [
    'import type { YesterPlayer } from "yester/player";',
    "export const isPaused = (player: YesterPlayer): boolean => player.paused;",
    "// @ts-expect-error",
    'growMap({ width: 9, height: 9, preset: "a" });',
    "// @ts-expect-error",
    "result.start;",
  ];
  write("typed.mts", example + wrong.join("\n"));
  const options = "--strict --noEmit --module nodenext --target es2022 typed.mts".split(" ");
  execFileSync(join(ROOT, "node_modules/.bin/tsc"), options, { cwd: folder, stdio: "inherit" });
});

test("the module is small enough", () => {
  assert.ok(gzipSync(installed("js/wasm/small_bg.wasm")).length <= 1_500_000);
  assert.match(String(installed("NOTICE-crates")), /wasm-bindgen/);
});

test("boards step as the binary steps them, across word boundaries", () => {
  for (const [width, rule, edges] of [
    [63, "Life", "wrap"],
    [65, "B0/S8", "dead"],
    [130, "Bosco", "live"],
  ]) {
    const rows = Pattern.random(width, 20, { seed: "a word" }).toRows();
    const expected = yester(`run - -n 7 --rule ${rule} --edges ${edges}`, JSON.stringify(rows));
    assert.deepEqual(step(rows, { generations: 7, rule, edges }), JSON.parse(expected));
  }
  const glider = Pattern.classic("glider").step(4 * 2 ** 40);
  assert.deepEqual([glider.rectangle.x, glider.get(2 ** 40 + 1, 2 ** 40)], [2 ** 40, true]);
});

test("a map is the binary's", () => {
  const seed = 2n ** 63n + 1n;
  const { walls, entrance } = growMap({ width: 70, height: 40, seed, passageWidth: 2 });
  const line = `map --size 70x40 --seed ${seed} --passage-width 2`;
  assert.deepEqual(walls, Pattern.parse(yester(line)).toBytes());
  assert.deepEqual(entrance, JSON.parse(yester(`${line} --json`)).entrance);
});

test("a search proves, or tells its progress and stops with its best", async () => {
  assert.equal((await back([[1]], { steps: 1 })).status, "impossible");
  const [word, stop] = [await Pattern.fromText("HELLO"), new AbortController()];
  const onProgress = (best) => best.status === "found" && best.steps > 2 && stop.abort();
  const { start, steps } = await back(word, { time: 3600, signal: stop.signal, onProgress });
  assert.deepEqual(Pattern.parse(start).step(steps).toRows(), word.toRows());
  const cat = readFileSync(join(ROOT, "docs/gallery/cat.jpg"));
  assert.ok((await backPhoto(cat, { size: [60, 40], steps: 2, work: 1e5 })).likeness > 0.8);
});

test("text may need the large fonts", async () => {
  assert.equal((await Pattern.fromText("你", { font: "unifont" })).rectangle.height, 16);
  await assert.rejects(Pattern.fromText("你"), /unifont has it/);
});

test("bad arguments are refused by their cause", async () => {
  for (const [call, cause] of [
    [() => step([[1, 0], [1]]), /row 1 has 1 cells/],
    [() => step([[2]]), /cell 0,0 is 2/],
    [() => step([]), /at least/],
    [() => step([[1]], { generations: -1 }), /generations is a whole number/],
    [() => step([[1]], { rule: "B9/S" }), /column 2/],
    [() => step([[1]], { rules: "Life" }), /no option rules/],
    [() => Pattern.random(2 ** 32 + 1, 1), /width is a whole number/],
    [() => Pattern.classic("gun").step(1e9).toRows(), /2\^26/],
    [() => growMap({ width: 9, height: 9, fill: Number.NaN }), /fill cannot be NaN/],
    [() => growMap({ width: 9, height: 1.5 }), /height/],
    [() => back([[1]], { time: -1 }), /time is 0 or more/],
    [() => back([[1]], { depth: 1 }), /depth/],
  ]) {
    await assert.rejects(async () => call(), cause);
  }
});

test("the element plays a start in a page", async (context) => {
  write("hi.rle", yester("back --text HI -n 2"));
  write(
    "index.html",
    `<script type="module" src="node_modules/yester/js/player.js"></script>
     <yester-player src="hi.rle" steps="2" colours="#00f,#000,#f00" ending="stay" pause="0" paused>`,
  );
  const [server, browser] = [await serveFiles(folder), await launch()];
  context.after(() => Promise.all([browser.close(), server.stop()]));
  const page = await browser.newPage();
  await page.goto(server.url);
  const player = page.locator("yester-player");
  const hasColour = (part) => {
    const canvas = document.querySelector("yester-player").shadowRoot?.firstChild;
    const pixels = canvas?.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
    return pixels?.some((value, at) => at % 4 === part && value === 255);
  };
  await page.waitForFunction(hasColour, 2);
  assert.equal(await page.evaluate(hasColour, 0), false);
  await player.evaluate(
    (it) => new Promise((done) => Object.assign(it, { onended: done, paused: false })),
  );
  assert.deepEqual(
    [await page.evaluate(hasColour, 0), await page.evaluate(hasColour, 2)],
    [true, false],
  );

  const fail = (it) =>
    new Promise((done) => {
      it.addEventListener("error", (event) => done(event.message));
      it.setAttribute("start", "x = 1, y = 1\n%!");
    });
  assert.match(await player.evaluate(fail), /line 2, column 1/);
});

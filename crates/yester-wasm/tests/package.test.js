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

test("a seed gives the same map in every language", () => {
  const terrain = "grass:25%,sand:10%,shallows:15%,deep:50%";
  const layers = { terrain, autotile: true, distances: true, outlines: true, spawns: 6 };
  const level = { width: 80, height: 50, preset: "caverns", seed: "dragon", smooth: 2 };
  const floor = { floor: [0.4, 0.5], passageWidth: 2, border: 2, minRegion: 5 };
  const chunk = { width: 64, height: 64, preset: "hex-caves", seed: -1, smooth: 1 };
  const passes = Object.entries({ "B5678/S45678": 2, "M,2/12-/13-": 1 });
  const pinned = String(readFileSync(join(ROOT, "crates/yester/tests/same-maps.txt")));
  for (const [name, recipe] of Object.entries({
    level: { ...level, ...floor, mask: "#..#\n#..#", maskAt: [10, 12] },
    chunk: { ...chunk, at: [-(2 ** 40), 77], connect: true, generations: 3, fill: 0.52 },
    wrapped: { width: 48, height: 32, passes, edges: "wrap", scale: 2, connected: false },
  })) {
    const it = growMap({ ...recipe, ...layers });
    const numbers = [
      [it.walls, it.terrain, it.autotile, it.wallDistance, it.entranceDistance].map((all) => [
        ...all,
      ]),
      [it.entrance, it.exit, it.roomyEntrance, it.roomyExit, it.spawns],
      it.outlines.map((all) => [all.length, all.flat().map((at) => Math.fround(at) * 64)]),
    ].flat(3);
    const hash = numbers.reduce((hash, next) => Math.imul(hash ^ next, 0x01000193), 0x811c9dc5);
    assert.ok(pinned.includes(`${name} ${(hash >>> 0).toString(16).padStart(8, "0")}`), name);
    assert.deepEqual([it.terrainNames[3], it.warnings], ["deep", []]);
  }
  assert.match(growMap({ width: 9, height: 9, preset: "maze", at: [0, 0] }).warnings[0], /connect/);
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
  const page = await visit(context, "");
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

async function visit(context, path) {
  const [server, browser] = [await serveFiles(folder), await launch()];
  context.after(() => Promise.all([browser.close(), server.stop()]));
  const page = await browser.newPage();
  await page.goto(server.url + path);
  return page;
}

test("the manual's page draws a cave", async (context) => {
  write("cave.html", /```html\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/games.md")))[1]);
  const page = await visit(context, "cave.html");
  const painted = await page.waitForFunction(() => {
    const canvas = document.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const reds = data.filter((_, at) => at % 4 === 0);
    return data.at(-1) && reds.filter((it) => it > 128).length / reds.length;
  });
  assert.ok(Math.abs((await painted.jsonValue()) - 0.5) < 0.13);
});

test("the example is played from chunk to chunk, and its walls hold", async (context) => {
  const page = await visit(context, "node_modules/yester/example/index.html?seed=7");
  const place = async () => (await page.innerText("#place")).split(", ").map(Number);
  await page.waitForSelector("#place:not(:empty)");
  // The binary's map of the same world shows the way to a gem in another chunk.
  const world = "map --preset tunnels --seed 7 --connect --passage-width 2 --cells";
  const { cells } = JSON.parse(yester(`${world} --size 256x256 --at -128,-128`));
  const { spawns } = JSON.parse(yester(`${world} --size 32x32 --at -32,-32 --spawns 3`));
  const keys = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], s: [0, 1] };
  const ways = new Map([[String(await place()), []]]);
  let bump;
  for (const [from, way] of ways) {
    const [x, y] = from.split(",").map(Number);
    for (const [key, [dx, dy]] of Object.entries(keys)) {
      const [to, cell] = [String([x + dx, y + dy]), cells[y + dy + 128]?.[x + dx + 128]];
      if (cell === 0 && !ways.has(to)) ways.set(to, [...way, key]);
      if (cell === 1) bump ??= { way, key };
    }
  }
  const gem = spawns[0].map((at) => at - 32);
  const opposite = { ArrowLeft: "d", ArrowRight: "a", ArrowUp: "ArrowDown", s: "w" };
  const back = bump.way.map((key) => opposite[key]).reverse();
  for (const key of [...bump.way, bump.key, ...back, ...ways.get(String(gem))]) {
    await page.keyboard.press(key);
  }
  assert.deepEqual(await place(), gem);
  assert.ok(Number(await page.innerText("#gems")) >= 1);

  await page.selectOption("#preset", "islands");
  await page.waitForURL(/preset=islands/);
  await page.waitForSelector("#place:not(:empty)");
  assert.equal(await page.inputValue("#seed"), "7");
});

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { flow, useBrowser } from "./studio.js";

useBrowser();

flow(
  "the pen draws and erases where it points, and undo takes it back",
  async (studio, page) => {
    await studio.others();
    await studio.press("Empty plane");
    await studio.sees("#facts", /^0 alive/);
    const [[x, y], cell] = [await studio.middle(), 22];
    await page.mouse.move(x + cell / 2, y + cell / 2);
    await page.mouse.down();
    await page.mouse.move(x + 3.5 * cell, y + cell / 2);
    await page.mouse.up();
    await page.mouse.click(x + 1.5 * cell, y + cell / 2);
    await page.mouse.click(x - cell / 2, y - cell / 2);
    await studio.sees("#facts", /^4 alive/);
    assert.deepEqual(studio.cells(await studio.rle()), ["-1 -1", "0 0", "2 0", "3 0"]);

    await page.keyboard.press("Control+z");
    await studio.sees("#facts", /^3 alive/);
    await studio.press("Redo");
    await studio.sees("#facts", /^4 alive/);

    await studio.press("Pan");
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x - 10 * cell, y);
    await page.mouse.up();
    await studio.press("Zoom in");
    await page.keyboard.press("p");
    await page.mouse.click(x + 3 * cell, y + cell);
    await studio.sees("#facts", /^5 alive/);
    assert.equal(studio.cells(await studio.rle()).at(-1), "11 0");
  },
  { main: true },
);

flow("RLE is pasted, a file is dropped, and a bad one names its fault", async (studio, page) => {
  await page.evaluate(() =>
    navigator.clipboard.writeText("#N Line\nx=3,y=1,rule=B36/S23:T9,7\n3o!"),
  );
  await page.keyboard.press("Control+v");
  await studio.sees("#facts", "3 alive · B36/S23 · 9×7, wrap");
  await studio.sees("#title", "Line");
  await studio.drop("rows.csv", "1,1\n1,0\n");
  await studio.sees("#facts", "3 alive · B3/S23 · 2×2, dead");
  await studio.drop("bad.rle", "x = 3, y = 1\n2o%!");
  await studio.sees("#message", /bad.rle: line 2, column 3/);
  await studio.sees("#title", "rows.csv");
  await studio.photograph("error");
});

flow("the rule is edited as text and by ticks, and edges are chosen", async (studio, page) => {
  await studio.pick("Glider");
  await studio.panel("Rule");
  await page.locator("#birth").getByRole("button", { name: "6" }).click();
  await studio.sees("#facts", "B36/S23");
  assert.equal(await page.inputValue("#rule"), "B36/S23");
  await page.selectOption("#neighbourhood", "von-neumann");
  await studio.sees("#facts", "B3/S23V");
  await studio.setRule("H,2/3-5/4");
  await page.getByRole("img", { name: "The hexagonal neighbourhood, of 18 cells" }).waitFor();
  assert.deepEqual(await page.locator("#survival [aria-pressed=true]").allInnerTexts(), [..."345"]);
  await page.selectOption("#edges", "wrap");
  await studio.sees("#facts", "48×48, wrap");
  await page.fill("#width", "70");
  await studio.press("Resize");
  await studio.sees("#facts", "5 alive · H,2/3-5/4 · 70×48, wrap");
  await studio.photograph("rule");
  await studio.setRule("B9/S23");
  await studio.sees("#notice.error", "column 2");
});

flow("a map follows its preset, seed and sliders, as its recipe does", async (studio, page) => {
  await studio.panel("Map");
  await page.fill("#seed", "7");
  await page.selectOption("#preset", "islands");
  await studio.sees("#title", "islands, seed 7");
  await page.fill("#fill", "50.5");
  await page.fill("#map-width", "150");
  await studio.sees("#facts", "150×80");
  await studio.photograph("map");
  const walls = studio.cells(await studio.rle());
  const recipe = await page.innerText("#recipe");
  assert.equal(recipe, "yester map --size 150x80 --preset islands --seed 7 --fill 0.505");
  assert.deepEqual(studio.cells(studio.shell(recipe)), walls);

  await studio.panel("Map");
  for (const preset of await page.$$eval("#preset option", (all) => all.map((it) => it.value))) {
    await page.selectOption("#preset", preset);
    await studio.sees("#title", new RegExp(`^${preset},`));
  }
});

flow("the command line writes the same file as the download", async (studio, page) => {
  await studio.write("GO");
  await studio.press("Step backwards");
  await studio.isAt(-1);
  await studio.panel("Save");
  await page.selectOption("#colours", "ember");
  await page.fill("#trails", "2");
  for (const format of ["gif", "apng", "svg", "mc"]) await studio.assertCommandAgrees(format);
  await page.selectOption("#format", "gif");
  await studio.sees("#command", "--hold 1");
  await studio.photograph("save");
});

flow("users' text stays text, in the page and in commands", async (studio, page) => {
  const text = `-<img src=x id=it> '$(touch a)' "\`touch a\`"`;
  await studio.write(text);
  await studio.panel("Save");
  const words = studio.shell(`printf '%s\\n' ${await page.innerText("#recipe")}`);
  assert.equal(words, `yester\nback\n--text=${text}\n`);
  await studio.drop("a.rle", `#N ${text}!\n3o!`);
  await studio.sees("#title", `${text}!`);
  await studio.assertCommandAgrees("rle");
  assert.equal(await page.locator("#it").count(), 0);
  assert.ok(!existsSync(join(studio.folder, "a")));
});

flow("a 1024² soup plays, and agrees with its recipe", async (studio, page) => {
  await studio.soup(1024);
  await studio.sees("#facts", "1024×1024, wrap");
  await page.selectOption("#speed", "60");
  await studio.press("Play");
  await page.waitForFunction(() => document.getElementById("timeline").ariaValueNow > 30);
  await studio.press("Pause");
  const generation = await studio.generation();
  await studio.isAt(generation);
  await studio.photograph("soup");
  const shown = await studio.rle();
  const recipe = await page.innerText("#recipe");
  assert.ok(shown === studio.shell(`${recipe} | yester run - -n ${generation}`));
});

flow(
  "cells from a spreadsheet are not taken for the picture that comes with them",
  async (studio, page) => {
    await page.evaluate(async () => {
      const picture = await new OffscreenCanvas(9, 9).getContext("2d").canvas.convertToBlob();
      const cells = new Blob(["1\t1\t0\n0\t1\t1\n"], { type: "text/plain" });
      await navigator.clipboard.write([
        new ClipboardItem({ "text/plain": cells, "image/png": picture }),
      ]);
    });
    // A menu that has just been used does not keep the keys.
    await page.focus("#speed");
    await page.keyboard.press("Control+v");
    await studio.sees("#facts", "4 alive · B3/S23 · 3×2");
    await page.evaluate(() => navigator.clipboard.writeText("11"));
    await page.fill("#generation", "");
    await page.keyboard.press("Control+v");
    await page.keyboard.press("Enter");
    await studio.isAt(11);
    await studio.sees("#facts", "3×2");
  },
);

flow("the user's own settings last, and a map's do not leak", async (studio, page) => {
  await studio.panel("Rule");
  await page.selectOption("#neighbourhood", "circular");
  for (const radius of ["3", "1", "3"]) {
    await page.fill("#radius", radius);
    await page.keyboard.press("Enter");
    await studio.sees("#facts", radius === "1" ? "B3/S23" : "R3");
    assert.equal(await page.inputValue("#neighbourhood"), "circular");
    if (radius === "3" && !(await page.inputValue("#rule")).includes("20")) {
      await page.locator("#birth").getByRole("button", { name: "20" }).click();
      await studio.sees("#facts", "20");
      await page.selectOption("#edges", "dead");
      await studio.sees("#facts", "dead");
    }
  }
  const rule = await page.inputValue("#rule");
  assert.match(rule, /B3,20/);
  await page.fill("#width", "70");
  await studio.press("Resize");
  await studio.sees("#facts", "70×48");

  await studio.panel("Map");
  await studio.press("Grow it");
  await studio.sees("#title", "caves");
  await studio.write("A");
  await studio.sees("#facts", `${rule} · open plane`);
  await studio.others();
  await studio.press("Random soup");
  await studio.sees("#facts", `${rule} · 70×48, dead`);
  const cells = studio.cells(await studio.rle());
  assert.deepEqual(studio.cells(studio.shell(await page.innerText("#recipe"))), cells);
});

flow(
  "a late answer does not overwrite what is being typed",
  async (studio, page) => {
    await studio.soup(64);
    await studio.panel("Rule");
    const typings = [
      ["#radius", "2", "M,2"],
      ["#width", "70", "70×64"],
      ["#rule", "B36/S23", "B36/S23"],
    ];
    for (const [index, [field, text, fact]] of typings.entries()) {
      const edges = index % 2 ? "dead" : "live";
      const held = new Promise((resolve) => page.route("**/api/edit*", resolve, { times: 1 }));
      await page.selectOption("#edges", edges);
      await page.fill(field, text);
      await (await held).continue();
      await studio.sees("#facts", `, ${edges}`);
      await studio.isAt(0);
      assert.equal(await page.inputValue(field), text);
      await page.keyboard.press("Enter");
      await studio.sees("#facts", fact);
    }
  },
  { only: "server" },
);

flow("the panel for maps says only what is so of the stage", async (studio, page) => {
  await studio.panel("Map");
  await studio.press("Grow it");
  await studio.sees("#map-facts", "all connected");
  await studio.isAt(0);
  assert.ok((await studio.pixels("past")) > 100 && (await studio.pixels("blame")) > 100);
  const files = [await studio.download("TMX"), await studio.download("Its tiles")];
  studio.shell("yester map --size 120x80 --seed 0 -o map.tmx");
  assert.deepEqual(
    files,
    ["map.tmx", "map.tileset.png"].map((it) => readFileSync(join(studio.folder, it))),
  );

  await studio.press("Another");
  await studio.sees("#title", /seed [1-9]/);
  await page.getByRole("slider", { name: "Width", exact: true }).focus();
  await page.keyboard.press("ArrowRight");
  await studio.sees("#facts", "130×80");
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  await studio.sees("#title", "seed 0");
  assert.deepEqual(
    [await page.inputValue("#seed"), await page.inputValue("#map-width")],
    ["0", "120"],
  );

  await studio.press("Step forwards");
  await studio.isAt(1);
  assert.equal(await page.innerText("#map-facts"), "Live cells are walls.");
  await page.keyboard.press("0");
  await studio.sees("#map-facts", "all connected");
  await page.mouse.click(...(await studio.middle()));
  await studio.sees("#map-facts", /walls.$/);
  assert.equal(await page.isVisible("#tiled"), false);
});

flow("hexagons are drawn as such, and the pen follows them", async (studio, page) => {
  for (const [rule, neighbour] of [
    ["B2/S34H", "1 1"],
    ["H,1/3-4/2", "0 1"],
  ]) {
    await studio.setRule(rule);
    await studio.others();
    await studio.press("Empty plane");
    await studio.sees("#facts", /^0 alive/);
    await studio.isAt(0);
    // The place 0,0 is in the middle of the stage, and cells are 22 pixels wide.
    const [[x, y], lean] = [await studio.middle(), neighbour === "1 1" ? -0.5 : 0.5];
    const first = [x + 22 * (0.5 + lean / 2), y + 9.5];
    await page.mouse.click(...first);
    await page.mouse.click(first[0] + 11, first[1] + 19);
    await studio.sees("#facts", /^2 alive/);
    assert.deepEqual(studio.cells(await studio.rle()), ["0 0", neighbour]);
    // Two squares would have 880, less their lines.
    assert.ok(Math.abs((await studio.pixels("live")) - 700) < 100);
  }
  await studio.pick("Gosper’s gun");
  await studio.setRule("B2/S34H");
  await studio.sees("#facts", "B2/S34H");
  await studio.photograph("hexagons");
  await studio.panel("Map");
  await page.fill("#map-width", "60");
  await page.fill("#map-height", "40");
  await page.selectOption("#preset", "hex-caves");
  await studio.sees("#title", "hex-caves");
  await studio.isAt(0);
  await studio.photograph("hexagonal-map");
});

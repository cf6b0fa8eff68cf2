import assert from "node:assert/strict";
import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { flow, ROOT, useBrowser } from "./studio.js";

useBrowser();

async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...Buffer.from(bytes)]],
  );
  await page.dispatchEvent("#stage", "drop", { dataTransfer });
}

async function middle(page) {
  const { x, y, width, height } = await page.locator("#stage").boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Runs the command line on show, and compares its file with the download. */
async function assertCommandAgrees(studio, format) {
  await studio.panel("Save");
  await studio.page.selectOption("#format", format);
  await studio.sees("#command", `-o yester.${format}`);
  const file = await studio.download();
  if (await studio.page.isVisible("#download-start")) {
    await studio.download("Get start.rle");
    copyFileSync(join(studio.folder, "downloads/start.rle"), join(studio.folder, "start.rle"));
  }
  await studio.press("Copy the command");
  await studio.sees("#message", "Copied");
  await studio.press("Dismiss");
  studio.shell(await studio.page.evaluate(() => navigator.clipboard.readText()));
  assert.ok(file.equals(readFileSync(join(studio.folder, `yester.${format}`))), format);
}

flow("the pen draws and erases where it points, and undo takes it back", async (studio, page) => {
  await studio.press("Empty plane");
  await studio.sees("#facts", /^0 alive/);
  const [[x, y], cell] = [await middle(page), 22];
  await page.mouse.move(x + cell / 2, y + cell / 2);
  await page.mouse.down();
  await page.mouse.move(x + 3.5 * cell, y + cell / 2);
  await page.mouse.up();
  await page.mouse.click(x + 1.5 * cell, y + cell / 2);
  await page.mouse.click(x - cell / 2, y - cell / 2);
  await studio.sees("#facts", /^4 alive/);
  await page.waitForLoadState("networkidle");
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
});

flow("RLE is pasted, a file is dropped, and a bad one names its fault", async (studio, page) => {
  await page.evaluate(() =>
    navigator.clipboard.writeText("#N Line\nx=3,y=1,rule=B36/S23:T9,7\n3o!"),
  );
  await page.keyboard.press("Control+v");
  await studio.sees("#facts", "3 alive · B36/S23 · 9×7, wrap");
  await studio.sees("#title", "Line");
  await drop(page, "rows.csv", "1,1\n1,0\n");
  await studio.sees("#facts", "3 alive · B3/S23 · 2×2, dead");
  await drop(page, "bad.rle", "x = 3, y = 1\n2o%!");
  await studio.sees("#message", /bad.rle: line 2, column 3/);
  await studio.sees("#title", "rows.csv");
  await studio.photograph("error");
});

flow("a dropped photograph emerges from noise", async (studio, page) => {
  await page.selectOption("#time", "3");
  await drop(page, "cat.jpg", readFileSync(join(ROOT, "docs/gallery/cat.jpg")));
  await studio.sees("#message", /8 generations back, with likeness/);
  await studio.isAt(0);
  await studio.photograph("photograph");
  // On a light ground it would be a negative.
  const picture = await studio.picture();
  await studio.press("Light or dark");
  await studio.isAt(0);
  assert.equal(await studio.picture(), picture);
  await page.keyboard.press("Home");
  await studio.isAt(-8);
  await assertCommandAgrees(studio, "png");
  await studio.sees("#recipe", "yester back --photo cat.jpg -n 8");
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
  for (const format of ["gif", "apng", "svg", "mc"]) await assertCommandAgrees(studio, format);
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
  await drop(page, "a.rle", `#N ${text}!\n3o!`);
  await studio.sees("#title", `${text}!`);
  await assertCommandAgrees(studio, "rle");
  assert.equal(await page.locator("#it").count(), 0);
  assert.ok(!existsSync(join(studio.folder, "a")));
});

flow("a 1024² soup plays, and agrees with its recipe", async (studio, page) => {
  await page.selectOption("#random-size", "1024");
  await studio.press("Random soup");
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
  "it fits a phone, in the light, and obeys fingers",
  async (studio, page) => {
    await page.getByRole("button", { name: "Step backwards" }).tap();
    await studio.isAt(-1);
    await studio.photograph("phone");
    for (const panel of ["Rule", "Map", "Save", "Start"]) {
      await studio.panel(panel);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    }
    await studio.pick("Glider");
    await page.evaluate(() => scrollTo(0, 0));
    const [[x, y], before] = [await middle(page), await studio.pixels("live")];
    const touch = await page.context().newCDPSession(page);
    const fingers = (gap) => [-gap, gap].map((by, id) => ({ x: x + by, y, id }));
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(30) });
    await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(60) });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await studio.isAt(0);
    assert.ok((await studio.pixels("live")) > 3 * before);
    await page.touchscreen.tap(x + 120, y);
    await studio.sees("#facts", /^6 alive/);
  },
  {
    viewport: { width: 360, height: 740 },
    colorScheme: "light",
    hasTouch: true,
    isMobile: true,
    deviceScaleFactor: 2,
  },
);

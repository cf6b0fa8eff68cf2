import assert from "node:assert/strict";
import { flow, serve, useBrowser } from "./studio.js";

useBrowser();

async function goDeepUntil(studio, depth) {
  await studio.page.selectOption("#time", "600");
  await studio.press("Go as deep as you can");
  await studio.page.waitForFunction(
    (depth) => Number(document.getElementById("figure").textContent) >= depth,
    depth,
  );
}

flow("each step back gives a generation that evolves into the message", async (studio) => {
  await studio.photograph("first-visit");
  await studio.write("HI");
  const [word, picture] = [studio.cells(await studio.rle()), await studio.picture()];
  for (const steps of [1, 2, 3]) {
    await studio.press("Step backwards");
    await studio.isAt(-steps);
    assert.deepEqual(studio.cells(await studio.rle(), steps), word);
  }
  assert.notEqual(await studio.picture(), picture);
  for (const _ of [1, 2, 3]) await studio.page.keyboard.press("ArrowRight");
  await studio.isAt(0);
  assert.ok((await studio.pixels("past")) > 0 && (await studio.pixels("live")) === 0);
});

flow("it plays, pauses, scrubs and jumps", async (studio, page) => {
  await studio.pick("Gosper’s gun");
  const gun = await studio.rle();
  await page.keyboard.press("Space");
  await page.waitForFunction(() => document.getElementById("timeline").ariaValueNow > 5);
  await studio.press("Pause");
  const { x, y, width } = await page.locator("#timeline").boundingBox();
  await page.mouse.move(x + 0.9 * width, y + 16);
  await page.mouse.down();
  await page.mouse.move(x + 0.55 * width, y + 16, { steps: 4 });
  await page.mouse.up();
  const middle = Number(await page.getAttribute("#timeline", "aria-valuemax")) / 2;
  await studio.isAt(middle);
  assert.deepEqual(studio.cells(await studio.rle()), studio.cells(gun, middle));

  await page.fill("#generation", "3000000000");
  await page.keyboard.press("Enter");
  await studio.sees("#facts", "500,000,036 alive");
  await studio.press("Fit");
  await studio.press("Step backwards");
  await studio.isAt(2_999_999_999);
  await studio.photograph("far-future");
});

flow("an endless jump says so, and gives way to Esc, a reload or an edit", async (studio, page) => {
  await page.selectOption("#random-size", "1024");
  await studio.press("Random soup");
  await studio.sees("#facts", "1024×1024");
  await studio.setRule("Seeds");
  await studio.sees("#facts", "B2/S ");
  async function jump() {
    await page.fill("#generation", "1000000000000");
    await page.keyboard.press("Enter");
    await studio.sees("#facts", "Stepping to generation 1,000,000,000,000");
  }
  await jump();
  await page.keyboard.press("Escape");
  await studio.isAt(0);
  assert.equal(await page.inputValue("#generation"), "0");
  assert.equal(await page.getAttribute("#timeline", "aria-valuemax"), "50");
  await jump();
  await page.reload();
  await studio.isAt(0);
  await jump();
  await studio.setRule("HighLife");
  await studio.sees("#facts", "B36/S23");
});

flow("going deep shows its depth, and a stop keeps the best", async (studio, page) => {
  await studio.write("HELLO");
  const word = studio.cells(await studio.rle());
  await studio.panel("Start");
  await goDeepUntil(studio, 4);
  await studio.photograph("going-deep");
  await studio.press("Stop and keep the best");
  await studio.sees("#message", /Found a start \d+ generations back/);
  const steps = -(await studio.generation());
  assert.ok(steps >= 4);
  assert.deepEqual(studio.cells(await studio.rle(), steps), word);
  await studio.photograph("deep");
  await studio.press("Undo");
  await page.waitForSelector('#timeline[aria-valuemin="0"]');
});

flow("where there is no past, the cells to blame are marked", async (studio) => {
  await studio.pick("Garden of Eden");
  assert.equal(await studio.pixels("blame"), 0);
  await studio.press("Step backwards");
  await studio.sees("#message", /Garden of Eden: it has no past.*to blame/);
  await studio.isAt(0);
  assert.ok((await studio.pixels("blame")) > 0);
  await studio.photograph("no-past");
  await studio.press("Step forwards");
  await studio.isAt(1);
  assert.equal(await studio.pixels("blame"), 0);
});

flow("searches are limited in number, and stop when their page goes", async (studio) => {
  await goDeepUntil(studio, 1);
  const [second, third] = [await studio.anotherTab(), await studio.anotherTab()];
  await goDeepUntil(second, 1);
  await third.press("Step backwards");
  await third.sees("#message", "Two searches are running");
  await second.page.close();
  const isFound = () => third.page.locator("#message", { hasText: "Found a start" }).isVisible();
  for (let tries = 0; !(await isFound()); tries++) {
    assert.ok(tries < 200);
    if (await third.page.isVisible("#deepest")) await third.press("Step backwards");
    await third.page.waitForTimeout(200);
  }
});

flow("a reload loses nothing, even if the server has been restarted", async (studio, page) => {
  await studio.pick("Acorn");
  await studio.write("OK");
  await studio.press("Step backwards");
  await studio.isAt(-1);
  for (const key of ["ArrowRight", "ArrowRight", "t", "Shift+ArrowUp", "-", "3"]) {
    await page.keyboard.press(key);
  }
  await page.waitForLoadState("networkidle");
  await studio.isAt(1);
  const picture = await studio.picture();
  // Work in another tab is not this one's.
  await (await studio.anotherTab()).pick("Glider");

  await studio.server.stop();
  await page.keyboard.press("ArrowRight");
  await studio.sees("#message", "No answer");
  studio.server = await serve(new URL(studio.server.url).port);
  await page.reload();
  await studio.isAt(1);
  assert.equal(await studio.picture(), picture);
  assert.equal(await page.inputValue("#text"), "OK");
  assert.ok(await page.isVisible("#map-panel"));
  await page.keyboard.press("Home");
  await studio.isAt(-1);
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  await studio.sees("#title", "Acorn");
});

flow("a reload in the middle of a search keeps its best", async (studio, page) => {
  await goDeepUntil(studio, 3);
  await page.reload();
  await studio.sees("#message", "Found a start");
  assert.ok((await studio.generation()) <= -3);
});

flow("what the first release stored is opened", async (studio, page) => {
  const view = { x: 1, y: 1, zoom: 9 };
  const start = "#CXRLE Pos=0,0\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n";
  const labels = { title: "Kept", recipe: null, generation: 0, view };
  const work = { timeline: "0", start, steps: 4, rule: "B36/S23", edges: "open", ...labels };
  const rest = { fields: { text: "A" }, panel: "rule", tool: "pan", theme: "light", search: null };
  await page.goto(`${studio.server.url}icon.svg`);
  await page.evaluate(
    async ([history, place]) => {
      sessionStorage.setItem("yester", JSON.stringify({ version: 1, tab: "old", place }));
      const { target } = await new Promise((it) => (indexedDB.open("yester").onsuccess = it));
      const transaction = target.result.transaction("tabs", "readwrite");
      transaction.objectStore("tabs").put({ saved: 1, history }, "old");
      await new Promise((done) => (transaction.oncomplete = done));
    },
    [
      { works: [work], at: 0 },
      { generation: -4, view, ...rest },
    ],
  );
  await studio.visit();
  await studio.isAt(-4);
  assert.equal(await studio.rle(), start);
});

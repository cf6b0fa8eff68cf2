// What a search has found is only ever replaced by something that Undo reverses.

import assert from "node:assert/strict";
import { serve } from "./hosts.js";
import { flow, useBrowser } from "./studio.js";

useBrowser();

flow("a click during a search sets its best aside, and says so", async (studio, page) => {
  await studio.write("HELLO");
  await studio.goDeepUntil(3);
  await page.mouse.click(...(await studio.middle()));
  await studio.sees("#displaced", /past of \d+ generations is set aside/);
  assert.equal(await studio.depth(), 0);
  await studio.photograph("set-aside");
  await studio.press("Bring it back");
  await studio.reaches(3);
  assert.equal(await page.isVisible("#displaced"), false);
});

flow("a past that was undone is still reached after another change", async (studio, page) => {
  await studio.write("HI");
  await studio.stepBack(2);
  for (const _ of [1, 2]) await page.keyboard.press("Control+z");
  await studio.pick("Glider");
  for (const _ of [1, 2]) await studio.press("Undo");
  await studio.reaches(2);
});

flow("a click beside the board changes nothing", async (studio, page) => {
  await studio.drop("board.rle", "x = 3, y = 3, rule = B3/S23:P12,12\nbo$2bo$3o!");
  await studio.sees("#facts", "12×12");
  await studio.stepBack();
  const { x, y, width } = await page.locator("#stage").boundingBox();
  await page.mouse.click(x + width - 10, y + 200);
  await studio.press("Step forwards");
  await studio.isAt(0);
  assert.equal(await studio.depth(), 1);
});

flow("a verdict outlives a reload, and the storage is asked to last", async (studio, page) => {
  await page.evaluate(() => {
    navigator.storage.persist = async () => (globalThis.wasAsked = true);
  });
  await studio.pick("Garden of Eden");
  await studio.press("Step backwards");
  await studio.sees("#message", "Garden of Eden");
  assert.ok(await page.evaluate(() => globalThis.wasAsked));
  await page.reload();
  await studio.sees("#message", /Garden of Eden.*to blame/);
  await studio.isAt(0);
  assert.ok((await studio.pixels("blame")) > 0);
});

flow("other tabs neither stop a search nor push out its work", async (studio, page) => {
  await studio.write("HELLO");
  await studio.goDeepUntil(2);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  const second = await studio.anotherTab();
  await second.reaches(1);
  assert.ok(await page.isVisible("#stop"));
  await studio.press("Stop and keep the best");
  await second.pick("Glider");
  // Each visit is a new tab, and closes the last.
  for (let tab = 0; tab < 23; tab++) await second.visit();
  await page.reload();
  await studio.sees("#title", "HELLO");
  await studio.reaches(2);
  const count = async () => {
    const { target } = await new Promise((it) => (indexedDB.open("yester").onsuccess = it));
    const request = target.result.transaction("tabs").objectStore("tabs").count();
    return (await new Promise((it) => (request.onsuccess = it))).target.result;
  };
  assert.equal(await page.evaluate(count), 22);
});

flow(
  "a search keeps its best when the server goes, and the page recovers",
  async (studio, page) => {
    await studio.goDeepUntil(3);
    await studio.server.stop();
    await studio.sees("#message", "No answer");
    studio.server = await serve(new URL(studio.server.url).port);
    await page.waitForSelector("#notice", { state: "hidden" });
    const depth = await studio.depth();
    await studio.isAt(-depth);
    assert.ok(depth >= 3);
  },
  { only: "server" },
);

flow("a reload loses nothing, even if the server has been restarted", async (studio, page) => {
  await studio.pick("Acorn");
  await studio.write("OK");
  await studio.press("Step backwards");
  await studio.isAt(-1);
  for (const key of ["ArrowRight", "ArrowRight", "t", "Shift+ArrowUp", "-", "3"]) {
    await page.keyboard.press(key);
  }
  await studio.isAt(1);
  const picture = await studio.picture();
  // Work in another tab is not this one's.
  await (await studio.anotherTab()).pick("Glider");

  await studio.server.stop();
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

flow(
  "a reload in the middle of a search keeps its best",
  async (studio, page) => {
    await studio.goDeepUntil(4);
    await page.reload();
    await studio.sees("#message", "best of a search that was cut short");
    assert.ok((await studio.depth()) >= 3);
  },
  { main: true },
);

flow("what the first release stored is opened", async (studio, page) => {
  const view = { x: 1, y: 1, zoom: 9 };
  const start = "#CXRLE Pos=0,0\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n";
  const labels = { title: "Kept", recipe: null, generation: 0, view };
  const work = { timeline: "0", start, steps: 4, rule: "B36/S23", edges: "open", ...labels };
  const rest = {
    fields: { text: "A", colours: "night", fps: "8" },
    panel: "rule",
    tool: "pan",
    theme: "light",
    search: null,
  };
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
  await studio.write("B");
  await studio.sees("#facts", "B36/S23");
});

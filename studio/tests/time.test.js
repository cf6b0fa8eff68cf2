import assert from "node:assert/strict";
import { flow, useBrowser } from "./studio.js";

useBrowser();

flow(
  "each step back gives a generation that evolves into the message",
  async (studio) => {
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
  },
  { main: true },
);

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
  const isCut = (field) => field.scrollWidth > field.clientWidth;
  assert.equal(await page.locator("#generation").evaluate(isCut), false);

  await page.keyboard.press("0");
  await studio.isAt(0);
  await studio.sees("#facts", "36 alive");
  while ((await studio.pixels("live")) < 36 * 100) await studio.isAt(0);
  await page.keyboard.press("PageUp");
  await studio.isAt(10);
  const end = await page.getAttribute("#timeline", "aria-valuemax");
  await page.keyboard.press("End");
  await studio.isAt(end);
});

flow("an endless jump says so, and gives way to Esc, a reload or an edit", async (studio, page) => {
  await studio.soup(1024);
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

flow(
  "going deep shows its depth, and a stop keeps the best",
  async (studio, page) => {
    await studio.write("HELLO");
    const word = studio.cells(await studio.rle());
    await studio.panel("Start");
    await studio.goDeepUntil(4);
    await studio.photograph("going-deep");
    await studio.press("Stop and keep the best");
    await studio.sees("#message", /Found a start \d+ generations back/);
    const steps = -(await studio.generation());
    assert.ok(steps >= 4);
    assert.deepEqual(studio.cells(await studio.rle(), steps), word);
    await studio.photograph("deep");
    await studio.press("Undo");
    await page.waitForSelector('#timeline[aria-valuemin="0"]');
  },
  { main: true },
);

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

flow(
  "searches are limited in number, and stop when their page goes",
  async (studio) => {
    await studio.goDeepUntil(1);
    const [second, third] = [await studio.anotherTab(), await studio.anotherTab()];
    await second.write("HELLO");
    await second.goDeepUntil(1);
    await third.write("A");
    await third.press("Step backwards");
    await third.sees("#message", "Two searches are running");
    await second.page.close();
    const isFound = () => third.page.locator("#message", { hasText: "Found a start" }).isVisible();
    for (let tries = 0; !(await isFound()); tries++) {
      assert.ok(tries < 200);
      if (await third.page.isVisible("#deepest")) await third.press("Step backwards");
      await third.page.waitForTimeout(200);
    }
  },
  { only: "server" },
);

flow(
  "no press of Back is lost, and a double click does not stop a search",
  async (studio, page) => {
    await studio.write("HELLO");
    await page.selectOption("#time", "60");
    await page.evaluate(() => {
      for (let press = 0; press < 6; press++) document.getElementById("back").click();
    });
    await studio.isAt(-6);
    await page.dblclick("#deepest");
    await studio.reaches(8);
    await page.dblclick("#stop");
    await studio.sees("#notice.found", "Found a start");
    assert.ok(await page.isVisible("#deepest"));
  },
);

flow("Space plays, whatever was used last", async (studio, page) => {
  async function assertSpacePlays() {
    await page.keyboard.press("Space");
    await studio.press("Pause");
  }
  await page.focus("#text");
  await page.keyboard.type("HI");
  await studio.sees("#title", "HI");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.press("d");
  await studio.reaches(2);
  await page.keyboard.press("Escape");
  const depth = await studio.depth();
  await assertSpacePlays();
  assert.equal(await studio.depth(), depth);

  await page.focus("#speed");
  await page.selectOption("#speed", "30");
  await assertSpacePlays();
  await studio.panel("Map");
  await page.click("#map-height");
  await studio.sees("#title", "caves");
  await studio.isAt(0);
  await assertSpacePlays();
});

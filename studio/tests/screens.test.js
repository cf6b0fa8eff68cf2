// Phones, and fingers.

import assert from "node:assert/strict";
import { flow, PHONE, useBrowser } from "./studio.js";

useBrowser();

/** The controls that cannot be pressed where they are, without scrolling. */
function unreachable(page, selector) {
  return page.$$eval(selector, (all) => {
    const isHit = (it) => {
      const { left, top, right, bottom } = it.getBoundingClientRect();
      const places = [
        [left + 12, top + 6],
        [right - 12, bottom - 6],
      ];
      return places.every((at) => it.contains(document.elementFromPoint(...at)));
    };
    return all.filter((it) => it.offsetParent && it.id !== "play" && !isHit(it)).map((it) => it.id);
  });
}

async function swipe(page, ...positions) {
  const touch = await page.context().newCDPSession(page);
  for (const [at, fingers] of positions.entries()) {
    const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
    await touch.send("Input.dispatchTouchEvent", {
      type: at ? "touchMove" : "touchStart",
      touchPoints,
    });
  }
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

for (const [width, height] of [
  [320, 568],
  [360, 740],
  [844, 390],
]) {
  flow(
    `all is in reach at ${width}×${height}`,
    async (studio, page) => {
      await studio.stepBack();
      await studio.pick("Garden of Eden");
      await studio.press("Step backwards");
      await studio.sees("#message", "to blame");
      await page.evaluate(() => scrollTo(0, 0));
      await studio.photograph(`phone-${width}`);
      assert.deepEqual(
        await unreachable(page, ":is(header, main, .transport) :is(button, input, select)"),
        [],
      );
      for (const panel of ["Rule", "Map", "Save", "Start"]) {
        await studio.panel(panel);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
        const small = await page.$$eval(
          "button, select, summary, input:not([type=checkbox])",
          (all) =>
            all
              .filter((it) => it.offsetParent && Math.min(it.offsetWidth, it.offsetHeight) < 44)
              .map((it) => it.outerHTML),
        );
        assert.deepEqual(small, []);
      }
    },
    { viewport: { width, height }, colorScheme: "light", ...PHONE },
  );
}

flow(
  "a finger scrolls or pinches, and draws only with the pen",
  async (studio, page) => {
    await studio.stepBack();
    const [x, y] = await studio.middle();
    await swipe(page, [[x, y]], [[x, y - 30]], [[x, y - 60]]);
    await page.waitForFunction(() => scrollY > 0);
    assert.equal(await studio.depth(), 1);

    await studio.pick("Glider");
    const [[left, top], before] = [await studio.middle(), await studio.pixels("live")];
    const fingers = (gap) => [
      [left - gap, top],
      [left + gap, top],
    ];
    await swipe(page, fingers(30), fingers(60));
    await studio.isAt(0);
    assert.ok((await studio.pixels("live")) > 3 * before);
    await page.getByRole("button", { name: "Draw" }).tap();
    await page.touchscreen.tap(left + 120, top);
    await studio.sees("#facts", /^6 alive/);
  },
  { viewport: { width: 360, height: 740 }, ...PHONE },
);

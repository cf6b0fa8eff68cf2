// A benchmark, not a test: how smoothly a soup plays, and how deep HELLO goes. It wants a release build.

import { launch, serve } from "./hosts.js";
import { Studio } from "./studio.js";

const SECONDS = 5;

/** The times between generations on the stage, in milliseconds. */
async function watch(seconds) {
  const player = await import("./stage/player.js");
  const [times, end] = [[], performance.now() + 1000 * seconds];
  for (let last; performance.now() < end; await new Promise(requestAnimationFrame)) {
    if (player.frame().generation !== last) times.push(performance.now());
    last = player.frame().generation;
  }
  return times.slice(1).map((time, at) => time - times[at]);
}

const [server, browser] = [await serve(), await launch()];
for (const [side, width, height] of [
  [1024, 1280, 800],
  [1024, 1920, 1300],
  [4096, 1280, 800],
]) {
  const studio = new Studio(await browser.newPage({ viewport: { width, height } }), server);
  await studio.visit();
  await studio.page.selectOption("#speed", "60");
  await studio.soup(side);
  await studio.press("Play");
  const gaps = (await studio.page.evaluate(watch, SECONDS)).sort((a, b) => a - b);
  const [rate, slow] = [gaps.length / SECONDS, gaps[Math.floor(0.99 * gaps.length)]];
  console.log(
    `${side}² in ${width}×${height}: ${rate.toFixed(0)} frames/s, 99% within ${slow.toFixed(0)} ms`,
  );
  await studio.page.close();
}
for (let run = 0; run < 3; run++) {
  const studio = new Studio(await browser.newPage(), server);
  await studio.visit();
  await studio.write("HELLO");
  await studio.press("Go as deep as you can");
  await studio.sees("#notice.found", "Found");
  console.log(`HELLO in ten seconds: ${await studio.depth()} generations`);
  await studio.page.close();
}
await Promise.all([browser.close(), server.stop()]);

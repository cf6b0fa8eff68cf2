// The real studio in a real browser, for the tests beside this file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { after, before, test } from "node:test";
import { BINARY, firefoxDownload, IS_FIREFOX, IS_SITE, launch, ROOT, serve } from "./hosts.js";

const SCREENSHOTS = join(ROOT, "target/screenshots");
export const PHONE = { hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

let browser;

export function useBrowser() {
  before(async () => {
    browser = await launch();
  });
  after(() => browser.close());
}

/**
 * A test with its own server and profile. It fails on a script's error or a foreign request. `only` is
 * the one back end that it is for. Firefox runs those that are `main`.
 */
export function flow(name, body, { only, main, ...options } = {}) {
  const skip = only === (IS_SITE ? "server" : "site") || (IS_FIREFOX && !main);
  test(name, { skip }, async () => {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 800 },
      ...(IS_FIREFOX
        ? {}
        : { colorScheme: "dark", permissions: ["clipboard-read", "clipboard-write"] }),
      ...options,
    });
    const [server, folder] = [await serve(), mkdtempSync(join(tmpdir(), "yester-"))];
    const faults = [];
    context.setDefaultTimeout(Number(process.env.PATIENCE ?? 60_000));
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("console", (it) => /Security Policy/.test(it.text()) && faults.push(it.text()));
    context.on(
      "request",
      (it) => it.url().includes(new URL(server.url).origin) || faults.push(it.url()),
    );
    if (process.env.LAG) await context.addInitScript(lag, Number(process.env.LAG));
    const studio = new Studio(await context.newPage(), server, folder);
    try {
      await studio.visit();
      await body(studio, studio.page);
      // Nothing but the site's own files is asked of a static host.
      faults.push(...(server.requests ?? []).filter((it) => !/^GET [\w/.]+$/.test(it)));
      assert.deepEqual(faults, []);
    } catch (error) {
      await studio.photograph("failure").catch(() => {});
      throw faults.length > 0 ? new Error(faults.join("\n"), { cause: error }) : error;
    } finally {
      await context.close();
      await studio.server.stop();
      rmSync(folder, { recursive: true });
    }
  });
}

/** Holds each request for up to so many milliseconds, which brings out races. It runs in the page. */
function lag(most) {
  const pause = () => new Promise((resolve) => setTimeout(resolve, most * Math.random()));
  const [{ fetch }, { postMessage }] = [globalThis, Worker.prototype];
  globalThis.fetch = (...parts) => pause().then(() => fetch(...parts));
  Worker.prototype.postMessage = function (...parts) {
    this.sent = Promise.all([this.sent, pause()]).then(() => postMessage.apply(this, parts));
  };
}

export class Studio {
  constructor(page, server, folder) {
    Object.assign(this, { page, server, folder });
  }

  async visit(fragment = "") {
    await this.page.goto(this.server.url + fragment);
    await this.sees("#facts", /alive/);
  }

  async anotherTab() {
    const other = new Studio(await this.page.context().newPage(), this.server, this.folder);
    await other.visit();
    return other;
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  panel(name) {
    return this.page.getByRole("tab", { name }).click();
  }

  sees(selector, hasText) {
    return this.page.locator(selector, { hasText }).waitFor();
  }

  /** Opens the other things to start from. */
  async others() {
    await this.panel("Start");
    if (!(await this.page.isVisible("#classics"))) await this.page.click("#others > summary");
  }

  async soup(side) {
    await this.others();
    await this.page.selectOption("#random-size", String(side));
    await this.press("Random soup");
    await this.sees("#facts", `${side}×${side}`);
  }

  /** Takes the second step, and waits until what it finds has played. */
  async make(method, enough) {
    await this.page.selectOption("#time", "600");
    await this.page.getByRole("radio", { name: method }).check();
    await this.press("Find its past");
    await this.stopAt(enough);
  }

  /** Stops the search when its depth or likeness is enough, or with no figure lets it end by itself. */
  async stopAt(enough) {
    if (enough) {
      const isEnough = (it) => Number(document.getElementById("figure").textContent) >= it;
      await this.page.waitForFunction(isEnough, enough);
      await this.press("Stop here");
    }
    await this.hasPlayed();
  }

  async hasPlayed() {
    await this.page.waitForSelector("#notice:is(.found, .approximate, .poor)");
    await this.page.getByRole("button", { name: "Play", exact: true }).waitFor();
    await this.isAt(0);
  }

  async goDeepUntil(depth) {
    await this.page.selectOption("#time", "600");
    await this.press("Go as deep as you can");
    await this.reaches(depth);
  }

  reaches(depth) {
    const isDeep = (depth) => -document.getElementById("timeline").ariaValueMin >= depth;
    return this.page.waitForFunction(isDeep, depth);
  }

  async depth() {
    return 0 - (await this.page.getAttribute("#timeline", "aria-valuemin"));
  }

  async stepBack(times = 1) {
    const depth = (await this.depth()) + times;
    for (let press = 0; press < times; press++) await this.press("Step backwards");
    await this.isAt(-depth);
  }

  async drop(name, bytes) {
    const dropFile = ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document
        .getElementById("stage")
        .dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    };
    await this.page.evaluate(dropFile, [name, [...Buffer.from(bytes)]]);
  }

  async middle() {
    const { x, y, width, height } = await this.page.locator("#stage").boundingBox();
    return [x + width / 2, y + height / 2];
  }

  /** Runs the command line on show, and compares its file with the download. */
  async assertCommandAgrees(format) {
    await this.panel("Save");
    await this.page.selectOption("#format", format);
    await this.sees("#command", `-o yester.${format}`);
    const file = await this.download();
    if (await this.page.isVisible("#download-start")) {
      await this.download("Get start.rle");
      copyFileSync(join(this.folder, "downloads/start.rle"), join(this.folder, "start.rle"));
    }
    await this.press("Copy the command");
    await this.sees("#message", "Copied");
    await this.press("Dismiss");
    this.shell(await this.page.evaluate(() => navigator.clipboard.readText()));
    assert.ok(file.equals(readFileSync(join(this.folder, `yester.${format}`))), format);
  }

  async pick(classic) {
    await this.others();
    await this.press(classic);
    await this.sees("#title", classic);
    await this.isAt(0);
  }

  async write(text) {
    await this.panel("Start");
    await this.page.fill("#text", text);
    await this.sees("#title", text);
    await this.page.focus("#timeline");
    await this.isAt(0);
  }

  async setRule(rule) {
    await this.panel("Rule");
    await this.page.fill("#rule", rule);
    await this.press("Set");
  }

  /** Waits until the stage shows this generation. */
  async isAt(generation) {
    await this.page.waitForSelector(`#timeline[aria-valuenow="${generation}"][aria-busy="false"]`);
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async generation() {
    return Number(await this.page.getAttribute("#timeline", "aria-valuenow"));
  }

  async download(button = "Download") {
    if (IS_FIREFOX) return firefoxDownload(this.page, () => this.press(button));
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    const path = join(this.folder, "downloads", download.suggestedFilename());
    await download.saveAs(path);
    return readFileSync(path);
  }

  /** The generation that is shown, as RLE. */
  async rle() {
    await this.panel("Save");
    await this.page.selectOption("#format", "rle");
    return String(await this.download());
  }

  /** Runs a command line in the test's folder, and gives what it prints. */
  shell(line, input = "") {
    const env = { ...process.env, PATH: dirname(BINARY) + delimiter + process.env.PATH };
    return String(execFileSync("sh", ["-c", line], { cwd: this.folder, env, input }));
  }

  /** The live cells of a pattern, so many generations on. */
  cells(rle, generations = 0) {
    const lines = this.shell(`yester run - -n ${generations} -o a.lif && cat a.lif`, rle);
    return lines.split("\n").filter((line) => /^-?\d/.test(line));
  }

  /** How many of the stage's pixels have one of the theme's colours. */
  pixels(name) {
    return this.page.evaluate(async (name) => {
      const [red, green, blue] = (await import("./base/dom.js"))
        .colour(name)
        .match(/\d+/g)
        .map(Number);
      const canvas = document.getElementById("stage");
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const isIt = (_, at) =>
        at % 4 === 0 && data[at] === red && data[at + 1] === green && data[at + 2] === blue;
      return data.filter(isIt).length;
    }, name);
  }

  picture() {
    return this.page.evaluate(() => document.getElementById("stage").toDataURL());
  }

  async photograph(name) {
    // There Playwright adds a style to the page, which its policy refuses.
    if (IS_FIREFOX) return;
    mkdirSync(SCREENSHOTS, { recursive: true });
    await this.page.screenshot({
      path: join(SCREENSHOTS, `${name}.png`),
      fullPage: true,
    });
  }
}

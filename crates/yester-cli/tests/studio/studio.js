// The real binary and a real browser, for the tests beside this file.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../../../..", import.meta.url));
const BINARY = process.env.YESTER ?? join(ROOT, "target/debug/yester");
const SCREENSHOTS = join(ROOT, "target/screenshots");

export async function serve(port = 0) {
  const child = spawn(BINARY, ["serve", "--port", String(port)], { stdio: ["ignore", "pipe", 2] });
  const url = String((await once(child.stdout, "data"))[0]).trim();
  const exited = once(child, "exit");
  return { url, stop: () => child.kill() && exited };
}

export function launch() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? String(execFileSync("which", ["chromium"])).trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

let browser;

export function useBrowser() {
  before(async () => {
    browser = await launch();
  });
  after(() => browser.close());
}

/** A test with its own server and profile. It fails on a script's error or a foreign request. */
export function flow(name, body, options = {}) {
  test(name, async () => {
    const [server, folder] = [await serve(), mkdtempSync(join(tmpdir(), "yester-"))];
    const context = await browser.newContext({
      viewport: { width: 1280, height: 800 },
      colorScheme: "dark",
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    const faults = [];
    context.setDefaultTimeout(60_000);
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("console", (it) => /Security Policy/.test(it.text()) && faults.push(it.text()));
    context.on("request", (it) => it.url().includes(server.url) || faults.push(it.url()));
    const studio = new Studio(await context.newPage(), server, folder);
    try {
      await studio.visit();
      await body(studio, studio.page);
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

export class Studio {
  constructor(page, server, folder) {
    Object.assign(this, { page, server, folder });
  }

  async visit() {
    await this.page.goto(this.server.url);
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

  async pick(classic) {
    await this.panel("Start");
    await this.press(classic);
    await this.sees("#title", classic);
    await this.isAt(0);
  }

  async write(text) {
    await this.panel("Start");
    await this.page.fill("#text", text);
    await this.press("Set it in cells");
    await this.sees("#title", text);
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
      const [red, green, blue] = (await import("/dom.js")).colour(name).match(/\d+/g).map(Number);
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
    mkdirSync(SCREENSHOTS, { recursive: true });
    await this.page.screenshot({ path: join(SCREENSHOTS, `${name}.png`), fullPage: true });
  }
}

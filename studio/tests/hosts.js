// The two back ends, and the browsers. STUDIO is `server` or `site`, and BROWSER may be `firefox`.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BINARY = process.env.YESTER ?? join(ROOT, "target/debug/yester");
export const IS_SITE = process.env.STUDIO === "site";
export const IS_FIREFOX = process.env.BROWSER === "firefox";

const DOWNLOADS = join(ROOT, "target/firefox-downloads");
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export const serve = (port = 0) =>
  IS_SITE ? serveFiles(join(ROOT, "target/studio"), port) : serveBinary(port);

async function serveBinary(port) {
  const child = spawn(BINARY, ["serve", "--port", String(port)], { stdio: ["ignore", "pipe", 2] });
  const url = String((await once(child.stdout, "data"))[0]).trim();
  const exited = once(child, "exit");
  return { url, stop: () => child.kill() && exited };
}

/** The plainest of hosts: under a path, with no special headers, and no type for WebAssembly. */
export async function serveFiles(folder, port = 0) {
  const [path, requests] = ["/any/path/", []];
  const server = createServer(async ({ method, url }, response) => {
    requests.push(`${method} ${url}`);
    const name = url.split("?")[0].slice(path.length) || "index.html";
    const file = url.startsWith(path) && (await readFile(join(folder, name)).catch(() => null));
    response.writeHead(file ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" });
    response.end(file || "");
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}${path}`, requests, stop };
}

const which = (name) => String(execFileSync("which", [name])).trim();

export function launch() {
  // Later versions of Playwright than ours send a command that Firefox ESR 153 lacks.
  if (IS_FIREFOX) {
    const executablePath = process.env.FIREFOX ?? which("firefox-esr");
    return firefox.launch({ channel: "moz-firefox", executablePath, downloadsPath: DOWNLOADS });
  }
  const executablePath = process.env.CHROMIUM ?? which("chromium");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Playwright hears of no download in a stock Firefox, so this watches the folder. */
export async function firefoxDownload(page, begin) {
  rmSync(DOWNLOADS, { recursive: true, force: true });
  mkdirSync(DOWNLOADS);
  await begin();
  for (;;) {
    await page.waitForTimeout(100);
    const [name, ...others] = readdirSync(DOWNLOADS);
    const isWhole = name && others.length === 0 && !name.endsWith(".part");
    const file = isWhole ? readFileSync(join(DOWNLOADS, name)) : [];
    if (file.length > 0) return file;
  }
}

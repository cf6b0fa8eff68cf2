// From a message or a photograph to a film, and to a link.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { IS_SITE, ROOT } from "./hosts.js";
import { flow, useBrowser } from "./studio.js";

useBrowser();

const CAT = readFileSync(join(ROOT, "docs/gallery/cat.jpg"));
const FONT = "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf";

/** The mean brightness of a film's frames, from 0 to 255. */
function brightness(studio, film) {
  const line =
    "cat >a.gif && ffmpeg -v error -i a.gif -vf scale=1:1:flags=area -pix_fmt gray -f rawvideo - | od -An -v -tu1";
  return studio.shell(line, film).trim().split(/\s+/).map(Number);
}

async function link(studio) {
  await studio.press("Share a link");
  await studio.page.waitForSelector("#link-dialog[open]");
  const address = await studio.page.inputValue("#link");
  await studio.press("Close");
  return new URL(address).hash;
}

flow(
  "three steps lead from a word to its film",
  async (studio, page) => {
    await studio.photograph("first-visit");
    await page.fill("#text", "HELLO");
    await studio.make("Exact past", 4);
    await page.waitForSelector("#preview-image");
    await studio.photograph("three-steps");
    const film = await studio.download("Download the film");
    assert.equal(String(film.subarray(0, 6)), "GIF89a");
    const word = studio.cells(studio.shell("yester back --text HELLO -n 1 | yester run - -n 1"));
    assert.deepEqual(studio.cells(await studio.rle()), word);
    if (IS_SITE)
      assert.deepEqual(
        studio.server.requests.filter((it) => it.includes("full")),
        [],
      );
  },
  { main: true },
);

flow("a film's options reach its preview, its file and its command", async (studio, page) => {
  await studio.write("GO");
  await studio.stepBack(2);
  await studio.press("Options…");
  await page.selectOption("#canvas", "1080x1920");
  await page.selectOption("#ending", "rewind");
  await page.fill("#duration", "1");
  await page.fill("#fps", "10");
  await page.check("#glow");
  await page.check("#transparent");
  await page.waitForFunction(() => document.getElementById("preview-image").naturalHeight === 640);
  await studio.photograph("film-options");
  await studio.sees("#command", "--duration 1 --ending rewind");
  await studio.assertCommandAgrees("gif");

  await page.fill("#duration", "600");
  await studio.press("Download");
  await page.waitForFunction(() => document.getElementById("download-progress").value > 0);
  await studio.press("Cancel");
  await page.fill("#trails", "99");
  await studio.press("Download");
  await studio.sees("#message", "“Trails” must be a whole number from 0 to 12.");
  await page.selectOption("#format", "png");
  assert.equal(String((await studio.download()).subarray(1, 4)), "PNG");
});

flow("gliders print each slide, as their recipe does", async (studio, page) => {
  await studio.write("HI");
  await page.getByRole("radio", { name: "Gliders" }).check();
  await page.fill("#then", "YOU");
  await page.selectOption("#speed", "600");
  await studio.make("Gliders");
  await studio.photograph("gliders");
  const film = await studio.download("Download the film");
  await studio.press("Options…");
  await studio.sees("#recipe", "yester back --text HI --as gliders --then YOU -o yester.gif");
  studio.shell(await page.innerText("#recipe"));
  assert.ok(film.equals(readFileSync(join(studio.folder, "yester.gif"))));
});

flow(
  "a message in a font file comes from noise, or stays as a still life",
  async (studio, page) => {
    await page.setInputFiles("#font-file", FONT);
    await studio.write("سلام");
    await page.selectOption("#speed", "60");
    await studio.make("From noise", 0.8);
    assert.equal(await studio.depth(), 16);
    await studio.photograph("noise");
    await studio.make("Still life", 0.8);
    await studio.sees("#message", "Made a still life");
    await page.waitForSelector("#preview-image");
    await studio.photograph("still-life");
    const still = await studio.rle();
    assert.deepEqual(studio.cells(still, 1), studio.cells(still));
    await studio.sees("#recipe", "--font DejaVuSans-Bold.ttf --as still-life");

    await studio.panel("Start");
    await page.selectOption("#font", "classic");
    await page.fill("#text", "你好");
    await studio.sees("#message", "the built-in font unifont has it");
    await page.selectOption("#font", "unifont");
    await studio.sees("#title", "你好");
  },
);

flow("a QR code scans from its picture and from the stage", async (studio, page) => {
  await page.getByRole("radio", { name: "QR code" }).check();
  await page.fill("#text", "https://example.org/♥");
  const scan = (picture) => studio.shell("cat >a.png && zbarimg -q --nodbus --raw a.png", picture);
  await page.selectOption("#speed", "60000");
  for (const byGliders of [false, true]) {
    await studio.panel("Start");
    await page.setChecked("#qr-gliders", byGliders);
    await studio.make("QR code", byGliders ? 0 : 3);
    if (byGliders) await studio.sees("#message", "gliders print it");
    await studio.hasPlayed();
    await studio.photograph(`qr-${byGliders}`);
    await studio.press("Dismiss");
    assert.equal(scan(await page.locator("#stage").screenshot()), "https://example.org/♥\n");
    await studio.panel("Save");
    await page.selectOption("#format", "png");
    assert.equal(scan(await studio.download()), "https://example.org/♥\n");
  }
});

flow(
  "a dropped photograph emerges from noise, and Play shows that again",
  async (studio, page) => {
    await page.selectOption("#time", "600");
    await studio.drop("cat.jpg", CAT);
    await studio.stopAt(0.8);
    await page.waitForSelector("#preview-image");
    await studio.photograph("photograph");
    await page.selectOption("#speed", "2");
    await studio.press("Play");
    await studio.isAt(-8);
    await page.selectOption("#speed", "60");
    await studio.hasPlayed();
    assert.ok((await studio.download("Download the film")).length > 1e5);
  },
  { main: true },
);

flow("a photograph is a positive on either ground", async (studio, page) => {
  await studio.others();
  await page.fill("#photo-steps", "1.5");
  await studio.drop("cat.jpg", CAT);
  await studio.sees("#message", "“Generations back” must be a whole number from 1 to 100.");
  await page.fill("#photo-steps", "2");
  await page.check("#photo-invert");
  await page.selectOption("#time", "600");
  await studio.drop("cat.jpg", CAT);
  await studio.stopAt(0.8);
  const picture = await studio.picture();
  await studio.press("Light or dark");
  await studio.isAt(0);
  assert.equal(await studio.picture(), picture);
  // Under half of the cells live, so the film is light if they are dark.
  assert.ok(brightness(studio, await studio.download("Download the film"))[2] > 140);
  await studio.assertCommandAgrees("png");
  await studio.sees("#recipe", "yester back --photo cat.jpg --theme ink -n 2");
  assert.ok(
    await page.locator("#colours option", { hasText: "night" }).evaluate((it) => it.disabled),
  );
});

flow(
  "a link plays its start for a friend, and stays text",
  async (studio, page) => {
    await studio.write("<b>");
    await studio.stepBack(3);
    const [start, fragment] = [await studio.rle(), await link(studio)];
    await studio.pick("Glider");
    const friend = await studio.anotherTab();
    await friend.visit(fragment);
    await friend.sees("#title", "<b>");
    await friend.isAt(0);
    assert.equal(await friend.page.locator("b").count(), 0);
    await friend.page.keyboard.press("Home");
    await friend.isAt(-3);
    assert.deepEqual(friend.cells(await friend.rle()), studio.cells(start));
    await friend.press("Undo");
    await friend.sees("#title", "Glider");

    await studio.visit(fragment.slice(0, -9));
    await studio.sees("#message", "This link is damaged");
    await studio.visit(`#text=${"A".repeat(201)}`);
    await studio.sees("#message", "at most 200 characters");
    await page.selectOption("#speed", "600");
    await studio.visit("#text=HI&as=gliders&font=../a.ttf");
    await studio.sees("#message", "gliders print it");
  },
  { main: true },
);

flow("a start that is too large for a link gives way to its message", async (studio) => {
  await studio.write("HI");
  await studio.page.selectOption("#speed", "60");
  await studio.make("From noise", 0.8);
  assert.equal(await link(studio), "#text=HI&font=classic&as=shimmer");
  await studio.soup(1024);
  await studio.press("Share a link");
  await studio.sees("#message", "too large for a link");
});

flow("the message in its field is the one on the stage", async (studio, page) => {
  await page.selectOption("#font", "tall");
  await studio.write("HI");
  await studio.pick("Glider");
  assert.equal(await page.inputValue("#text"), "");
  await page.selectOption("#font", "tiny");
  await studio.press("Undo");
  await studio.sees("#title", "HI");
  assert.deepEqual(
    [await page.inputValue("#text"), await page.inputValue("#font")],
    ["HI", "tall"],
  );
});

flow(
  "steps that are taken before the engine has come are not lost",
  async (studio, page) => {
    const other = await page.context().browser().newPage();
    const arrival = new Promise((resolve) => other.route("**/*.wasm", resolve));
    await other.goto(studio.server.url);
    const download = await arrival;
    await other.fill("#text", "HI");
    await other.getByRole("radio", { name: "Gliders" }).check();
    await other.click("#make");
    await download.continue();
    await other.locator("#message", { hasText: "gliders print it" }).waitFor();
    assert.equal(await other.innerText("#title"), "HI");
    await other.close();
  },
  { only: "site" },
);

flow("a search that ends by itself gives its proof, or plays its start", async (studio, page) => {
  await page.selectOption("#speed", "60000");
  await studio.drop("block.rle", "2o$2o!");
  await studio.sees("#title", "block.rle");
  await studio.make("Exact past");
  assert.equal(await studio.depth(), 1000);
  await studio.drop("lone.json", "[[1]]");
  await studio.sees("#title", "lone.json");
  await studio.press("Find its past");
  await studio.sees("#notice.impossible", "That is proved");
});

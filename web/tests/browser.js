// The built page on a server of its own, Chromium to open it, and the desktop program to compare with.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PROGRAM = join(process.env.CARGO_TARGET_DIR ?? join(ROOT, "target"), "debug/wallslide");
const CHROMIUM = process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();
const SUB_PATH = "/games/wall%20slide/";
// Drawing with no graphics card gives a few frames a second.
const PATIENCE = 120_000;

const scratch = mkdtempSync(join(tmpdir(), "wallslide-"));

// As plain as a host can be: it does not know the type of a .wasm file.
const server = createServer(async (request, response) => {
  const name = request.url.slice(SUB_PATH.length) || "index.html";
  const body = request.url.startsWith(SUB_PATH) && (await readFile(join(ROOT, "dist", name)).catch(() => null));
  const type = { ".html": "text/html", ".js": "text/javascript" }[extname(name)];
  response.writeHead(body ? 200 : 404, { "Content-Type": type ?? "application/octet-stream" });
  response.end(body || "");
});
await once(server.listen(0, "127.0.0.1"), "listening");
export const ADDRESS = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;

const browser = await chromium.launch({
  executablePath: CHROMIUM,
  args: [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--js-flags=--expose-gc",
  ],
});

export async function closeAll() {
  await browser.close();
  server.close();
  rmSync(scratch, { recursive: true });
}

/** Runs the desktop program, and returns what it prints. Throws if it fails. */
function desktop(...words) {
  const env = { ...process.env, XDG_CONFIG_HOME: scratch };
  return execFileSync(PROGRAM, words, { cwd: ROOT, env, stdio: "pipe", maxBuffer: 1 << 28 }).toString();
}

export const linkTo = (file) => desktop("link", file, "--long", "--page", ADDRESS).trim();

/** Each tick of a recording, as the desktop program replays it. It fails if it misses a checkpoint. */
export const replay = (recording) => desktop("replay", recording).trim().split("\n").map((line) => JSON.parse(line));

/** Whether the desktop program must put a recording back on its stored positions, as for one from an older solver. */
export const needsCorrecting = (recording) =>
  /put back/.test(spawnSync(PROGRAM, ["replay", recording], { stdio: ["ignore", "ignore", "pipe"] }).stderr.toString());

/** The text of a level, as the desktop program reads it. */
export function levelText(level) {
  const file = join(scratch, "converted.level.ron");
  desktop("convert", level, file);
  return readFileSync(file, "utf8");
}

/** A visitor with an empty store. The test fails if its pages ask anything of another host. */
export async function visitor(test, options = {}) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ viewport: { width: 800, height: 600 }, permissions, ...options });
  context.setDefaultTimeout(PATIENCE);
  const strays = [];
  context.on("request", (request) => {
    if (!request.url().startsWith(ADDRESS) && !/^(blob|data):/.test(request.url())) strays.push(request.url());
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(strays, []);
  });
  return context;
}

/** The prototype in a new tab. */
export async function open(context, url = ADDRESS) {
  const game = new Game(await context.newPage());
  await game.page.goto(url);
  await game.started();
  return game;
}

const FILE_MENU = [25, 15];
const SAVE_RECORDING = [70, 167];
const EXPORT_FOR_TILED = [70, 219];
const SHARE = [211, 15];
const COPY_BUTTONS = { level: [280, 254], recording: [425, 254] };

class Game {
  constructor(page) {
    this.page = page;
    // Playwright takes a moment to begin catching pickers, and would miss one that opens at once.
    page.on("filechooser", () => {});
  }

  async started() {
    await this.page.waitForSelector("#cover", { state: "hidden" });
    await this.frames(3);
  }

  frames(count) {
    return this.page.evaluate(async (count) => {
      for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** The program's clock goes on by at most a quarter of a second a frame, so frames are counted too. */
  async play(seconds) {
    for (let step = 0; step < 4 * seconds; step++) {
      await Promise.all([this.frames(1), this.page.waitForTimeout(250)]);
    }
  }

  async titled(title) {
    await this.page.waitForFunction((wanted) => document.title === wanted, `${title} - wallslide`);
    await this.page.waitForSelector("#game[aria-busy=false]");
    await this.frames(2);
  }

  /** Waits for a notice with these words, and returns all of it. */
  notice(words) {
    return this.page.locator("#notice", { hasText: words }).textContent();
  }

  /** Waits until some pixel of this area has a colour that passes the test. */
  async shows(area, isWanted) {
    for (const end = Date.now() + PATIENCE; Date.now() < end; ) {
      const png = await this.page.screenshot({ clip: area });
      const channels = await this.page.evaluate(async (bytes) => {
        const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
        const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
        canvas.drawImage(image, 0, 0);
        return [...canvas.getImageData(0, 0, image.width, image.height).data];
      }, [...png]);
      if (channels.some((_, at) => at % 4 === 0 && isWanted(...channels.slice(at, at + 3)))) return;
    }
    assert.fail(`No pixel passed ${isWanted}`);
  }

  async press(keys) {
    await this.page.keyboard.press(keys);
    await this.frames(3);
  }

  async hold(key, seconds) {
    await this.page.keyboard.down(key);
    await this.play(seconds);
    await this.page.keyboard.up(key);
    await this.frames(2);
  }

  async drag([fromX, fromY], [toX, toY]) {
    const { mouse } = this.page;
    for (const step of [() => mouse.move(fromX, fromY), () => mouse.down(), () => mouse.move(toX, toY), () => mouse.up()]) {
      await step();
      await this.frames(2);
    }
  }

  /** Within one frame, since a press that lasts for several slow ones is not a click. */
  async click([x, y]) {
    await this.page.mouse.move(x, y);
    await this.frames(2);
    await this.page.mouse.click(x, y);
    await this.frames(3);
  }

  /** Puts a finger down, moves it, and lifts it after this many seconds. */
  async swipe([fromX, fromY], [toX, toY], seconds = 0) {
    const session = await this.page.context().newCDPSession(this.page);
    const touch = async (type, ...touchPoints) => {
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
      await this.frames(2);
    };
    await touch("touchStart", { x: fromX, y: fromY });
    await touch("touchMove", { x: toX, y: toY });
    await this.play(seconds);
    await touch("touchEnd");
  }

  async askForLink(what) {
    await this.click(SHARE);
    await this.click(COPY_BUTTONS[what]);
  }

  async copyLink(what) {
    await this.askForLink(what);
    await this.notice(`Copied a link to the ${what}`);
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async pick(files) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press("Control+o")]);
    await chooser.setFiles(files);
  }

  pickText(name, text) {
    return this.pickAll({ [name]: text });
  }

  async pickAll(texts) {
    const files = Object.entries(texts).map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) }));
    await this.pick(files);
  }

  /** Takes the name that is offered. */
  async download(action) {
    const download = this.page.waitForEvent("download");
    await action();
    await this.press("Enter");
    return download;
  }

  async save() {
    const download = await this.download(() => this.press("Control+s"));
    return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
  }

  downloadFromMenu(item) {
    return this.download(async () => {
      await this.click(FILE_MENU);
      await this.click(item);
    });
  }

  /** Returns the path of the file. */
  async saveRecording() {
    return (await this.downloadFromMenu(SAVE_RECORDING)).path();
  }

  /** Returns the name of the file. */
  async exportForTiled() {
    return (await this.downloadFromMenu(EXPORT_FOR_TILED)).suggestedFilename();
  }
}

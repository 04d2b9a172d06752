// The page, with real keys, clicks and touches. `scripts/test-web` runs this.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { ADDRESS, ROOT, closeAll, levelText, linkTo, needsCorrecting, open, replay, visitor } from "./browser.js";

after(closeAll);

const ROOM = "web/tests/room.level.ron";
const RADIUS_SLIDER = [[122, 70], [140, 70]];
const WALL = [[660, 200], [660, 420]];

const FLOOR = { x: 450, y: 250, width: 4, height: 4 };
const CHECK_VERDICT = { x: 545, y: 42, width: 80, height: 20 };
const RED_ROOM = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 300">
  <g id="art"><rect width="400" height="300" fill="red"/></g>
  <g id="walls"><rect width="400" height="300" fill="none" stroke="black"/></g>
</svg>`;

const radiusIn = (text) => Number(text.match(/^    radius: (.*),/m)[1]);
const wallsIn = (text) => [...text.matchAll(/^ {8}\(\((.*), (.*)\), \((.*), (.*)\)\),/gm)].map((row) => row.slice(1).map(Number));

test("the download is at most 8 MB", () => {
  const entries = readdirSync(join(ROOT, "dist"), { recursive: true }).filter((name) => /\.(html|js|wasm)$/.test(name));
  const bytes = entries.reduce((sum, name) => sum + gzipSync(readFileSync(join(ROOT, "dist", name))).length, 0);
  assert.ok(entries.length > 2 && bytes <= 8e6, `${bytes} bytes in ${entries}`);
});

test("a visitor tunes, drops a wall, is stopped by it, and shares the level and the run", async (t) => {
  const context = await visitor(t);
  const game = await open(context, linkTo(ROOM));
  await game.titled("Room");
  await game.drag(...RADIUS_SLIDER);
  await game.drag(...WALL);
  await game.titled("*Room");
  assert.equal(game.page.url(), ADDRESS, "the address no longer says what is shown");
  await game.hold("ArrowRight", 2);
  await game.press("Space");

  const levelLink = await game.copyLink("level");
  const level = levelText(levelLink);
  const [radius, walls] = [radiusIn(level), wallsIn(level)];
  assert.ok(radius > 20 && walls.length === 5, level);

  const last = replay(await game.copyLink("recording")).at(-1);
  assert.deepEqual(last.position, [walls[4][0] - radius, 0]);

  const other = await open(context, levelLink);
  // No question stands in the way, since the first tab's work is not abandoned.
  assert.deepEqual(await other.save(), { name: "Room.level.ron", text: level });
});

test("every recording from a desktop replays here to the same bits", async (t) => {
  const game = await open(await visitor(t));
  const files = ["assets/runs", "tests/fixtures"].flatMap((folder) =>
    readdirSync(join(ROOT, folder)).filter((name) => name.endsWith(".recording.ron")).map((name) => [folder, name]),
  );
  assert.ok(files.length > 10);
  for (const [folder, name] of files) {
    const file = join(ROOT, folder, name);
    await game.pick([file]);
    await game.titled(name);
    // Saved again, it has the checkpoints that this page came to.
    const saved = await game.saveRecording();
    assert.deepEqual(replay(saved), replay(file), name);
    assert.equal(/corrected/.test(readFileSync(saved, "utf8")), needsCorrecting(file), name);
  }
});

test("unsaved work and preferences survive a reload, and a link never costs the work", async (t) => {
  const game = await open(await visitor(t), linkTo(ROOM));
  await game.drag(...WALL);
  await game.press("t");
  await game.page.evaluate((link) => (location.href = link), linkTo("maze"));
  await game.frames(4);
  await game.press("Escape");
  await game.page.waitForFunction(() => /timeline: true/.test(localStorage["wallslide/preferences.ron"]));
  await game.play(1.5);

  await game.page.reload();
  await game.started();
  await game.press("Enter");
  await game.titled("*Room");
  assert.equal(wallsIn((await game.save()).text).length, 5);
});

test("a map names the tileset that it lacks, and opens once it has it", async (t) => {
  const game = await open(await visitor(t));
  await game.pick([join(ROOT, "tests/fixtures/maps/slope.tmx")]);
  await game.notice("slope.tmx also needs slope.tsx");
  await game.pick([join(ROOT, "tests/fixtures/slope.tsx")]);
  await game.titled("slope.tmx");
  assert.deepEqual(wallsIn((await game.save()).text), wallsIn(levelText("tests/fixtures/maps/slope.tmx")));
});

test("a map is not given another's tileset, and is exported and saved under names of its own", async (t) => {
  const game = await open(await visitor(t));
  const [map, tileset] = ["maps/slope.tmx", "slope.tsx"].map((file) => readFileSync(join(ROOT, "tests/fixtures", file), "utf8"));
  await game.pickAll({ "desert 1.2.tmx": map, "slope.tsx": tileset });
  await game.titled("desert 1.2.tmx");
  await game.pickText("forest.tmx", map);
  await game.notice("forest.tmx also needs slope.tsx");
  assert.equal(await game.exportForTiled(), "desert 1.2 walls.tmx");
  assert.equal((await game.save()).name, "desert 1.2.level.ron");
});

test("a map that is given again goes under the edits that were brought back", async (t) => {
  const game = await open(await visitor(t));
  await game.pickText("red.svg", RED_ROOM);
  await game.titled("red.svg");
  await game.drag(...WALL);
  await game.titled("*red.svg");
  await game.play(1.5);
  await game.page.reload();
  await game.started();
  await game.press("Enter");
  await game.titled("*red");

  await game.pickText("red.svg", RED_ROOM);
  await game.shows(FLOOR, (red, green, blue) => red > blue + 25);
  assert.equal(wallsIn((await game.save()).text).length, 5);
});

test("a link with a space in it opens, Cmd lets go of the keys, and a link that cannot be copied is shown", async (t) => {
  const link = linkTo(ROOM);
  const game = await open(await visitor(t), `${link.slice(0, -20)} ${link.slice(-20)}`);
  await game.titled("Room");

  const send = (type, key, code) =>
    game.page.evaluate(([type, init]) => document.getElementById("game").dispatchEvent(new KeyboardEvent(type, init)), [type, { key, code }]);
  await send("keydown", "ArrowRight", "ArrowRight");
  await game.frames(1);
  await send("keyup", "Meta", "MetaLeft");
  await game.play(2);

  await game.page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new Error("denied"));
  });
  await game.askForLink("recording");
  await game.page.waitForSelector("#copy[open]");
  const [x] = replay(await game.page.inputValue("#copy textarea")).at(-1).position;
  assert.ok(x > 0 && x < 205, `it stopped at ${x}, and the wall would stop it at 205`);
});

test("a picker outlives a garbage collection", async (t) => {
  const game = await open(await visitor(t));
  await game.page.evaluate(() => {
    const { click } = HTMLElement.prototype;
    HTMLInputElement.prototype.click = function () {
      click.call(this);
      gc({ type: "major", execution: "async" });
    };
  });
  await game.pick([join(ROOT, ROOM)]);
  await game.titled("room.level.ron");
});

test("workers find the floor, check the level and paint the map", async (t) => {
  const game = await open(await visitor(t), linkTo(ROOM));
  await game.shows(FLOOR, (red, green, blue) => blue > red + 25);

  await game.pickText("red.svg", RED_ROOM);
  await game.shows(FLOOR, (red, green, blue) => red > blue + 25);

  await game.press("k");
  await game.shows(CHECK_VERDICT, (red, green) => green > red + 80);
});

test("a link that is cut short says so over the tour, and a name stays text", async (t) => {
  const game = await open(await visitor(t), linkTo(ROOM).slice(0, -9));
  await game.notice("cut short");
  await game.titled("Tour");

  const name = "<img src=x onerror=alert(1)>";
  await game.pickText("a.level.ron", `(version: 1, name: "${name}", start: (0, 0), walls: [])`);
  await game.titled("a.level.ron");
  await game.copyLink("level");
  await game.press("Control+v");
  await game.titled(name);
  assert.equal(await game.page.locator("img").count(), 0);
});

test("a finger drops a wall and steers into it", async (t) => {
  const context = await visitor(t, { hasTouch: true });
  const game = await open(context, linkTo(ROOM));
  await game.swipe(...WALL);
  await game.swipe([322, 445], [400, 445], 2);
  const run = await game.copyLink("recording");
  const wall = wallsIn(levelText(await game.copyLink("level")))[4];
  assert.equal(replay(run).at(-1).position[0], wall[0] - 15);
});

test("the browser keeps its own keys, and not the game's", async (t) => {
  const game = await open(await visitor(t));
  const isCancelled = (key, ctrlKey = false) =>
    game.page.evaluate(
      (init) => !document.getElementById("game").dispatchEvent(new KeyboardEvent("keydown", init)),
      { key, ctrlKey, cancelable: true },
    );
  for (const keys of [["F5"], ["F12"], ["r", true], ["l", true], ["=", true], ["v", true]]) {
    assert.equal(await isCancelled(...keys), false, keys.join());
  }
  for (const keys of [[" "], ["ArrowDown"], ["Home"], ["F1"], ["s", true]]) {
    assert.equal(await isCancelled(...keys), true, keys.join());
  }
});

test("the canvas follows the window and the pixel ratio", async (t) => {
  const game = await open(await visitor(t, { viewport: { width: 400, height: 300 }, deviceScaleFactor: 1.5 }));
  await game.page.setViewportSize({ width: 500, height: 260 });
  await game.page.waitForFunction(() => {
    const canvas = document.getElementById("game");
    return canvas.width === 750 && canvas.height === 390;
  });
});

test("a store that is blocked or full is said to be", async (t) => {
  const blocked = await visitor(t);
  await blocked.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    }),
  );
  const first = await open(blocked);
  await first.notice("blocks the page's store");
  await first.page.close();

  const game = await open(await visitor(t), linkTo(ROOM));
  await game.page.evaluate(() => {
    for (let size = 1 << 22, count = 0; size > 0; count++) {
      try {
        localStorage[count] = "x".repeat(size);
      } catch {
        size >>= 1;
      }
    }
  });
  await game.drag(...WALL);
  assert.match(await game.notice("store for the page is full"), /unsaved work/);
});

const FAILURES = {
  "needs WebGL2": (page) => page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null)),
  "The program could not be downloaded": (page) => page.route("**/*.wasm", (route) => route.abort()),
  "arrived damaged": (page) => page.route("**/*.wasm", (route) => route.fulfill({ body: "<html>" })),
  "The page could not be downloaded": (page) => page.route("**/store.js", (route) => route.fulfill({ status: 404 })),
  // Bevy panics if its canvas is missing.
  "wallslide has stopped": (page) => page.addInitScript(() => (Document.prototype.querySelector = () => null)),
};
for (const [words, arrange] of Object.entries(FAILURES)) {
  test(`a failure is a plain message: ${words}`, async (t) => {
    const page = await (await visitor(t)).newPage();
    await arrange(page);
    await page.goto(ADDRESS);
    await page.locator("#message", { hasText: words }).waitFor();
    assert.ok(await page.isVisible("#retry"));
  });
}

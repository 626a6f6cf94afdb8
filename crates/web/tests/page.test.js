// A set as one page, which the command writes: from a disk, from a host and in frames.

/** @import { Browser, BrowserContextOptions, Frame, Page } from "playwright-core" */
import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { isWon, movesTo, play, puzzleOf, step } from "../../render/src/page/rules.mjs";
import { serve } from "../tools/server.js";
import { IN_FIREFOX, launch } from "./browsers.js";
import { cli, eventually, PHONE } from "./harness.js";

const HALL = { title: "Hall", map: ["#######", "#@  $.#", "#######"], solutions: ["rrR"] };
const ROOM = { title: "Room", map: ["######", "#@   #", "# $ .#", "#    #", "######"] };
const TILES = { tiles: [[1, 2, 3], [0, 4, 5]], solutions: ["[4,5]"] };
const SET = [HALL, ROOM, TILES];

/** @type {(records: object[]) => string} */
const jsonLines = (records) => records.map((record) => JSON.stringify(record)).join("\n");

/** @type {Promise<Browser> | undefined} */
let browser;
after(async () => (await browser)?.close());

/** A new profile, and a folder to publish in. */
class Reader {
  /**
   * @param {Page} page
   * @param {string} folder
   */
  constructor(page, folder) {
    this.page = page;
    this.folder = folder;
    /** @type {Page | Frame} Where the set is. */
    this.view = page;
  }

  /**
   * @param {object[]} records
   * @param {string[]} flags
   */
  publish(records, ...flags) {
    cli(["convert", "-o", path.join(this.folder, "set.html"), ...flags], jsonLines(records));
  }

  async open(address = pathToFileURL(path.join(this.folder, "set.html")).href) {
    await this.page.goto("about:blank");
    await this.page.goto(address);
  }

  /**
   * @param {string} selector
   * @param {string | RegExp | string[]} text
   */
  sees(selector, text) {
    const texts = () => this.view.locator(selector).allTextContents();
    return eventually(async () => (Array.isArray(text) ? texts() : (await texts()).join()), text);
  }

  /** @param {string} keys With `<^>v` for the arrows. */
  async press(keys) {
    /** @type {Record<string, string>} */
    const names = { "<": "ArrowLeft", "^": "ArrowUp", ">": "ArrowRight", v: "ArrowDown", "\n": "Enter" };
    for (const key of keys) await this.page.keyboard.press(names[key] ?? key);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  pixelOf(x, y) {
    return this.page.$eval(
      "#board svg",
      (/** @type {SVGSVGElement} */ board, [x, y]) => {
        const point = new DOMPoint(x, y).matrixTransform(board.getScreenCTM() ?? undefined);
        return { x: point.x, y: point.y };
      },
      [x + 0.5, y + 0.5],
    );
  }
}

/**
 * The test fails if the page throws, or asks for anything but pages.
 * @param {string} name
 * @param {(reader: Reader, context: import("node:test").TestContext) => Promise<void>} steps
 * @param {BrowserContextOptions & { skip?: boolean }} options
 */
function reading(name, steps, { skip, ...options } = {}) {
  test(name, { skip }, async (testContext) => {
    const context = await (await (browser ??= launch())).newContext(options);
    context.setDefaultTimeout(120_000);
    const reader = new Reader(await context.newPage(), fs.mkdtempSync(path.join(os.tmpdir(), "page-")));
    testContext.after(async () => {
      await context.close();
      fs.rmSync(reader.folder, { recursive: true });
    });
    /** @type {string[]} */
    const surprises = [];
    reader.page.on("pageerror", (error) => surprises.push(String(error)));
    context.on("request", (request) => {
      if (!/^data:|\.html(#.*)?$|favicon/.test(request.url())) surprises.push(request.url());
    });
    await steps(reader, testContext);
    assert.deepEqual(surprises, []);
  });
}

test("the page's rules are those of the command, move for move", () => {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) >> 8;
  const boards = [
    ...["5#|#@$.#|5#", "6#|#+$-.#|#-$$-#|#-*.-#|6#", "7#|#@$$..#|#5-#|7#", "-4#|##--#|#@*-#*|#3-#|5#"],
    ...["1 2/0 3", "1 2/3 0", "1 0/2 3\nGoal: 0 1/2 3", "1 2 3/0 4 5", "3 1/0 2/4 5", "8 1 3/4 0 2/7 6 5"],
  ];
  const records = boards.map((text) => JSON.parse(cli(["convert", "--to", "json"], text)));
  const games = records.flatMap((record) => {
    const usualGoal = record.tiles?.flat().map((/** @type {number} */ _, /** @type {number} */ at) => (at + 1) % (record.width * record.height));
    const puzzle = puzzleOf(record, record.goal?.flat() ?? usualGoal);
    return Array.from({ length: 200 }, () => {
      const tries = Array.from({ length: 1 + (random() % 30) }, () => "lurd".charAt(random() % 4));
      const game = play(puzzle, "");
      const bumps = tries.filter((move) => !step(game, move)).length;
      return { record: { ...record, solution: tries.join("") }, game, bumps };
    });
  });
  const input = jsonLines(games.map(({ record }) => record));
  const answers = verified(input);
  assert.equal(answers.length, games.length);
  games.forEach(({ record, game, bumps }, index) => {
    const answer = answers[index];
    // A game that has not pushed is no win, also where `verify` finds the board solved.
    const isWin = answer.status === "solved" && answer.pushes !== 0;
    const ours = [isWon(game), game.moves.length, game.goal ? undefined : game.pushes, bumps];
    assert.deepEqual(ours, [isWin, answer.moves, answer.pushes ?? undefined, answer.bumps], JSON.stringify(record));
  });
  const winners = new Set(games.filter(({ game }) => isWon(game)).map(({ record }) => record.id));
  assert.ok(winners.size >= 5);
});

/** @param {string} input Moves that lose make the command fail, after it has answered. */
function verified(input) {
  let output;
  try {
    output = cli(["verify", "--bumps", "--json"], input);
  } catch (error) {
    output = /** @type {{ stdout: string }} */ (error).stdout;
  }
  return output.trim().split("\n").map((line) => JSON.parse(line));
}

test("a tap walks round boxes, pushes only a neighbour, and slides a line of tiles", () => {
  const room = play(puzzleOf({ width: 6, ...ROOM }), "d");
  assert.deepEqual([15, 14, 0, -1].map((square) => movesTo(room, square)), ["urrd", "r", "", ""]);
  assert.equal(movesTo(play(room, "u"), 14), "");
  const tiles = play(puzzleOf({ width: 3, ...TILES }, [1, 2, 3, 4, 5, 0]), "");
  assert.deepEqual([5, 0, 1, -1].map((square) => movesTo(tiles, square)), ["ll", "d", "", ""]);
});

reading("a set is won from a disk, with undo, par and marks", async (reader) => {
  reader.publish(SET);
  await reader.open();
  await reader.sees("#par", "Par: 3 moves, 1 push");
  assert.equal(await reader.page.isVisible("#solution"), false);
  await reader.press("^>>u");
  await reader.sees("#counts", "1 move, 0 pushes");
  await reader.press(">r");
  await reader.sees("#counts", "0 moves, 0 pushes");
  await reader.press("ud<");
  await reader.sees("#verdict", "Solved in par!");
  await reader.sees("#counts", "3 moves, 1 push");

  await reader.press("\n");
  await reader.sees("#title", "2. Room");
  await reader.press("v>>\n");
  await reader.sees("#title", "Level 3");
  await reader.press("^><<");
  await reader.sees("#counts", "2 moves");
  await reader.sees("#levels small", ["✓ 3 moves", "✓ 3 moves", "✓ 2 moves"]);
  await reader.sees("#tally", "3 of 3 solved");
});

reading("progress survives a reload, and a new version of the page", async (reader) => {
  reader.publish(SET);
  await reader.open();
  await reader.press(">>>r><>>>nv>");
  await reader.page.reload();
  await reader.sees("#title", "2. Room");
  await reader.sees("#counts", "2 moves, 1 push");

  const otherGoal = { ...TILES, goal: [[0, 1, 2], [3, 4, 5]] };
  reader.publish([otherGoal, TILES, { ...ROOM, title: "Den" }, { ...HALL, title: "Lobby" }]);
  await reader.page.reload();
  await reader.sees("#title", "3. Den");
  await reader.press("u");
  await reader.sees("#counts", "1 move, 0 pushes");
  await reader.press("p<<");
  await reader.sees("#levels small", ["", "✓ 2 moves", "", "✓ 3 moves"]);
});

reading("a link names a level, and damaged storage is no progress", async (reader) => {
  reader.publish(SET);
  await reader.open(`${pathToFileURL(path.join(reader.folder, "set.html"))}#2`);
  await reader.sees("#title", "2. Room");
  await reader.press("p>");
  await reader.page.reload();
  await reader.sees("#title", "1. Hall");
  for (const damage of ["{", "null", '{"moves":7}', '{"moves":"uuu","time":1,"best":"x"}']) {
    await reader.page.evaluate((text) => Object.keys(localStorage).forEach((key) => (localStorage[key] = text)), damage);
    await reader.page.reload();
    await reader.sees("#counts", "0 moves, 0 pushes");
    await reader.sees("#tally", "0 of 3 solved");
  }
});

reading("text stays text, and a level with a fault says so", async (reader) => {
  const text = "</script><img src=x onerror=alert(1)><!--&amp;";
  const texts = { title: text, author: text, notes: [text] };
  reader.publish([{ ...HALL, ...texts, collection: texts }, { map: ["####", "#$.#", "####"] }]);
  await reader.open();
  assert.equal(await reader.page.title(), text);
  await reader.sees("#title", `1. ${text}`);
  await reader.sees("#notes", text);
  await reader.sees("nav .set-notes", text);
  await reader.press("n>ur");
  await reader.sees("#board", "This level cannot be played: there is no player.");
  assert.equal(await reader.page.locator("img").count(), 0);

  const saved = await reader.page.content();
  const titles = cli(["convert", "--to", "json"], saved).trim().split("\n").map((line) => JSON.parse(line).title);
  assert.deepEqual(titles, [text, null]);
});

reading("a solution that is watched is no win, and leaves the game as it was", async (reader) => {
  reader.publish(SET, "--with", "solution");
  await reader.open();
  await reader.press(">");
  await reader.page.click("#solution");
  await reader.sees("#counts", "Solution: 3 moves, 1 push");
  await reader.sees("#tally", "0 of 3 solved");
  await reader.press(">");
  await reader.sees("#counts", "1 move, 0 pushes");
});

for (const sandbox of ["", 'sandbox="allow-scripts"']) {
  const name = sandbox ? "a frame that is refused storage plays on" : "a board fills its frame";
  reading(name, async (reader, context) => {
    reader.publish(SET);
    const frame = `<iframe src="set.html#2" width="420" height="380" ${sandbox}></iframe>`;
    fs.writeFileSync(path.join(reader.folder, "index.html"), `<!doctype html>${frame}<p style="height: 200vh">`);
    const { server, url } = await serve(0, "/", reader.folder);
    context.after(() => server.close().closeAllConnections());
    await reader.open(`${url}index.html`);
    reader.view = (await (await reader.page.$("iframe"))?.contentFrame()) ?? assert.fail("no frame");
    await reader.sees("#title", "2. Room");
    const size = await reader.view.$eval("#board svg", (board) => [board.clientWidth, board.clientHeight]);
    assert.ok(Number(size[0]) > 400 && Number(size[1]) > 325, String(size));

    await reader.page.mouse.click(20, 20);
    await reader.press("v>>l");
    await reader.sees("#levels small", ["", "✓ 3 moves", ""]);
    assert.equal(await reader.view.isVisible("#unkept"), Boolean(sandbox));
    assert.equal(await reader.page.evaluate(() => scrollY), 0);
    await reader.view.click("#levels button");
    await reader.sees("#title", "1. Hall");
  });
}

reading(
  "a phone plays by taps and swipes, and nothing overflows",
  async (reader) => {
    const { page } = reader;
    reader.publish([{ ...ROOM, title: "Long".repeat(40), solutions: ["dRR"] }, TILES], "--with", "solution");
    await reader.open();
    const tap = async (/** @type {number} */ x, /** @type {number} */ y) => {
      const pixel = await reader.pixelOf(x, y);
      await page.touchscreen.tap(pixel.x, pixel.y);
    };
    await tap(4, 3);
    await reader.sees("#counts", "5 moves, 0 pushes");
    const touch = await page.context().newCDPSession(page);
    for (const [type, x] of /** @type {const} */ ([["touchStart", 200], ["touchMove", 150], ["touchMove", 60]])) {
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y: 300 }] });
    }
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await reader.sees("#counts", "6 moves, 0 pushes");
    await page.tap("#undo");
    await page.tap("#undo");
    await reader.sees("#counts", "0 moves, 0 pushes");
    const rights = await page.$$eval("main *", (all) => all.map((it) => it.getBoundingClientRect().right));
    assert.ok(Math.max(...rights) <= 320);

    await page.tap("#list");
    await page.tap("#levels li:last-child button");
    await tap(2, 1);
    await reader.sees("#verdict", "Solved in par!");
  },
  { ...PHONE, viewport: { width: 320, height: 568 }, skip: IN_FIREFOX },
);

reading(
  "on paper every board has one scale, and the answers come last if they were asked for",
  async (reader) => {
    const wide = { map: ["#".repeat(40), `${"#@$.".padEnd(39)}#`, "#".repeat(40)] };
    reader.publish([...SET, wide], "--with", "solution");
    await reader.open();
    await reader.page.emulateMedia({ media: "print" });
    await reader.sees("#answers code", ["rrR", "[4,5]"]);
    const scales = await reader.page.$$eval("figure svg", (/** @type {SVGSVGElement[]} */ boards) =>
      boards.map((board) => board.getScreenCTM()?.a.toFixed(1)),
    );
    assert.deepEqual(scales, Array(4).fill("16.9"));
    assert.equal(await reader.page.isVisible("#app"), false);

    const pageCount = async () => String(await reader.page.pdf()).match(/\/Type \/Page\b/g)?.length;
    assert.equal(await pageCount(), 2);
    reader.publish([...SET, wide]);
    await reader.page.emulateMedia({ media: null });
    await reader.open();
    assert.equal(await pageCount(), 1);
    assert.equal(await reader.page.locator("figure").count(), 4);
  },
  { skip: IN_FIREFOX },
);

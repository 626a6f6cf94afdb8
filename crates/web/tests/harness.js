// The built site in a headless browser, and the command to compare it with.

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

import { serve } from "../tools/server.js";
import { IN_FIREFOX, launch } from "./browsers.js";

const ROOT = path.join(import.meta.dirname, "../../..");
const BINARY = process.env.PUSHPACK ?? path.join(ROOT, "target/release/pushpack");

/** Far too many orders of pushing for a search to be sure of the best in a moment. */
export const HALL = `19#|#@16-#|${"#-$-$-$-$-.-.-.-.-#|#17-#|".repeat(5)}19#`;

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const PHONE_ON_ITS_SIDE = { ...PHONE, viewport: { width: 640, height: 360 } };

/**
 * `root` is a build to serve, and `cleanUrls` makes the host redirect `edit.html` to `edit`.
 * @typedef {BrowserContextOptions & { root?: string, cleanUrls?: boolean }} Options
 */

/** A page of the same host that is no part of the site. */
const ELSEWHERE = "/elsewhere";

/**
 * What Firefox logs, and its driver passes on as the page's error, when a page is left while its
 * spare worker still loads. It names the script, or nothing. A worker that is needed and does not
 * load fails the test's own checks.
 */
const LOAD_CUT_SHORT = /^Failed to load ‘(.*\.js)?’\. A ServiceWorker intercepted the request/;

/** Milliseconds after which something that should happen is taken not to. */
const DEADLINE = 1000 * Number(process.env.TEST_PATIENCE ?? 120);

/**
 * The output of `pushpack`.
 * @param {string[]} args
 * @param {string | Uint8Array} [input]
 */
export const cli = (args, input) => execFileSync(BINARY, args, { input, encoding: "utf8" });

/**
 * Waits until `read` gives `expected`.
 * @param {() => Promise<unknown>} read
 * @param {unknown} expected A value, or a pattern for a string.
 */
export async function eventually(read, expected) {
  for (const end = Date.now() + DEADLINE; ; await sleep(25)) {
    const actual = await read();
    const pattern = expected instanceof RegExp;
    if (pattern ? expected.test(String(actual)) : isDeepStrictEqual(actual, expected)) return;
    if (Date.now() > end) assert.deepEqual(actual, expected);
  }
}

/** @type {Promise<Browser> | undefined} One for each test file, started by its first scenario. */
let browser;
after(async () => (await browser)?.close());

/**
 * A test in which a new visitor comes to the site.
 * @param {string} name
 * @param {(visitor: Visitor) => Promise<void>} steps
 * @param {Options} options
 */
export function scenario(name, steps, options = {}) {
  test(name, async (context) => {
    await steps(await Visitor.arrive(context, await (browser ??= launch()), options));
  });
}

/** A visitor with a new profile, at a copy of the site in a folder of its own server. */
export class Visitor {
  /**
   * The test fails if the page throws, or asks for anything outside the site.
   * @param {TestContext} test
   * @param {Browser} browser
   * @param {Options} options
   */
  static async arrive(test, browser, { root, cleanUrls, ...options }) {
    const { server, url } = await serve(0, "/some/folder/", root, cleanUrls);
    // Firefox has no such permissions, and is started with its clipboard open.
    const permissions = IN_FIREFOX ? [] : ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ permissions, ...options });
    context.setDefaultTimeout(DEADLINE);
    const page = await context.newPage();
    /** @type {string[]} */
    const surprises = [];
    page.on("pageerror", (error) => {
      if (!LOAD_CUT_SHORT.test(String(error))) surprises.push(String(error));
    });
    const elsewhere = [ELSEWHERE, "/favicon.ico"].map((path) => new URL(path, url).href);
    context.on("request", (request) => {
      const address = request.url();
      if (!address.startsWith(url) && !elsewhere.includes(address)) surprises.push(address);
    });
    const visitor = new Visitor(page, url, server);
    test.after(async () => {
      await context.close();
      visitor.stopServer();
      assert.deepEqual(surprises, []);
    });
    return visitor;
  }

  #server;

  /**
   * @param {Page} page
   * @param {string} home
   * @param {import("node:http").Server} server
   */
  constructor(page, home, server) {
    this.page = page;
    this.home = home;
    this.#server = server;
  }

  stopServer() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  /** @param {string} address A whole link, or what follows the site's folder. */
  async open(address = "") {
    await this.page.goto("about:blank");
    await this.page.goto(new URL(address, this.home).href);
    await this.#ready();
  }

  async leave() {
    await this.page.goto(new URL(ELSEWHERE, this.home).href);
  }

  async reload() {
    await this.page.reload();
    await this.#ready();
  }

  /** Waits until a level is in play. */
  #ready() {
    return this.sees("#subtitle", /./);
  }

  /**
   * Puts text in the converter, and waits until it lists other levels than it did.
   * @param {string} text
   */
  async enter(text) {
    const listed = () => this.page.locator("#found-levels").textContent();
    const before = await listed();
    await this.page.fill("#source", text);
    await eventually(async () => (await listed()) === before, false);
  }

  /**
   * Plays the first level of some text.
   * @param {string} text
   */
  async play(text) {
    await this.open();
    await this.enter(text);
    await this.page.click("#play-found");
    await this.sees("#subtitle", /Opened level/);
  }

  /**
   * @param {string} selector
   * @param {boolean} expected
   */
  canUse(selector, expected) {
    return eventually(() => this.page.getAttribute(selector, "aria-disabled"), String(!expected));
  }

  /**
   * Whether an element lies wholly within another, or within the window.
   * @param {string} selector
   * @param {string} [frame]
   */
  isInView(selector, frame) {
    return this.page.$eval(
      selector,
      (element, frame) => {
        const inner = element.getBoundingClientRect();
        const outer =
          document.querySelector(frame ?? ":not(*)")?.getBoundingClientRect() ??
          new DOMRect(0, 0, innerWidth, innerHeight);
        const across = [outer.left - inner.left, inner.right - outer.right];
        const down = [outer.top - inner.top, inner.bottom - outer.bottom];
        // Scrolling goes by whole pixels, and layout does not.
        return inner.width > 0 && Math.max(...across, ...down) < 1;
      },
      frame,
    );
  }

  /**
   * Opens the link that `pushpack share` makes for a level.
   * @param {string} level
   * @param {string[]} flags
   */
  openShared(level, ...flags) {
    return this.open(cli(["share", "--base-url", `${this.home}#`, ...flags], level).trim());
  }

  /**
   * @param {string} selector
   * @param {string | RegExp} text
   */
  sees(selector, text) {
    return eventually(() => this.page.innerText(selector), text);
  }

  /**
   * Asks for a shuffle. The driver's `fill` adds to a number field in Firefox, so it is not used.
   * @param {number} columns
   * @param {number} rows
   */
  async shuffle(columns, rows) {
    for (const [id, value] of Object.entries({ columns, rows })) {
      await this.page.$eval(`#${id}`, (field, value) => Reflect.set(field, "value", value), value);
    }
    await this.page.press("#rows", "Enter");
  }

  /** @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** @param {string} moves In LURD. */
  arrows(moves) {
    /** @type {Record<string, string>} */
    const names = { l: "Left", u: "Up", r: "Right", d: "Down" };
    return this.press(...[...moves.toLowerCase()].map((letter) => `Arrow${names[letter]}`));
  }

  /**
   * The middle of a square, in the window's pixels.
   * @param {number} x
   * @param {number} y
   */
  pixelOf(x, y) {
    return this.page.$eval(
      "#board",
      (/** @type {SVGSVGElement} */ board, [x, y]) => {
        const point = new DOMPoint(x, y).matrixTransform(board.getScreenCTM() ?? undefined);
        return { x: point.x, y: point.y };
      },
      [x + 0.5, y + 0.5],
    );
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  async clickSquare(x, y) {
    const pixel = await this.pixelOf(x, y);
    await this.page.mouse.click(pixel.x, pixel.y);
  }

  /**
   * Drags the mouse from one square to another.
   * @param {[number, number]} from
   * @param {[number, number]} to
   */
  async dragSquare(from, to) {
    const [start, end] = [await this.pixelOf(...from), await this.pixelOf(...to)];
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 4 });
    await this.page.mouse.up();
  }

  /** Opens the same address in a second tab of the same browser. */
  async inSecondTab() {
    const twin = new Visitor(await this.page.context().newPage(), this.home, this.#server);
    await twin.open(this.page.url());
    return twin;
  }

  /** @param {string} selector A button that copies. */
  async copy(selector) {
    // The button's receipt is too brief for a slow machine to be sure of seeing it.
    const clipboard = () => this.page.evaluate(() => navigator.clipboard.readText());
    await this.page.evaluate(() => navigator.clipboard.writeText("nothing yet"));
    await this.page.click(selector);
    await eventually(async () => (await clipboard()) === "nothing yet", false);
    return clipboard();
  }

  /** @param {string} selector A button that saves a file. */
  async save(selector) {
    const saving = this.page.waitForEvent("download");
    await this.page.click(selector);
    return fs.readFileSync(await (await saving).path(), "utf8");
  }
}

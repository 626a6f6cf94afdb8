// What the browser keeps, whether it is old, damaged or full.

/** @import { Visitor } from "./harness.js" */
import assert from "node:assert/strict";
import fs from "node:fs";

import { IN_FIREFOX } from "./browsers.js";
import { cli, eventually, scenario } from "./harness.js";
import { ROOM } from "./levels.js";

/** What the first release stored. It must open for ever, so the file never changes. */
const RELEASED = fs.readFileSync(new URL("stored-v1.json", import.meta.url), "utf8");

/** The other stores, as a later release left them, with the entry of the history that was open. */
const VISIT = JSON.parse(
  fs.readFileSync(new URL("../../../tests/released/0924cb1/browser.json", import.meta.url), "utf8"),
);

/**
 * @param {Visitor} you
 * @param {string} text
 */
async function returnWith(you, text) {
  await you.open();
  await you.page.evaluate((text) => localStorage.setItem("pushpack:v1", text), text);
  await you.open();
}

/** @param {Visitor} you */
const storage = (you) => you.page.evaluate(() => Object.fromEntries(Object.entries(localStorage)));

/** @param {Visitor} you */
const names = (you) => you.page.locator("#playlist .name").allInnerTexts();

scenario("what the first release stored opens whole, and stays whole", async (you) => {
  await returnWith(you, RELEASED);
  assert.equal(await you.page.isVisible("#alerts"), false);
  assert.deepEqual(await names(you), ["Café <1>", "Corridor", "Two players", "The 8 game"]);
  const scores = await you.page.locator("#playlist .score").allTextContents();
  assert.deepEqual(scores, [" ✓ 5/2", "", "", " ✓ 31"]);
  await you.sees("#subtitle", /Starter level 2 of/);
  await you.page.click("#to-tiles");
  await you.sees("#best", "88");
  await you.page.click("#playlist button");
  await you.sees("#subtitle", "Playlist 1 of 4 · by pushpack");
  await you.page.waitForSelector("#show-solution");

  await you.open();
  await you.page.click("#keep");
  await you.sees("#keep", /In playlist/);
  const { playlist, ...rest } = JSON.parse((await storage(you))["pushpack:v1"]);
  assert.deepEqual({ playlist: playlist.slice(0, -1), ...rest }, JSON.parse(RELEASED));
});

scenario("a release's collection and unfinished games open whole", async (you) => {
  await you.open();
  await you.page.evaluate(async (visit) => {
    Object.assign(localStorage, visit.localStorage);
    history.replaceState(visit.history, "");
    const opening = indexedDB.open("pushpack", 1);
    opening.onupgradeneeded = () =>
      opening.result.createObjectStore("collections", { keyPath: "key" }).put(visit.collection);
    await new Promise((resolve) => (opening.onsuccess = resolve));
    opening.result.close();
  }, VISIT);
  await you.reload();
  await you.sees("#subtitle", /^Opened level 3 of 3/);
  await you.sees("#moves", "1");
  await you.press("p");
  await you.sees("#title", "Every piece");
  await you.press("p");
  await you.sees("#moves", "2");
  await you.press("y");
  await you.sees("#moves", "3");
  await you.page.click("#keep");
  await you.sees("#keep", /In playlist/);
  const { playlist } = JSON.parse((await storage(you))["pushpack:v1"]);
  assert.deepEqual(playlist, VISIT.collection.levels.slice(0, 1));

  await you.open();
  await you.page.click("#to-tiles");
  await you.sees("#subtitle", "An earlier game");
  await you.sees("#moves", "1");
  await you.arrows("dl");
  await you.sees("#victory", /Solved in 3 moves/);
});

scenario("a release's draft opens whole, with its steps to undo and redo", async (you) => {
  await you.open();
  await you.page.evaluate((stored) => void Object.assign(localStorage, stored), VISIT.localStorage);
  await you.page.goto(`${you.home}edit.html`);
  await you.sees("#canvas-size", /×/);
  const level = JSON.stringify(VISIT.collection.levels[0]);
  /** @param {string[]} turns */
  const holds = (...turns) =>
    eventually(
      () => you.page.inputValue("#converted"),
      cli(["convert", "--to", "string", ...turns], level),
    );
  await holds("--mirror");
  await you.page.click("#redo");
  await holds("--rotate", "270", "--mirror");
  await you.press("u", "u");
  await holds();
});

scenario("bad records spare the good ones, and the original is kept", async (you) => {
  const { playlist, scores } = JSON.parse(RELEASED);
  const damaged = JSON.stringify({
    playlist: [playlist[0], null, { ...playlist[2], map: 7 }, playlist[1]],
    scores: { ...scores, "5x5": "many" },
  });
  await returnWith(you, damaged);
  await you.sees("#damage", /3 stored records could not be read/);
  assert.deepEqual(await names(you), ["Café <1>", "Corridor"]);
  await you.sees("#playlist", /5\/2/);
  await you.page.click("#keep");
  await you.sees("#playlist-count", "3 levels");

  const cut = RELEASED.slice(0, 200);
  await returnWith(you, cut);
  await you.sees("#damage", /could not be read/);
  await you.page.click("#keep");
  await you.sees("#playlist-count", "1 level");
  const stored = await storage(you);
  assert.deepEqual([1, 2].map((n) => stored[`pushpack:v1:damaged:${n}`]), [damaged, cut]);
  // The driver reports no downloads from Firefox.
  if (!IN_FIREFOX) assert.equal(await you.save("#save-damaged"), cut);
});

scenario("a damaged saved game is dropped, and the level is played", async (you) => {
  const { id } = JSON.parse(cli(["convert", "--to", "json"], ROOM));
  await you.open();
  for (const text of ["{", "[7]", JSON.stringify([[id, "r l l/"]])]) {
    await you.page.evaluate((text) => localStorage.setItem("pushpack:games", text), text);
    await you.openShared(ROOM);
    await you.arrows("u");
    await you.sees("#moves", "1");
  }
});

scenario("with storage full, nothing is said to be kept", async (you) => {
  await you.openShared(ROOM);
  await you.page.evaluate(() => {
    for (let [size, key] = [1 << 22, 0]; size > 0; key++) {
      try {
        localStorage.setItem(String(key), "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await you.page.click("#keep");
  await you.sees("#alert", /not saved: this browser's storage is full/);
  await you.sees("#keep", "Add to playlist");
  assert.deepEqual(await names(you), []);

  await you.arrows("rR");
  await you.press("n", "p");
  await you.sees("#moves", "2");
  await you.arrows("R");
  await you.sees("#victory", /could not be saved/);
  await you.sees("#best", "–");
});

scenario("two tabs share one playlist", async (you) => {
  await you.open();
  const other = await you.page.context().newPage();
  await other.goto(`${you.home}#${cli(["share"], ROOM).trim()}`);
  await eventually(() => other.innerText("#subtitle"), "From a link");
  await other.click("#keep");
  await you.page.bringToFront();
  await you.sees("#playlist-count", "1 level");
  await you.page.click("#keep");
  await eventually(() => other.innerText("#playlist-count"), "2 levels");
});

scenario("a second tab follows the game, and never writes an older one over it", async (you) => {
  await you.openShared(ROOM);
  const [twin, deaf] = [await you.inSecondTab(), await you.inSecondTab()];
  await deaf.page.addInitScript(() => {
    addEventListener("storage", (event) => event.stopImmediatePropagation());
  });
  await deaf.reload();
  await you.page.bringToFront();
  await you.arrows("urr");
  await twin.sees("#moves", "3");
  await deaf.page.bringToFront();
  await deaf.press("Escape", "u", "ArrowLeft");
  await deaf.reload();
  await deaf.sees("#moves", "3");
  await twin.page.bringToFront();
  await twin.arrows("r");
  await you.sees("#moves", "4");
});

scenario("the browser is asked to keep the storage once there is something in it", async (you) => {
  await you.page.addInitScript(() => {
    const persist = async () => Reflect.set(window, "asked", true);
    Object.assign(navigator.storage ?? {}, { persist });
  });
  const asked = () => you.page.evaluate(() => "asked" in window);
  await you.openShared(ROOM);
  assert.equal(await asked(), false);
  await you.arrows("rRR");
  await eventually(asked, true);
});

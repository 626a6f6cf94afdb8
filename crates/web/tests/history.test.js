// Back, Forward and reloads, none of which loses a level or a move.

import assert from "node:assert/strict";

import { IN_FIREFOX } from "./browsers.js";
import { cli, eventually, scenario } from "./harness.js";
import { CORRIDOR, PAIR, ROOM } from "./levels.js";

scenario("Back after Next returns to the linked level, and Forward goes on", async (you) => {
  await you.openShared(ROOM);
  await you.arrows("ur");
  await you.page.click("#next");
  await you.sees("#subtitle", /Starter level 1 of/);
  await you.page.evaluate(() => history.back());
  await you.sees("#subtitle", "From a link");
  await you.sees("#moves", "2");
  await you.page.evaluate(() => history.forward());
  await you.sees("#subtitle", /Starter level 1 of/);
});

scenario("the congratulations leave with their level", async (you) => {
  await you.openShared(ROOM);
  await you.page.goto(`${you.home}#${cli(["share"], CORRIDOR).trim()}`);
  await you.sees("#title", "Sokoban 6×3");
  await you.arrows("RR");
  await you.page.waitForSelector("#victory");
  await you.page.evaluate(() => history.back());
  await you.sees("#title", "Sokoban 7×5");
  assert.equal(await you.page.isVisible("#victory"), false);
  await you.arrows("u");
  await you.sees("#moves", "1");
});

scenario("a game outlasts a reload, the tabs, other levels and a new visit", async (you) => {
  await you.open();
  await you.press("n");
  await you.arrows("rRR");
  await you.press("u");
  await you.reload();
  await you.sees("#moves", "2");

  await you.page.click("#to-sokoban");
  await you.press("n", "p");
  await you.page.click("#to-tiles");
  await you.sees("#title", "The 15 game");
  await you.page.click("#to-sokoban");
  await you.sees("#subtitle", /Starter level 2 of/);
  await you.sees("#moves", "2");

  await you.open();
  await you.page.click("#starters li:nth-child(2) button");
  await you.press("y");
  await you.sees("#moves", "3");
});

scenario("a shuffle stays one, with its moves and its size's record", async (you) => {
  await you.open();
  await you.page.click("#to-tiles");
  await you.shuffle(2, 2);
  await you.sees("#subtitle", "Shuffled 2×2");
  const link = await you.copy("#copy-link");
  await you.page.click("#to-tiles");
  await you.press("n");
  await you.reload();
  await you.press("p");
  await eventually(() => you.page.evaluate(() => location.href), link);
  await you.reload();
  await you.sees("#subtitle", "Shuffled 2×2");

  const { letters } = JSON.parse(cli(["solve", link, "--json"]));
  await you.arrows(letters);
  await you.press("Enter");
  await you.sees("#moves", "0");
  await you.sees("#best", String(letters.length));
});

scenario("an opened collection keeps its neighbours over a reload and Back", async (you) => {
  await you.play(PAIR);
  await you.press("n");
  // The collection is written in the background, and a read waits for that.
  await you.page.evaluate(
    async (address) => (await import(address)).loadCollection(0),
    `${you.home}js/play/collections.js`,
  );
  await you.reload();
  await you.sees("#subtitle", "Opened level 2 of 2");
  await you.enter("#####\n#@$.#\n#####\nTitle: Other\n");
  await you.page.click("#play-found");
  await you.sees("#title", "Other");
  await you.page.evaluate(() => history.back());
  await you.sees("#subtitle", "Opened level 2 of 2");
  await you.press("p");
  await you.sees("#title", "Room");
});

scenario("a starter level that was opened from the playlist stays there", async (you) => {
  await you.open();
  await you.page.click("#keep");
  await you.press("n");
  await you.page.click("#keep");
  await you.page.click("#playlist li:nth-child(2) button");
  await you.reload();
  await you.sees("#subtitle", /^Playlist 2 of 2/);
});

scenario("levels are numbered as their faults are", async (you) => {
  await you.open();
  await you.enter([cli(["share"], ROOM), "zDAMAGED\n", cli(["share"], CORRIDOR)].join(""));
  await you.sees("#problems", /Level 2,/);
  const options = await you.page.locator("#found-levels option").allTextContents();
  assert.deepEqual(options, ["1. Sokoban 7×5", "2. (unreadable)", "3. Sokoban 6×3"]);
  await you.page.click("#play-found");
  await you.sees("#subtitle", "Opened level 1 of 3");
  await you.press("n");
  await you.sees("#subtitle", "Opened level 3 of 3");
});

scenario("an unfinished 15 game, or any other, is offered on a new visit", async (you) => {
  await you.play(PAIR);
  await you.arrows("ur");
  await you.page.click("#to-tiles");
  await you.arrows("lr");
  const [link, moves] = [await you.copy("#copy-link"), await you.page.innerText("#moves")];
  await you.open();
  await you.page.click("#to-tiles");
  await you.sees("#subtitle", "Shuffled 4×4");
  await you.sees("#moves", moves);
  assert.equal(await you.copy("#copy-link"), link);

  await you.page.click("#unfinished button");
  await you.sees("#subtitle", "Opened level 1 of 2");
  await you.sees("#moves", "2");
});

scenario("text that Back restores can be played", async (you) => {
  await you.open();
  await you.enter(PAIR);
  await you.leave();
  await you.page.goBack();
  // Under the driver, Firefox comes back with an empty field, so there is nothing to play.
  if (IN_FIREFOX) return you.sees("#subtitle", /Starter level/);
  await eventually(() => you.page.inputValue("#source"), PAIR);
  await you.page.click("#play-found");
  await you.sees("#title", "Room");
});

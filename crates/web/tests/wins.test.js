// The moves of wins: kept, replayed and exported.

/** @import { Visitor } from "./harness.js" */
import assert from "node:assert/strict";

import { IN_FIREFOX } from "./browsers.js";
import { cli, eventually, scenario } from "./harness.js";
import { CORRIDOR, ROOM } from "./levels.js";

/** Wins of `ROOM`: 13 moves with 4 pushes, 15 with 2, and 17 with 2. */
const SHORT = "rRurrdLulldRR";
const LEAN = `${"ud".repeat(6)}rRR`;
const LONG = `ud${LEAN}`;

/** @param {Visitor} you */
const replays = async (you) =>
  (await you.page.locator("#replays button").allInnerTexts()).map((row) => row.replace("\n", " "));

scenario("the best by moves, the best by pushes and the latest outlast a reload", async (you) => {
  await you.openShared(`${ROOM}Title: Room\n`, "--with", "title");
  const remarks = {
    [`ud${LONG}`]: "",
    [SHORT]: "A new best score!",
    [LEAN]: "A new best by pushes!",
    [LONG]: "Your best is 13 moves and 4 pushes.",
  };
  for (const [moves, remark] of Object.entries(remarks)) {
    await you.arrows(moves);
    await you.page.waitForSelector("#victory");
    await you.sees("#victory-remark", remark);
    await you.reload();
  }
  await you.sees("#best", "13/4");
  await you.sees("#best-pushes", "15/2");
  const kept = ["Your best by moves 13/4", "Your best by pushes 15/2", "Your latest 17/2"];
  await eventually(() => replays(you), kept);

  await you.open();
  await you.page.click("#won button");
  await you.sees("#title", "Room");
  await you.page.click("#replays li:nth-child(2) button");
  await you.sees("#message", "Solved in 15 moves and 2 pushes.");

  await you.openShared("1 2 3/0 4 5");
  await you.arrows("ll");
  await you.press("Enter");
  await you.sees("#wins-count", "2 levels in all");
  // The driver reports no downloads from Firefox.
  if (IN_FIREFOX) return;
  const verdicts = cli(["verify", "--json"], await you.save("#export-wins")).trim().split("\n");
  assert.deepEqual(
    verdicts.map((line) => JSON.parse(line)).map(({ status, solution }) => [status, solution]),
    [SHORT, LEAN, LONG, [4, 5]].map((solution) => ["solved", solution]),
  );
});

scenario("a replay is paused, stepped and wound, and spares the game", async (you) => {
  await you.openShared(ROOM);
  await you.arrows(LONG);
  await you.page.click("#replay");
  await you.sees("#pause", "Play");
  await you.sees("#moves", "17");
  await you.press("ArrowLeft", "u");
  await you.sees("#moves", "15");
  await you.page.click("#step-on");
  await you.sees("#pushes", "1");
  await you.page.press("#replay-at", "Home");
  await you.sees("#moves", "0");
  // From inside the page, so that a slow machine cannot miss the moment.
  const labels = await you.page.$eval("#pause", (/** @type {HTMLElement} */ pause) =>
    [1, 2].map(() => (pause.click(), pause.textContent)),
  );
  assert.deepEqual(labels, ["Pause", "Play"]);
  await you.page.press("#surface", " ");
  await you.sees("#moves", "17");

  await you.press("Escape", "r");
  await you.arrows("u");
  await you.page.click("#show-win");
  await you.sees("#message", "Solved in 17 moves and 2 pushes.");
  await you.press("Escape");
  await you.sees("#moves", "1");
});

scenario("the solver's moves are never called the visitor's", async (you) => {
  await you.openShared(CORRIDOR);
  await you.press("s");
  await you.sees("#victory", /sets no score/);
  await eventually(() => replays(you), ["With the solver's moves 2/2"]);
  await you.press("Escape", "r");
  if (!IN_FIREFOX) assert.match(await you.save("#export-wins"), /2\/2, with the solver's moves/);
  await you.arrows("RR");
  await eventually(() => replays(you), ["Your best 2/2"]);
});

scenario("a damaged record of wins is set aside, and the next win is kept", async (you) => {
  const key = `pushpack:wins:${JSON.parse(cli(["convert", "--to", "json"], ROOM)).id}`;
  await you.open();
  await you.page.evaluate((key) => localStorage.setItem(key, '{"wins":[7]}'), key);
  await you.openShared(ROOM);
  await you.arrows("rRR");
  await eventually(() => replays(you), ["Your best 3/2"]);
  const aside = await you.page.evaluate(() => localStorage.getItem("pushpack:win:damaged:1"));
  assert.equal(aside, '{"wins":[7]}');
});

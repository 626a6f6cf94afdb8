// Links, into the page and out of it.

import assert from "node:assert/strict";

import { cli, eventually, scenario } from "./harness.js";
import { CORRIDOR, hall, ROOM } from "./levels.js";

const CREDITED = `${ROOM}Title: Grüße\nAuthor: A. Non\n\nSolution\nudrRR\n`;
const EVERYTHING = ["--with", "title,author,solution"];

scenario("a url code opens from the fragment and from the path", async (you) => {
  const code = cli(["share", "--to", "url"], CORRIDOR).trim();
  for (const address of [`#${code}`, code]) {
    await you.open(address);
    await you.arrows("RR");
    await you.sees("#victory", /2 moves/);
  }
});

scenario("a damaged code says so", async (you) => {
  const code = cli(["share"], ROOM).trim();
  for (const address of [`#${code.slice(0, -1)}`, "#7AHA5GAHABGD", "#%E0%A4%A", "nonsense"]) {
    await you.open(address);
    await you.sees("#alert", /This link is damaged/);
  }
  await you.page.goto(`${you.page.url()}#${code}`);
  await you.sees("#subtitle", "From a link");
  await you.sees("#alert", "");
});

scenario("a title holding <script> stays text", async (you) => {
  const title = '<script>document.body.remove()</script><img src="x">';
  await you.open();
  await you.enter(`${ROOM}Title: ${title}\nAuthor: <b>me</b>\n`);
  await you.page.click("#play-found");
  await you.sees("#title", title);
  await you.page.click("#keep");
  await you.reload();
  await you.sees("#title", title);
  await you.sees("#subtitle", /by <b>me<\/b>/);
  await you.sees("#playlist .name", title);
  assert.equal(await you.page.locator("main script, main img, main b").count(), 0);
});

scenario("a link opens with what a sentence or a tracker puts after it", async (you) => {
  for (const format of ["compact", "url"]) {
    const code = cli(["share", "--to", format], ROOM).trim();
    const addresses = [".", ").", "?utm_source=x"].map((tail) => `#${code}${tail}`);
    for (const address of [...addresses, `${code}.`, `?utm_source=x#${code}`]) {
      await you.open(address);
      await you.sees("#subtitle", "From a link");
    }
  }
  await you.open("?utm_source=x");
  await you.sees("#subtitle", /Starter level 1 of/);
  await you.sees("#alert", "");
});

scenario("the address of a large level has a check too", async (you) => {
  const level = hall(45, 40);
  await you.play(level);
  const link = cli(["share", "--base-url", `${you.home}#`], level).trim();
  await eventually(() => you.page.evaluate(() => location.href), link);
  await you.open(link.slice(0, -2));
  await you.sees("#alert", /This link is damaged/);
});

scenario("a link's solution is offered, and showing it spares the game", async (you) => {
  await you.openShared(CREDITED, ...EVERYTHING);
  await you.sees("#title", "Grüße");
  await you.sees("#subtitle", "From a link · by A. Non");
  await you.sees("#moves", "0");
  assert.doesNotMatch(await you.page.innerText("body"), /udrRR/);

  await you.arrows("ur");
  await you.page.click("#show-solution");
  await you.sees("#message", "Solved in 5 moves and 2 pushes.");
  await you.page.click("#stop");
  await you.sees("#moves", "2");
  await you.arrows("dRR");
  await you.sees("#best", "5/2");
});

scenario("no link or address has a solution, unless it is asked for", async (you) => {
  await you.play(CREDITED);
  const flags = ["--base-url", `${you.home}#`, "--with", "title,author"];
  const link = cli(["share", ...flags], CREDITED).trim();
  assert.equal(await you.copy("#copy-link"), link);
  assert.equal(await you.page.evaluate(() => location.href), link);
  await you.reload();
  await you.page.waitForSelector("#show-solution");

  await you.arrows("durRR");
  const { title, solutions } = JSON.parse(
    cli(["convert", await you.copy("#copy-solved-link"), "--to", "json"]),
  );
  assert.deepEqual([title, solutions[0].moves], ["Grüße", "durRR"]);
});

scenario("a level that no link can hold says so", async (you) => {
  await you.play(`Game: Hexoban\n\n${ROOM}`);
  await you.page.click("#copy-link");
  await you.sees("#alert", /This level has no link: .*Hexoban/);
  await you.reload();
  await you.sees("#alert", /cannot be played/);
});

scenario("a tile board keeps its goal, and has a score of its own", async (you) => {
  const level = { tiles: [[1, 0, 2], [3, 4, 5]], goal: [[0, 1, 2], [3, 4, 5]] };
  await you.openShared(JSON.stringify(level));
  await you.page.click("#show-goal");
  await you.sees("#message", "The goal.");
  assert.equal(await you.page.locator('#board .piece[href$="-home"]').count(), 5);
  await you.press("Escape");
  await you.open(await you.copy("#copy-link"));
  await you.press("h");
  await you.sees("#message", /slide the marked tile right/);
  await you.arrows("r");
  await you.sees("#best", "1");

  await you.openShared(JSON.stringify({ tiles: level.tiles }));
  await you.sees("#best", "–");
});

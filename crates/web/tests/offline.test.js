// The cache that keeps the site without its server.

import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";

import { DIST } from "../tools/server.js";
import { stampServiceWorker } from "../tools/stamp.js";
import { cli, eventually, scenario } from "./harness.js";
import { CORRIDOR } from "./levels.js";

/** A copy of the build that a test may change. */
const root = fs.mkdtempSync(path.join(os.tmpdir(), "pushpack-"));
fs.cpSync(DIST, root, { recursive: true });
after(() => fs.rmSync(root, { recursive: true }));

/** @param {import("./harness.js").Visitor} you */
const cached = (you) =>
  eventually(() => you.page.evaluate(() => navigator.serviceWorker.controller?.state), "activated");

scenario("once loaded, the site reloads and solves with its server gone", async (you) => {
  await you.open();
  await cached(you);
  you.stopServer();
  await you.open(cli(["share", "--to", "url"], CORRIDOR).trim());
  await you.press("s");
  await you.sees("#victory", /Solved in 2 moves/);
  await you.page.click("#stay");
  await you.page.click("#edit");
  await you.sees("#findings", /2 pushes/);
});

scenario(
  "a new build takes over from a cached one when its page is left, and finds the game",
  async (you) => {
    const { page } = you;
    await you.open();
    await cached(you);
    const [oldCache] = await page.evaluate(() => caches.keys());
    await you.arrows("r");

    const index = path.join(root, "index.html");
    fs.writeFileSync(index, fs.readFileSync(index, "utf8").replace("</h1>", " anew</h1>"));
    stampServiceWorker(root);
    await you.reload();
    await you.sees("h1", /pushpack$/);
    const isWaiting = async () => (await navigator.serviceWorker.ready).waiting !== null;
    await eventually(() => page.evaluate(isWaiting), true);

    await you.leave();
    await eventually(() => page.evaluate((name) => caches.has(String(name)), oldCache), false);
    you.stopServer();
    await you.open();
    await you.sees("h1", /anew$/);
    await you.sees("#moves", "1");
  },
  { root },
);

scenario(
  "a host that redirects edit.html to edit gives an editor that opens from the cache",
  async (you) => {
    await you.page.goto(`${you.home}edit.html#${encodeURIComponent(CORRIDOR)}`);
    await you.sees("#findings", /2 pushes/);
    assert.equal(you.page.url(), `${you.home}edit`);
    await cached(you);
    you.stopServer();
    for (const address of ["edit", "edit.html"]) {
      await you.page.goto(you.home + address);
      await you.sees("#findings", /2 pushes/);
    }
    await you.open("index.html");
    await you.page.click("#edit");
    await you.sees("#set-count", "2 levels");
  },
  { cleanUrls: true },
);

// The playlist.

import assert from "node:assert/strict";

import { cli, eventually, scenario } from "./harness.js";
import { CORRIDOR, PAIR, ROOM } from "./levels.js";

/** Three hundred corridors, each longer than the last. */
const MANY = Array.from(
  { length: 300 },
  (_, index) => `${index + 6}#|#@$.${index + 1}-#|${index + 6}#\nTitle: Lane ${index + 1}\n`,
).join("\n");

scenario("the playlist is filled, reordered, exported and emptied by keyboard", async (you) => {
  /** @param {string} label */
  const use = async (label) => {
    const button = you.page.getByRole("button", { name: label, exact: true });
    for (let tabs = 0; !(await button.evaluate((it) => it === document.activeElement)); tabs++) {
      assert.ok(tabs < 100, `Tab does not reach ${label}`);
      await you.press("Tab");
    }
    await you.press("Enter");
  };
  const names = () => you.page.locator("#playlist .name").allInnerTexts();
  await you.open();
  await you.enter(PAIR);
  await use("Add all");
  await use("Move Room down");
  await eventually(names, ["Corridor", "Room"]);
  assert.equal(await you.page.getAttribute(":focus", "aria-label"), "Move Room down");

  await use("Corridor");
  await you.arrows("RR");
  await you.press("Enter");
  await you.sees("#subtitle", "Playlist 2 of 2");
  await you.reload();
  await you.sees("#playlist", /Corridor\s+✓ 2\/2/);
  const exported = await you.save("#export-playlist");
  assert.equal(cli(["share"], exported), cli(["share"], `${CORRIDOR}\n${ROOM}`));

  await use("Move Room up");
  await you.sees("#subtitle", "Playlist 1 of 2");
  await use("Remove Corridor");
  await eventually(names, ["Room"]);
});

scenario("a double click removes one level, which can be put back", async (you) => {
  const names = () => you.page.locator("#playlist .name").allInnerTexts();
  await you.open();
  await you.enter(PAIR);
  await you.page.click("#keep-found");
  await you.page.getByRole("button", { name: "Remove Room" }).dblclick();
  await you.sees("#removed-what", "Removed Room.");
  assert.deepEqual(await names(), ["Corridor"]);
  await you.page.click("#restore");
  await eventually(names, ["Room", "Corridor"]);
});

scenario("hundreds of levels are numbered, followed and cleared", async (you) => {
  const current = '#playlist [aria-current="true"]';
  await you.open();
  const file = { name: "lanes.sok", mimeType: "text/plain", buffer: Buffer.from(MANY) };
  await you.page.setInputFiles("#file", file);
  await you.sees("#title", "Lane 1");
  await you.page.click("#keep-found");
  await you.page.click("#playlist button");
  await you.press("p");
  await you.sees(current, /^300\s+Lane 300$/);
  assert.ok(await you.isInView(current, "#playlist"));
  await you.reload();
  assert.ok(await you.isInView(current, "#playlist"));

  await you.page.click("#clear");
  await you.sees("#removed-what", "Removed 300 levels.");
  await you.sees("#subtitle", "Not in the playlist");
  // A click so soon, and on the same spot, would count as the second of a pair.
  await you.page.press("#restore", "Enter");
  await you.sees("#subtitle", "Playlist 300 of 300");
});

scenario("the second click on Add all or Put back does not land on Clear", async (you) => {
  /**
   * Wherever the layout puts Clear, here it comes under the pointer.
   * @param {string} selector
   */
  async function doubleClick(selector) {
    await you.page.$eval(selector, (button) => {
      const cover = () => {
        const { x, y, width, height } = button.getBoundingClientRect();
        const box = `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
        const clear = document.getElementById("clear");
        if (clear) clear.style.cssText = `position: fixed; ${box}`;
      };
      button.addEventListener("click", cover, { capture: true, once: true });
    });
    await you.page.dblclick(selector);
    await you.sees("#playlist-count", "2 levels");
    await you.page.$eval("#clear", (clear) => clear.removeAttribute("style"));
  }
  await you.open();
  await you.enter(PAIR);
  await doubleClick("#keep-found");
  await you.page.press("#clear", "Enter");
  await doubleClick("#restore");
});

scenario("a corrected title reaches the playlist, and an export says what it drops", async (you) => {
  await you.play(`${ROOM}Title: Rom\nComment: Kept.\n`);
  await you.page.click("#keep");
  await you.enter(`${ROOM}Title: Room\n`);
  await you.sees("#keep", "Update in playlist");
  await you.page.click("#keep");
  await you.sees("#keep", "In playlist ✓");
  await you.sees("#playlist .name", "Room");
  assert.match(await you.save("#export-playlist"), /Kept\./);

  await you.page.selectOption("#export-format", "url");
  await you.save("#export-playlist");
  await you.sees("#playlist-status", /^This format drops 1 title/);
});

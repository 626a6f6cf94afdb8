// The editor's set: its list, what goes in and comes out, and that no work is lost.

/** @import { Visitor } from "./harness.js" */
import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";

import { add, holds, lists, openEditor, paint, pick } from "./editing.js";
import { cli, eventually, PHONE, scenario } from "./harness.js";
import { CORRIDOR, PAIR, ROOM } from "./levels.js";

const SET = `Collection: Rooms\nAuthor: Bo\nFree to copy.\n\n${PAIR}\n#####\n#$@.#\n#####\nTitle: Lost\n`;
const OTHER_LEGEND = "WWWWWW\nWpb_gW\nWWWWWW";

/** @param {string} text */
const asSaved = (text) => cli(["convert", "--to", "string"], text);

/**
 * @param {Visitor} you
 * @param {string} name
 * @param {Buffer} buffer
 */
const openFile = (you, name, buffer) =>
  you.page.setInputFiles("#file", { name, mimeType: "text/plain", buffer });

/** @param {Visitor} you */
const playlist = (you) =>
  you.page.evaluate(() => JSON.parse(localStorage.getItem("pushpack:v1") ?? "").playlist);

scenario("a file opens whole, shows each verdict, and is saved as it came", async (you) => {
  await openEditor(you);
  await openFile(you, "rooms.sok", Buffer.from(SET));
  await lists(you, "Room", "Corridor", "Lost");
  await you.sees("#opened", "Added 3 levels.");
  assert.equal(await you.page.inputValue("#set-title-field"), "Rooms");
  await you.sees("#drafts", /Room\s+Solvable · \d+, \w+.*Corridor\s+Solvable.*Lost\s+Unsolvable/s);
  await holds(you, asSaved(SET));
  await openEditor(you);
  for (const format of ["xml", "json", "csv"]) {
    await you.page.selectOption("#target", format);
    await holds(you, cli(["convert", "--to", format], SET).replaceAll("\r\n", "\n"));
  }
  await you.page.selectOption("#target", "json");
  await you.page.check("#solve-all");
  await you.sees("#losses", "No solution is known for 1 level.");
  const saved = (await you.save("#save-converted")).trim().split("\n");
  const moves = saved.map((line) => JSON.parse(line).solutions?.[0].moves);
  assert.deepEqual(moves, ["rRR", "RR", undefined]);
});

scenario("three levels are made, published as a page, and won from its file", async (you) => {
  await openEditor(you, `${CORRIDOR}Title: Corridor`);
  await you.page.click("#start-room");
  await paint(you, "player", [2, 2]);
  await paint(you, "box", [3, 2]);
  await paint(you, "goal", [4, 3]);
  await you.page.fill("#title-field", "Corner");
  await you.sees("#needs", "A player has to push one box in two directions.");
  await add(you, `${ROOM}Title: Room`);
  await lists(you, "Corridor", "Corner", "Room");
  await you.page.fill("#set-title-field", "Three");
  await you.page.check("#solve-all");
  await you.page.selectOption("#target", "html");
  await you.sees("#losses", "This format drops 3 solutions.");
  const file = path.join(fs.mkdtempSync(path.join(os.tmpdir(), "set-")), "three.html");
  fs.writeFileSync(file, await you.save("#save-converted"));
  await you.page.check("#with-answers");
  await holds(you, /"moves":"RurD"/);

  // A player has a browser of their own.
  const page = await you.page.context().browser()?.newPage();
  assert.ok(page);
  await page.goto(pathToFileURL(file).href);
  assert.equal(await page.innerText("nav .set-title"), "Three");
  assert.equal(await page.isVisible("#solution"), false);
  const [right, up, down] = ["ArrowRight", "ArrowUp", "ArrowDown"];
  for (const keys of [[right, right], [right, up, right, down], [right, right, right]]) {
    for (const key of keys) await page.keyboard.press(key);
    await eventually(() => page.innerText("#verdict"), /par/i);
    await page.keyboard.press("Enter");
  }
  await eventually(() => page.innerText("#tally"), /3 of 3/);
  await page.close();
  fs.rmSync(path.dirname(file), { recursive: true });
});

scenario("levels are reordered, copied and removed, with undo that outlasts a reload", async (you) => {
  await openEditor(you, SET);
  await lists(you, "Room", "Corridor", "Lost");
  await you.page.click("#move-down");
  await lists(you, "Corridor", "Room", "Lost");
  await you.page.dragAndDrop("#drafts li:nth-child(3)", "#drafts li:nth-child(1)");
  await lists(you, "Lost", "Corridor", "Room");
  await you.page.click("#duplicate");
  await you.page.fill("#title-field", "Twin");
  await pick(you, 2);
  await you.page.click("#remove");
  await lists(you, "Lost", "Room", "Twin");
  await you.press("ControlOrMeta+z");
  await lists(you, "Lost", "Corridor", "Room", "Twin");
  await openEditor(you);
  await you.page.click("#undo-set");
  await lists(you, "Lost", "Corridor", "Room");
  await you.page.click("#redo-set");
  await you.page.click("#new-set");
  await lists(you, "Untitled, 9×9");
  await you.page.click("#undo-set");
  await lists(you, "Lost", "Corridor", "Room", "Twin");
  assert.equal(await you.page.inputValue("#set-author-field"), "Bo");
});

scenario("no undo in one level, or in the list, costs another level", async (you) => {
  await openEditor(you, `${ROOM}Title: Room\n`);
  await openEditor(you, `${CORRIDOR}Title: Corridor\n`);
  await paint(you, "wall", [3, 1]);
  await you.press("u", "u", "u");
  await pick(you, 1);
  await paint(you, "wall", [1, 1]);
  await lists(you, "Room", "Corridor");

  await you.page.click("#undo-set");
  await you.page.click("#start-blank");
  await openEditor(you);
  await you.page.click("#removed summary");
  await you.page.click("#removed-drafts button");
  await lists(you, "Room", "Empty", "Corridor");
  await you.page.click("#redo");
  await you.page.selectOption("#scope", "level");
  await holds(you, asSaved("######\n#@$#.#\n######\nTitle: Corridor\n"));

  await you.page.click("#remove");
  you.page.once("dialog", (dialog) => dialog.accept());
  await you.page.click("#forget");
  await openEditor(you);
  await lists(you, "Room", "Empty");
  assert.doesNotMatch(await you.page.evaluate(() => JSON.stringify(localStorage)), /Corridor/);
});

scenario("after more edits than are stored, and a reload, the earlier level is there", async (you) => {
  await openEditor(you, `${ROOM}Title: Room\n`);
  await openEditor(you, `${CORRIDOR}Title: Corridor\n${"A long note. ".repeat(200)}End.\n`);
  await you.page.$eval("#mirror", (/** @type {HTMLElement} */ button) => {
    for (let edit = 0; edit < 131; edit++) button.click();
  });
  await openEditor(you);
  await holds(you, /#@ \$ \.#.*#\. \$@#/s);
  await lists(you, "Room", "Corridor");
});

scenario("a release's draft becomes the first of the set, and keeps its credit", async (you) => {
  const file = new URL("../../../tests/released/0924cb1/browser.json", import.meta.url);
  const visit = JSON.parse(fs.readFileSync(file, "utf8"));
  await you.open();
  await you.page.evaluate((stored) => void Object.assign(localStorage, stored), visit.localStorage);
  await openEditor(you, CORRIDOR);
  await you.page.fill("#set-title-field", "Mine");
  await openEditor(you);
  await lists(you, 'Café <1> & "co"', "Untitled, 6×3");
  const stored = await you.page.evaluate(() => localStorage.getItem("pushpack:draft"));
  assert.equal(stored, visit.localStorage["pushpack:draft"]);
  await holds(you, /^Collection: Mine\n.*Zoë.*A note\..*Two rooms.*Made for a test\..*uululD/s);
});

scenario("a damaged list or draft spares the others, and is set aside", async (you) => {
  await openEditor(you, SET);
  await lists(you, "Room", "Corridor", "Lost");
  await you.open();
  await you.page.evaluate(() => {
    const key = Object.keys(localStorage).find((key) => localStorage[key].includes("Lost"));
    Object.assign(localStorage, { [String(key)]: "{Lost", "pushpack:set": "{Rooms" });
  });
  await openEditor(you);
  await you.page.click("#move-down");
  await lists(you, "Corridor", "Room");
  const texts = await you.page.evaluate(() => Object.values(localStorage));
  assert.ok(texts.includes("{Lost") && texts.includes("{Rooms"));
});

scenario("two tabs share one set", async (you) => {
  await openEditor(you, PAIR);
  await lists(you, "Room", "Corridor");
  const other = await you.page.context().newPage();
  await other.goto(`${you.home}edit.html`);
  await other.click("#drafts li:nth-child(2) button");
  await other.fill("#title-field", "Passage");
  await you.page.bringToFront();
  await lists(you, "Room", "Passage");
  await you.page.fill("#title-field", "Hall");
  await other.bringToFront();
  await eventually(() => other.locator("#drafts .name").allTextContents(), ["Hall", "Passage"]);
});

scenario("a collection that does not fit the storage can be saved, and spoils nothing", async (you) => {
  await openEditor(you, `${ROOM}Title: Mine\n`);
  const level = (/** @type {number} */ at) => `${CORRIDOR}Title: ${at}\n${"Note. ".repeat(2e5)}\n\n`;
  await openFile(you, "long.sok", Buffer.from([1, 2, 3, 4, 5].map(level).join("")));
  await you.sees("#alert", /cannot store the drafts/);
  await you.sees("#set-count", "6 levels");
  await you.canUse("#save-converted", true);
  you.page.once("dialog", (dialog) => dialog.accept());
  await openEditor(you);
  await lists(you, "Mine");
  assert.ok((await you.page.evaluate(() => JSON.stringify(localStorage).length)) < 10_000);
});

scenario(
  "a phone has a field to paste into, and a second collection keeps its credit",
  async (you) => {
    await openEditor(you);
    await add(you, SET);
    await add(you, `Collection: Halls\nAuthor: Al\n\n${ROOM}Title: Hall\n\n1 2\n0 3\n`);
    await you.sees("#opened", /^Added 1 level\. Left out: 1 tile board/);
    await holds(you, /^Collection: Rooms\n.*Hall\n.*Author: Al\n.*Halls/s);
  },
  PHONE,
);

scenario("a paste of a collection with its picture adds every level", async (you) => {
  await openEditor(you, "5#|#@$.#|5#");
  await you.page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    clipboardData.items.add(new File(["\x89PNG"], "image.png", { type: "image/png" }));
    dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  }, PAIR);
  await lists(you, "Untitled, 5×3", "Room", "Corridor");
});

scenario("what is not read whole waits, with its faults and their remedies", async (you) => {
  await openEditor(you);
  await you.page.fill("#paste-field", OTHER_LEGEND);
  await you.page.click("#add-pasted");
  await you.page.click("#problems .remedy");
  await you.sees("#opened", "Added 1 level.");

  await openFile(you, "old.sok", Buffer.from(`${ROOM}Title: Café\n`, "latin1"));
  await you.page.waitForSelector("#garbled");
  await you.canUse("#add-held", false);
  await you.page.selectOption("#encoding", "windows-1252");
  await you.page.click("#add-held");

  await openFile(you, "bad.sok", Buffer.from(PAIR.replace("#@$ .#", "#@$?.#")));
  await you.page.click("#problems button");
  const selected = (/** @type {HTMLTextAreaElement} */ { value, selectionStart }) =>
    value[selectionStart];
  assert.equal(await you.page.$eval("#paste-field", selected), "?");
  await you.page.click("#add-held");
  await you.sees("#opened", "Added 1 level. Left out: 1 unreadable level.");
  await lists(you, "Untitled, 6×3", "Café", "Room");
});

scenario("a level of the playlist is saved back in its place, while it can be played", async (you) => {
  await you.play(PAIR);
  await you.page.click("#keep-found");
  await you.page.click("#playlist button");
  await you.sees("#subtitle", /^Playlist 1 of 2/);
  await you.page.click("#edit");
  await you.sees("#keep", "In playlist ✓");
  await you.page.fill("#title-field", "Hall");
  await paint(you, "wall", [1, 1]);
  await paint(you, "box", [3, 1]);
  await you.sees("#kept", /last playable state/);
  const [hall, corridor] = await playlist(you);
  assert.deepEqual([hall.title, hall.map[1], corridor.title], ["Hall", "##    #", "Corridor"]);

  await openEditor(you);
  await paint(you, "goal", [4, 1]);
  await you.page.click("#duplicate");
  await paint(you, "wall", [1, 3]);
  await you.sees("#keep", "Add to playlist");
  assert.deepEqual((await playlist(you))[0].map.slice(1, 4), ["## $. #", "#@ $ .#", "#     #"]);
  await you.canUse("#keep", true);
  await you.page.click("#keep");
  await you.page.fill("#title-field", "Twin");

  await you.open();
  const names = await you.page.locator("#playlist .name").allInnerTexts();
  assert.deepEqual(names, ["Hall", "Corridor", "Twin"]);
  await you.page.click("#playlist button");
  await you.page.click("#edit");
  await you.sees("#level-number", "1");
  await lists(you, "Hall", "Twin");
});

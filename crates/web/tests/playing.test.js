// Moves, scores and the keyboard.

import assert from "node:assert/strict";

import { cli, eventually, scenario } from "./harness.js";
import { hall, PAIR, ROOM } from "./levels.js";

scenario("a shared link is won, and its score is there after a reload", async (you) => {
  await you.openShared(ROOM);
  await you.arrows("udrRR");
  await you.sees("#victory", /Congratulations!\s+Solved in 5 moves and 2 pushes/);
  assert.equal(await you.copy("#copy-solution"), "udrRR");
  await you.reload();
  await you.sees("#best", "5/2");

  await you.arrows("rRR");
  await you.sees("#victory", /A new best score/);
  await you.press("Escape", "r");
  await you.arrows("udrRR");
  await you.sees("#victory", /Your best is 3 moves/);
});

scenario("undo, redo, restart, the dead warning and changing level", async (you) => {
  await you.open();
  await you.arrows("rurD");
  await you.sees("#message", /Dead end/);
  await you.sees("#pushes", "1");
  await you.press("u");
  await you.sees("#message", "");
  await you.sees("#moves", "3");
  await you.press("y");
  await you.sees("#message", /Dead end/);
  await you.press("r");
  await you.sees("#moves", "0");
  await you.press("n");
  await you.sees("#subtitle", "Starter level 2 of 12");
  await you.press("p", "p");
  await you.reload();
  await you.sees("#subtitle", "Starter level 12 of 12");
});

scenario("a shuffled 15 game is won, and dismissing that deals a new one", async (you) => {
  await you.open();
  await you.page.click("#to-tiles");
  await you.sees("#title", "The 15 game");
  const first = await you.copy("#copy-link");
  const { letters } = JSON.parse(cli(["solve", first, "--json"]));
  for (const [, letter, times] of letters.matchAll(/(\D)(\d*)/g)) {
    await you.arrows(letter.repeat(times || 1));
  }
  await you.sees("#victory", /Congratulations/);
  await you.press("Escape");
  await you.sees("#moves", "0");
  await you.sees("#best", /\d+/);
  assert.equal(await you.page.locator("#board .piece").count(), 15);
  assert.notEqual(you.page.url(), first);
});

scenario("tiles stay put at an edge, slide when clicked, and come in any size", async (you) => {
  await you.openShared("1 2 3/0 4 5");
  await you.arrows("ur");
  await you.sees("#moves", "0");
  await you.clickSquare(2, 1);
  await you.sees("#victory", /Solved in 2 moves/);
  await you.press("Enter");
  await you.sees("#subtitle", "Shuffled 3×2");
  await you.shuffle(5, 2);
  await you.sees("#title", "The 9 game");

  await you.openShared("2 1/3 0");
  await you.sees("#message", /cannot be solved/);
});

scenario("a click walks to a square, and two push the box beside the player", async (you) => {
  await you.openShared(ROOM);
  await you.clickSquare(4, 2);
  await you.sees("#moves", "5");
  await you.clickSquare(0, 0);
  await you.clickSquare(3, 2);
  await you.clickSquare(3, 2);
  await you.sees("#pushes", "1");
  await you.sees("#moves", "6");
});

scenario("a box goes to the square that is picked next, or to which it is dragged", async (you) => {
  await you.openShared(ROOM);
  await you.clickSquare(3, 2);
  await you.sees("#message", "Pick where it goes.");
  const marks = await you.page.getAttribute(".destinations", "d");
  assert.equal(marks?.match(/M/g)?.length, 14);
  await you.clickSquare(0, 0);
  await you.sees("#message", "");
  await you.clickSquare(3, 2);
  await you.clickSquare(2, 1);
  await you.sees("#pushes", "2");
  await you.clickSquare(2, 1);
  await you.clickSquare(5, 2);
  await you.sees("#pushes", "2");
  await you.press("u");
  await you.sees("#moves", "0");

  await you.dragSquare([3, 2], [0, 2]);
  await you.sees("#moves", "0");
  await you.dragSquare([3, 2], [5, 2]);
  await you.sees("#victory", /Solved in 3 moves and 2 pushes/);
});

scenario("Undo push takes back one push of a drag, and the walk after it", async (you) => {
  await you.openShared("9#|#7-#|#@$4-.#|9#");
  await you.canUse("#undo-push", false);
  await you.dragSquare([2, 2], [5, 2]);
  await you.arrows("ul");
  await you.sees("#moves", "5");
  await you.press("b");
  await you.sees("#moves", "2");
  await you.page.click("#undo-push");
  await you.reload();
  await you.sees("#pushes", "1");
  await you.press("y", "y", "y", "y");
  await you.sees("#moves", "5");
});

scenario("Restart is undone in one step, even after a move and a reload", async (you) => {
  await you.openShared(ROOM);
  await you.arrows("urrr");
  await you.press("r", "u");
  await you.sees("#moves", "4");
  await you.press("r", "y");
  await you.sees("#moves", "1");
  await you.arrows("d");
  await you.reload();
  await you.press("u", "u", "u");
  await you.sees("#moves", "4");
});

scenario("any collection has solved marks, a next unsolved level and an end", async (you) => {
  const names = () => you.page.locator("#level-menu option").allTextContents();
  await you.play(`${PAIR}\n5#|#@$.#|5#\nTitle: Cell\n`);
  await you.page.selectOption("#level-menu", { index: 1 });
  await you.arrows("RR");
  await you.press("Escape", "p");
  await eventually(names, ["1. Room", "✓ 2. Corridor · 2/2", "3. Cell"]);
  await you.page.click("#next-unsolved");
  await you.sees("#title", "Cell");
  for (const menu of ["#level-menu", "#found-levels"]) {
    assert.equal(await you.page.innerText(`${menu} option:checked`), "3. Cell");
  }
  await you.arrows("R");
  await you.sees("#go-on", "Next unsolved");
  await you.press("Enter");
  await you.arrows("rRR");
  await you.press("Escape", "p");
  await you.canUse("#next-unsolved", false);
  await you.arrows("R");
  await you.sees("#go-on", "Starter levels");
});

scenario("after the last starter level comes a new one, not the first", async (you) => {
  await you.open();
  const last = await you.page.evaluate(async (address) => {
    const levels = (await import(address)).starters();
    const score = (/** @type {{ id: string }} */ { id }) => [id, { moves: 1234, pushes: 567 }];
    const scores = Object.fromEntries(levels.map(score));
    localStorage.setItem("pushpack:v1", JSON.stringify({ playlist: [], scores }));
    return JSON.stringify(levels.at(-1));
  }, `${you.home}pkg/pushpack.js`);
  await you.openShared(last);
  await you.arrows(JSON.parse(cli(["solve", "--json"], last)).solution);
  await you.sees("#go-on", "New level");
  await you.press("Enter");
  await you.sees("#subtitle", /^New level/);
});

scenario("a second press of Next level does nothing on the next screen", async (you) => {
  await you.play(`${PAIR}\n${hall(20, 20)}\n`);
  await you.page.click("#hint");
  await you.arrows("rRR");
  await you.press("Enter", "Enter");
  await you.sees("#title", "Corridor");
  await you.sees("#message", "");
  await you.arrows("RR");
  await you.page.evaluate(() => {
    const press = (/** @type {Event} */ { target }) => Reflect.set(window, "pressed", target);
    addEventListener("click", press);
  });
  await you.page.dblclick("#go-on");
  await you.sees("#subtitle", "Opened level 3 of 3");
  await you.sees("#moves", "0");
  assert.equal(await you.page.evaluate(() => Reflect.get(window, "pressed").id), "go-on");
});

scenario("Undo and Redo are dimmed when they have nothing to do", async (you) => {
  await you.openShared(ROOM);
  await you.canUse("#undo", false);
  await you.canUse("#redo", false);
  await you.arrows("u");
  await you.canUse("#undo", true);
  await you.press("u");
  await you.canUse("#redo", true);
  await you.arrows("d");
  await you.canUse("#redo", false);
});

scenario("a held key changes the level once, but goes on undoing", async (you) => {
  /** @param {string} key */
  async function hold(key) {
    for (let repeats = 0; repeats < 5; repeats++) await you.page.keyboard.down(key);
    await you.page.keyboard.up(key);
  }
  await you.open();
  await you.page.click("#next");
  await hold("Enter");
  await you.sees("#subtitle", /Starter level 3 of/);
  await hold("p");
  await you.sees("#subtitle", /Starter level 2 of/);
  await you.arrows("rlr");
  await you.sees("#moves", "3");
  await hold("u");
  await you.sees("#moves", "0");
});

scenario("letter keys go by place on a Cyrillic layout, and by letter on Dvorak", async (you) => {
  /** @param {KeyboardEventInit} init */
  const type = (init) => you.page.dispatchEvent("body", "keydown", init);
  await you.openShared(ROOM);
  await you.arrows("urr");
  await type({ key: "г", code: "KeyU" });
  await you.sees("#moves", "2");
  await type({ key: "я", code: "KeyZ", ctrlKey: true });
  await you.sees("#moves", "1");
  await type({ key: "y", code: "KeyT" });
  await type({ key: ";", code: "KeyZ" });
  await you.sees("#moves", "2");
});

scenario("a new level is made at the chosen difficulty, and can be won", async (you) => {
  await you.open();
  const [difficulty] = await you.page.selectOption("#difficulty", { index: 1 });
  await you.page.click("#generate");
  await you.sees("#subtitle", new RegExp(`^New level · ${difficulty}`));
  const [link, title] = [await you.copy("#copy-link"), await you.page.innerText("#title")];
  assert.match(title, new RegExp(`^${difficulty} \\d+$`, "i"));
  await you.reload();
  assert.equal(await you.copy("#copy-link"), link);

  await you.arrows(JSON.parse(cli(["solve", link, "--json"])).solution);
  await you.sees("#go-on", "New level");
  await you.press("Enter");
  await you.sees("#moves", "0");
  assert.notEqual(await you.copy("#copy-link"), link);
  assert.notEqual(await you.page.innerText("#title"), title);
});

scenario("Edit takes the open level to the editor, even one that cannot be played", async (you) => {
  await you.play("#######\n#@$.@ #\n#######\nTitle: Twins\n");
  await you.sees("#alert", /Twins cannot be played: there is more than one player/);
  await you.page.click("#edit");
  await you.sees("#findings", /more than one player/);
  assert.equal(await you.page.getByLabel("Title", { exact: true }).inputValue(), "Twins");
});

// Drawing a level, what is said of it, and sharing it.

import assert from "node:assert/strict";
import fs from "node:fs";

import { drag, holds, link, lists, marks, openEditor, paint, pixelOf, testPlay } from "./editing.js";
import { cli, eventually, HALL, PHONE, PHONE_ON_ITS_SIDE, scenario } from "./harness.js";
import { hall, ROOM } from "./levels.js";

scenario("a level is drawn from nothing, shared, reopened and won", async (you) => {
  await openEditor(you);
  await you.page.click("#start-blank");
  await you.sees("#findings", /Draw walls/);
  await paint(you, "wall", [1, 2], [7, 2], [7, 6], [1, 6], [1, 2]);
  await paint(you, "player", [5, 5], [2, 4]);
  await paint(you, "box", [4, 4]);
  await paint(you, "goal", [6, 4]);
  await holds(you, ROOM);
  await you.page.fill("#title-field", "Short <b>Haul</b>");
  await you.page.fill("#author-field", "Zoë");
  await you.sees(
    "#findings",
    /Solvable\. 2 pushes \(the fewest\), 3 moves\. Difficulty \d+ of 100/,
  );
  await you.page.check("#with-solution");

  const address = await link(you);
  const shared = JSON.parse(cli(["convert", "--to", "json", address]));
  assert.deepEqual([shared.author, shared.solutions[0].moves], ["Zoë", "rRR"]);
  await you.open(address);
  await you.sees("#title", "Short <b>Haul</b>");
  await you.sees("#moves", "0");
  await you.arrows("rRR");
  await you.sees("#victory-title", "Congratulations!");
});

scenario("the keyboard paints, draws lines, erases and undoes", async (you) => {
  await openEditor(you, "7#|#5-#|#5-#|#5-#|7#");
  await you.page.focus("#viewport");
  await you.page.keyboard.down("Shift");
  await you.press("ArrowRight", "ArrowRight");
  await you.page.keyboard.up("Shift");
  await holds(you, "#######\n####  #\n#     #\n#     #\n#######\n");
  await you.press("u", "ArrowDown", "2", "Space", "3", "Space");
  await you.sees("#cursor-says", "Row 3, column 4: box on a goal");
  await you.press("Space", "ArrowRight", "ArrowRight", "Space", "4", "Space");
  await holds(you, "#######\n#     #\n#  $ +#\n#     #\n#######\n");
  await you.press("Delete", "ControlOrMeta+z", "ControlOrMeta+z", "y");
  await holds(you, "#######\n#     #\n#  $ +#\n#     #\n#######\n");
});

scenario(
  "a finger paints, and a second tap takes away",
  async (you) => {
    await openEditor(you, ROOM);
    const { x, y } = await pixelOf(you, [2, 1]);
    await you.page.touchscreen.tap(x, y);
    await holds(you, ROOM.replace("#     #", "# #   #"));
    await you.page.touchscreen.tap(x, y);
    await holds(you, ROOM);
  },
  PHONE,
);

scenario(
  "a finger draws a line, which a second finger calls off",
  async (you) => {
    await openEditor(you, ROOM);
    const screen = await you.page.context().newCDPSession(you.page);
    /** @type {(type: "touchStart" | "touchMove" | "touchEnd", ...at: [number, number][]) => Promise<unknown>} */
    const touch = async (type, ...at) => {
      const touchPoints = await Promise.all(at.map((square) => pixelOf(you, square)));
      return screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    };
    await touch("touchStart", [1, 1]);
    await touch("touchMove", [3, 1]);
    await touch("touchEnd");
    const drawn = ROOM.replace("#     #", "####  #");
    await holds(you, drawn);
    await touch("touchStart", [1, 3]);
    await you.sees("#cursor-says", "Row 4, column 2: wall");
    await touch("touchStart", [1, 3], [5, 3]);
    await touch("touchEnd");
    await you.sees("#cursor-says", "Row 4, column 2: empty");
    await you.canUse("#redo", false);
  },
  PHONE,
);

for (const [name, phone] of Object.entries({ upright: PHONE, "on its side": PHONE_ON_ITS_SIDE })) {
  scenario(
    `a phone ${name} shows the canvas with all of its tools`,
    async (you) => {
      await openEditor(you, ROOM);
      await you.sees("#findings", /Solvable/);
      for (const part of ["#brushes", "#canvas", "#findings", "#undo", "#test"]) {
        assert.ok(await you.isInView(part), part);
      }
    },
    phone,
  );
}

scenario("a stroke is one step of the history, which outlasts a reload", async (you) => {
  await openEditor(you, ROOM);
  await paint(you, "wall", [0, 1], [4, 1]);
  await you.page.fill("#title-field", "Shelf");
  const drawn = ROOM.replace("#     #", "##### #");
  await openEditor(you);
  assert.equal(await you.page.inputValue("#title-field"), "Shelf");
  await you.page.click("#undo");
  await holds(you, drawn);
  await you.page.click("#undo");
  await holds(you, ROOM);
  await you.page.click("#redo");
  await holds(you, drawn);
});

scenario("a damaged step of the stored draft spares the others", async (you) => {
  await you.open();
  const steps = [
    { canvas: ROOM.trim().split("\n"), about: {} },
    null,
    { canvas: ["?"], about: {} },
  ];
  const stored = JSON.stringify({ steps, index: 2 });
  await you.page.evaluate((stored) => localStorage.setItem("pushpack:draft", stored), stored);
  await openEditor(you);
  await holds(you, ROOM);
});

scenario("a draft that cannot be stored says so", async (you) => {
  await openEditor(you, ROOM);
  await you.page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await paint(you, "wall", [1, 1]);
  await you.sees("#alert", /cannot store the drafts/);
});

scenario("the canvas grows, turns with its solution, and is cropped", async (you) => {
  const level = `${ROOM}\nSolution\nudrRR\n`;
  await openEditor(you, level);
  await you.page.click("#grow");
  await you.sees("#canvas-size", "9×7");
  await you.page.click("#rotate");
  await you.page.click("#mirror");
  await you.sees("#canvas-size", "7×9");
  await you.page.click("#crop");
  await you.sees("#canvas-size", "5×7");
  await holds(you, cli(["convert", "--to", "string", "--rotate", "90", "--mirror"], level));
  await paint(you, "wall", [2, 2]);
  await you.sees("#losses", "Left out: 1 stored game that does not win.");
});

scenario("faults, dead squares and the cause of a loss are on their squares", async (you) => {
  await openEditor(you, ROOM);
  await you.page.click("#grow");
  const dead = ["2,2", "3,2", "4,2", "5,2", "6,2", "2,3", "2,4", "3,4", "4,4", "5,4", "6,4"];
  await marks(you, "dead", dead);
  await paint(you, "goal", [3, 3]);
  await you.sees("#findings", /Not playable yet\..*goal/);
  await you.canUse("#test", false);
  await you.canUse("#copy-link", false);
  await paint(you, "box", [2, 2]);
  await you.sees("#findings", /Unsolvable\. .*box/);
  await marks(you, "fault", ["2,2"]);
  await paint(you, "floor", [4, 1]);
  await you.sees("#findings", /Not playable yet\..*open/);
  await marks(you, "fault", ["4,1"]);
});

scenario("a test play comes back to the draft, with the author's solution", async (you) => {
  await openEditor(you, ROOM);
  await you.page.click("#grow");
  await testPlay(you);
  await you.arrows("udrRR");
  await you.sees("#go-on", "Back to the editor");
  await you.page.click("#go-on");
  await you.page.waitForSelector("#canvas");
  await you.sees("#canvas-size", "9×7");
  await you.sees("#whose-solution", /your solution/);
  await you.page.check("#with-solution");
  assert.match(cli(["convert", "--to", "string", await link(you)]), /udrRR/);
});

scenario("a level from the player keeps its notes, and joins the set", async (you) => {
  await openEditor(you, "5#|#@$.#|5#");
  const level = cli(["convert", "--to", "string"], `${ROOM}Title: Room\nAuthor: Bo\nDate: 1999\n`);
  await you.play(level);
  await you.page.click("#edit");
  await you.page.waitForSelector("#canvas");
  await lists(you, "Untitled, 5×3", "Room");
  await you.page.selectOption("#scope", "level");
  await holds(you, level);
});

scenario("the canvas stays still, whatever the brush and the verdict", async (you) => {
  await openEditor(you, ROOM);
  const before = await pixelOf(you, [1, 1]);
  for (const brush of ["player", "box", "goal", "floor", "wall"]) {
    await paint(you, brush, [1, 1]);
    assert.deepEqual(await pixelOf(you, [1, 1]), before, brush);
  }
});

scenario("what cannot be edited leaves the draft alone", async (you) => {
  await openEditor(you, ROOM);
  await openEditor(you, "1 2/0 3");
  await you.sees("#alert", /Sokoban levels only/);
  await openEditor(you, "5#|#@?.#|5#");
  await you.sees("#problems", /line 1, column 6/);
  await holds(you, ROOM);
});

scenario("a new level has the chosen difficulty", async (you) => {
  await openEditor(you);
  await you.page.selectOption("#difficulty", "Medium");
  await you.page.click("#start-generated");
  await you.sees("#findings", /Solvable\..*: medium\./);
});

scenario("a large canvas scrolls, and draws only what is in view", async (you) => {
  await openEditor(you, hall(300, 300));
  await you.sees("#canvas-size", "300×300");
  await you.page.$eval("#viewport", (viewport) => viewport.scrollTo(1e6, 1e6));
  await you.page.waitForSelector('#canvas [href="#sprite-box"]');
  assert.ok((await you.page.locator("#canvas use").count()) < 5000);
  await paint(you, "wall", [297, 297]);
  await you.sees("#cursor-says", "Row 298, column 298: wall");
});

scenario("pictures, the QR code and other formats are saved", async (you) => {
  const level = `${ROOM}Title: Room\n`;
  await openEditor(you, level);
  assert.match(await you.save("#save-svg"), /^<svg .*>Room<\/text>/s);
  await you.canUse("#save-qr", true);
  for (const [button, name] of Object.entries({
    "#save-png": "Room.png",
    "#save-qr": "Room QR.png",
  })) {
    const [file] = await Promise.all([you.page.waitForEvent("download"), you.page.click(button)]);
    assert.equal(file.suggestedFilename(), name);
    assert.equal(fs.readFileSync(await file.path()).toString("latin1", 1, 4), "PNG");
  }
  await you.page.selectOption("#target", "array");
  await you.page.selectOption("#to-symbols", "envpool");
  await holds(you, cli(["convert", "--to", "array", "--to-symbols", "envpool"], level));
});

scenario("a selection is moved, copied and filled, and leaves no trace on its way", async (you) => {
  await openEditor(you, "8#|#@$4-#|#6-#|#4-.-#|8#");
  /** @param {string[]} rows */
  const hasInside = (...rows) =>
    holds(you, ["########", ...rows.map((row) => `#${row}#`), "########", ""].join("\n"));
  await you.page.click("#tool-select");
  await drag(you, [1, 1], [2, 1]);
  await you.sees("#cursor-says", /2 by 1 selected/);
  await drag(you, [1, 1], [4, 3]);
  await hasInside("      ", "      ", "   @$ ");
  await you.press("Alt+ArrowUp");
  await hasInside("      ", "   @$ ", "    . ");
  await you.press("u", "u");
  await hasInside("@$    ", "      ", "    . ");

  await you.press("Escape");
  await drag(you, [6, 3], [5, 3]);
  await you.page.keyboard.down("Control");
  await drag(you, [5, 3], [5, 2]);
  await you.page.keyboard.up("Control");
  await hasInside("@$    ", "    . ", "    . ");
  await you.page.click("#copy");
  await you.page.click("#paste");
  await drag(you, [5, 2], [5, 1]);
  await hasInside("@$  . ", "    . ", "    . ");
  await you.press("ControlOrMeta+x");
  await drag(you, [1, 3]);
  await you.press("ControlOrMeta+v");
  await hasInside("@$    ", "    . ", ".   . ");

  await drag(you, [3, 1], [4, 2]);
  await you.page.click("#brush-box");
  await you.page.click("#fill");
  await hasInside("@$$$  ", "  $$. ", ".   . ");
  await you.page.click("#tool-flood");
  await paint(you, "wall", [6, 1]);
  await hasInside("@$$$##", "  $$.#", ".   .#");
  await lists(you, "Untitled, 8×5");
});

scenario("rows and columns are added inside the walls, and removed", async (you) => {
  await openEditor(you, "5#|#@$.#|5#");
  await you.page.click("#add-column");
  await you.page.click("#add-row");
  await holds(you, "######\n#@ $.#\n#    #\n######\n");
  await you.page.click("#tool-select");
  await drag(you, [2, 2]);
  await you.page.click("#remove-row");
  await you.page.click("#remove-column");
  await holds(you, "#####\n#@$.#\n#####\n");
  await you.page.focus("#viewport");
  await you.press("ControlOrMeta+a");
  await you.page.click("#remove-row");
  await you.sees("#alert", /cannot be done/);
  await you.sees("#canvas-size", "5×3");
});

scenario("messages count rows and columns as the canvas does", async (you) => {
  await openEditor(you, ROOM);
  await you.page.click("#grow");
  await you.page.click("#add-row");
  await paint(you, "floor", [4, 4]);
  await paint(you, "box", [6, 2]);
  await you.sees("#cursor-says", "Row 3, column 7: box");
  await you.sees("#findings", /The box at row 3, column 7 is in a corner/);
  assert.equal(await you.page.textContent(".rulers"), "123456789" + "12345678");
});

scenario("what typing leaves around a text is not saved", async (you) => {
  await openEditor(you, `${ROOM}Title: Room\nAuthor: Bo\n`);
  for (const prefix of ["", "set-"]) {
    await you.page.fill(`#${prefix}title-field`, " Hall ");
    await you.page.fill(`#${prefix}author-field`, " ");
    await you.page.fill(`#${prefix}notes-field`, "\n One. \nTwo.\n");
  }
  const texts = { title: "Hall", notes: ["One.", "Two."] };
  const level = { map: ROOM.trim().split("\n"), ...texts, collection: texts };
  await holds(you, cli(["convert", "--to", "string"], JSON.stringify(level)));
  for (const id of ["title", "notes", "set-title", "set-notes"]) await you.page.fill(`#${id}-field`, "");
  await holds(you, ROOM);
});

/** @param {string} address */
const solutionsIn = (address) => JSON.parse(cli(["convert", "--to", "json", address])).solutions;

scenario("a test play's win is kept however it is left, and through undo", async (you) => {
  await openEditor(you, ROOM);
  await you.page.fill("#title-field", "Room");
  await testPlay(you);
  await you.arrows("udrRR");
  await you.sees("#go-on", "Back to the editor");
  await openEditor(you);
  await you.sees("#whose-solution", /your solution/);
  await you.page.click("#undo");
  await you.page.click("#mirror");
  await you.page.check("#with-solution");
  assert.equal(solutionsIn(await link(you))[0].moves, "udlLL");
});

scenario("only the author's own moves are called theirs", async (you) => {
  await openEditor(you, ROOM);
  await testPlay(you);
  await you.press("s");
  await you.page.click("#go-on");
  await you.page.waitForSelector("#canvas");
  await you.sees("#whose-solution", /the solver's solution/);
  await holds(you, ROOM);
  await openEditor(you, `${ROOM}\nSolution\nudrRR\n`);
  await you.sees("#whose-solution", /its stored solution/);
});

scenario("no address has a solution that was not asked for", async (you) => {
  await you.play(`${ROOM}\nSolution\nudrRR\n`);
  /** @type {string[]} */
  const addresses = [];
  you.page.on("framenavigated", (frame) => addresses.push(frame.url()));
  await you.page.click("#edit");
  await you.page.waitForSelector("#canvas");
  assert.equal(solutionsIn(await link(you)), undefined);
  await you.page.check("#with-solution");
  await testPlay(you);
  await you.arrows("rRR");
  await you.page.click("#go-on");
  await you.page.waitForSelector("#canvas");
  await you.sees("#whose-solution", /your solution/);
  const withLevel = addresses.filter((address) => address.includes("#"));
  assert.ok(withLevel.length > 0);
  for (const address of withLevel) {
    assert.equal(solutionsIn(decodeURIComponent(address.split("#")[1] ?? "")), undefined, address);
  }
});

scenario("a link that should have a solution is not given without one", async (you) => {
  await openEditor(you, "5#|#$@.#|5#");
  await you.canUse("#copy-link", true);
  await you.page.check("#with-solution");
  await you.sees("#link-waits", /No solution is known/);
  await you.canUse("#copy-link", false);
  await openEditor(you, HALL);
  await you.page.check("#with-solution");
  assert.equal(solutionsIn(await link(you)).length, 1);
});

scenario("painting does not call off a level that is being made", async (you) => {
  await openEditor(you, ROOM);
  // In one task, so that no level can be ready in between.
  await you.page.evaluate(() => {
    document.getElementById("start-generated")?.click();
    const press = new KeyboardEvent("keydown", { key: " " });
    document.getElementById("viewport")?.dispatchEvent(press);
  });
  await you.sees("#set-count", "2 levels");
  await you.sees("#cursor-says", "Row 2, column 2: wall");
  await you.sees("#level-number", "1");
  await you.page.click("#start-generated");
  await you.sees("#level-number", "3");
  const names = await you.page.locator("#drafts .name").allTextContents();
  assert.equal(new Set(names).size, 3);
});

scenario(
  "nothing overflows a narrow phone",
  async (you) => {
    await openEditor(you, `${ROOM}Title: ${"Long".repeat(30)}\n`);
    await you.page.click("#duplicate");
    await you.page.click("#remove");
    await you.page.click("#removed summary");
    await you.page.fill("#paste-field", "WWWWW\nWpbgW\nWWWWW");
    await you.page.click("#add-pasted");
    await you.page.waitForSelector("#problems li");
    const overflowing = () =>
      you.page.$$eval("html, section, section > div:not(#viewport), button", (elements) =>
        elements.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.id || it.tagName),
      );
    await eventually(overflowing, []);
  },
  { ...PHONE, viewport: { width: 320, height: 568 } },
);

// Opening, converting and saving.

/** @import { Visitor } from "./harness.js" */
import assert from "node:assert/strict";

import { cli, eventually, scenario } from "./harness.js";
import { CORRIDOR, hall, PAIR, ROOM } from "./levels.js";

const BROKEN = "6#|#@$?.#|6#";

/**
 * @param {Visitor} you
 * @param {Record<string, string | Buffer>} files By their names.
 */
async function drop(you, files) {
  const contents = Object.entries(files).map(([name, text]) => ({
    name,
    bytes: [...Buffer.from(text)],
  }));
  const dataTransfer = await you.page.evaluateHandle((contents) => {
    const transfer = new DataTransfer();
    for (const { name, bytes } of contents)
      transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, contents);
  await you.page.dispatchEvent("body", "drop", { dataTransfer });
}

/**
 * Pastes outside any text field.
 * @param {Visitor} you
 * @param {string} text
 */
async function paste(you, text) {
  await you.page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await you.page.click("#open-title");
  await you.press("ControlOrMeta+v");
}

/**
 * @param {Visitor} you
 * @param {string} selector
 * @param {string | RegExp} text
 */
const holds = (you, selector, text) => eventually(() => you.page.inputValue(selector), text);

scenario("conversions equal those of the command", async (you) => {
  await you.open();
  await you.enter(PAIR);
  const formats = ["string", "short", "xml", "json", "json-array", "array", "puzzlescript"];
  for (const format of [...formats, "compact", "url", "sokoplayer"]) {
    await you.page.selectOption("#target", format);
    await holds(you, "#converted", cli(["convert", "--to", format], PAIR));
  }
  await you.sees("#losses", "This format drops 2 titles.");
  assert.equal(await you.save("#save-converted"), cli(["convert", "--to", "sokoplayer"], PAIR));
});

scenario(
  "a format of one level a file takes the chosen level, and offers its companion",
  async (you) => {
    await you.open();
    await you.enter(PAIR);
    await you.page.selectOption("#target", "pddl");
    await you.page.selectOption("#found-levels", { index: 1 });
    await holds(you, "#converted", cli(["convert", "--level", "2", "--to", "pddl"], PAIR));
    await you.sees("#losses", /holds one level/);
    assert.match(await you.save("#companions button"), /\(domain /);
  },
);

scenario("legends are read and written", async (you) => {
  await you.open();
  await you.page.selectOption("#symbols", "ragen");
  await you.enter("######\n#PX_O#\n######\n");
  await holds(you, "#converted", CORRIDOR);
  await you.page.selectOption("#to-symbols", "own");
  await you.page.fill("#to-symbols-own", "wall=W,floor=_,goal=g,box=b,player=p");
  await holds(you, "#converted", /WWWWWW\nWpb_gW\nWWWWWW\n/);
  await you.page.fill("#to-symbols-own", "wall=W,flor=_");
  await you.sees("#convert-error", /flor/);
  await you.page.selectOption("#symbols", "own");
  await you.page.fill("#symbols-own", "wal=1");
  await you.sees("#summary", /could not be read.*wal/);
});

scenario("faults are shown with their line, and spare the other levels", async (you) => {
  await you.open();
  await you.enter(`${ROOM}\n#######\n#@$.@ #\n#######\n`);
  await you.sees("#problems", /Level 2, line 8, column 5: there is more than one player/);
  await you.sees("#summary", "2 levels, 1 fault");
  await you.page.selectOption("#found-levels", { index: 1 });
  await you.page.click("#play-found");
  await you.sees("#alert", /cannot be played/);
});

scenario("without a result, Copy and Save are off and the clipboard stays", async (you) => {
  await you.open();
  await you.page.evaluate(() => navigator.clipboard.writeText("mine"));
  const tryToCopy = async () => {
    await you.canUse("#copy-converted", false);
    await you.canUse("#save-converted", false);
    await you.page.dispatchEvent("#copy-converted", "click");
    assert.equal(await you.page.evaluate(() => navigator.clipboard.readText()), "mine");
    await you.sees("#copy-converted", "Copy");
  };
  await you.enter("1 2/0 3");
  await you.page.selectOption("#target", "url");
  await you.sees("#convert-error", /no notation for tile boards/);
  await tryToCopy();

  await you.page.selectOption("#target", "compact");
  await drop(you, { "halls.txt": `${hall(30, 30)}\n`.repeat(500) });
  const progress = () => you.page.getAttribute("#converted", "placeholder");
  await eventually(progress, /Converting… [1-9][\d,]* of 500 levels/);
  await tryToCopy();
});

scenario("an unreadable level keeps its number, and is said to be left out", async (you) => {
  await you.open();
  await you.enter(`5#|#@$.#|5#\n${BROKEN}\n6#|#@$-.#|6#\n`);
  await you.sees("#problems", /^Level 2,/);
  await you.sees("#found-levels", /3\. Sokoban 6×3/);
  await you.sees("#losses", "Left out: 1 unreadable level.");
});

scenario("pasted text and dropped files are played at once", async (you) => {
  await you.open();
  await paste(you, PAIR);
  await you.sees("#subtitle", "Opened level 1 of 2");
  await drop(you, { "a.sok": `${CORRIDOR}Title: First\n`, "b.sok": PAIR });
  await you.sees("#summary", "2 files: 3 levels");
  await you.sees("#title", "First");
  await holds(you, "#converted", /First.*Room.*Corridor/s);
});

scenario("a dropped file is mended where its fault is", async (you) => {
  await you.open();
  await drop(you, { "good.sok": ROOM, "bad.txt": `5#|#@$.#|5#\n${BROKEN}\n` });
  await you.sees("#summary", "2 files: 2 levels, 1 fault");
  await you.page.click("#problems button");
  await you.press("-");
  await you.sees("#summary", "2 files: 3 levels");
  await you.page.selectOption("#shown-file", "good.sok");
  await holds(you, "#source", ROOM);
});

scenario("another encoding mends the text and the heading", async (you) => {
  await you.open();
  await drop(you, { "old.sok": Buffer.from(`${CORRIDOR}Title: Café\n`, "latin1") });
  await you.sees("#summary", "old.sok: 1 level");
  await you.sees("#title", "Caf\ufffd");
  await you.page.selectOption("#encoding", "windows-1252");
  await you.sees("#title", "Café");
  await holds(you, "#source", /Café/);
});

scenario("neither a stray paste nor a file costs the text that is being mended", async (you) => {
  await you.open();
  await you.page.fill("#source", BROKEN);
  await paste(you, PAIR);
  await you.sees("#swap-input", "Open what was pasted instead");
  assert.equal(await you.page.inputValue("#source"), BROKEN);
  await you.page.click("#swap-input");
  await you.sees("#subtitle", "Opened level 1 of 2");
  await drop(you, { "a.sok": ROOM });
  await you.sees("#summary", "a.sok: 1 level");
  await you.sees("#swap-input", "Bring back the earlier text");
  await you.page.click("#swap-input");
  await holds(you, "#source", BROKEN);
});

scenario("a file that is not UTF-8 is mended and saved with no letter lost", async (you) => {
  const text = `${CORRIDOR}Title: Café\n\n${BROKEN}\n`;
  await you.open();
  await drop(you, { "old.sok": Buffer.from(text, "latin1"), "new.sok": `${ROOM}Title: Zoë\n` });
  await you.sees("#convert-error", /Choose the file's encoding/);
  await you.canUse("#save-converted", false);
  assert.equal(await you.page.isEditable("#source"), false);

  await you.page.selectOption("#encoding", "windows-1252");
  await holds(you, "#converted", /Café/);
  await you.page.click("#problems button");
  await you.press("-");
  await holds(you, "#converted", /Café.*@\$ \..*Zoë/s);
  assert.ok(await you.page.isVisible("#encoding"));

  await you.page.selectOption("#encoding", "windows-1251");
  await holds(you, "#converted", /Cafй/);
  await you.page.click("#swap-input");
  await holds(you, "#source", text.replace("?", "-"));
  await holds(you, "#encoding", "windows-1252");
});

scenario("a key in the empty box of a large file replaces nothing", async (you) => {
  const file = `${ROOM}\n${CORRIDOR}\n`.padEnd(600_000, `${" ".repeat(999)}\n`);
  await you.open();
  await drop(you, { "long.sok": file });
  await you.sees("#summary", "long.sok: 2 levels");
  await you.page.press("#source", "x");
  await holds(you, "#source", "");
  await you.page.click("#unfold");
  await holds(you, "#source", file);
  await you.sees("#summary", "long.sok: 2 levels");
});

scenario("a fault offers its legend as a button, and names no flag", async (you) => {
  await you.open();
  await you.page.fill("#source", "WWWWWW\nWpb'gW\nWWWWWW\n");
  await you.sees("#problems", /try the legend wall=W,floor='/);
  await you.page.click("#problems .remedy");
  await you.sees("#summary", "1 level");
  await holds(you, "#converted", CORRIDOR);
});

scenario("text that is pasted with its picture, as from a spreadsheet, is read", async (you) => {
  await you.open();
  await you.page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    clipboardData.items.add(new File([new Uint8Array(9)], "image.png", { type: "image/png" }));
    dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  }, PAIR);
  await you.sees("#subtitle", "Opened level 1 of 2");
});

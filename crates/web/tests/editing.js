// What the editor's tests do on its page.

/** @import { Visitor } from "./harness.js" */
import { eventually } from "./harness.js";

/**
 * @param {Visitor} you
 * @param {string} [level] In any format. Without one, the stored set opens.
 */
export async function openEditor(you, level = "") {
  await you.page.goto("about:blank");
  await you.page.goto(`${you.home}edit.html#${encodeURIComponent(level)}`);
  await you.sees("#canvas-size", /×/);
}

/**
 * The middle of a square of the canvas, in the window's pixels.
 * @param {Visitor} you
 * @param {[number, number]} square
 */
export const pixelOf = (you, square) =>
  you.page.$eval(
    "#canvas",
    (/** @type {SVGSVGElement} */ canvas, [x, y]) => {
      const point = new DOMPoint(x + 0.5, y + 0.5).matrixTransform(
        canvas.getScreenCTM() ?? undefined,
      );
      return { x: point.x, y: point.y };
    },
    square,
  );

/**
 * Drags the mouse from square to square, or clicks one.
 * @param {Visitor} you
 * @param {string} brush
 * @param {[number, number][]} squares
 */
export async function paint(you, brush, ...squares) {
  await you.page.click(`#brush-${brush}`);
  await drag(you, ...squares);
}

/**
 * As `paint`, with the tool in hand.
 * @param {Visitor} you
 * @param {[number, number][]} squares
 */
export async function drag(you, ...squares) {
  for (const [index, square] of squares.entries()) {
    const { x, y } = await pixelOf(you, square);
    await you.page.mouse.move(x, y);
    if (index === 0) await you.page.mouse.down();
  }
  await you.page.mouse.up();
}

/**
 * Waits until the set, as it would be saved, is this one.
 * @param {Visitor} you
 * @param {string | RegExp} text
 */
export const holds = (you, text) => eventually(() => you.page.inputValue("#converted"), text);

/**
 * Waits until these squares of the canvas, and no others, have a mark.
 * @param {Visitor} you
 * @param {string} mark
 * @param {string[]} squares As `x,y`, in reading order.
 */
export function marks(you, mark, squares) {
  const read = () =>
    you.page.$$eval(`#canvas [href="#sprite-mark-${mark}"]`, (uses) =>
      uses.map((use) => `${use.getAttribute("x")},${use.getAttribute("y")}`),
    );
  return eventually(read, squares);
}

/** @param {Visitor} you */
export async function link(you) {
  await you.canUse("#copy-link", true);
  return you.copy("#copy-link");
}

/**
 * Waits until the set's list has these names.
 * @param {Visitor} you
 * @param {string[]} names
 */
export const lists = (you, ...names) =>
  eventually(() => you.page.locator("#drafts .name").allTextContents(), names);

/**
 * Opens a level of the set.
 * @param {Visitor} you
 * @param {number} number From 1.
 */
export const pick = (you, number) => you.page.click(`#drafts li:nth-child(${number}) button`);

/**
 * @param {Visitor} you
 * @param {string} text Levels in any format.
 */
export async function add(you, text) {
  await you.page.fill("#paste-field", text);
  await you.page.click("#add-pasted");
  await eventually(() => you.page.inputValue("#paste-field"), "");
}

/**
 * Goes to the player's page with the open level.
 * @param {Visitor} you
 */
export async function testPlay(you) {
  await you.canUse("#test", true);
  await you.page.click("#test");
  await you.page.waitForSelector("#subtitle");
  await you.sees("#subtitle", /Test play/);
}

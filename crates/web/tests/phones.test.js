// Small screens and fingers. Touches go through Chromium's own protocol.

/** @import { Point } from "../dist/pkg/pushpack.js" */
/** @import { Visitor } from "./harness.js" */
import assert from "node:assert/strict";

import { eventually, PHONE, PHONE_ON_ITS_SIDE, scenario } from "./harness.js";
import { CORRIDOR, hall, ROOM } from "./levels.js";

/**
 * Puts fingers down, moves them through the frames and lifts them, once for each gesture.
 * @param {Visitor} you
 * @param {Point[][][]} gestures
 */
async function touch(you, ...gestures) {
  const session = await you.page.context().newCDPSession(you.page);
  for (const frames of gestures) {
    for (const [index, fingers] of frames.entries()) {
      const touchPoints = fingers.map((finger, id) => ({ ...finger, id }));
      const type = index === 0 ? "touchStart" : "touchMove";
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }
}

for (const phone of [PHONE, PHONE_ON_ITS_SIDE]) {
  const { width, height } = phone.viewport;
  scenario(
    `at ${width}×${height} the board, its message and its buttons are on the screen`,
    async (you) => {
      await you.openShared(ROOM);
      await you.press("h");
      await you.sees("#message", /Hint/);
      for (const id of ["stage", "message", "undo", "solve", "previous", "edit"]) {
        assert.ok(await you.isInView(`#${id}`), `#${id} is off the screen`);
      }
      await you.arrows("rRR");
      assert.ok(await you.isInView("#victory"));
      await you.press("Escape");

      await you.enter(`${ROOM}Title: ${"long".repeat(50)}\n\n${"#".repeat(99)}|#@$#`);
      await you.page.tap("#keep-found");
      await you.page.tap("#play-found");
      assert.equal(await you.page.evaluate(() => document.documentElement.scrollWidth), width);
    },
    phone,
  );
}

scenario(
  "a flick is an arrow, and the tap just after it counts",
  async (you) => {
    await you.openShared(CORRIDOR);
    const { x, y } = await you.pixelOf(1, 1);
    const flick = [0, 40, 100, 180].map((dx) => [{ x: x + dx, y }]);
    await touch(you, flick, [[await you.pixelOf(3, 1)]], [[await you.pixelOf(4, 1)]]);
    await you.sees("#victory", /Solved in 2 moves/);
    assert.ok(await you.page.isVisible("#victory"));
  },
  PHONE,
);

scenario(
  "a second tap lets a walk finish, and Undo takes back a whole walk",
  async (you) => {
    await you.openShared(hall(20, 12));
    await touch(you, [[await you.pixelOf(18, 1)]], [[await you.pixelOf(1, 2)]]);
    await you.sees("#moves", String(17 + 18));
    await you.page.tap("#undo");
    await you.sees("#moves", "17");
    await you.page.tap("#undo");
    await you.sees("#moves", "0");
    await you.page.tap("#redo");
    await you.sees("#moves", "17");
  },
  PHONE,
);

scenario(
  "two fingers zoom a large level, and make no move",
  async (you) => {
    await you.play(hall(80, 60));
    const square = async () => (await you.pixelOf(1, 0)).x - (await you.pixelOf(0, 0)).x;
    const [before, { x, y }] = [await square(), await you.pixelOf(6, 6)];
    await touch(you, [30, 45, 60].map((dx) => [{ x: x - dx, y }, { x: x + dx, y }]));
    await eventually(async () => Math.round((await square()) / before), 2);
    await you.sees("#moves", "0");
  },
  PHONE,
);

/**
 * The middle of an element.
 * @param {Visitor} you
 * @param {string} selector
 */
async function middleOf(you, selector) {
  const box = await you.page.locator(selector).boundingBox();
  assert.ok(box);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

scenario(
  "a flick starts no fling, which would swallow a tap on Undo",
  async (you) => {
    await you.openShared(ROOM);
    const [{ x, y }, undo] = [await you.pixelOf(1, 3), await middleOf(you, "#undo")];
    const flick = [0, 40, 100, 180, 260].map((dx) => [{ x: x + dx, y }]);
    await touch(you, flick, [[undo]]);
    await you.canUse("#redo", true);
  },
  PHONE,
);

scenario(
  "a finger drags a box, and a double tap on Next level acts once",
  async (you) => {
    await you.play(`${ROOM}\n${hall(12, 14)}\n`);
    const path = [await you.pixelOf(3, 2), await you.pixelOf(4, 1), await you.pixelOf(5, 2)];
    await touch(you, path.map((point) => [point]));
    await you.sees("#victory", /Solved in 3 moves/);
    await you.page.evaluate(() => {
      // A slow machine must not stretch the time between the taps.
      Object.defineProperty(Event.prototype, "timeStamp", { value: 0 });
      addEventListener("pointerup", ({ target }) => Reflect.set(window, "pressed", target));
    });
    const next = await middleOf(you, "#go-on");
    await touch(you, [[next]]);
    await you.sees("#subtitle", "Opened level 2 of 2");
    await touch(you, [[next]]);
    assert.equal(await you.page.evaluate(() => Reflect.get(window, "pressed").id), "go-on");
  },
  PHONE,
);

scenario(
  "the zoom buttons hide no tile",
  async (you) => {
    await you.open();
    await you.page.tap("#to-tiles");
    for (const side of [8, 10, 12]) {
      await you.shuffle(side, side);
      await you.sees("#subtitle", `Shuffled ${side}×${side}`);
      const zoom = await you.page.locator("#zoom").boundingBox();
      const board = await you.page.locator("#board").boundingBox();
      assert.ok(board && (zoom ? zoom.y >= board.y + board.height : side === 8));
    }
  },
  PHONE,
);

scenario(
  "at 320 px long scores keep to their cards, and buttons to the screen",
  async (you) => {
    await you.open();
    await you.page.evaluate(async (address) => {
      const [{ id }] = (await import(address)).starters();
      const scores = { [id]: { moves: 12345, pushes: 6789 } };
      localStorage.setItem("pushpack:v1", JSON.stringify({ playlist: [], scores }));
    }, `${you.home}pkg/pushpack.js`);
    await you.reload();
    assert.ok(await you.isInView("#starters .score", "#starters button"));
    for (const id of ["undo", "solve", "previous", "next-unsolved", "edit", "generate"]) {
      assert.ok(await you.isInView(`#${id}`, "#game"), id);
    }
    assert.equal(await you.page.evaluate(() => document.documentElement.scrollWidth), 320);
  },
  { ...PHONE, viewport: { width: 320, height: 568 } },
);

// The solver's help.

import assert from "node:assert/strict";

import { IN_FIREFOX } from "./browsers.js";
import { eventually, HALL, scenario } from "./harness.js";
import { ROOM } from "./levels.js";

scenario("a hint is shown and then taken, in both puzzles", async (you) => {
  await you.openShared(ROOM);
  await you.press("h");
  await you.sees("#message", /Hint: push the marked box right/);
  assert.ok(await you.page.isVisible("#pointer"));
  await you.press("h");
  await you.sees("#pushes", "1");
  await you.sees("#moves", "2");

  await you.openShared("1 2 3/4 5 0/7 8 6");
  await you.page.click("#hint");
  await you.sees("#message", /Hint: slide the marked tile up/);
  await you.page.click("#hint");
  await you.sees("#victory", /Solved in 1 move\./);
});

scenario("a solution plays back from the current position, and sets no score", async (you) => {
  await you.openShared(ROOM);
  await you.arrows("ur");
  await you.press("s");
  await you.sees("#victory", /Solved in 5 moves and 2 pushes[^]*sets no score/);
  await you.sees("#best", "–");
});

scenario("a long search reports progress, leaves the page usable and is cancelled", async (you) => {
  await you.openShared(HALL);
  // From inside the page, so that a slow machine cannot miss the moment.
  const progress = await you.page.evaluate(async () => {
    const report = document.querySelector("#progress") ?? document.body;
    const reported = new Promise((resolve) => {
      new MutationObserver(resolve).observe(report, { childList: true });
    });
    document.getElementById("solve")?.click();
    await reported;
    const text = report.textContent;
    document.getElementById("stop")?.click();
    return text;
  });
  assert.match(progress ?? "", /\d positions?, \d+ s/);
  await you.sees("#message", "");
  await you.sees("#moves", "0");

  await you.page.click("#next");
  await you.press("h");
  await you.sees("#message", /Hint/);
});

scenario("a search outlasts clicks and walks, but not a push", async (you) => {
  await you.openShared(ROOM);
  // The search is held back until the test lets it go.
  await you.page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (job) {
      addEventListener("search", () => Reflect.apply(postMessage, this, [job]), { once: true });
    };
  });
  await you.press("h");
  await you.arrows("rR");
  await you.sees("#message", "");
  await you.press("r", "h");
  await you.clickSquare(0, 0);
  await you.clickSquare(5, 1);
  await you.arrows("ul");
  await you.sees("#moves", "6");
  await you.sees("#message", "Thinking…");
  await you.page.evaluate(() => dispatchEvent(new Event("search")));
  await you.sees("#message", /push the marked box right/);
});

scenario("a hint warns of its cost, which undoing it takes back", async (you) => {
  await you.openShared(ROOM);
  await you.press("h");
  await you.sees("#message", /Ask again to have it done, for no score/);
  await you.press("h");
  await you.sees("#pushes", "1");
  await you.reload();
  await you.sees("#message", /No score, unless you undo/);
  await you.press("u");
  await you.sees("#message", "");
  await you.press("y");
  await you.sees("#message", /No score/);
  await you.press("u");
  await you.arrows("rRR");
  await you.sees("#best", "3/2");
});

scenario("a dead end that a hint found lasts until its push is undone", async (you) => {
  await you.open();
  await you.page.getByRole("button", { name: "Three in a Row" }).click();
  // The last push loses in a way that only a search sees.
  await you.arrows("lllrruulld");
  await you.sees("#moves", "10");
  await you.sees("#message", "");
  await you.press("h");
  await you.sees("#message", /Dead end/);
  await you.arrows("u");
  await you.sees("#moves", "11");
  await you.sees("#message", /Dead end/);
  await you.press("u", "u");
  await you.sees("#message", "");
});

/** Ways to leave the solver short of memory. Each runs in its worker. */
const SHORTAGES = {
  /** @param {string} address Of the package. */
  "its own limit": async (address) => {
    const { prototype } = (await import(address)).Game;
    const { solve } = prototype;
    prototype.solve = function (/** @type {object} */ options) {
      return solve.call(this, { ...options, memory: 1 });
    };
  },
  /** @param {string} address */
  "the browser's limit": async (address) => {
    const { memory } = await (await import(address)).default();
    // Pages that are never touched cost nothing.
    for (let pages = 1 << 15; pages > 0; ) {
      try {
        memory.grow(pages);
      } catch {
        pages >>= 1;
      }
    }
  },
};

// The driver cannot reach into Firefox's workers.
for (const [name, cause] of IN_FIREFOX ? [] : Object.entries(SHORTAGES)) {
  scenario(`running out of memory at ${name} is said plainly, and play goes on`, async (you) => {
    await you.openShared(HALL);
    await eventually(async () => you.page.workers().length, 1);
    await you.page.workers()[0]?.evaluate(cause, `${you.home}pkg/pushpack.js`);
    await you.press("h");
    await you.sees("#message", "The solver stopped: it ran out of memory. You can play on.");
    await you.arrows("r");
    await you.sees("#moves", "1");
    await you.press("n", "h");
    await you.sees("#message", /Hint/);
  });
}

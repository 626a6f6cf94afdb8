// What a visitor has done. Each board has an entry of its own, so no tab overwrites another's work.

/** @import { Length, Level } from "./set.mjs" */

/**
 * @typedef {object} Progress
 * @property {string} moves Of the game that is under way.
 * @property {number} time When the level was last in view.
 * @property {Length} [best] The win with the fewest moves.
 */

const PREFIX = "pushpack:page:";

/** @type {Map<string, Progress>} What the browser has refused to store. */
const unsaved = new Map();

export const isProgressKept = () => unsaved.size === 0;

/** @type {(level: Level) => Progress} */
export function progressOf({ key }) {
  try {
    const { moves, time, best } = unsaved.get(key) ?? JSON.parse(localStorage[PREFIX + key]);
    const isSound = typeof moves === "string" && /^[lurd]*$/.test(moves) && time >= 0;
    if (isSound) return { moves, time, best: best?.moves >= 0 ? best : undefined };
  } catch {
    // There is no entry, or no storage.
  }
  return { moves: "", time: 0 };
}

/**
 * Marks a level as the last one in view.
 * @param {Level} level
 * @param {string} [moves] Its game, if that has changed.
 * @param {Length} [win]
 */
export function record(level, moves, win) {
  const old = progressOf(level);
  const [best] = [old.best, win].filter((length) => length !== undefined).sort(byLength);
  const progress = { moves: moves ?? old.moves, time: Date.now(), best };
  try {
    localStorage.setItem(PREFIX + level.key, JSON.stringify(progress));
    unsaved.delete(level.key);
  } catch {
    unsaved.set(level.key, progress);
  }
}

/** @type {(a: Length, b: Length) => number} */
const byLength = (a, b) => a.moves - b.moves || (a.pushes ?? 0) - (b.pushes ?? 0);

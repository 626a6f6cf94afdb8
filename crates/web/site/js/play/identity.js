// When two levels are the same puzzle.

/** @import { Level } from "../../pkg/pushpack.js" */
import { read } from "../../pkg/pushpack.js";

/**
 * What scores, saved games and the playlist know a level by: its board, and any goal of its own.
 * @param {Level} level
 */
export const keyOf = (level) =>
  level.kind === "tiles" && level.goal ? `${level.id} to ${level.goal}` : level.id;

/**
 * The puzzle that has this key, with no texts.
 * @param {string} key
 * @returns {Level | undefined}
 */
export function levelOfKey(key) {
  const [id = "", order] = key.split(" to ");
  const [level] = read(id).levels;
  if (level?.kind !== "tiles" || !order) return level;
  const numbers = order.split(",").map(Number);
  return { ...level, goal: level.tiles.map((row) => numbers.splice(0, row.length)) };
}

/**
 * Whether `level` says nothing of a puzzle that `listed` does not.
 * @param {Level} level
 * @param {Level} listed
 */
export const addsNothing = ({ title, author, solutions }, listed) =>
  (!title || title === listed.title) &&
  (!author || author === (listed.author ?? listed.collection?.author)) &&
  (!solutions?.length || Boolean(listed.solutions?.length));

/**
 * The index of the same puzzle in a list, or -1.
 * @param {readonly Level[]} levels
 * @param {Level} level
 */
export function indexIn(levels, level) {
  const key = keyOf(level);
  return levels.findIndex((other) => keyOf(other) === key);
}

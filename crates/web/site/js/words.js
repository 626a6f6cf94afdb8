// Phrases that several parts of the page use.

/** @import { Level } from "../pkg/pushpack.js" */
/** @import { Score } from "./play/profile.js" */

/**
 * @param {number} number
 * @param {string} one
 * @param {string} many
 */
export const count = (number, one, many = `${one}s`) =>
  `${number.toLocaleString("en")} ${number === 1 ? one : many}`;

/** @param {Level} level */
export function nameOf({ title, kind, width, height }) {
  if (title) return title;
  return kind === "tiles" ? `The ${width * height - 1} game` : `Sokoban ${width}×${height}`;
}

/**
 * A name for a generated level, such as `Easy 482913`, by which lists tell it from the others.
 * @param {string} difficulty
 * @param {number} seed
 */
export const generatedTitle = (difficulty, seed) =>
  `${difficulty.charAt(0).toUpperCase()}${difficulty.slice(1)} ${seed % 1_000_000}`;

/** @param {Score} score */
export const shortScore = ({ moves, pushes }) => (pushes ? `${moves}/${pushes}` : `${moves}`);

/** @param {Score} score */
export const longScore = ({ moves, pushes }) =>
  count(moves, "move") + (pushes ? ` and ${count(pushes, "push", "pushes")}` : "");

/** @param {unknown} error */
export const reason = (error) => (error instanceof Error ? error.message : String(error));

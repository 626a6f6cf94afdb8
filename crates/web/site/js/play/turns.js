// The record of a game as turns. A turn is what one key, tap or hint did, and what Undo takes back.

/** @import { Direction } from "../../pkg/pushpack.js" */

/**
 * @typedef {{ moves: Direction[], bySolver: boolean }} Turn One with no moves is a restart.
 * @typedef {{ done: Turn[], undone: Turn[] }} Turns The last of `undone` is the next to redo.
 */

/** @type {Record<string, Direction | undefined>} */
const DIRECTIONS = { l: "left", u: "up", r: "right", d: "down" };

/** @type {Turn} */
export const RESTART = { moves: [], bySolver: false };

/** @param {Turn} turn */
export const isRestart = ({ moves }) => moves.length === 0;

/**
 * The turns since the last restart.
 * @param {Turns} turns
 */
export const attemptOf = ({ done }) => done.slice(done.findLastIndex(isRestart) + 1);

/**
 * As in `d ! r lld *rr/u`: `!` is a restart, the solver's turns have a star, and those after the
 * slash are undone. A game with no turns is "".
 * @param {Turns} turns
 */
export function printTurns({ done, undone }) {
  /** @param {Turn} turn */
  const print = ({ moves, bySolver }) =>
    (bySolver ? "*" : "") + (moves.map(([letter]) => letter).join("") || "!");
  if (done.length + undone.length === 0) return "";
  return [done, undone].map((turns) => turns.map(print).join(" ")).join("/");
}

/**
 * @param {string} text
 * @returns {Turns}
 */
export function parseTurns(text) {
  /** @param {string} word */
  const parse = (word) => ({
    moves: [...word].flatMap((letter) => DIRECTIONS[letter] ?? []),
    bySolver: word.startsWith("*"),
  });
  const [done = [], undone = []] = text.split("/").map((part) => part.match(/\*?[lurd]+|!/g) ?? []);
  return { done: done.map(parse), undone: undone.map(parse) };
}

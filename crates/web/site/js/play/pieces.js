// What stands on a board, by the names of the art.

/** @import { Point, Scene } from "../../pkg/pushpack.js" */
/** @import { Player } from "./player.js" */

/** @typedef {Point & { sprite: string }} Piece */

/** @type {(a?: Point | null, b?: Point | null) => boolean} */
export const isSame = (a, b) => a?.x === b?.x && a?.y === b?.y;

/**
 * @param {Player} player
 * @returns {Piece[]}
 */
export function piecesInPlay({ state, goals, facing = "down" }) {
  if (state.kind === "tiles") {
    return state.tiles.map(({ x, y, number, home }) => ({
      x,
      y,
      sprite: home ? `tile-${number}-home` : `tile-${number}`,
    }));
  }
  const homes = new Set(goals.map(({ x, y }) => `${x} ${y}`));
  /** @param {Point} box */
  const pieceOf = ({ x, y }) => ({ x, y, sprite: homes.has(`${x} ${y}`) ? "box-home" : "box" });
  return [...state.boxes.map(pieceOf), { ...state.player, sprite: `player-${facing}` }];
}

/**
 * For a level that cannot be played.
 * @param {Scene} scene
 * @returns {Piece[]}
 */
export const piecesAtRest = ({ width, pieces }) =>
  pieces.flatMap((sprite, index) =>
    sprite ? [{ x: index % width, y: Math.floor(index / width), sprite }] : [],
  );

/**
 * What a piece is wherever it goes and looks: `box`, `player` or `tile-12`.
 * @param {Piece} piece
 */
export const kindOf = ({ sprite }) => sprite.replace(/-\D+$/, "");

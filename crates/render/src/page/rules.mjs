// The rules of both puzzles. Squares are numbered in reading order, and moves are letters of "lurd".

/**
 * @typedef {object} Puzzle One that pushpack has found playable, so that walls close it in.
 * @property {number} width
 * @property {number[]} pieces The number of the box or tile on each square, or 0.
 * @property {number} mover The square of the player, or of the gap among tiles.
 * @property {string} [symbols] Of each square of a Sokoban board.
 * @property {number[]} [goal] The tile that belongs on each square of a tile board.
 */

/** @typedef {Puzzle & { moves: string, pushes: number }} Game A position, and the way to it. */

/**
 * @param {{ width: number, map?: string[], tiles?: number[][] }} board
 * @param {number[]} [goal]
 * @returns {Puzzle}
 */
export function puzzleOf({ width, map = [], tiles }, goal) {
  if (tiles) return { width, pieces: tiles.flat(), mover: tiles.flat().indexOf(0), goal };
  const symbols = map.map((row) => row.padEnd(width)).join("");
  let boxes = 0;
  const pieces = [...symbols].map((symbol) => ("$*".includes(symbol) ? ++boxes : 0));
  return { width, pieces, mover: symbols.search(/[@+]/), symbols };
}

/**
 * The square next to another, or -1 off the board.
 * @param {Puzzle} puzzle
 * @param {number} square
 * @param {string} move
 * @param {number} sign -1 for the opposite way.
 */
function beside({ width, pieces }, square, move, sign = 1) {
  const x = (square % width) + sign * ({ l: -1, r: 1 }[move] ?? 0);
  const y = Math.floor(square / width) + sign * ({ u: -1, d: 1 }[move] ?? 0);
  return x < 0 || x >= width || y < 0 || y * width >= pieces.length ? -1 : y * width + x;
}

/** @type {(puzzle: Puzzle, square: number) => boolean} */
const isFree = ({ pieces, symbols }, square) => pieces[square] === 0 && symbols?.[square] !== "#";

/** @type {(puzzle: Puzzle, square: number) => boolean} Whether the piece there is in its place. */
export const isHome = ({ pieces, symbols, goal }, square) =>
  goal ? goal[square] === pieces[square] : ".*+".includes(symbols?.[square] ?? "#");

/** @param {Game} game Sokoban that starts solved has to be opened and closed again. */
export const isWon = (game) =>
  (game.goal !== undefined || game.pushes > 0) &&
  game.pieces.every((piece, square) => piece === 0 || isHome(game, square));

/**
 * Moves the player, or slides a tile into the gap. An illegal move changes nothing.
 * @param {Game} game
 * @param {string} move
 */
export function step(game, move) {
  const from = beside(game, game.mover, move, game.goal ? -1 : 1);
  const piece = game.pieces[from];
  if (piece) {
    const to = beside(game, from, move);
    if (!isFree(game, to)) return false;
    [game.pieces[from], game.pieces[to]] = [0, piece];
    if (!game.goal) game.pushes++;
  } else if (!isFree(game, from)) return false;
  game.mover = from;
  game.moves += move;
  return true;
}

/**
 * The game after `moves`, or before the first of them that is illegal.
 * @param {Puzzle} puzzle
 * @param {string} moves
 */
export function play(puzzle, moves) {
  const game = { ...puzzle, pieces: [...puzzle.pieces], moves: "", pushes: 0 };
  for (const move of moves) if (!step(game, move)) break;
  return game;
}

/**
 * What a tap on a square asks for: a shortest walk, a push of the box next to the player, or that
 * the tiles from there to the gap slide. It is "" if there is no such way.
 * @param {Game} game
 * @param {number} target
 */
export function movesTo(game, target) {
  const ways = new Map([[game.mover, ""]]);
  for (const [square, way] of ways) {
    if (square === target) return way;
    for (const move of "lurd") {
      const next = beside(game, square, move, game.goal ? -1 : 1);
      const canGo = game.goal
        ? next >= 0 && (way[0] ?? move) === move
        : isFree(game, next) || (way === "" && next === target);
      if (canGo && !ways.has(next)) ways.set(next, way + move);
    }
  }
  return "";
}

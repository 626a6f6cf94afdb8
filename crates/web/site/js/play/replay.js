// Moves to watch. They are made in a second game, which spares the visitor's.

/** @import { Direction, Level } from "../../pkg/pushpack.js" */
import { Game } from "../../pkg/pushpack.js";

export class Replay {
  /** The number of moves made. */
  at = 0;
  #moves;

  /**
   * @param {Level} level
   * @param {readonly Direction[]} moves
   * @param {string} label What is shown.
   */
  constructor(level, moves, label) {
    this.game = new Game(level);
    this.#moves = moves;
    this.label = label;
  }

  /**
   * @param {Level} level
   * @param {string} solution In the notation of files.
   * @param {string} label
   */
  static of(level, solution, label) {
    const game = new Game({ ...level, solutions: [{ title: null, moves: solution }] });
    const moves = game.storedSolution();
    game.free();
    return new Replay(level, moves ?? [], moves ? label : "The stored moves do not win.");
  }

  get length() {
    return this.#moves.length;
  }

  get isOver() {
    return this.at === this.length;
  }

  get facing() {
    return this.#moves[this.at - 1];
  }

  /** @param {number} wanted A number of moves. Beyond either end it stops there. */
  seek(wanted) {
    for (; this.at > Math.max(wanted, 0); this.at--) this.game.undo();
    for (const move of this.#moves.slice(this.at, Math.max(wanted, 0))) {
      this.game.step(move);
      this.at++;
    }
  }
}

// A game and its turns, kept in step through undo, redo and restart.

/** @import { Game } from "../../pkg/pushpack.js" */
/** @import { Turn, Turns } from "./turns.js" */
import { attemptOf, isRestart, RESTART } from "./turns.js";

/** How many restarts can be undone. */
const RESTARTS = 5;

export class Timeline {
  /** @type {Turns} */
  turns = { done: [], undone: [] };
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  /** The turns that led to the position. */
  get attempt() {
    return attemptOf(this.turns);
  }

  /** @param {Turns} turns They are dropped if they do not fit the level. */
  resume(turns) {
    const fit = this.#play([RESTART, ...turns.done, ...turns.undone.toReversed()]);
    this.turns = fit ? turns : { done: [], undone: [] };
    this.#play([RESTART, ...this.attempt]);
  }

  /** @param {Turn} turn The caller makes its moves, at its own pace. */
  record(turn) {
    this.turns.done.push(turn);
    this.turns.undone = [];
  }

  undo() {
    const turn = this.turns.done.pop();
    if (!turn) return;
    this.turns.undone.push(turn);
    if (isRestart(turn)) this.#play(this.attempt);
    else turn.moves.forEach(() => this.#game.undo());
  }

  /** The push may lie within a turn, which becomes two. */
  undoPush() {
    const { done, undone } = this.turns;
    const before = this.#game.state().moves;
    this.#game.undoPush();
    for (let surplus = before - this.#game.state().moves; surplus > 0; ) {
      const { moves, bySolver } = /** @type {Turn} */ (done.pop());
      if (moves.length > surplus) done.push({ moves: moves.slice(0, -surplus), bySolver });
      undone.push({ moves: moves.slice(-surplus), bySolver });
      surplus -= moves.length;
    }
  }

  redo() {
    const turn = this.turns.undone.pop();
    if (!turn) return;
    this.turns.done.push(turn);
    this.#play([turn]);
  }

  /** Undo then brings the game back whole, and Redo turn by turn. */
  restart() {
    const { attempt, turns } = this;
    if (attempt.length === 0) return;
    const restarts = turns.done.flatMap((turn, index) => (isRestart(turn) ? [index] : []));
    const done = [...turns.done.slice((restarts.at(-RESTARTS) ?? -1) + 1), RESTART];
    this.turns = { done, undone: [...turns.undone, ...attempt.reverse()] };
    this.#game.restart();
  }

  /**
   * Says whether every move could be made.
   * @param {readonly Turn[]} turns
   */
  #play(turns) {
    return turns.every((turn) => {
      if (isRestart(turn)) this.#game.restart();
      return turn.moves.every((move) => this.#game.step(move));
    });
  }
}

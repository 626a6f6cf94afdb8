// One game in play, with the moves that make themselves: walks, hints and playback.

/** @import { Direction, Level, Outcome, Point, Progress, State } from "../../pkg/pushpack.js" */
/** @import { Background } from "../background.js" */
/** @import { Turn, Turns } from "./turns.js" */
import { Game } from "../../pkg/pushpack.js";
import { reason } from "../words.js";
import { isSame } from "./pieces.js";
import { Replay } from "./replay.js";
import { Timeline } from "./timeline.js";

/**
 * @typedef {"hinting" | "playing"} Help
 * @typedef {{ name: "manual" | Help }
 *   | { name: "walking", rest: Direction[], after: "manual" | "hinting" }
 *   | { name: "searching", help: Help, from: State, search: AbortController, progress?: Progress }
 *   | { name: "showing", replay: Replay, paused: boolean }
 *   | { name: "failed", why: string }} Mode
 * @typedef {{ box: Point, destinations: Point[], over?: Point }} Held A box that is picked up.
 */

/** @type {Record<Direction, Direction>} */
const OPPOSITE = { left: "right", up: "down", right: "left", down: "up" };

/** No more of a box's destinations are marked. It can be sent to the others too. */
const MARKED = 5000;

/** Milliseconds between two moves of a solution, and of a walk. */
const PLAYBACK_PACE = 110;
const WALKING_PACE = 45;

/** A longer walk than this many moves takes several at a time. */
const WALKING_FRAMES = 40;

export class Player {
  /** @type {Mode} */
  mode = { name: "manual" };
  /** @type {Held | undefined} */
  held;
  #level;
  #game;
  #background;
  #onChange;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {Level} level
   * @param {Turns} saved The game to resume. It is dropped if it does not fit the level.
   * @param {Background} background
   * @param {() => void} onChange
   * @throws If the level is unplayable.
   */
  constructor(level, saved, background, onChange) {
    const game = new Game(level);
    this.#level = level;
    this.#game = game;
    this.#background = background;
    this.#onChange = onChange;
    this.goals = game.layout().goals;
    this.solution = game.storedSolution();
    /** A walk is in here whole from its first step. */
    this.timeline = new Timeline(game);
    this.timeline.resume(saved);
    /** What is on the board. */
    this.state = game.state();
  }

  /** Whether the visitor's own game is won. */
  get won() {
    return this.state.won && this.mode.name !== "showing";
  }

  /** Whether a move of the solver's stands, which keeps the game from setting a score. */
  get assisted() {
    return this.timeline.attempt.some(({ bySolver }) => bySolver);
  }

  /** The way of the last move on the board. */
  get facing() {
    const { mode, timeline } = this;
    if (mode.name === "showing") return mode.replay.facing;
    const ahead = mode.name === "walking" ? mode.rest.length : 0;
    return timeline.turns.done.at(-1)?.moves.at(-1 - ahead);
  }

  transcript() {
    return this.#game.transcript();
  }

  /** @param {Turns} turns As another tab has played them. */
  resume(turns) {
    this.#settle("manual");
    this.timeline.resume(turns);
    this.#update();
  }

  /** @param {Direction} direction */
  step(direction) {
    if (this.mode.name === "showing") {
      return this.seek(this.mode.replay.at + (direction === "left" || direction === "up" ? -1 : 1));
    }
    this.#takeOver();
    if (this.#game.step(direction)) this.timeline.record({ moves: [direction], bySolver: false });
    this.#update();
  }

  /**
   * Walks to a square or slides its tile; or picks up its box, or sends the picked one there.
   * The box beside the player is pushed when it is picked again.
   * @param {Point | undefined} square
   */
  pick(square) {
    if (this.mode.name === "showing") return this.pause();
    const { held } = this;
    this.#takeOver();
    if (!square) return this.#update();
    const isAgain = isSame(square, held?.box);
    if (!isAgain && this.#hasBox(square)) return this.#update(this.#hold(square));
    const { x, y } = square;
    const [game, box] = [this.#game, isAgain ? undefined : held?.box];
    const moves = box ? game.routeBox(box.x, box.y, x, y) : game.routeTo(x, y);
    this.#walk({ moves, bySolver: false });
  }

  /** @param {Point | undefined} square */
  canPush(square) {
    if (!square || this.mode.name === "showing") return false;
    return this.#game.destinations(square.x, square.y, 1).length > 0;
  }

  /**
   * @param {Point | undefined} box
   * @param {Point | undefined} over
   */
  drag(box, over) {
    if (!box || this.mode.name === "showing") return;
    const known = isSame(box, this.held?.box) ? this.held : undefined;
    if (known && isSame(over, known.over)) return;
    this.#takeOver();
    this.#update(this.#hasBox(box) ? { ...(known ?? this.#hold(box)), over } : undefined);
  }

  /** @param {Point | undefined} square A box that is dropped where it was stays picked. */
  drop(square) {
    const { held } = this;
    if (!held) return;
    if (isSame(square, held.box)) this.#update({ ...held, over: undefined });
    else this.pick(square && this.#hasBox(square) ? undefined : square);
  }

  /** @param {"undo" | "undoPush" | "redo" | "restart"} way */
  travel(way) {
    if (this.mode.name === "showing") {
      const { at } = this.mode.replay;
      return this.seek({ undo: at - 1, undoPush: at - 1, redo: at + 1, restart: 0 }[way]);
    }
    this.#settle("manual");
    this.timeline[way]();
    this.#update();
  }

  /** Shows the next push or slide, or makes it if it is already shown. */
  hint() {
    if (this.mode.name === "walking") this.#settle();
    if (this.mode.name !== "hinting") return this.#ask("hinting");
    this.#walk({ moves: this.#game.hintedMoves(), bySolver: true });
  }

  solve() {
    if (this.mode.name === "playing") this.stop();
    else this.#ask("playing");
  }

  /** Plays the solution that came with the level, from the start. */
  showSolution() {
    if (this.solution) this.#show(new Replay(this.#level, this.solution, "The level's solution."));
  }

  /**
   * @param {string} solution As `transcript` gave it.
   * @param {string} label
   */
  showWin(solution, label) {
    this.#show(Replay.of(this.#level, solution, label));
  }

  /** Shows the tiles as they should end up. */
  showGoal() {
    const level = this.#level;
    if (level.kind !== "tiles" || !level.goal) return;
    this.#show(new Replay({ ...level, tiles: level.goal }, [], "The goal."));
  }

  /** Pauses a replay, or lets it go on: from the start, if it has ended. */
  pause() {
    const { mode } = this;
    if (mode.name !== "showing") return;
    const { replay } = mode;
    if (!mode.paused || replay.length === 0) return this.seek(replay.at);
    if (replay.isOver) replay.seek(0);
    mode.paused = false;
    this.#repeat(PLAYBACK_PACE, () => {
      replay.seek(replay.at + 1);
      mode.paused = replay.isOver;
      return !mode.paused;
    });
    this.#update();
  }

  /** @param {number} moves After which a replay pauses. */
  seek(moves) {
    const { mode } = this;
    if (mode.name !== "showing") return;
    clearTimeout(this.#timer);
    mode.paused = true;
    mode.replay.seek(moves);
    this.#update();
  }

  stop() {
    this.#settle("manual");
    this.#update();
  }

  close() {
    this.#settle();
    this.#game.free();
  }

  /** @param {Replay} replay */
  #show(replay) {
    this.#settle();
    this.mode = { name: "showing", replay, paused: true };
    this.pause();
  }

  /** @param {Point} square */
  #hasBox(square) {
    const state = this.#game.state();
    return state.kind === "sokoban" && !state.won && state.boxes.some((box) => isSame(box, square));
  }

  /**
   * @param {Point} box
   * @returns {Held}
   */
  #hold(box) {
    return { box, destinations: this.#game.destinations(box.x, box.y, MARKED) };
  }

  /** Makes way for the visitor's move. A search goes on, for only a push makes it useless. */
  #takeOver() {
    if (this.mode.name !== "searching") this.#settle();
  }

  /** @param {Turn} turn */
  #walk(turn) {
    // A won game takes no more moves, though there may be a route.
    if (turn.moves.length === 0 || this.#game.state().won) return this.#update();
    this.timeline.record(turn);
    if (this.mode.name === "searching") {
      for (const move of turn.moves) this.#game.step(move);
      return this.#update();
    }
    const rest = [...turn.moves];
    const stride = Math.ceil(rest.length / WALKING_FRAMES);
    const after = this.mode.name === "hinting" ? "hinting" : "manual";
    this.mode = { name: "walking", rest, after };
    const advance = () => {
      for (const move of rest.splice(0, stride)) this.#game.step(move);
      if (rest.length === 0) this.#settle();
      return rest.length > 0;
    };
    if (advance()) this.#repeat(WALKING_PACE, advance);
    this.#update();
  }

  /** @param {Help} help */
  #ask(help) {
    if (this.mode.name === "searching") {
      this.mode.help = help;
      return;
    }
    this.#settle("manual");
    const { hint, won, dead } = this.#game.state();
    if (hint) this.#give(help);
    else if (!won && !dead) this.#search(help);
    this.#update();
  }

  /** @param {Help} help */
  async #search(help) {
    const search = new AbortController();
    /** @type {Mode} */
    const mode = { name: "searching", help, from: this.#game.state(), search };
    const { signal } = search;
    this.mode = mode;
    /** @param {Progress} progress */
    const onProgress = (progress) => {
      mode.progress = progress;
      this.#onChange();
    };
    try {
      const position = this.#game.position();
      const outcome = await this.#background.run("solve", [position], { signal, onProgress });
      this.#conclude(outcome, mode);
    } catch (error) {
      if (signal.aborted) return;
      this.mode = { name: "failed", why: reason(error) };
    }
    this.#update(this.held);
  }

  /**
   * @param {Outcome} outcome
   * @param {{ help: Help, from: State }} search
   */
  #conclude(outcome, { help, from }) {
    if (outcome.status === "solved") {
      const walked = this.timeline.attempt.flatMap(({ moves }) => moves).slice(from.moves);
      this.#game.follow([...walked.reverse().map((move) => OPPOSITE[move]), ...outcome.moves]);
      this.#give(help);
    } else if (outcome.status === "limit") {
      const why = outcome.limit === "memory" ? "it ran out of memory" : outcome.reason;
      this.mode = { name: "failed", why };
    } else {
      this.#game.markLost();
      this.mode = { name: "manual" };
    }
  }

  /** @param {Help} help */
  #give(help) {
    this.mode = { name: help };
    if (help !== "playing") return;
    this.#repeat(PLAYBACK_PACE, () => {
      const [move] = this.#game.hintedMoves();
      if (move && this.#game.step(move)) this.timeline.record({ moves: [move], bySolver: true });
      return move !== undefined;
    });
  }

  /**
   * @param {number} pace
   * @param {() => boolean} action Says whether to go on.
   */
  #repeat(pace, action) {
    this.#timer = setTimeout(() => {
      if (action()) this.#repeat(pace, action);
      this.#update();
    }, pace);
  }

  /**
   * Ends whatever runs by itself. A walk is finished at once, not cut short.
   * @param {"manual"} [next] Unless this is given, a hint stays shown.
   */
  #settle(next) {
    const { mode } = this;
    clearTimeout(this.#timer);
    if (mode.name === "walking") for (const move of mode.rest) this.#game.step(move);
    if (mode.name === "searching") mode.search.abort();
    if (mode.name === "showing") mode.replay.game.free();
    const resting = mode.name === "walking" ? mode.after : mode.name;
    this.mode = { name: next ?? (resting === "hinting" ? resting : "manual") };
  }

  /** @param {Held} [held] Every other change puts the box down. */
  #update(held) {
    const { mode } = this;
    this.held = held;
    this.state = (mode.name === "showing" ? mode.replay.game : this.#game).state();
    const lacksPlan = (mode.name === "hinting" || mode.name === "playing") && !this.state.hint;
    const isOutrun = mode.name === "searching" && shiftsOf(mode.from) !== shiftsOf(this.state);
    if (lacksPlan || isOutrun) this.#settle("manual");
    this.#onChange();
  }
}

/** @param {State} state */
const shiftsOf = (state) => (state.kind === "sokoban" ? state.pushes : state.moves);

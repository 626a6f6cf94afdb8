// One level while it is open: its game, its link and its victory. The saved game follows from it.

/** @import { State, StoredSolution } from "../../pkg/pushpack.js" */
/** @import { Background } from "../background.js" */
/** @import { Place } from "./places.js" */
/** @import { Profile, Score } from "./profile.js" */
/** @import { SavedGames } from "./saved-games.js" */
/** @import { Wins } from "./wins.js" */
import { beats, share } from "../../pkg/pushpack.js";
import { keepWin } from "../editor/wins.js";
import { linkTo } from "../links.js";
import { longScore, reason } from "../words.js";
import { keyOf } from "./identity.js";
import { scoreKey } from "./places.js";
import { Player } from "./player.js";
import { parseTurns, printTurns } from "./turns.js";

/** @typedef {{ profile: Profile, games: SavedGames, wins: Wins, background: Background }} Services */

/** The squares of a board whose code would hold up the page noticeably. */
const LARGE = 1500;

/**
 * @param {State} state
 * @returns {Score}
 */
export const scoreOf = (state) => ({
  moves: state.moves,
  pushes: state.kind === "sokoban" ? state.pushes : 0,
});

export class Round {
  /** @type {Player | undefined} An unplayable level is shown without one. */
  player;
  /** @type {string | undefined} Why there is no player. */
  fault;
  /** @type {{ remark: string, dismissed: boolean } | undefined} Set while the game is won. */
  victory;
  /** @type {Promise<string> | undefined} */
  #link;
  /** @type {string} The game as this tab last loaded or saved it. Only a change is saved. */
  #saved;
  #services;
  #closing = new AbortController();

  /**
   * @param {Place} place
   * @param {Services} services
   * @param {() => void} onChange
   */
  constructor(place, services, onChange) {
    const { level } = place;
    const { games, background } = services;
    this.place = place;
    this.#services = services;
    this.#saved = games.load(level);
    try {
      const player = new Player(level, parseTurns(this.#saved), background, () => {
        this.#follow(player);
        onChange();
      });
      this.player = player;
    } catch (error) {
      this.fault = reason(error);
    }
    if (this.player?.won) this.#follow(this.player);
  }

  /** A link with no solution. That of a large level is made in a worker, and so later. */
  link() {
    return (this.#link ??= this.#linkWith([]));
  }

  /** A link with the moves of this game. */
  linkAsPlayed() {
    return this.#linkWith([{ title: null, moves: this.player?.transcript() ?? "" }]);
  }

  replayGame() {
    this.player?.showWin(this.player.transcript(), "This game.");
  }

  /** @param {number} index Among the level's kept wins, of which the best is the first. */
  replayWin(index = 0) {
    const win = this.#services.wins.of(this.place.level)[index];
    if (win) this.player?.showWin(win.solution, `${win.merit}.`);
  }

  /** Takes up the moves that another tab has made in this level. */
  catchUp() {
    const saved = this.#services.games.load(this.place.level);
    if (!saved || saved === this.#saved) return;
    this.#saved = saved;
    this.player?.resume(parseTurns(saved));
  }

  close() {
    this.#closing.abort();
    this.player?.close();
  }

  /** @param {StoredSolution[]} solutions */
  async #linkWith(solutions) {
    const level = { ...this.place.level, solutions };
    if (level.width * level.height <= LARGE) return linkTo(share(level));
    const { signal } = this.#closing;
    return linkTo(await this.#services.background.run("link", [level], { signal }));
  }

  /** @param {Player} player */
  #follow(player) {
    if (player.mode.name === "showing") return;
    const game = player.won ? "" : printTurns(player.timeline.turns);
    if (game !== this.#saved) this.#services.games.save(this.place, (this.#saved = game));
    if (!player.won) this.victory = undefined;
    else this.victory ??= { remark: this.#enterWin(player), dismissed: false };
  }

  /**
   * Keeps the win and its score, and gives a remark on them.
   * @param {Player} player
   */
  #enterWin(player) {
    const { state, assisted } = player;
    if (state.moves === 0) return "This board was solved to begin with.";
    const { profile, wins } = this.#services;
    const { origin, level } = this.place;
    const [key, score, solution] = [scoreKey(this.place), scoreOf(state), player.transcript()];
    const [best, leanest] = [profile.best(key), wins.best(level, "pushes")];
    const outcomes = [wins.add(this.place, { ...score, solution, assisted })];
    if (assisted) return "The solver made moves, so this sets no score.";
    outcomes.push(profile.record(key, score), profile.record(keyOf(level), score));
    if (origin.name === "test") outcomes.push(keepWin(level, solution));
    if (outcomes.includes(false)) return "This win could not be saved.";
    if (!best) return "";
    if (beats(score, best)) return "A new best score!";
    const isLeanest = [best, leanest ?? best].every((other) => beats(score, other, "pushes"));
    return isLeanest ? "A new best by pushes!" : `Your best is ${longScore(best)}.`;
  }
}

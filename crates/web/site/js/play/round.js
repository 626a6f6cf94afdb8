// One level while it is open: its game, its link and its victory. The saved game follows from it.

/** @import { Level, State } from "../../pkg/pushpack.js" */
/** @import { Background } from "../background.js" */
/** @import { Place } from "./places.js" */
/** @import { Profile, Score } from "./profile.js" */
/** @import { SavedGames } from "./saved-games.js" */
import { beats, share } from "../../pkg/pushpack.js";
import { linkTo } from "../links.js";
import { longScore, reason } from "../words.js";
import { keyOf } from "./identity.js";
import { scoreKey } from "./places.js";
import { Player } from "./player.js";

/** @typedef {{ profile: Profile, games: SavedGames, background: Background }} Services */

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
    try {
      const player = new Player(level, games.load(level), background, () => {
        this.#follow(player);
        onChange();
      });
      this.player = player;
    } catch (error) {
      this.fault = reason(error);
    }
    if (this.player?.won) this.#follow(this.player);
  }

  /** The level with the visitor's moves as its solution, once they win. */
  get levelAsPlayed() {
    const { place, player } = this;
    if (!player?.won) return place.level;
    return { ...place.level, solutions: [{ title: null, moves: player.transcript() }] };
  }

  /** A link with all that the level has. That of a large one is made in a worker, and so later. */
  link() {
    return (this.#link ??= this.#linkFor(this.place.level));
  }

  linkAsPlayed() {
    return this.#linkFor(this.levelAsPlayed);
  }

  close() {
    this.#closing.abort();
    this.player?.close();
  }

  /** @param {Level} level */
  async #linkFor(level) {
    if (level.width * level.height <= LARGE) return linkTo(share(level));
    const { signal } = this.#closing;
    return linkTo(await this.#services.background.run("link", [level], { signal }));
  }

  /** @param {Player} player */
  #follow(player) {
    if (player.mode.name === "showing") return;
    this.#services.games.save(this.place.level, player.won ? undefined : player.turns);
    if (!player.won) this.victory = undefined;
    else this.victory ??= { remark: this.#enterScore(player), dismissed: false };
  }

  /**
   * Gives a remark on the score.
   * @param {Player} player
   */
  #enterScore({ state, assisted }) {
    if (state.moves === 0) return "This board was solved to begin with.";
    if (assisted) return "The solver made moves, so this sets no score.";
    const { profile } = this.#services;
    const [key, score] = [scoreKey(this.place), scoreOf(state)];
    const best = profile.best(key);
    const stored = profile.record(key, score) && profile.record(keyOf(this.place.level), score);
    if (!stored) return "This score could not be saved.";
    if (!best) return "";
    return beats(score, best) ? "A new best score!" : `Your best is ${longScore(best)}.`;
  }
}

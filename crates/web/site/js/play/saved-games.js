// Unfinished games, kept in the browser so that leaving a level or the page loses no move.

/** @import { Level } from "../../pkg/pushpack.js" */
/** @import { Bookmark, Place } from "./places.js" */
import { keyOf } from "./identity.js";
import { bookmarkOf, placeOf } from "./places.js";
import { attemptOf, parseTurns } from "./turns.js";

/** @typedef {[key: string, turns: string, bookmark?: Bookmark]} SavedGame */

/** Holds a list of `SavedGame`, the latest first. */
export const GAMES_KEY = "pushpack:games";

/** Characters beyond which the oldest games go. They share some 5 million with the playlist. */
const CAPACITY = 500_000;

export class SavedGames {
  /** @type {Map<string, string>} What storage refused, so that it lasts as long as the page. */
  #unstored = new Map();

  /**
   * The turns of the level's game, or "".
   * @param {Level} level
   */
  load(level) {
    const key = keyOf(level);
    return this.#unstored.get(key) ?? stored().find(([other]) => other === key)?.[1] ?? "";
  }

  /**
   * @param {Place} place
   * @param {string} turns Without any, the game is forgotten.
   */
  save(place, turns) {
    const key = keyOf(place.level);
    // Read afresh, for another tab may have saved games of its own.
    const others = stored().filter(([other]) => other !== key);
    let room = CAPACITY;
    const kept = others.filter((game) => (room -= JSON.stringify(game).length) >= 0);
    try {
      const games = turns ? [[key, turns, bookmarkOf(place)], ...kept] : kept;
      localStorage.setItem(GAMES_KEY, JSON.stringify(games));
      this.#unstored.delete(key);
    } catch {
      this.#unstored.set(key, turns);
    }
  }

  /** The places of the games in which a move stands, the latest first. */
  *unfinished() {
    for (const [key, turns, bookmark] of stored()) {
      const place = attemptOf(parseTurns(turns)).length > 0 && placeOf(key, bookmark);
      if (place) yield place;
    }
  }
}

/** @returns {SavedGame[]} */
function stored() {
  try {
    /** @type {SavedGame[]} */
    const games = JSON.parse(localStorage.getItem(GAMES_KEY) ?? "[]");
    return games.filter((game) => typeof game?.[0] === "string" && typeof game[1] === "string");
  } catch {
    return [];
  }
}

// The moves of the visitor's wins, kept in the browser: for each level the best by moves, the best
// by pushes and the latest.

/** @import { Level } from "../../pkg/pushpack.js" */
/** @import { Bookmark, Place } from "./places.js" */
/** @import { Score } from "./profile.js" */
import { beats } from "../../pkg/pushpack.js";
import { askToKeep, setAside, watchStorage } from "../storage.js";
import { shortScore } from "../words.js";
import { keyOf } from "./identity.js";
import { bookmarkOf, placeOf } from "./places.js";
import { isScore } from "./profile.js";

/**
 * @typedef {Score & { solution: string, assisted: boolean }} Win
 * @typedef {Bookmark & { time: number, wins: Win[] }} Won A level's wins, the latest last.
 */

/** A level's key follows. With an item for each, a win rewrites no other level's. */
const PREFIX = "pushpack:wins:";

export class Wins {
  /** @type {ReadonlyMap<string, Won>} By the level's key. Replaced by each change. */
  records = load();

  /** @param {() => void} onChange Called for another tab's wins. */
  constructor(onChange) {
    watchStorage(PREFIX, () => {
      this.records = load();
      onChange();
    });
  }

  /**
   * @param {Level} level
   * @param {"moves" | "pushes"} by
   */
  best(level, by) {
    return bestOf(this.records.get(keyOf(level))?.wins ?? [], by);
  }

  /**
   * The level's wins, the best first, with what each is kept for.
   * @param {Level} level
   */
  of(level) {
    const wins = this.records.get(keyOf(level))?.wins ?? [];
    const [byMoves, byPushes] = [bestOf(wins, "moves"), bestOf(wins, "pushes")];
    /** @param {Win} win */
    const meritOf = (win) => {
      if (win === byMoves) return win === byPushes ? "Your best" : "Your best by moves";
      if (win === byPushes) return "Your best by pushes";
      return win.assisted ? "With the solver's moves" : "Your latest";
    };
    return worthKeeping(wins).map((win) => ({ ...win, merit: meritOf(win) }));
  }

  /**
   * Says whether the win is stored.
   * @param {Place} place
   * @param {Win} win
   */
  add(place, win) {
    const key = keyOf(place.level);
    try {
      const text = localStorage.getItem(PREFIX + key);
      const known = parse(text);
      if (text && !known) setAside("pushpack:win", text);
      const earlier = known?.wins ?? [];
      // Moves that the visitor has found stay theirs when the solver repeats them.
      const same = earlier.find(({ solution, assisted }) => solution === win.solution && !assisted);
      const all = [...earlier.filter((other) => other !== same), same ?? win];
      const kept = worthKeeping(all);
      const wins = all.filter((win) => kept.includes(win));
      const record = { ...bookmarkOf(place), time: Date.now(), wins };
      localStorage.setItem(PREFIX + key, JSON.stringify(record));
      this.records = new Map(this.records).set(key, record);
    } catch {
      return false;
    }
    askToKeep();
    return true;
  }

  /** The places that were won, the latest first. */
  *places() {
    for (const [key, record] of [...this.records].sort(([, a], [, b]) => b.time - a.time)) {
      const place = placeOf(key, record);
      if (place) yield place;
    }
  }

  /**
   * Every level that was won, the earliest first, with its wins as solutions.
   * @returns {Level[]}
   */
  levels() {
    /** @param {Win} win */
    const stored = (win) => ({
      title: `Solution ${shortScore(win)}${win.assisted ? ", with the solver's moves" : ""}`,
      moves: win.solution,
    });
    const places = [...this.places()].reverse();
    return places.map(({ level }) => ({ ...level, solutions: this.of(level).map(stored) }));
  }
}

/**
 * @param {readonly Win[]} wins
 * @param {"moves" | "pushes"} by
 */
function bestOf(wins, by) {
  const own = wins.filter(({ assisted }) => !assisted);
  return own.find((win) => !own.some((other) => beats(other, win, by)));
}

/** @param {readonly Win[]} wins */
const worthKeeping = (wins) =>
  [...new Set([bestOf(wins, "moves"), bestOf(wins, "pushes"), wins.at(-1)])].filter(
    (win) => win !== undefined,
  );

function load() {
  /** @type {Map<string, Won>} */
  const records = new Map();
  try {
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) {
      const record = parse(localStorage.getItem(key));
      if (record) records.set(key.slice(PREFIX.length), record);
    }
  } catch {
    // Storage is off, which the first win reports.
  }
  return records;
}

/**
 * @param {string | null} text
 * @returns {Won | undefined}
 */
function parse(text) {
  try {
    /** @type {Won} */
    const record = JSON.parse(text ?? "");
    const isWin = (/** @type {Win} */ win) => isScore(win) && typeof win.solution === "string";
    return record.wins.every(isWin) ? record : undefined;
  } catch {
    return undefined;
  }
}

// The playlist and the best scores, kept in the browser. A change that storage refuses is not
// made, so the page never shows as kept what a reload would lose.

/** @import { Level } from "../../pkg/pushpack.js" */
import { beats, write } from "../../pkg/pushpack.js";
import { askToKeep, setAside, watchStorage } from "../storage.js";
import { count } from "../words.js";
import { addsNothing, indexIn, keyOf } from "./identity.js";

/**
 * @typedef {{ moves: number, pushes: number }} Score
 * @typedef {{ playlist: readonly Level[], scores: Record<string, Score> }} Contents
 */

/** A new shape of `Contents` takes a new key, so that an older page never misreads it. */
const KEY = "pushpack:v1";

export class Profile {
  /** @type {Contents} Replaced by each change. */
  contents = { playlist: [], scores: {} };
  /** @type {{ index: number, levels: readonly Level[] } | undefined} What `restore` puts back. */
  removed;
  /** @type {{ text: string, message: string } | undefined} Stored text that was not read whole. */
  damage;
  #onChange;

  /** @param {(fault?: string) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#load();
    watchStorage(KEY, () => {
      this.#load();
      onChange();
    });
  }

  get playlist() {
    return this.contents.playlist;
  }

  /** @param {Level} level */
  has(level) {
    return indexIn(this.playlist, level) >= 0;
  }

  /**
   * Whether the playlist has the level, and all that it says.
   * @param {Level} level
   * @returns {"absent" | "outdated" | "listed"}
   */
  standingOf(level) {
    const listed = this.playlist[indexIn(this.playlist, level)];
    if (!listed) return "absent";
    return addsNothing(level, listed) ? "listed" : "outdated";
  }

  /**
   * Adds the level, or gives its entry what it says anew.
   * @param {Level} level
   */
  keep(level) {
    const listed = this.playlist[indexIn(this.playlist, level)];
    if (!listed) return this.add([level]);
    const { title, author, solutions = [] } = level;
    return this.replace(keyOf(level), {
      ...level,
      ...listed,
      title: title ?? listed.title,
      author: author ?? listed.author,
      solutions: listed.solutions?.length ? listed.solutions : solutions,
    });
  }

  /**
   * Puts the level in the place of an entry, unless another has its board. Says whether it did.
   * @param {string} key The entry's.
   * @param {Level} level
   */
  replace(key, level) {
    const index = this.playlist.findIndex((listed) => keyOf(listed) === key);
    if (index < 0 || (keyOf(level) !== key && this.has(level))) return false;
    return this.#save({ playlist: this.playlist.with(index, level) });
  }

  /**
   * Adds the levels that are not there yet. Says whether they are there now.
   * @param {readonly Level[]} levels
   * @param {number} index
   */
  add(levels, index = this.playlist.length) {
    const { playlist } = this;
    const keys = new Set(playlist.map(keyOf));
    const fresh = levels.filter((level) => !keys.has(keyOf(level)) && keys.add(keyOf(level)));
    return this.#save({ playlist: playlist.slice(0, index).concat(fresh, playlist.slice(index)) });
  }

  /**
   * @param {number} index
   * @param {number} length
   */
  remove(index, length = 1) {
    const levels = this.playlist.slice(index, index + length);
    if (!this.#save({ playlist: this.playlist.toSpliced(index, length) })) return;
    this.removed = { index, levels };
    this.#onChange();
  }

  restore() {
    if (!this.removed || !this.add(this.removed.levels, this.removed.index)) return;
    this.removed = undefined;
    this.#onChange();
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  move(from, to) {
    const level = this.playlist[from];
    if (!level || !this.playlist[to]) return;
    this.#save({ playlist: this.playlist.toSpliced(from, 1).toSpliced(to, 0, level) });
  }

  /**
   * @param {string} key
   * @returns {Score | undefined}
   */
  best(key) {
    return this.contents.scores[key];
  }

  /**
   * Keeps the score if it is the best. Says whether the best is stored.
   * @param {string} key
   * @param {Score} score
   */
  record(key, score) {
    const best = this.best(key);
    if (best && !beats(score, best)) return true;
    return this.#save({ scores: { ...this.contents.scores, [key]: score } });
  }

  /** For when the visitor has the damaged text as a file, and storage need not hold it. */
  forgetDamage() {
    this.damage = undefined;
    this.#save({});
  }

  #load() {
    let text;
    try {
      text = localStorage.getItem(KEY);
    } catch {
      // Storage is off, which the first change reports.
    }
    const { contents, lost } = salvage(text ?? JSON.stringify({ playlist: [], scores: {} }));
    this.contents = contents;
    this.damage = text && lost ? { text, message: `${lost} could not be read.` } : undefined;
  }

  /** @param {Partial<Contents>} change */
  #save(change) {
    const contents = { ...this.contents, ...change };
    try {
      if (this.damage) setAside(KEY, this.damage.text);
      localStorage.setItem(KEY, JSON.stringify(contents));
    } catch {
      this.#onChange("That was not saved: this browser's storage is full or off.");
      return false;
    }
    askToKeep();
    this.contents = contents;
    this.#onChange();
    return true;
  }
}

/**
 * The good records of the stored text, and a name for the rest if there is any.
 * @param {string} text
 * @returns {{ contents: Contents, lost?: string }}
 */
function salvage(text) {
  let stored;
  try {
    stored = JSON.parse(text);
  } catch {
    // It has no records, as the checks below find.
  }
  const hasLevels = Array.isArray(stored?.playlist);
  const hasScores = stored?.scores?.constructor === Object;
  /** @type {Level[]} */
  const levels = hasLevels ? stored.playlist : [];
  /** @type {[string, Score][]} */
  const scores = hasScores ? Object.entries(stored.scores) : [];
  const goodLevels = levels.filter(isLevel);
  const goodScores = scores.filter(([, score]) => isScore(score));
  const contents = { playlist: goodLevels, scores: Object.fromEntries(goodScores) };
  const bad = levels.length - goodLevels.length + scores.length - goodScores.length;
  if (!hasLevels || !hasScores) return { contents, lost: "What this browser had stored" };
  return bad > 0 ? { contents, lost: count(bad, "stored record") } : { contents };
}

/** @param {Level} level */
function isLevel(level) {
  try {
    write([level], "json");
  } catch {
    return false;
  }
  const { id, kind, width, height } = level;
  return typeof id === "string" && typeof kind === "string" && width > 0 && height > 0;
}

/** @param {Partial<Score> | null} score */
export const isScore = (score) => Number.isInteger(score?.moves) && Number.isInteger(score?.pushes);

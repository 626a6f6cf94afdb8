// Places: a level, where it came from, and so what lies before and after it.

/** @import { Level } from "../../pkg/pushpack.js" */
/** @import { Collection } from "./collections.js" */
/** @import { Profile } from "./profile.js" */
import { shuffle, starters } from "../../pkg/pushpack.js";
import { addsNothing, indexIn, keyOf, levelOfKey } from "./identity.js";

/**
 * @typedef {{ name: "starters" | "playlist" | "link" | "test" | "shuffle" | "earlier" }
 *   | { name: "opened", key: number, index: number }
 *   | { name: "generated", difficulty: Difficulty }} Origin
 * @typedef {{ name: string, range: [number, number] }} Difficulty
 * @typedef {{ origin: Origin, level: Level }} Place Plain data, for the browser's history.
 * @typedef {{ origin: Origin, title: string | null, author: string | null }} Bookmark
 *   With its level's key, enough to come back to a place.
 */

/**
 * @param {Place} place
 * @returns {Bookmark}
 */
export const bookmarkOf = ({ origin, level }) => ({
  origin: origin.name === "test" ? { name: "earlier" } : origin,
  title: level.title,
  author: level.author ?? level.collection?.author ?? null,
});

/**
 * @param {string} key
 * @param {Partial<Bookmark> | null} [bookmark] As it was stored, if it was.
 * @returns {Place | undefined}
 */
export function placeOf(key, bookmark) {
  const level = levelOfKey(key);
  const text = (/** @type {unknown} */ value) => (typeof value === "string" ? value : null);
  const [title, author] = [text(bookmark?.title), text(bookmark?.author)];
  const origin = bookmark?.origin ?? { name: "earlier" };
  return level && { origin, level: { ...level, title, author } };
}

/**
 * @param {{ width: number, height: number }} size
 * @returns {Place}
 */
export const shuffled = ({ width, height }) => ({
  origin: { name: "shuffle" },
  level: shuffle(width, height, randomSeed()),
});

export const randomSeed = () => Math.floor(Math.random() * 2 ** 32);

/**
 * Shuffles never come round again, so those of one size compete with each other.
 * @param {Place} place
 */
export const scoreKey = ({ origin, level }) =>
  origin.name === "shuffle" ? `${level.width}x${level.height}` : keyOf(level);

export class Places {
  starters = starters();
  /** @type {Collection | undefined} The one that was opened or returned to last. */
  collection;
  #profile;

  /** @param {Profile} profile */
  constructor(profile) {
    this.#profile = profile;
  }

  /**
   * Where a visit starts: the first starter level that is unsolved, or else the very first.
   * @returns {Place}
   */
  opening() {
    const first = /** @type {Level} */ (this.starters[0]);
    return this.unsolvedStarter() ?? { origin: { name: "starters" }, level: first };
  }

  unsolvedStarter() {
    const index = this.starters.findIndex((level) => !this.isSolved(level));
    return this.at({ name: "starters" }, index);
  }

  /** @param {Level} level */
  isSolved(level) {
    return this.#profile.best(keyOf(level)) !== undefined;
  }

  /**
   * @param {Origin} origin
   * @param {number} index
   * @returns {Place | undefined}
   */
  at(origin, index) {
    const level = this.levels(origin)[index];
    return level && { origin: origin.name === "opened" ? { ...origin, index } : origin, level };
  }

  /**
   * The place with its level as its list has it now.
   * @param {Place} place
   */
  refreshed(place) {
    const listed = this.at(place.origin, this.position(place).index);
    return listed && keyOf(listed.level) === keyOf(place.level) ? listed : place;
  }

  /**
   * A linked level gets its title and neighbours from a list that has it, unless the link says
   * something that the list does not.
   * @param {Level} linked
   * @returns {Place}
   */
  ofLink(linked) {
    for (const name of /** @type {const} */ (["starters", "playlist"])) {
      const levels = this.levels({ name });
      const level = levels[indexIn(levels, linked)];
      if (level && addsNothing(linked, level)) return { origin: { name }, level };
    }
    return { origin: { name: "link" }, level: linked };
  }

  /**
   * The place among its neighbours. One without any is the first of one.
   * @param {Place} place
   */
  position({ origin, level }) {
    const levels = this.levels(origin);
    const index = origin.name === "opened" ? origin.index : indexIn(levels, level);
    return levels[index] ? { index, length: levels.length } : { index: 0, length: 1 };
  }

  /**
   * The next or previous place in the same list, round its ends.
   * @param {Place} place
   * @param {1 | -1} way
   * @returns {Place | undefined}
   */
  neighbour(place, way) {
    const { index, length } = this.position(place);
    return length > 1 ? this.at(place.origin, (index + way + length) % length) : undefined;
  }

  /**
   * The next other place in the same list that is unsolved, round its end.
   * @param {Place} place
   */
  nextUnsolved(place) {
    const { index, length } = this.position(place);
    for (let ahead = 1; ahead < length; ahead++) {
      const next = this.at(place.origin, (index + ahead) % length);
      if (next && !this.isSolved(next.level)) return next;
    }
    return undefined;
  }

  /**
   * The number by which a level of a list goes.
   * @param {Origin} origin
   * @param {number} index
   */
  number(origin, index) {
    return this.#collectionOf(origin)?.numbers?.[index] ?? index + 1;
  }

  /**
   * Where the level comes from, in words.
   * @param {Place} place
   */
  caption(place) {
    const { origin, level } = place;
    const { index, length } = this.position(place);
    const rank = length > 1 ? ` ${index + 1} of ${length}` : "";
    switch (origin.name) {
      case "starters":
        return `Starter level${rank}`;
      case "playlist":
        return this.#profile.has(level) ? `Playlist${rank}` : "Not in the playlist";
      case "opened":
        return this.#collectionOf(origin)?.captions[index] ?? "Opened level";
      case "link":
        return "From a link";
      case "earlier":
        return "An earlier game";
      case "test":
        return "Test play";
      case "shuffle":
        return `Shuffled ${level.width}×${level.height}`;
      case "generated":
        return `New level · ${origin.difficulty.name}`;
    }
  }

  /**
   * @param {Origin} origin
   * @returns {readonly Level[]}
   */
  levels(origin) {
    if (origin.name === "starters") return this.starters;
    if (origin.name === "playlist") return this.#profile.playlist;
    return this.#collectionOf(origin)?.levels ?? [];
  }

  /** @param {Origin} origin */
  #collectionOf(origin) {
    const isLoaded = origin.name === "opened" && origin.key === this.collection?.key;
    return isLoaded ? this.collection : undefined;
  }
}

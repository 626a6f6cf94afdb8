// The tie between the open draft and the level in the player's playlist that it stands for.

/** @import { Level, SokobanLevel } from "../../pkg/pushpack.js" */
/** @import { Drafts } from "./drafts.js" */
import { inspect, write } from "../../pkg/pushpack.js";
import { Profile } from "../play/profile.js";
import { winnersOf } from "./draft.js";

/** @type {(one: Level, other: Level) => boolean} */
const isSameLevel = (one, other) =>
  one.id === other.id && write([one], "json") === write([other], "json");

/** @param {SokobanLevel} level */
const withWinners = (level) => ({ ...level, solutions: winnersOf(level) });

export class Playlist {
  #drafts;
  #profile;

  /**
   * @param {Drafts} drafts
   * @param {(fault?: string) => void} onChange
   */
  constructor(drafts, onChange) {
    this.#drafts = drafts;
    this.#profile = new Profile(onChange);
  }

  /**
   * Whether the playlist has this very level, and not just its board.
   * @param {Level} level
   */
  holds(level) {
    return this.#profile.playlist.some((listed) => isSameLevel(listed, level));
  }

  /**
   * How the open draft stands: `taken` if the playlist has its board as another level, and `behind`
   * if the playlist has an earlier state of it.
   * @param {SokobanLevel | undefined} level The draft's.
   * @returns {"absent" | "taken" | "saved" | "behind"}
   */
  standing(level) {
    const { listed } = this;
    if (level && level.id !== listed?.id && this.#profile.has(level)) return "taken";
    if (!listed) return "absent";
    return listed.id === level?.id && listed.title === level.title ? "saved" : "behind";
  }

  /** The level that the open draft stands for, unless it has left the playlist. */
  get listed() {
    const { listed } = this.#drafts.entry(this.#drafts.openKey);
    return listed ? this.#profile.playlist.find(({ id }) => id === listed) : undefined;
  }

  /**
   * Puts the open draft in the playlist, in the place of any level with its board.
   * @param {SokobanLevel} level
   */
  add(level) {
    const [profile, entry] = [this.#profile, withWinners(level)];
    if (profile.has(level) ? profile.replace(level.id, entry) : profile.add([entry])) this.#tie(level);
  }

  /**
   * Brings the playlist's level up to date. While the draft cannot be played, that stays as it was.
   * @param {SokobanLevel} level
   */
  saveBack(level) {
    const { listed } = this;
    if (!listed || inspect(level).faults.length > 0) return;
    if (this.#profile.replace(listed.id, withWinners(level))) this.#tie(level);
  }

  /** @param {Level} level */
  #tie({ id }) {
    this.#drafts.change(this.#drafts.openKey, (entry) => (entry.listed = id));
  }
}

// The menu of the levels that were opened. They have the numbers by which faults name them.

/** @import { Level, Reading } from "../pkg/pushpack.js" */
/** @import { App } from "./play/app.js" */
/** @import { Place } from "./play/places.js" */
import { html, onClick, refill, typed } from "./dom.js";
import { turnToGame } from "./play/stage.js";
import { nameOf } from "./words.js";

export class Picker {
  #app;
  #menu = typed("found-levels", HTMLSelectElement);
  /** @type {{ levels: Level[], captions: string[], numbers: number[] }} */
  #opened = { levels: [], captions: [], numbers: [] };
  /** @type {Place | undefined} */
  #followed;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    onClick("play-found", () => this.play());
    onClick("keep-found", () => {
      if (!app.profile.add(this.#opened.levels)) turnToGame();
    });
  }

  /** @param {readonly { name: string, reading: Reading }[]} sources */
  show(sources) {
    this.#opened = { levels: [], captions: [], numbers: [] };
    const groups = sources.map(({ name, reading }) => {
      const options = this.#list(sources.length > 1 ? `${name}, level` : "Opened level", reading);
      return sources.length > 1 ? [html("optgroup", { label: name }, ...options)] : options;
    });
    const chosen = this.#menu.value;
    refill(this.#menu, groups.flat());
    this.#menu.value = this.#app.refreshCollection(this.#opened) ? chosen : "0";
  }

  /** Chooses the level in play, when that becomes another of these. */
  follow() {
    const place = this.#app.round?.place;
    if (place === this.#followed) return;
    this.#followed = place;
    const isListed = this.#app.places.collection?.levels === this.#opened.levels;
    if (place?.origin.name !== "opened" || !isListed) return;
    this.#menu.value = String(place.origin.index);
    this.#menu.dispatchEvent(new Event("change"));
  }

  /** Opens the chosen level, with the others as its neighbours. */
  play() {
    if (this.#opened.levels.length === 0) return;
    this.#app.openCollection(this.#opened, Number(this.#menu.value));
    turnToGame();
  }

  /**
   * Takes in a source's levels, and gives an option for each of its numbers.
   * @param {string} prefix
   * @param {Reading} reading
   */
  #list(prefix, { levels, numbers, problems }) {
    const lastFaulty = problems.findLast(({ level }) => level !== null)?.level;
    const total = Math.max(lastFaulty ?? 0, numbers.at(-1) ?? 0);
    const readable = new Map(numbers.map((number, index) => [number, levels[index]]));
    return Array.from({ length: total }, (_, index) => {
      const number = index + 1;
      const level = readable.get(number);
      if (!level) return html("option", { disabled: "" }, `${number}. (unreadable)`);
      const value = this.#opened.levels.push(level) - 1;
      this.#opened.captions.push(total > 1 ? `${prefix} ${number} of ${total}` : "Opened level");
      this.#opened.numbers.push(number);
      return html("option", { value }, `${number}. ${nameOf(level)}`);
    });
  }
}

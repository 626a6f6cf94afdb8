// The page's state: what is open, and what leads from one level to another. The browser's history
// holds a copy of it, and the screen is drawn from it after every change.

/** @import { Level } from "../../pkg/pushpack.js" */
/** @import { Background } from "../background.js" */
/** @import { Collection } from "./collections.js" */
/** @import { Difficulty, Place } from "./places.js" */
import { difficulties } from "../../pkg/pushpack.js";
import { openInEditor } from "../editor/address.js";
import { HOME, ownLink } from "../links.js";
import { watchStorage } from "../storage.js";
import { generatedTitle, reason } from "../words.js";
import { loadCollection, storeCollection } from "./collections.js";
import { keyOf } from "./identity.js";
import { Places, randomSeed, shuffled } from "./places.js";
import { Profile } from "./profile.js";
import { Round } from "./round.js";
import { GAMES_KEY, SavedGames } from "./saved-games.js";
import { Wins } from "./wins.js";

/**
 * An entry of the browser's history.
 * @typedef {object} Entry
 * @property {Place} place
 * @property {Place} [previous] A level without neighbours that Next has just left.
 * @property {Place} [otherTab] The last level of the other puzzle.
 * @property {boolean} addressed Whether the entry's address leads to its level yet.
 */

/** @typedef {"pushState" | "replaceState"} How An entry is added, or replaces the current one. */

/** @typedef {{ label: string, go: () => unknown }} Sequel */

export class App {
  /** @type {Entry | undefined} */
  entry;
  /** @type {Round | undefined} The entry's level in play. */
  round;
  /** @type {{ label: string, abort: AbortController } | undefined} A level on its way. */
  loading;
  /** What went wrong last. */
  alert = "";
  #services;
  #onChange;

  /**
   * @param {Background} background
   * @param {() => void} onChange
   */
  constructor(background, onChange) {
    this.#onChange = onChange;
    this.profile = new Profile((fault = "") => this.warn(fault));
    this.places = new Places(this.profile);
    this.games = new SavedGames();
    this.wins = new Wins(onChange);
    this.#services = { profile: this.profile, games: this.games, wins: this.wins, background };
    watchStorage(GAMES_KEY, () => this.round?.catchUp());
  }

  /** Opens what the current entry of the history had open, or else what its address says. */
  async followHistory() {
    /** @type {Entry | null} */
    const entry = history.state;
    const link = ownLink();
    if (entry?.place) return this.#revisit(entry);
    if (!link) return this.#enter(this.#entryFor(this.places.opening(), true));

    const isTest = new URLSearchParams(location.search).has("test");
    await this.#load("Opening the link…", async (signal) => {
      const reading = await this.#services.background.run("read", [link], { signal });
      const [level] = reading.levels;
      if (!level) throw new Error(`This link is damaged (${reading.problems[0]?.message}).`);
      /** @type {Place} */
      const place = isTest ? { origin: { name: "test" }, level } : this.places.ofLink(level);
      return { entry: this.#entryFor(place, true) };
    });
  }

  /** @param {Place | undefined} place */
  open(place) {
    if (!place || this.#isAt(place)) return this.cancel();
    this.#enter(this.#entryFor(place), "pushState");
  }

  /** @param {Place} place Of an earlier game, whose collection may have to be loaded. */
  resume(place) {
    if (!this.#isAt(place)) this.#revisit(this.#entryFor(place), "pushState");
  }

  /**
   * @param {Omit<Collection, "key">} opened
   * @param {number} index
   */
  openCollection(opened, index) {
    const [key, level] = [this.#isOpenAgain(opened)?.key ?? Date.now(), opened.levels[index]];
    if (!level) return;
    this.#adopt({ ...opened, key });
    this.open({ origin: { name: "opened", key, index }, level });
  }

  /**
   * If these are the boards in play, read again in another encoding or edited, takes their new
   * text. Says whether they are.
   * @param {Omit<Collection, "key">} opened
   */
  refreshCollection(opened) {
    const origin = this.#isOpenAgain(opened);
    const level = origin && opened.levels[origin.index];
    if (!origin || !level) return false;
    this.#adopt({ ...opened, key: origin.key });
    this.#enter({ ...this.entry, place: { origin, level }, addressed: false });
    return true;
  }

  /**
   * Returns to the level that was last open of that puzzle.
   * @param {Level["kind"]} kind
   */
  openTab(kind) {
    if (this.entry?.place.level.kind === kind) return;
    const first = () => {
      if (kind === "sokoban") return this.places.opening();
      for (const place of this.games.unfinished()) if (place.level.kind === kind) return place;
      return shuffled({ width: 4, height: 4 });
    };
    this.resume(this.entry?.otherTab ?? first());
  }

  /** @param {Difficulty} difficulty */
  async generate(difficulty) {
    const options = { seed: randomSeed(), difficulty: difficulty.range };
    /** @param {AbortSignal} signal */
    const make = async (signal) => {
      const made = await this.#services.background.run("generate", [options], { signal });
      const level = { ...made, title: generatedTitle(difficulty.name, options.seed) };
      return { entry: this.#entryAfter({ origin: { name: "generated", difficulty }, level }) };
    };
    await this.#load("Making a level…", make, "pushState");
  }

  /** @param {{ width: number, height: number }} size */
  shuffle(size) {
    this.#enter(this.#entryAfter(shuffled(size)), "pushState");
  }

  next() {
    if (!this.entry) return;
    const neighbour = this.places.neighbour(this.entry.place, 1);
    if (neighbour) this.open(neighbour);
    else this.#elsewhere(this.entry.place).go();
  }

  nextUnsolved() {
    if (this.entry) this.open(this.places.nextUnsolved(this.entry.place));
  }

  previous() {
    if (!this.entry) return;
    const { place, previous } = this.entry;
    if (previous) this.#revisit(this.#entryFor(previous), "pushState");
    else this.open(this.places.neighbour(place, -1));
  }

  edit() {
    if (this.round) openInEditor(this.round.place.level);
  }

  /**
   * The open level's link, or "" after saying why it has none.
   * @param {"link" | "linkAsPlayed"} which
   */
  async link(which) {
    const { round } = this;
    try {
      return (await round?.[which]()) ?? "";
    } catch (error) {
      if (round === this.round) this.warn(`This level has no link: ${reason(error)}.`);
      return "";
    }
  }

  /**
   * What comes after a win.
   * @param {Place} place
   * @returns {Sequel}
   */
  sequelOf(place) {
    if (place.origin.name === "test") return { label: "Back to the editor", go: () => this.edit() };
    const { index, length } = this.places.position(place);
    if (index + 1 < length) return { label: "Next level", go: () => this.next() };
    const unsolved = this.places.nextUnsolved(place);
    if (unsolved) return { label: "Next unsolved", go: () => this.open(unsolved) };
    return this.#elsewhere(place);
  }

  /**
   * Closes the congratulations. A won tile board has nothing to stay for.
   * @param {"stay" | "go on" | "replay"} choice
   */
  dismiss(choice) {
    const { round } = this;
    if (!round?.victory || round.victory.dismissed) return;
    round.victory.dismissed = true;
    this.#onChange();
    if (choice === "replay") round.replayGame();
    else if (choice === "go on" || round.place.level.kind === "tiles") {
      this.sequelOf(round.place).go();
    }
  }

  /** Gives up the level that is on its way. */
  cancel() {
    this.loading?.abort.abort();
    this.loading = undefined;
    if (!this.entry) this.#show(this.#entryFor(this.places.opening()));
    this.#onChange();
  }

  /** @param {string} message */
  warn(message) {
    this.alert = message;
    this.#onChange();
  }

  /**
   * The way to more levels of the kind.
   * @param {Place} place
   * @returns {Sequel}
   */
  #elsewhere({ origin, level }) {
    if (level.kind === "tiles") return { label: "New game", go: () => this.shuffle(level) };
    const isSeries = origin.name === "generated" || origin.name === "starters";
    const starter = isSeries ? undefined : this.places.unsolvedStarter();
    if (starter) {
      const go = () => this.#enter(this.#entryAfter(starter), "pushState");
      return { label: "Starter levels", go };
    }
    const [easiest] = /** @type {[Difficulty]} */ (difficulties());
    const difficulty = origin.name === "generated" ? origin.difficulty : easiest;
    return { label: "New level", go: () => this.generate(difficulty) };
  }

  /** @param {Place} place */
  #isAt({ origin, level }) {
    const here = this.entry?.place;
    const isSameOrigin = JSON.stringify(here?.origin) === JSON.stringify(origin);
    return here !== undefined && isSameOrigin && keyOf(here.level) === keyOf(level);
  }

  /**
   * The origin of the level in play, if its collection has just these boards.
   * @param {{ levels: readonly Level[] }} opened
   */
  #isOpenAgain({ levels }) {
    const origin = this.entry?.place.origin;
    const { collection } = this.places;
    if (origin?.name !== "opened" || origin.key !== collection?.key) return undefined;
    const keys = (/** @type {readonly Level[]} */ levels) => levels.map(keyOf).join();
    return keys(levels) === keys(collection.levels) ? origin : undefined;
  }

  /** @param {Collection} collection */
  #adopt(collection) {
    this.places.collection = collection;
    storeCollection(collection);
  }

  /**
   * @param {Place} place
   * @returns {Entry}
   */
  #entryFor(place, addressed = false) {
    const left = this.entry;
    const otherTab = left?.place.level.kind === place.level.kind ? left.otherTab : left?.place;
    return { place, otherTab, addressed };
  }

  /**
   * An entry from which Previous leads to the level that is open now.
   * @param {Place} place
   */
  #entryAfter(place) {
    return { ...this.#entryFor(place), previous: this.entry?.place };
  }

  /**
   * Returns to an entry, with its collection if it has one.
   * @param {Entry} entry
   * @param {How} [how]
   */
  #revisit(entry, how) {
    const { origin } = entry.place;
    if (origin.name !== "opened" || origin.key === this.places.collection?.key) {
      return this.#enter(entry, how);
    }
    const make = async () => ({ entry, collection: await loadCollection(origin.key) });
    return this.#load("Opening the level…", make, how);
  }

  /**
   * Enters an entry that takes a while to make, unless the visitor has gone elsewhere by then.
   * @param {string} label
   * @param {(signal: AbortSignal) => Promise<{ entry: Entry, collection?: Collection }>} make
   * @param {How} [how]
   */
  async #load(label, make, how) {
    this.loading?.abort.abort();
    const abort = new AbortController();
    this.loading = { label, abort };
    this.warn("");
    try {
      const { entry, collection = this.places.collection } = await make(abort.signal);
      if (abort.signal.aborted) return;
      this.places.collection = collection;
      this.#enter(entry, how);
    } catch (error) {
      if (abort.signal.aborted) return;
      this.cancel();
      this.warn(reason(error));
    }
  }

  /**
   * Makes the entry the current one of the page and of its history.
   * @param {Entry} entry
   * @param {How} how
   */
  #enter(entry, how = "replaceState") {
    this.alert = "";
    const round = this.#show(entry);
    this.cancel();
    history[how](entry, "", entry.addressed ? undefined : HOME);
    if (entry.addressed) return;
    round.link().then(
      (link) => {
        const isCurrent = round === this.round && history.state?.addressed === false;
        if (isCurrent) history.replaceState({ ...entry, addressed: true }, "", link);
      },
      // The history has the level all the same, and Copy link says why it has no link.
      () => {},
    );
  }

  /** @param {Entry} entry */
  #show(entry) {
    this.round?.close();
    this.entry = entry;
    this.round = new Round(this.places.refreshed(entry.place), this.#services, this.#onChange);
    return this.round;
  }
}

// The editor's state, and every way in which it changes. Views only read it.

/** @import { Canvas, Difficulty, Edit, Level, SokobanLevel, Turn } from "../../pkg/pushpack.js" */
/** @import { Background } from "../background.js" */
/** @import { Mark } from "./analysis.js" */
/** @import { Draft, Texts } from "./draft.js" */
/** @import { History } from "./history.js" */
import { detach, editCanvas } from "../../pkg/pushpack.js";
import { Latest } from "../background.js";
import { askToKeep } from "../storage.js";
import { generatedTitle, reason } from "../words.js";
import { testPlayAddress } from "./address.js";
import { Analyses } from "./analysis.js";
import { collectionOf, completedBy, draftOf, drawnIn, STARTS, turned, winnersOf } from "./draft.js";
import { Drafts, isSame } from "./drafts.js";
import { Playlist } from "./playlist.js";
import { Tools } from "./tools.js";

const UNSTORED = "This browser cannot store the drafts, so save the set before you leave.";

export class Editor {
  drafts = new Drafts();
  tools = new Tools(this);
  playlist = new Playlist(this.drafts, (fault = this.#warning) => this.warn(fault));
  /** @type {Set<Mark>} */
  shownMarks = new Set(["dead", "fault"]);
  /** Whether the link has a solution, and whether files get the solver's where there is no other. */
  wishes = { solutionInLink: false, solveAll: false };
  generating = false;
  analyses;

  /** @type {readonly string[]} The keys of the drafts whose rows in the list are in view. */
  #watched = [];
  #warning = "";
  #making = new Latest();
  #leaving = new Latest();
  #background;
  #onChange;

  /**
   * @param {Background} background
   * @param {() => void} onChange
   */
  constructor(background, onChange) {
    this.#background = background;
    this.#onChange = onChange;
    this.analyses = new Analyses(background, () => this.refresh());
  }

  get draft() {
    return this.drafts.draft(this.drafts.openKey);
  }

  get drawn() {
    return drawnIn(this.drafts.about)(this.draft);
  }

  get analysis() {
    return this.analyses.of(this.drawn?.level);
  }

  get size() {
    const { canvas } = this.draft;
    return { width: canvas[0]?.length ?? 0, height: canvas.length };
  }

  get playable() {
    return this.analysis.inspection?.faults.length === 0;
  }

  get warning() {
    return [this.drafts.isSaved ? "" : UNSTORED, this.#warning].join(" ").trim();
  }

  /** @param {string} key */
  levelAt(key) {
    return drawnIn(this.drafts.about)(this.drafts.draft(key))?.level;
  }

  // The open draft

  /** @param {1 | -1} way Redo or undo. */
  canTravel(way) {
    return this.drafts.entry(this.drafts.openKey).history.canTravel(way);
  }

  /** @param {1 | -1} way */
  travel(way) {
    this.#changeDraft((history) => history.travel(way));
  }

  /**
   * Says whether the edits could be made.
   * @param {Edit[]} edits
   * @param {{ from?: Canvas, gesture?: unknown }} how
   */
  edit(edits, { from = this.draft.canvas, gesture } = {}) {
    return this.#revise((draft) => ({ ...draft, canvas: editCanvas(from, edits) }), gesture);
  }

  /** @param {unknown} gesture */
  cancel(gesture) {
    this.#changeDraft((history) => history.cancel(gesture));
  }

  /** @param {Turn} how */
  turn(how) {
    this.#revise((draft) => turned(draft, how));
  }

  /** @param {Texts} texts */
  describe(texts) {
    const gesture = Object.keys(texts).join();
    this.#revise((draft) => ({ ...draft, about: { ...draft.about, ...texts } }), gesture);
  }

  addToPlaylist() {
    if (this.drawn && this.playable) this.playlist.add(this.drawn.level);
    this.#commit();
  }

  /** Leaves for the player's page, which leads back here. */
  testPlay() {
    if (!this.drawn || !this.playable) return;
    const level = { ...this.drawn.level, solutions: [] };
    this.#leaving.start(
      async (signal) => {
        location.assign(testPlayAddress(await this.#background.run("link", [level], { signal })));
      },
      (error) => this.warn(`The level cannot be played: ${reason(error)}.`),
    );
  }

  // The set

  /** @param {string} key */
  open(key) {
    this.#changeSet(() => this.drafts.open(key));
  }

  /** @param {1 | -1} way */
  travelInSet(way) {
    this.#changeSet(() => this.drafts.travel(way));
  }

  /** @param {Texts} texts */
  describeSet(texts) {
    const about = { ...this.drafts.about, ...texts };
    this.#changeSet(() => this.drafts.arrange({ about }, Object.keys(texts).join()));
  }

  /**
   * @param {string} key
   * @param {number} place From 0.
   */
  move(key, place) {
    const { order } = this.drafts;
    if (!order[place] || !order.includes(key)) return;
    const moved = order.filter((other) => other !== key).toSpliced(place, 0, key);
    this.#changeSet(() => this.drafts.arrange({ order: moved }));
  }

  duplicate() {
    const { order, openKey } = this.drafts;
    const key = this.drafts.create(this.draft);
    this.drafts.arrange({ order: order.toSpliced(order.indexOf(openKey) + 1, 0, key) });
    this.open(key);
  }

  remove() {
    const { order, openKey } = this.drafts;
    this.#changeSet(() => this.drafts.arrange({ order: order.filter((key) => key !== openKey) }));
  }

  startNewSet() {
    this.#changeSet(() => this.drafts.arrange({ about: {}, order: [] }));
  }

  /** @param {string} key Of a removed draft. */
  putBack(key) {
    this.open(this.#append([key]));
  }

  forgetRemoved() {
    this.#changeSet(() => this.drafts.forgetRemoved());
  }

  /** @param {keyof typeof STARTS} start */
  startFrom(start) {
    const key = this.drafts.create(STARTS[start]);
    // A first room that gave way to another would look as if nothing had happened.
    if (start === "room") this.drafts.arrange({ order: [...this.drafts.order, key] });
    else this.#append([key]);
    this.open(key);
  }

  /**
   * Adds a new level, and opens it unless the author has gone on with another meanwhile.
   * @param {Difficulty} difficulty
   */
  generate({ name, range }) {
    const [seed, before] = [Math.floor(Math.random() * 2 ** 32), this.draft];
    /** @param {AbortSignal} signal */
    const make = async (signal) => {
      const made = await this.#background.run("generate", [{ seed, difficulty: range }], { signal });
      const draft = { canvas: draftOf(made).canvas, about: { title: generatedTitle(name, seed) } };
      const isIdle = this.draft === before;
      const key = this.#append([this.drafts.create(draft)]);
      this.generating = false;
      if (isIdle) this.open(key);
      else this.#commit();
    };
    this.generating = true;
    this.#making.start(make, (error) => {
      this.generating = false;
      this.warn(`No level could be made: ${reason(error)}.`);
    });
    this.refresh();
  }

  /**
   * Adds the levels of a file or a paste. A set that is still empty takes their collection's texts.
   * Otherwise each level takes along its credit from there.
   * @param {SokobanLevel[]} levels At least one.
   */
  add(levels) {
    const theirs = levels[0]?.collection ?? {};
    const about = this.#isEmpty && !collectionOf(this.drafts.about) ? theirs : this.drafts.about;
    const belongs = (/** @type {Level} */ { collection }) =>
      !collection || isSame(collectionOf(collection), collectionOf(about));
    const joining = levels.every(belongs) ? levels : /** @type {SokobanLevel[]} */ (detach(levels));
    const drafts = joining.map((level) => draftOf({ ...level, collection: undefined }));
    this.open(this.#append(drafts.map((draft) => this.drafts.create(draft)), about));
  }

  /**
   * Opens the draft of a level that comes from the player or a link, or else adds one.
   * @param {Level} level
   */
  receive(level) {
    if (level.kind === "tiles") return this.warn("The editor draws Sokoban levels only.");
    const isListed = this.playlist.holds(level);
    const keys = [this.drafts.openKey, ...this.drafts.order];
    /** @param {string} key */
    const isTwin = (key) => {
      const { id, title } = this.levelAt(key) ?? {};
      return id === level.id && (!level.title || title === level.title);
    };
    const standIn = keys.find((key) => isListed && this.drafts.entry(key).listed === level.id);
    const twin = standIn ?? keys.find(isTwin);
    const key = twin ?? this.#append([this.drafts.create(draftOf(level))]);
    this.drafts.change(key, (entry) => {
      if (twin && !standIn) entry.history.push(completedBy(entry.history.present, level));
      if (isListed) entry.listed = level.id;
    });
    this.open(key);
  }

  // The page

  /**
   * @param {Mark} mark
   * @param {boolean} shown
   */
  showMark(mark, shown) {
    this.shownMarks[shown ? "add" : "delete"](mark);
    this.refresh();
  }

  /** @param {Partial<Editor["wishes"]>} wishes */
  wish(wishes) {
    Object.assign(this.wishes, wishes);
    this.refresh();
  }

  /** @param {readonly string[]} keys */
  watch(keys) {
    this.#watched = keys;
    this.refresh();
  }

  /** Takes up what another page has stored. */
  reload() {
    this.drafts.reload();
    this.refresh();
  }

  /** @param {string} warning */
  warn(warning) {
    this.#warning = warning;
    this.refresh();
  }

  /** Brings the searches and the page up to date. */
  refresh() {
    const levelsAt = (/** @type {readonly string[]} */ keys) =>
      keys.flatMap((key) => this.levelAt(key) ?? []);
    const all = levelsAt(this.wishes.solveAll ? this.drafts.order : []);
    const unsolved = all.filter((level) => winnersOf(level).length === 0);
    this.analyses.want(this.drawn?.level, [...levelsAt(this.#watched), ...unsolved]);
    this.#onChange();
  }

  /** Whether the set has only the room that it starts with. */
  get #isEmpty() {
    const { order, openKey } = this.drafts;
    return order.length === 1 && this.drafts.isUntouched(openKey);
  }

  /**
   * Puts drafts at the end of the set, and gives the first one's key.
   * @param {string[]} keys
   * @param {Texts} about
   */
  #append(keys, about = this.drafts.about) {
    this.drafts.arrange({ about, order: [...(this.#isEmpty ? [] : this.drafts.order), ...keys] });
    return /** @type {string} */ (keys[0]);
  }

  /**
   * @param {(draft: Draft) => Draft} revision
   * @param {unknown} [gesture]
   */
  #revise(revision, gesture) {
    let revised;
    try {
      revised = revision(this.draft);
    } catch (error) {
      this.warn(`That cannot be done: ${reason(error)}.`);
      return false;
    }
    this.#changeDraft((history) => history.push(revised, gesture));
    return true;
  }

  /** @param {(history: History<Draft>) => void} action */
  #changeDraft(action) {
    const before = this.draft;
    this.drafts.change(this.drafts.openKey, ({ history }) => action(history));
    if (this.draft !== before) {
      this.#warning = "";
      this.#leaving.stop();
      if (this.drawn) this.playlist.saveBack(this.drawn.level);
      askToKeep();
    }
    this.#commit();
  }

  /** @param {() => void} action */
  #changeSet(action) {
    action();
    this.#warning = "";
    this.#leaving.stop();
    this.#commit();
  }

  #commit() {
    this.drafts.save();
    this.refresh();
  }
}

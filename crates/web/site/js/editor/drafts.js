// The set of drafts, kept in the browser's storage. Each draft has a history of its own and so has
// the list, so no undo in one can cost another. A draft that leaves the list stays until forgotten.

/** @import { Draft, Texts } from "./draft.js" */
import { setAside } from "../storage.js";
import { areTexts, isDraft, STARTS } from "./draft.js";
import { History } from "./history.js";

/**
 * @typedef {{ about: Texts, order: readonly string[] }} List One step of the list's history.
 * @typedef {object} Entry
 * @property {History<Draft>} history
 * @property {string} [listed] The `id` of the level in the playlist that this draft stands for.
 */

const LIST_KEY = "pushpack:set";
/** The key of the first draft, with which those of the others begin. */
const DRAFT_KEY = "pushpack:draft";

/** The characters of a history that are stored. */
const LONG = 200_000;
const SHORT = 20_000;
/** The characters of long histories at which all but the open draft's are cut short. */
const CROWDED = 1_000_000;

export class Drafts {
  /** @type {History<List>} */
  #list = new History([{ about: {}, order: [DRAFT_KEY] }]);
  /** @type {Map<string, Entry>} A key that has none stands for an empty room. */
  #entries = new Map();
  #openKey = DRAFT_KEY;
  /** @type {Map<string, string>} What storage held when it was last read or written. */
  #stored = new Map();
  /** @type {Set<string>} The keys of what has changed since. */
  #unsaved = new Set();
  /** @type {Set<string>} The keys whose text could not be read, and is set aside before a write. */
  #damaged = new Set();
  #made = 0;

  constructor() {
    this.reload();
    const order = [...this.#entries.keys()].sort();
    const hasList = this.#stored.has(LIST_KEY) && !this.#damaged.has(LIST_KEY);
    if (!hasList && order.length > 0) this.#list = new History([{ about: {}, order }]);
    this.#openKey = parse(this.#stored.get(LIST_KEY))?.open;
  }

  get about() {
    return this.#list.present.about;
  }

  /** The keys of the drafts in the set. There is always one. */
  get order() {
    return this.#list.present.order;
  }

  /** The keys of those that have left it, and hold any work. */
  get removed() {
    const order = new Set(this.order);
    const keys = [...this.#entries.keys()].filter((key) => !order.has(key));
    return keys.filter((key) => !this.isUntouched(key)).sort();
  }

  get openKey() {
    return this.order.includes(this.#openKey) ? this.#openKey : (this.order[0] ?? DRAFT_KEY);
  }

  /** Whether storage has all of it. */
  get isSaved() {
    return this.#unsaved.size === 0;
  }

  /** @param {string} key */
  entry(key) {
    const entry = this.#entries.get(key) ?? { history: new History([STARTS.room]) };
    this.#entries.set(key, entry);
    return entry;
  }

  /** @param {string} key */
  draft(key) {
    return this.entry(key).history.present;
  }

  /** @param {string} key */
  isUntouched(key) {
    const { history } = this.entry(key);
    const hasSteps = history.canTravel(1) || history.canTravel(-1);
    return !hasSteps && Object.values(STARTS).some((start) => isSame(start, history.present));
  }

  /** @param {1 | -1} way Redo or undo, in the list. */
  canTravel(way) {
    return this.#list.canTravel(way);
  }

  /** @param {1 | -1} way */
  travel(way) {
    this.#changeList((list) => list.travel(way));
  }

  /**
   * @param {Partial<List>} change
   * @param {unknown} [gesture]
   */
  arrange(change, gesture) {
    const { about, order } = { ...this.#list.present, ...change };
    const step = { about, order: order.length > 0 ? order : [this.create(STARTS.room)] };
    this.#changeList((list) => list.push(step, gesture));
  }

  /**
   * Gives a new draft a key, by which it can be put in the list.
   * @param {Draft} draft
   */
  create(draft) {
    const key = `${DRAFT_KEY}:${Date.now().toString(36)}${String(this.#made++).padStart(4, "0")}`;
    this.change(key, (entry) => (entry.history = new History([draft])));
    return key;
  }

  /**
   * @param {string} key
   * @param {(entry: Entry) => void} action
   */
  change(key, action) {
    action(this.entry(key));
    this.#unsaved.add(key);
  }

  /** @param {string} key */
  open(key) {
    this.#openKey = key;
    this.#unsaved.add(LIST_KEY);
    const isLong = (/** @type {[string, string]} */ [other, text]) =>
      other !== key && this.#entries.has(other) && text.length > SHORT;
    const long = [...this.#stored].filter(isLong);
    if (long.reduce((sum, [, text]) => sum + text.length, 0) < CROWDED) return;
    for (const [other] of long) this.#write(other, SHORT);
  }

  /** Deletes the removed drafts, and with them the list's steps, which may name them. */
  forgetRemoved() {
    const order = new Set(this.order);
    for (const key of [...this.#entries.keys()].filter((key) => !order.has(key))) {
      this.#entries.delete(key);
      this.#unsaved.delete(key);
      this.#erase(key);
    }
    this.#list = new History([this.#list.present]);
    this.#unsaved.add(LIST_KEY);
  }

  /**
   * Stores what has changed. New drafts are stored all or none, and before the list that names
   * them, lest half a collection fill the storage.
   */
  save() {
    const keys = [...this.#unsaved].filter((key) => key !== LIST_KEY);
    const old = keys.filter((key) => this.#stored.has(key));
    const fresh = keys.filter((key) => !this.#stored.has(key));
    const store = (/** @type {string} */ key) =>
      this.#write(key, key === LIST_KEY ? SHORT : LONG) || this.#write(key, 0);
    for (const key of old) if (store(key)) this.#unsaved.delete(key);
    const batch = fresh.length > 0 || this.#unsaved.has(LIST_KEY) ? [...fresh, LIST_KEY] : [];
    if (batch.every(store)) for (const key of batch) this.#unsaved.delete(key);
    else for (const key of fresh) this.#erase(key);
  }

  /** Takes up what other pages have stored, but never over work that could not be stored. */
  reload() {
    const before = this.#stored;
    this.#stored = storedTexts();
    for (const key of new Set([...before.keys(), ...this.#stored.keys()])) {
      const text = this.#stored.get(key);
      if (text === before.get(key) || this.#unsaved.has(key)) continue;
      this.#damaged.delete(key);
      if (text === undefined) this.#lose(key);
      else if (!this.#adopt(key, parse(text))) this.#damaged.add(key);
    }
  }

  /**
   * Says whether the record could be read.
   * @param {string} key
   * @param {any} record
   */
  #adopt(key, record) {
    if (key === LIST_KEY) {
      const list = History.revive(record, isList);
      this.#list = list ?? this.#list;
      return list !== undefined;
    }
    const history = History.revive(record, isDraft);
    if (history) this.#entries.set(key, { history, listed: record.listed });
    return history !== undefined;
  }

  /**
   * Another tab has forgotten a draft, or else storage was cleared and this page has all that is left.
   * @param {string} key
   */
  #lose(key) {
    if (this.#stored.has(LIST_KEY)) this.#entries.delete(key);
    else this.#unsaved.add(key);
  }

  /**
   * If the open draft leaves the list, the one in its place is opened.
   * @param {(list: History<List>) => void} action
   */
  #changeList(action) {
    const [before, open] = [this.order, this.openKey];
    action(this.#list);
    const place = Math.min(before.indexOf(open), this.order.length - 1);
    this.open(this.order.includes(open) ? open : (this.order[place] ?? open));
  }

  /**
   * Says whether the browser took it.
   * @param {string} key
   * @param {number} size
   */
  #write(key, size) {
    const entry = key === LIST_KEY ? undefined : this.entry(key);
    const text = JSON.stringify(
      entry
        ? { ...entry.history.excerpt(size), listed: entry.listed }
        : { ...this.#list.excerpt(size), open: this.openKey },
    );
    try {
      if (this.#damaged.has(key)) setAside(key, this.#stored.get(key) ?? "");
      localStorage.setItem(key, text);
    } catch {
      return false;
    }
    this.#damaged.delete(key);
    this.#stored.set(key, text);
    return true;
  }

  /** @param {string} key */
  #erase(key) {
    if (this.#stored.delete(key)) localStorage.removeItem(key);
  }
}

/** @param {string} key */
const isDraftKey = (key) => /^pushpack:draft(:\w+)?$/.test(key);

/** @returns {Map<string, string>} */
function storedTexts() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key === LIST_KEY || isDraftKey(key));
    return new Map(keys.map((key) => [key, localStorage.getItem(key) ?? ""]));
  } catch {
    // Storage is off, which the first change reports.
    return new Map();
  }
}

/** @param {string} [text] */
function parse(text = "") {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * @param {any} step
 * @returns {step is List}
 */
function isList(step) {
  const order = Array.isArray(step?.order) ? step.order : [];
  return order.length > 0 && order.every(isDraftKey) && areTexts(step.about);
}

/** @type {(one: unknown, other: unknown) => boolean} */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

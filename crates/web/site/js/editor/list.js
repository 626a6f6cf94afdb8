// The set's panel: its drafts with their verdicts, and those that were removed.

/** @import { SokobanLevel } from "../../pkg/pushpack.js" */
/** @import { Editor } from "./editor.js" */
import { drawing } from "../art.js";
import { button, byId, html, onClick, refill, setText } from "../dom.js";
import { count } from "../words.js";
import { summaryOf } from "./analysis.js";

/** The squares of a level over which it is too large for a thumbnail. */
const LARGE = 2500;
/** What a dragged row carries. It is no text, so nothing else takes it. */
const DRAGGED = "application/x-pushpack-draft";

/** @param {SokobanLevel | undefined} level */
const nameOf = (level) => level?.title ?? (level ? `Untitled, ${level.width}×${level.height}` : "Empty");

/**
 * @param {Element} element
 * @param {string} text
 */
function label(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export class DraftList {
  #editor;
  #list = byId("drafts");
  /** @type {Map<string, Row>} */
  #rows = new Map();
  /** @type {Set<string>} Only these rows get a picture and a search, however long the list is. */
  #inView = new Set();
  #observer = new IntersectionObserver((entries) => this.#notice(entries), { root: this.#list });
  /** @type {{ order?: readonly string[], openKey?: string, removed?: string }} */
  #shown = {};

  /** @param {Editor} editor */
  constructor(editor) {
    const { drafts } = editor;
    this.#editor = editor;
    /** @param {1 | -1} way */
    const move = (way) => editor.move(drafts.openKey, drafts.order.indexOf(drafts.openKey) + way);
    onClick("move-up", () => move(-1));
    onClick("move-down", () => move(1));
    onClick("duplicate", () => editor.duplicate());
    onClick("remove", () => editor.remove());
    onClick("undo-set", () => editor.travelInSet(-1));
    onClick("redo-set", () => editor.travelInSet(1));
    onClick("new-set", () => editor.startNewSet());
    onClick("forget", () => {
      const levels = count(drafts.removed.length, "removed level");
      if (confirm(`Delete ${levels} for good?`)) editor.forgetRemoved();
    });
  }

  draw() {
    const { drafts } = this.#editor;
    const { order, openKey, removed } = drafts;
    const before = this.#shown;
    this.#shown = { order, openKey, removed: removed.join() };
    if (order !== before.order) this.#arrange(order);
    for (const key of [...this.#inView, openKey]) this.#fill(key);
    if (openKey !== before.openKey || order !== before.order) this.#markOpen(before.openKey, openKey);
    if (this.#shown.removed !== before.removed) this.#listRemoved(removed);

    setText("set-count", count(order.length, "level"));
    byId("move-up").ariaDisabled = String(order[0] === openKey);
    byId("move-down").ariaDisabled = String(order.at(-1) === openKey);
    byId("undo-set").ariaDisabled = String(!drafts.canTravel(-1));
    byId("redo-set").ariaDisabled = String(!drafts.canTravel(1));
  }

  /** @param {readonly string[]} order */
  #arrange(order) {
    const before = this.#rows;
    this.#rows = new Map(order.map((key) => [key, before.get(key) ?? this.#row(key)]));
    for (const [key, { element }] of before) {
      if (this.#rows.has(key)) continue;
      this.#observer.unobserve(element);
      this.#inView.delete(key);
    }
    refill(this.#list, [...this.#rows.values()].map(({ element }) => element));
    [...this.#rows].forEach(([key, row], index) => {
      label(row.number, `${index + 1}.`);
      label(row.name, nameOf(this.#editor.levelAt(key)));
    });
  }

  /** @param {string} key */
  #row(key) {
    const editor = this.#editor;
    const row = new Row(key, () => editor.open(key));
    const { element } = row;
    element.addEventListener("dragstart", ({ dataTransfer }) => dataTransfer?.setData(DRAGGED, key));
    element.addEventListener("drop", ({ dataTransfer }) =>
      editor.move(dataTransfer?.getData(DRAGGED) ?? "", editor.drafts.order.indexOf(key)),
    );
    this.#observer.observe(element);
    return row;
  }

  /** @param {string} key */
  #fill(key) {
    const level = this.#editor.levelAt(key);
    const summary = level ? summaryOf(this.#editor.analyses.of(level)) : { tone: "unsure", text: "" };
    this.#rows.get(key)?.show(level, summary);
  }

  /**
   * @param {string | undefined} left
   * @param {string} open
   */
  #markOpen(left = "", open) {
    this.#rows.get(left)?.button.removeAttribute("aria-current");
    const { button, element } = /** @type {Row} */ (this.#rows.get(open));
    button.ariaCurrent = "true";
    // Only the list scrolls, lest the canvas leave the screen.
    const [list, top] = [this.#list, element.offsetTop];
    const least = top + element.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, least), top);
  }

  /** @param {string[]} keys */
  #listRemoved(keys) {
    byId("removed").hidden = keys.length === 0;
    setText("removed-count", count(keys.length, "removed level"));
    const items = keys.map((key) => {
      const name = nameOf(this.#editor.levelAt(key));
      const back = button({ "aria-label": `Put back ${name}` }, () => this.#editor.putBack(key), "Put back");
      return html("li", { class: "row" }, html("p", {}, name), back);
    });
    refill(byId("removed-drafts"), items);
  }

  /** @param {IntersectionObserverEntry[]} entries */
  #notice(entries) {
    for (const { target, isIntersecting } of entries) {
      const key = target.firstElementChild?.getAttribute("data-key") ?? "";
      this.#inView[isIntersecting && this.#rows.has(key) ? "add" : "delete"](key);
    }
    this.#editor.watch([...this.#inView]);
  }
}

class Row {
  number = html("span", { class: "number" });
  name = html("span", { class: "name" });
  #verdict = html("span", { class: "verdict" });
  #picture = html("span", { class: "thumbnail" });
  /** @type {string | undefined} The board in the picture. */
  #pictured;

  /**
   * @param {string} key
   * @param {() => void} open
   */
  constructor(key, open) {
    const title = html("span", {}, this.number, " ", this.name);
    this.button = button({ "data-key": key }, open, this.#picture, title, this.#verdict);
    this.element = html("li", { draggable: true }, this.button);
  }

  /**
   * @param {SokobanLevel | undefined} level
   * @param {{ tone: string, text: string }} summary
   */
  show(level, { tone, text }) {
    label(this.name, nameOf(level));
    label(this.#verdict, text);
    this.#verdict.dataset.tone = tone;
    if (level?.id === this.#pictured) return;
    this.#pictured = level?.id;
    const fits = level && level.width * level.height <= LARGE;
    this.#picture.replaceChildren(fits ? drawing(level) : "");
  }
}

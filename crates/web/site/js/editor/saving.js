// The "Save" panel: the set, or its open level, in every format.

/** @import { SokobanLevel } from "../../pkg/pushpack.js" */
/** @import { Background } from "../background.js" */
/** @import { Editor } from "./editor.js" */
import { detach } from "../../pkg/pushpack.js";
import { byId, setText, typed } from "../dom.js";
import { Exporter } from "../exporter.js";
import { fileStem } from "../output.js";
import { count } from "../words.js";
import { isFinished, solutionsOf } from "./analysis.js";
import { collectionOf, winnersOf } from "./draft.js";

/** Milliseconds without a change after which the levels are converted. */
const SETTLING = 150;

export class Saving {
  #editor;
  #exporter;
  #scope = typed("scope", HTMLSelectElement);
  #solveAll = typed("solve-all", HTMLInputElement);
  /** @type {unknown[]} What the exporter was last given. */
  #subject = [];

  /**
   * @param {Editor} editor
   * @param {Background} background
   */
  constructor(editor, background) {
    this.#editor = editor;
    this.#exporter = new Exporter(byId("export"), background);
    this.#scope.addEventListener("change", () => this.draw());
    this.#solveAll.addEventListener("change", () => editor.wish({ solveAll: this.#solveAll.checked }));
  }

  draw() {
    const editor = this.#editor;
    const { drafts, wishes, analyses } = editor;
    const isWhole = this.#scope.value === "set";
    const keys = isWhole ? drafts.order : [drafts.openKey];
    const levels = keys.flatMap((key) => editor.levelAt(key) ?? []);
    const unsolved = wishes.solveAll ? levels.filter((level) => winnersOf(level).length === 0) : [];
    const waiting = unsolved.filter((level) => !isFinished(analyses.of(level))).length;
    this.#solveAll.checked = wishes.solveAll;
    setText("solving", waiting > 0 ? `Solving ${count(waiting, "more level")}…` : "");

    const chosen = Math.max(levels.findIndex((level) => level === editor.drawn?.level), 0);
    const subject = [isWhole, keys.length, chosen, wishes.solveAll, waiting > 0, ...levels];
    const before = this.#subject;
    this.#subject = subject;
    if (subject.length === before.length && subject.every((part, at) => part === before[at])) return;
    if (waiting > 0) return this.#exporter.show([]);

    const files = levels.map((level) => ({ ...level, solutions: this.#solutionsFor(level) }));
    const collection = collectionOf(drafts.about);
    const title = isWhole && (collection?.title || levels.length > 1) ? collection?.title ?? "levels" : levels[0]?.title;
    this.#exporter.show(collection ? inCollection(files, collection) : files, {
      stem: fileStem(title),
      omission: this.#remarks(levels, keys.length - levels.length),
      chosen,
      delay: SETTLING,
    });
  }

  /** @param {SokobanLevel} level */
  #solutionsFor(level) {
    const { wishes, analyses } = this.#editor;
    const winners = winnersOf(level);
    return winners.length === 0 && wishes.solveAll ? solutionsOf(analyses.of(level)) : winners;
  }

  /**
   * @param {SokobanLevel[]} levels
   * @param {number} empty The drafts with nothing on them.
   */
  #remarks(levels, empty) {
    const stale = levels.reduce(
      (sum, level) => sum + (level.solutions?.length ?? 0) - winnersOf(level).length,
      0,
    );
    const left = [
      empty > 0 && count(empty, "empty level"),
      stale > 0 && count(stale, "stored game that does not win", "stored games that do not win"),
    ].filter(Boolean);
    const unsolved = levels.filter((level) => this.#solutionsFor(level).length === 0).length;
    const remarks = [
      left.length > 0 && `Left out: ${left.join("; ")}.`,
      this.#editor.wishes.solveAll && unsolved > 0 && `No solution is known for ${count(unsolved, "level")}.`,
    ];
    return remarks.filter(Boolean).join(" ") || undefined;
  }
}

/**
 * The levels as one collection. Those that came from another keep their credit.
 * @param {SokobanLevel[]} levels
 * @param {NonNullable<SokobanLevel["collection"]>} collection
 */
function inCollection(levels, collection) {
  const text = JSON.stringify(collection);
  const isGuest = (/** @type {SokobanLevel} */ level) =>
    level.collection !== collection && JSON.stringify(level.collection) !== text;
  const guests = detach(levels.filter(isGuest));
  return levels.map((level) => ({ ...((isGuest(level) && guests.shift()) || level), collection }));
}

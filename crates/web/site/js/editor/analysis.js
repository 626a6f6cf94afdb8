// What workers find out about drafts, and how it is put in words and marks.

/** @import { Grade, Inspection, Point, SokobanLevel } from "../../pkg/pushpack.js" */
/** @import { Background } from "../background.js" */
import { difficulties, variant } from "../../pkg/pushpack.js";
import { Latest } from "../background.js";
import { sentence } from "../output.js";
import { count, reason } from "../words.js";
import { remembering } from "./draft.js";

/**
 * What is known so far. Its squares are the level's, not the canvas's.
 * @typedef {{ inspection?: Inspection, grade?: Grade, failure?: string }} Analysis
 * @typedef {"dead" | "unneeded" | "unmoved" | "fault"} Mark
 */

/** The faults that are spelt out. All are marked. */
const FAULTS_TOLD = 2;

/** Milliseconds without a change after which the open draft is looked at. */
const SETTLING = 120;
/** The analyses that are kept besides those that are wanted. */
const SPARE = 1000;

/** All that an analysis depends on. */
const subjectOf = remembering((/** @type {SokobanLevel} */ level) => `${variant(level)} ${level.id}`);

/** @param {Analysis} analysis */
export const isFinished = ({ inspection, grade, failure }) =>
  Boolean(failure || grade || inspection?.lost || inspection?.faults.length);

/**
 * The solver's solution, if it has found one.
 * @param {Analysis} analysis
 */
export const solutionsOf = ({ grade }) =>
  grade?.status === "solved" ? [{ title: null, moves: grade.solution }] : [];

/** Looks at one level at a time, and remembers what it found. */
export class Analyses {
  /** @type {Map<string, Analysis>} */
  #known = new Map();
  /** @type {string | undefined} The subject that is being looked at. */
  #current;
  #work = new Latest();
  #background;
  #onChange;

  /**
   * @param {Background} background
   * @param {() => void} onChange
   */
  constructor(background, onChange) {
    this.#background = background;
    this.#onChange = onChange;
  }

  /**
   * @param {SokobanLevel | undefined} level
   * @returns {Analysis}
   */
  of(level) {
    return (level && this.#known.get(subjectOf(level))) ?? {};
  }

  /**
   * Works on the open level, and then on the others. Only a need of the first cuts another short.
   * @param {SokobanLevel | undefined} open
   * @param {SokobanLevel[]} others
   */
  want(open, others) {
    const wanted = open ? [open, ...others] : others;
    if (this.#known.size > wanted.length + SPARE) {
      this.#known = new Map(wanted.map((level) => [subjectOf(level), this.of(level)]));
    }
    const waiting = wanted.filter((level) => !isFinished(this.of(level)));
    const underWay = waiting.find((level) => subjectOf(level) === this.#current);
    const level = waiting[0] === open ? open : (underWay ?? waiting[0]);
    if (level && subjectOf(level) === this.#current) return;
    this.#current = level && subjectOf(level);
    if (level) this.#start(level, level === open ? SETTLING : 0);
    else this.#work.stop();
  }

  /**
   * Reports what takes no search at once, and the rest when the search ends.
   * @param {SokobanLevel} level
   * @param {number} delay
   */
  #start(level, delay) {
    /** @param {Analysis} findings */
    const report = (findings) => {
      this.#known.set(subjectOf(level), { ...this.of(level), ...findings });
      this.#onChange();
    };
    this.#work.start(
      async (signal) => {
        report({ inspection: await this.#background.run("inspect", [level], { signal }) });
        if (isFinished(this.of(level))) return;
        report({ grade: await this.#background.run("grade", [level], { signal }) });
      },
      (error) => report({ failure: `the search failed: ${reason(error)}` }),
      delay,
    );
  }
}

/** @param {Analysis} analysis */
const causeOf = ({ inspection, grade }) =>
  inspection?.lost ?? (grade?.status === "unsolvable" ? grade.cause : null);

/**
 * The marked squares, the least important first.
 * @param {Analysis} analysis
 * @returns {[Mark, Point[]][]}
 */
export function marksOf(analysis) {
  const { inspection, grade } = analysis;
  const solved = grade?.status === "solved" ? grade : undefined;
  const faults = inspection?.faults.flatMap(({ square }) => square ?? []) ?? [];
  return [
    ["dead", inspection?.dead ?? []],
    ["unneeded", solved?.unneeded ?? []],
    ["unmoved", solved?.unmoved ?? []],
    ["fault", causeOf(analysis)?.squares ?? faults],
  ];
}

/**
 * A message counts rows and columns from the level's corner. This counts them as the canvas does.
 * @param {string} message
 * @param {Point} origin
 */
const onCanvas = (message, origin) =>
  message.replace(
    /row (\d+), column (\d+)/g,
    (_, row, column) => `row ${Number(row) + origin.y}, column ${Number(column) + origin.x}`,
  );

/**
 * @param {Analysis} analysis
 * @param {Point} origin Where the level lies on its canvas.
 * @returns {{ tone: "good" | "bad" | "busy" | "unsure", headline: string, detail: string }}
 */
export function verdictOf(analysis, origin = { x: 0, y: 0 }) {
  const { inspection, grade, failure } = analysis;
  if (failure) return { tone: "unsure", headline: "Not known.", detail: sentence(failure) };
  if (inspection?.faults.length) {
    const messages = [...new Set(inspection.faults.map(({ message }) => sentence(message)))];
    const detail = messages.slice(0, FAULTS_TOLD).join(" ");
    return { tone: "bad", headline: "Not playable yet.", detail };
  }
  if (inspection?.lost || grade?.status === "unsolvable") {
    const why = causeOf(analysis)?.message ?? "no order of pushes brings every box to a goal";
    return { tone: "bad", headline: "Unsolvable.", detail: sentence(onCanvas(why, origin)) };
  }
  switch (grade?.status) {
    case undefined:
      return { tone: "busy", headline: "", detail: inspection ? "Looking for a solution…" : "" };
    case "limit": {
      const detail = `The search found no solution within its limit. ${difficultyOf(grade)}`;
      return { tone: "unsure", headline: "Not known.", detail };
    }
    case "solved": {
      const pushes = count(grade.pushes, "push", "pushes");
      const proof = grade.optimal ? "the fewest" : "perhaps not the fewest";
      const detail = `${pushes} (${proof}), ${count(grade.moves, "move")}. ${difficultyOf(grade)}`;
      return { tone: "good", headline: "Solvable.", detail };
    }
  }
}

/**
 * The verdict in a few words, for the list.
 * @param {Analysis} analysis
 */
export function summaryOf(analysis) {
  const [{ tone, headline }, { grade }] = [verdictOf(analysis), analysis];
  const difficulty = grade?.status === "solved" ? grade.difficulty : null;
  const verdict = headline.replace(/\.$/, "") || "…";
  if (difficulty === null) return { tone, text: verdict };
  return { tone, text: `${verdict} · ${Math.round(difficulty)}, ${bandOf(difficulty)}` };
}

/**
 * The ideas that the level is proved to need, as a sentence.
 * @param {Analysis} analysis
 */
export function needsOf({ grade }) {
  const needs = grade?.status === "solved" ? grade.needs : [];
  const ideas = new Intl.ListFormat("en").format(needs.map(({ description }) => description));
  return ideas && `A player has to ${ideas}.`;
}

/** @param {number} difficulty */
function bandOf(difficulty) {
  const bands = difficulties();
  return (bands.findLast(({ range }) => range[0] <= difficulty) ?? bands[0])?.name.toLowerCase();
}

/** @param {{ difficulty: number | null, optimal?: boolean }} grade */
function difficultyOf({ difficulty, optimal }) {
  if (difficulty === null) return "It starts solved, so it has no difficulty.";
  return `Difficulty ${optimal ? "" : "about "}${Math.round(difficulty)} of 100: ${bandOf(difficulty)}.`;
}

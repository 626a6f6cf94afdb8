// What workers find out about a draft, and how it is put in words and marks.

/** @import { Grade, Inspection, Point, SokobanLevel } from "../../pkg/pushpack.js" */
/** @import { Background } from "../background.js" */
import { difficulties } from "../../pkg/pushpack.js";
import { sentence } from "../output.js";
import { count } from "../words.js";

/**
 * What is known so far. Its squares are the level's, not the canvas's.
 * @typedef {{ inspection?: Inspection, grade?: Grade, failure?: string }} Analysis
 * @typedef {"dead" | "unneeded" | "unmoved" | "fault"} Mark
 */

/** The faults that are spelt out. All are marked. */
const FAULTS_TOLD = 2;

/**
 * Reports what takes no search at once, and the rest when the search ends.
 * @param {SokobanLevel} level
 * @param {Background} background
 * @param {AbortSignal} signal
 * @param {(analysis: Analysis) => void} report
 */
export async function analyse(level, background, signal, report) {
  const inspection = await background.run("inspect", [level], { signal });
  report({ inspection });
  if (inspection.faults.length > 0 || inspection.lost) return;
  report({ inspection, grade: await background.run("grade", [level], { signal }) });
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
 * @param {Analysis} analysis
 * @returns {{ tone: "good" | "bad" | "busy" | "unsure", headline: string, detail: string }}
 */
export function verdictOf(analysis) {
  const { inspection, grade, failure } = analysis;
  if (failure) return { tone: "unsure", headline: "Not known.", detail: sentence(failure) };
  if (inspection?.faults.length) {
    const messages = [...new Set(inspection.faults.map(({ message }) => sentence(message)))];
    const detail = messages.slice(0, FAULTS_TOLD).join(" ");
    return { tone: "bad", headline: "Not playable yet.", detail };
  }
  if (inspection?.lost || grade?.status === "unsolvable") {
    const why = causeOf(analysis)?.message ?? "no order of pushes brings every box to a goal";
    return { tone: "bad", headline: "Unsolvable.", detail: sentence(why) };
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

/** @param {{ difficulty: number | null, optimal?: boolean }} grade */
function difficultyOf({ difficulty, optimal }) {
  if (difficulty === null) return "It starts solved, so it has no difficulty.";
  const band = difficulties().findLast(({ range }) => range[0] <= difficulty);
  const name = band ? `: ${band.name.toLowerCase()}` : "";
  return `Difficulty ${optimal ? "" : "about "}${Math.round(difficulty)} of 100${name}.`;
}

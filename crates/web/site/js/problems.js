// What is wrong with the texts that were read.

/** @import { Problem, Reading, Warning } from "../pkg/pushpack.js" */
import { button, html } from "./dom.js";
import { count } from "./words.js";

const SHOWN = 50;

/**
 * List items for the first faults, and then for warnings.
 * @param {readonly { name: string, reading: Reading }[]} sources
 * @param {(source: number, problem: Problem) => void} goTo
 * @param {(legend: string) => void} useLegend
 */
export function problemItems(sources, goTo, useLegend) {
  const items = /** @type {const} */ (["problems", "warnings"]).flatMap((kind) =>
    sources.flatMap(({ name, reading }, source) =>
      reading[kind].slice(0, SHOWN).map((problem) => {
        const file = sources.length > 1 ? `${name}: ` : "";
        const content = describe(problem, file, (placed) => goTo(source, placed));
        const { symbols } = problem;
        if (symbols) {
          content.push(button({ class: "remedy" }, () => useLegend(symbols), "Use this legend"));
        }
        return html("li", kind === "warnings" ? { class: "remark" } : {}, ...content);
      }),
    ),
  );
  return items.slice(0, SHOWN);
}

/**
 * @param {Warning} problem
 * @param {string} file
 * @param {(problem: Problem) => void} goTo
 * @returns {(Node | string)[]}
 */
function describe(problem, file, goTo) {
  const { level, message } = problem;
  if (!("line" in problem)) return [`${file}${level === null ? "" : `Level ${level}: `}${message}`];
  const {
    line,
    column,
    excerpt: [before, from],
  } = problem;
  const place = `${level === null ? "Line" : `Level ${level}, line`} ${line}, column ${column}`;
  const [culprit = " ", ...after] = from;
  const text = html("pre", {}, before, html("mark", {}, culprit), after.join(""));
  return [button({}, () => goTo(problem), file + place), `: ${message}`, text];
}

/**
 * Says what a conversion lacks because it could not be read.
 * @param {Reading[]} readings
 */
export function omission(readings) {
  const unread = readings.flatMap(({ problems, numbers }) => {
    const read = new Set(numbers);
    return [...new Set(problems.map(({ level }) => level))].filter(
      (level) => !read.has(level ?? 0),
    );
  });
  const levels = unread.filter((level) => level !== null).length;
  const parts = [
    levels > 0 && count(levels, "unreadable level"),
    unread.includes(null) && "all that follows the last fault",
    ...readings.map(({ skipped }) => skipped),
  ].filter(Boolean);
  return parts.length > 0 ? `Left out: ${parts.join("; ")}.` : undefined;
}

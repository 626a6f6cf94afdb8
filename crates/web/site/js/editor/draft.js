// A level that is being drawn, and the level that it makes.

/** @import { Canvas, Level, Point, SokobanLevel, StoredSolution, Turn } from "../../pkg/pushpack.js" */
import { canvasLevel, editCanvas, turn, winningSolutions, write } from "../../pkg/pushpack.js";

/**
 * One step of a level's history. It is never changed, and its texts are as they were typed.
 * @typedef {object} Draft
 * @property {Canvas} canvas
 * @property {Partial<Omit<SokobanLevel, "map" | "id" | "width" | "height">>} about
 *   All that a level has besides its board: its title, author, notes, solutions and so on.
 * @property {StoredSolution[]} [wins] The author's own, from test plays.
 *
 * @typedef {{ title?: string | null, author?: string | null, notes?: string[] }} Texts
 * @typedef {{ level: SokobanLevel, origin: Point }} Drawn
 *   A draft's level, and the square of the canvas at its top left.
 */

/** @type {Record<"blank" | "room", Draft>} */
export const STARTS = {
  blank: { canvas: Array(9).fill(" ".repeat(9)), about: {} },
  room: { canvas: ["#########", ...Array(7).fill("#       #"), "#########"], about: {} },
};

/**
 * A function that works once for each object that it is given.
 * @template {object} Subject
 * @template Answer
 * @param {(subject: Subject) => Answer} work
 * @returns {(subject: Subject) => Answer}
 */
export function remembering(work) {
  const answers = new WeakMap();
  return (subject) => {
    if (!answers.has(subject)) answers.set(subject, work(subject));
    return answers.get(subject);
  };
}

/**
 * @param {SokobanLevel} level
 * @returns {Draft}
 */
export function draftOf(level) {
  const ofBoard = ["map", "id", "width", "height"];
  const about = Object.entries(level).filter(([key]) => !ofBoard.includes(key));
  return { canvas: editCanvas(level.map, []), about: Object.fromEntries(about) };
}

/**
 * Texts without the spaces and blank lines that typing leaves at their ends.
 * @param {Texts} texts
 */
function tidy({ title, author, notes = [] }) {
  const lines = notes.map((note) => note.trim()).join("\n").trim();
  const named = { title: title?.trim() || null, author: author?.trim() || null };
  return { ...named, notes: lines ? lines.split("\n") : undefined };
}

/** What the set says of its levels, unless that is nothing. */
export const collectionOf = remembering((/** @type {Texts} */ texts) => {
  const collection = tidy(texts);
  return Object.values(collection).some(Boolean) ? collection : undefined;
});

/** The board alone, or `null` if the canvas is blank. */
export const boardOn = remembering(canvasLevel);

/**
 * `drawnIn(set)(draft)` is undefined if the canvas is blank. A level that came with a collection of
 * its own keeps it.
 */
export const drawnIn = remembering((/** @type {Texts} */ set) =>
  remembering((/** @type {Draft} */ { canvas, about, wins = [] }) => {
    const board = boardOn(canvas);
    if (!board) return undefined;
    const solutions = [...(about.solutions ?? []), ...wins];
    const collection = about.collection ?? collectionOf(set);
    const level = { ...board.level, ...about, ...tidy(about), solutions, collection };
    return /** @type {Drawn} */ ({ level, origin: board.origin });
  }),
);

/** The stored games that win. An unplayable level has none. */
export const winnersOf = remembering((/** @type {SokobanLevel} */ level) => {
  const { solutions = [] } = level;
  try {
    return solutions.length > 0 ? winningSolutions(level).flatMap((at) => solutions[at] ?? []) : [];
  } catch {
    return [];
  }
});

/**
 * The draft turned, with its solutions.
 * @param {Draft} draft
 * @param {Turn} how
 * @returns {Draft}
 */
export function turned({ canvas, about, wins }, how) {
  const board = boardOn(canvas)?.level;
  /** @param {StoredSolution[] | undefined} solutions */
  const follow = (solutions) =>
    board ? turn({ ...board, ...about, solutions }, how).solutions : solutions;
  return {
    canvas: editCanvas(canvas, [{ kind: "turn", ...how }]),
    about: { ...about, solutions: follow(about.solutions) },
    wins: follow(wins),
  };
}

/**
 * @param {StoredSolution[] | undefined} known
 * @param {StoredSolution[]} others
 */
const lacking = (known = [], others) =>
  others.filter(({ moves }) => known.every((solution) => solution.moves !== moves));

/**
 * The draft with the solutions that it lacks of a level with its board, and the notes if it has none.
 * @param {Draft} draft
 * @param {Level} level
 * @returns {Draft}
 */
export function completedBy(draft, { solutions = [], notes }) {
  const { about, wins } = draft;
  const added = lacking(wins, lacking(about.solutions, solutions));
  const all = added.length > 0 ? [...(about.solutions ?? []), ...added] : about.solutions;
  return { ...draft, about: { ...about, solutions: all, notes: about.notes ?? notes } };
}

/**
 * @param {Draft} draft
 * @param {string} moves
 * @returns {Draft}
 */
export function withWin(draft, moves) {
  const { wins = [] } = draft;
  return { ...draft, wins: [...wins, ...lacking(wins, [{ title: null, moves }])] };
}

/**
 * @param {any} texts
 * @returns {texts is Texts}
 */
export function areTexts(texts) {
  try {
    return Boolean(tidy(texts));
  } catch {
    return false;
  }
}

/**
 * @param {any} step
 * @returns {step is Draft}
 */
export function isDraft(step) {
  try {
    const solutions = [...(step.about.solutions ?? []), ...(step.wins ?? [])];
    editCanvas(step.canvas, []);
    write([{ ...step.about, solutions, map: ["#"] }], "json");
    return areTexts(step.about);
  } catch {
    return false;
  }
}

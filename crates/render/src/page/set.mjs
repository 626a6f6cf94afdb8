// The levels of the page, and the words for them.

/** @import { Puzzle } from "./rules.mjs" */
import { puzzleOf } from "./rules.mjs";

/** @typedef {{ moves: number, pushes?: number }} Length */
/** @typedef {{ title?: string | null, author?: string | null, notes?: string[] }} Texts */

/**
 * @typedef {object} Facts What pushpack has worked out.
 * @property {string} [fault] Why the level cannot be played. It then has no other fact.
 * @property {string} [ground] For each square, the character whose code names its drawing.
 * @property {number[]} [goal]
 * @property {Length} [par]
 * @property {{ directions: string, text: string }} [solution]
 */

/**
 * @typedef {object} Shape The rest of a level's JSON record.
 * @property {string} id
 * @property {number} width
 * @property {number} height
 * @property {string[]} [map]
 * @property {number[][]} [tiles]
 * @property {number[][]} [goal]
 * @property {Texts} [collection]
 * @property {{ "pushpack:play": Facts }} extra
 */

/** @typedef {ReturnType<typeof levelOf>} Level */

/**
 * @param {Texts & Shape} record
 * @param {number} index
 */
function levelOf(record, index) {
  const facts = record.extra["pushpack:play"];
  const [number, title] = [String(index + 1), record.title?.trim()];
  const isNumbered = title?.split(" ").at(-1) === number;
  return {
    ...facts,
    index,
    /** It is the same in every version of the page, whatever the level's place and title. */
    key: [record.id, ...(facts.goal ?? [])].join(),
    name: !title || title === number ? `Level ${number}` : isNumbered ? title : `${number}. ${title}`,
    author: record.author,
    notes: record.notes ?? [],
    width: record.width,
    height: record.height,
    hasOwnGoal: record.goal !== undefined,
    puzzle: puzzleOf(record, facts.goal),
  };
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} tag
 * @param {(Node | string)[]} content Strings stay text.
 */
export function element(tag, ...content) {
  const made = document.createElement(tag);
  made.append(...content);
  return made;
}

/** @type {(Texts & Shape)[]} */
const records = JSON.parse(byId("pushpack-levels").textContent ?? "");
export const levels = records.map(levelOf);
export const collection = records[0]?.collection ?? {};

/** @type {(level: Level) => Puzzle} The position that a tile level has to reach. */
export const goalOf = ({ puzzle }) => ({ ...puzzle, pieces: puzzle.goal ?? [] });

/** @type {(count: number, one: string, many: string) => string} */
const counted = (count, one, many) => `${count} ${count === 1 ? one : many}`;

/** @param {Length} length */
export const lengthText = ({ moves, pushes }) =>
  counted(moves, "move", "moves") +
  (pushes === undefined ? "" : `, ${counted(pushes, "push", "pushes")}`);

/** @param {Level} level */
export const faultText = ({ fault }) => (fault ? `This level cannot be played: ${fault}.` : "");

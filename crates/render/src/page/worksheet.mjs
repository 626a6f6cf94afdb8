// The set on paper: every board at one scale, and the answers last.

/** @import { Puzzle } from "./rules.mjs" */
/** @import { Level } from "./set.mjs" */
import { Board, RIM } from "./board.mjs";
import { byId, collection, element, faultText, goalOf, lengthText, levels } from "./set.mjs";

/** In millimetres: the largest square, and the room for a board on both A4 and Letter. */
const PAPER = { square: 8, width: 180, height: 220 };

/**
 * @param {Level} level
 * @param {Puzzle} position
 * @param {number} square In millimetres.
 */
function outline(level, position, square) {
  const picture = new Board(level, "ink").show(position);
  picture.style.width = `${(level.width + 2 * RIM) * square}mm`;
  picture.style.height = `${(level.height + 2 * RIM) * square}mm`;
  return picture;
}

/**
 * @param {Level} level
 * @param {number} square
 */
function figure(level, square) {
  const { name, author, par, notes, puzzle } = level;
  const credit = author && author !== collection.author ? `by ${author}` : "";
  const lines = [credit, par ? `Par: ${lengthText(par)}` : "", ...notes, faultText(level)];
  const caption = element("figcaption", element("b", name), lines.filter(Boolean).join("\n"));
  const boards = element("div");
  if (!level.fault) boards.append(outline(level, puzzle, square));
  if (!level.fault && level.hasOwnGoal) boards.append("→", outline(level, goalOf(level), square));
  return element("figure", boards, caption);
}

/** It is drawn only when it is first printed, since a set may be large. */
export function fillWorksheet() {
  const [figures, answers] = [byId("figures"), byId("answers")];
  if (figures.hasChildNodes()) return;
  const playable = levels.filter((level) => !level.fault);
  const square = playable.reduce((side, { width, height, hasOwnGoal }) => {
    const across = hasOwnGoal ? 2 * width + 2 : width;
    return Math.min(side, PAPER.width / (across + 2 * RIM), PAPER.height / (height + 2 * RIM));
  }, PAPER.square);
  for (const level of levels) {
    figures.append(figure(level, square));
    if (!level.solution) continue;
    answers.append(element("p", element("b", level.name), " ", element("code", level.solution.text)));
    answers.hidden = false;
  }
}

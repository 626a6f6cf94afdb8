// Shows the set and the state of play.

/** @import { Game } from "./rules.mjs" */
/** @import { Length, Level } from "./set.mjs" */
import { Board } from "./board.mjs";
import { isProgressKept, progressOf } from "./progress.mjs";
import { isWon } from "./rules.mjs";
import { byId, collection, element, faultText, goalOf, lengthText, levels } from "./set.mjs";

/**
 * @typedef {object} State
 * @property {Level} level
 * @property {Game} game
 * @property {string[]} past The moves of the game before each turn, to undo it.
 * @property {Game | null} film How far the solution has been shown, in the place of the game.
 * @property {boolean} isListOpen Whether the list of levels covers the board.
 */

/** @type {(game: Game) => Length} */
export const lengthOf = ({ moves, pushes, goal }) => ({
  moves: moves.length,
  pushes: goal ? undefined : pushes,
});

/** @type {(selector: string, text: string | null | undefined) => void} Hides what is empty. */
function say(selector, text) {
  for (const place of document.querySelectorAll(selector)) {
    if (place.textContent !== (text ?? "")) place.textContent = text ?? "";
    place.toggleAttribute("hidden", !text);
  }
}

/** @type {(id: string, isUsable: boolean) => void} A disabled button would drop the focus. */
const offer = (id, isUsable) => byId(id).setAttribute("aria-disabled", String(!isUsable));

const entries = levels.map((level) => {
  const name = element("span", level.name);
  name.dir = "auto";
  return element("button", name, element("small"));
});

/** @param {(level: Level) => void} onChoice */
export function showSet(onChoice) {
  say(".set-title", collection.title?.trim() || document.title);
  say(".set-author", collection.author && `by ${collection.author}`);
  say(".set-notes", collection.notes?.join("\n").trim());
  for (const level of levels) {
    const entry = entries[level.index] ?? element("button");
    entry.addEventListener("click", () => onChoice(level));
    byId("levels").append(element("li", entry));
  }
  const playable = levels.filter((level) => !level.fault);
  document.body.classList.toggle("no-sokoban", playable.every((level) => level.goal));
  document.body.classList.toggle("no-tiles", playable.every((level) => !level.goal));
}

export function showMarks() {
  const bests = levels.map((level) => progressOf(level).best);
  entries.forEach((entry, index) => {
    const best = bests[index];
    entry.classList.toggle("solved", best !== undefined);
    entry.lastElementChild?.replaceChildren(best ? `✓ ${lengthText({ moves: best.moves })}` : "");
  });
  say("#tally", `${bests.filter(Boolean).length} of ${levels.length} solved`);
}

/** @param {Level} level */
export function showLevel(level) {
  const board = new Board(level, "art");
  byId("board").replaceChildren(level.fault ? element("p", faultText(level)) : board.element);
  const hasGoal = level.hasOwnGoal && !level.fault;
  byId("goal").hidden = !hasGoal;
  if (hasGoal) byId("goal").replaceChildren("Goal", new Board(level, "art").show(goalOf(level)));
  say("#title", level.name);
  const author = level.author ?? collection.author;
  say("#credit", [collection.title, author && `by ${author}`].filter(Boolean).join(" "));
  say("#notes", level.notes.join("\n").trim());
  say("#par", level.par && `Par: ${lengthText(level.par)}`);
  byId("solution").hidden = !level.solution;
  offer("previous", level.index > 0);
  offer("next", level.index + 1 < levels.length);
  entries.forEach((entry, index) => entry.setAttribute("aria-current", `${index === level.index}`));
  revealEntry(level);
  return board;
}

/** @param {Level} level `scrollIntoView` would move the page around a frame too. */
export function revealEntry(level) {
  const list = byId("levels");
  const outer = list.getBoundingClientRect();
  const inner = entries[level.index]?.getBoundingClientRect() ?? outer;
  if (inner.top >= outer.top && inner.bottom <= outer.bottom) return;
  list.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
}

/**
 * @param {State} state
 * @param {Board} board
 */
export function showPlay({ level, game, past, film, isListOpen }, board) {
  const isOver = !level.fault && !film && isWon(game);
  if (!level.fault) board.show(film ?? game);
  const counts = lengthText(lengthOf(film ?? game));
  say("#counts", level.fault ? "" : film ? `Solution: ${counts}` : counts);
  byId("win").hidden = !isOver;
  say("#verdict", isOver ? verdict(level, game) : "");
  offer("undo", past.length > 0 || game.moves !== "");
  offer("restart", game.moves !== "");
  byId("solution").setAttribute("aria-pressed", String(film !== null));
  byId("unkept").hidden = isProgressKept();
  document.body.classList.toggle("listing", isListOpen);
}

/** @type {(level: Level, game: Game) => string} */
function verdict({ par }, { moves }) {
  if (!par || moves.length > par.moves) return "Solved!";
  return moves.length < par.moves ? "Solved under par!" : "Solved in par!";
}

/** @param {Level | undefined} level The one that a win leads to, if any is left. */
export const showOnward = (level) => say("#onward", level ? "Next level" : "All solved: see the list");

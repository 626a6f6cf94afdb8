// The state of the page, and all that changes it.

/** @import { Board } from "./board.mjs" */
/** @import { Command } from "./input.mjs" */
/** @import { Game } from "./rules.mjs" */
/** @import { State } from "./screen.mjs" */
/** @import { Level } from "./set.mjs" */
import { watchKeys, watchPointer } from "./input.mjs";
import { progressOf, record } from "./progress.mjs";
import { isWon, movesTo, play, step } from "./rules.mjs";
import { lengthOf, revealEntry, showLevel, showMarks, showOnward } from "./screen.mjs";
import { showPlay, showSet } from "./screen.mjs";
import { byId, levels } from "./set.mjs";
import { fillWorksheet } from "./worksheet.mjs";

/** Milliseconds for each move of a solution. */
const PACE = 160;

/** @type {State} */
let state;
/** @type {Board} */
let board;

/** @param {Partial<State>} change Any but that of the film itself ends the film. */
function update(change) {
  state = { ...state, film: null, ...change };
  showPlay(state, board);
}

/** @param {Level | undefined} level */
function enter(level) {
  if (!level) return;
  record(level);
  board = showLevel(level);
  const game = play(level.puzzle, level.fault ? "" : progressOf(level).moves);
  update({ level, game, past: [], isListOpen: false });
  if (!level.fault && isWon(game)) keep(game);
}

/** @param {Game} game */
function keep(game) {
  record(state.level, game.moves, isWon(game) ? lengthOf(game) : undefined);
  if (!isWon(game)) return;
  showMarks();
  showOnward(nextUnsolved());
}

/**
 * @param {Game} game
 * @param {string[]} past
 */
function turnTo(game, past = [...state.past, state.game.moves]) {
  if (game.moves === state.game.moves) return update({});
  keep(game);
  update({ game, past });
  if (isWon(game)) byId("onward").focus({ preventScroll: true });
}

/** @param {string} moves One turn. The first input during a film only ends that. */
function move(moves) {
  if (state.isListOpen || state.level.fault) return false;
  const game = play(state.level.puzzle, state.game.moves);
  for (const move of state.film ? "" : moves) if (isWon(game) || !step(game, move)) break;
  turnTo(game);
  return true;
}

function nextUnsolved() {
  const { index } = state.level;
  const others = [...levels.slice(index + 1), ...levels.slice(0, index)];
  return others.find((level) => !level.fault && !progressOf(level).best);
}

function showSolution() {
  const film = play(state.level.puzzle, "");
  const moves = state.level.solution?.directions ?? "";
  update({ film });
  const timer = setInterval(() => {
    const next = moves[film.moves.length];
    if (state.film === film && next && step(film, next)) update({ film });
    else clearInterval(timer);
  }, PACE);
}

/** @param {boolean} isListOpen */
function setList(isListOpen) {
  // A wide window always has the list, and no button for it.
  const wasOpen = state.isListOpen;
  update({ isListOpen: isListOpen && (wasOpen || byId("list").offsetParent !== null) });
  revealEntry(state.level);
  if (state.isListOpen !== wasOpen) byId(wasOpen ? "list" : "close").focus({ preventScroll: true });
}

/** @type {Record<Command | "onward" | "print", () => void>} Each has a button of its name. */
const COMMANDS = {
  undo() {
    const { level, game, past, film, isListOpen } = state;
    if (film || isListOpen) return update({});
    // After a reload the turns are not known, but the moves are.
    turnTo(play(level.puzzle, past.at(-1) ?? game.moves.slice(0, -1)), past.slice(0, -1));
  },
  restart: () => state.isListOpen || turnTo(play(state.level.puzzle, "")),
  previous: () => enter(levels[state.level.index - 1]),
  next: () => enter(levels[state.level.index + 1]),
  onward: () => (nextUnsolved() ? enter(nextUnsolved()) : setList(true)),
  list: () => setList(!state.isListOpen),
  close: () => setList(false),
  solution: () => (state.film ? update({}) : showSolution()),
  print: () => print(),
};

/** The level that the address names, as `#3` does. */
function linkedLevel() {
  const level = levels[Number(location.hash.slice(1)) - 1];
  try {
    // So that a reload comes back to the level that is then in play.
    if (level) history.replaceState(null, "", location.href.split("#")[0]);
  } catch {
    // A sandbox may forbid it.
  }
  return level;
}

function lastLevel() {
  const times = levels.map((level) => progressOf(level).time);
  return levels[times.indexOf(times.reduce((a, b) => Math.max(a, b)))];
}

const isLow = matchMedia("(max-height: 440px)");
const fit = () => document.body.classList.toggle("compact", self !== top || isLow.matches);
isLow.addEventListener("change", fit);
fit();

byId("app").hidden = false;
showSet(enter);
showMarks();
enter(linkedLevel() ?? lastLevel());

for (const [id, command] of Object.entries(COMMANDS)) byId(id).addEventListener("click", command);
watchKeys(move, (command) => COMMANDS[command]());
watchPointer(byId("board"), move, (tap) => move(movesTo(state.game, board.squareAt(tap))));
addEventListener("hashchange", () => enter(linkedLevel()));
addEventListener("storage", showMarks);
addEventListener("beforeprint", fillWorksheet);
matchMedia("print").addEventListener("change", fillWorksheet);

// Draws the page from the app's state. Nothing here changes that state.

/** @import { Level, State } from "../../pkg/pushpack.js" */
/** @import { App, Entry } from "./app.js" */
/** @import { Mode, Player } from "./player.js" */
/** @import { Round } from "./round.js" */
import { byId, setText, typed } from "../dom.js";
import { count, longScore, nameOf, shortScore } from "../words.js";
import { Board, focusOf } from "./board.js";
import { GameLists } from "./game-lists.js";
import { LevelMenu } from "./level-menu.js";
import { Lists } from "./lists.js";
import { scoreKey } from "./places.js";
import { scoreOf } from "./round.js";

const KEEP_LABELS = {
  absent: "Add to playlist",
  outdated: "Update in playlist",
  listed: "In playlist ✓",
};

export class Screen {
  /** @type {Board | undefined} */
  board;
  #app;
  #lists;
  /** @type {{ round?: Round, state?: State }} What the board shows. */
  #drawn = {};

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#lists = [new Lists(app), new GameLists(app), new LevelMenu(app)];
  }

  draw() {
    const app = this.#app;
    const { entry, round } = app;
    drawAlert(app);
    drawStatus(app);
    if (!entry || !round) return;
    drawHeading(app, round);
    drawControls(app, entry, round);
    drawReplay(round.player?.mode);
    this.#drawBoard(round);
    for (const list of this.#lists) list.draw(round.place);
    drawVictory(app, round);
  }

  /** @param {Round} round */
  #drawBoard(round) {
    const { place, player } = round;
    if (round !== this.#drawn.round) {
      this.board = new Board(place.level);
      drawForms(round);
    }
    if (player && player.state !== this.#drawn.state) this.board?.show(player);
    this.#drawn = { round, state: player?.state };
    byId("surface").ariaLabel = player ? describeBoard(player) : "Board.";
  }
}

/**
 * A button that would do nothing is dimmed, but keeps the keyboard's focus.
 * @param {string} id
 * @param {unknown} usable
 */
function enable(id, usable) {
  byId(id).ariaDisabled = String(!usable);
}

/** @param {App} app */
function drawAlert({ alert, round }) {
  if (alert || !round?.fault) return setText("alert", alert);
  // A `url` code has no check, so one that was cut short reads as an unplayable level.
  const { origin, level } = round.place;
  const subject = origin.name === "link" ? "This link is damaged, or its level" : nameOf(level);
  setText("alert", `${subject} cannot be played: ${round.fault}.`);
}

/**
 * @param {App} app
 * @param {Round} round
 */
function drawHeading({ places, profile, wins }, { place, player }) {
  const { level } = place;
  const author = level.author ?? level.collection?.author;
  document.title = `${nameOf(level)} · pushpack`;
  setText("title", nameOf(level));
  setText("subtitle", places.caption(place) + (author ? ` · by ${author}` : ""));
  setText("moves", player?.state.moves ?? 0);
  setText("pushes", player ? scoreOf(player.state).pushes : 0);
  const best = profile.best(scoreKey(place));
  setText("best", best ? shortScore(best) : "–");
  const leanest = wins.best(level, "pushes");
  const isOther = best && leanest && leanest.pushes < best.pushes;
  setText("best-pushes", isOther ? shortScore(leanest) : "");
}

/**
 * Draws what the visitor may change, and so only when a level opens.
 * @param {Round} round
 */
function drawForms({ place: { origin, level } }) {
  if (origin.name === "generated") {
    typed("difficulty", HTMLSelectElement).value = origin.difficulty.name;
  }
  if (level.kind === "tiles") {
    typed("columns", HTMLInputElement).valueAsNumber = level.width;
    typed("rows", HTMLInputElement).valueAsNumber = level.height;
  }
}

/**
 * @param {App} app
 * @param {Entry} entry
 * @param {Round} round
 */
function drawControls({ places, profile }, { previous }, { place, player }) {
  const { origin, level } = place;
  byId("to-tiles").ariaPressed = String(level.kind === "tiles");
  byId("to-sokoban").ariaPressed = String(level.kind === "sokoban");
  for (const element of document.querySelectorAll("[data-only]")) {
    element.toggleAttribute("hidden", element.getAttribute("data-only") !== level.kind);
  }
  setText("aim", hasOwnGoal(level) ? "Bring the tiles to their goal." : "Put the tiles in order.");

  enable("undo", player?.timeline.turns.done.length);
  enable("undo-push", player && scoreOf(player.state).pushes);
  enable("redo", player?.timeline.turns.undone.length);
  enable("restart", player?.state.moves);
  for (const id of ["hint", "solve"]) enable(id, player && !player.won && !player.state.dead);

  const isAlone = places.position(place).length === 1;
  enable("previous", previous || !isAlone);
  setText("next-name", level.kind === "tiles" && isAlone ? "New game" : "Next");
  for (const id of ["level-menu", "next-unsolved"]) byId(id).hidden = isAlone;
  enable("next-unsolved", places.nextUnsolved(place));
  const standing = profile.standingOf(level);
  setText("keep", KEEP_LABELS[standing]);
  enable("keep", standing !== "listed");
  setText("edit", origin.name === "test" ? "Back to the editor" : "Edit");
  byId("edit").classList.toggle("primary", origin.name === "test");
}

/** @param {Mode | undefined} mode */
function drawReplay(mode) {
  const shown = mode?.name === "showing" && mode.replay.length > 0 ? mode : undefined;
  byId("replay-controls").hidden = !shown;
  byId("game-controls").hidden = Boolean(shown);
  if (!shown) return;
  const { at, length, isOver } = shown.replay;
  setText("pause", shown.paused ? "Play" : "Pause");
  enable("step-back", at);
  enable("step-on", !isOver);
  Object.assign(typed("replay-at", HTMLInputElement), { max: length, value: at });
}

/** @param {App} app */
function drawStatus({ loading, round, wins }) {
  const player = loading ? undefined : round?.player;
  const mode = player?.mode;
  const warning = player && warningOf(player);
  const message = loading?.label ?? warning ?? (player ? messageOf(player) : "");
  setText("message", message);
  byId("message").classList.toggle("warning", warning !== undefined);

  const progress = mode?.name === "searching" ? mode.progress : undefined;
  const effort = progress && [count(progress.positions, "position"), Math.floor(progress.seconds)];
  setText("progress", effort ? `${effort[0]}, ${effort[1]} s` : "");
  const isWaiting = loading !== undefined || mode?.name === "searching";
  const isRunning = isWaiting || mode?.name === "playing" || mode?.name === "showing";
  byId("waiting").hidden = !isWaiting;
  byId("stop").hidden = !isRunning;
  setText("stop-name", mode?.name === "showing" ? "Back to my game" : "Cancel");
  const canOffer = player !== undefined && !isRunning && !message;
  const hasWin = round !== undefined && wins.of(round.place.level).length > 0;
  byId("show-win").hidden = !hasWin || !(canOffer || player?.won);
  byId("show-solution").hidden = !canOffer || !player.solution;
  byId("show-goal").hidden = !canOffer || !hasOwnGoal(round?.place.level);
}

/**
 * @param {App} app
 * @param {Round} round
 */
function drawVictory(app, { place, player, victory }) {
  const dialog = typed("victory", HTMLDialogElement);
  if (!player || !victory || victory.dismissed) return dialog.close();
  setText("victory-score", `Solved in ${longScore(scoreOf(player.state))}.`);
  setText("victory-remark", victory.remark);
  setText("go-on", app.sequelOf(place).label);
  if (!dialog.open) dialog.showModal();
}

/** @param {Level} [level] */
const hasOwnGoal = (level) => level?.kind === "tiles" && Boolean(level.goal);

/** @param {Player} player */
function describeBoard(player) {
  const { x, y } = focusOf(player);
  const who = player.state.kind === "tiles" ? "The gap is" : "You are";
  return `Board. ${who} in row ${y + 1}, column ${x + 1}.`;
}

/** @param {Player} player */
function warningOf({ state, mode }) {
  if (mode.name === "failed") return `The solver stopped: ${mode.why}. You can play on.`;
  if (!state.dead) return undefined;
  return scoreOf(state).pushes > 0
    ? "Dead end: no win from here. Undo or restart."
    : "This level cannot be solved.";
}

/** @param {Player} player */
function messageOf({ state, mode, assisted, held }) {
  if (mode.name === "showing") {
    const { label, at } = mode.replay;
    return state.won && at > 0 ? `Solved in ${longScore(scoreOf(state))}.` : label;
  }
  if (state.won) return "Solved.";
  if (mode.name === "searching") return "Thinking…";
  if (mode.name === "playing") return "Playing a solution, which sets no score.";
  if (mode.name === "hinting" && state.hint) {
    const what = state.kind === "tiles" ? "slide the marked tile" : "push the marked box";
    return `Hint: ${what} ${state.hint.direction}. Ask again to have it done, for no score.`;
  }
  if (held) return held.destinations.length > 0 ? "Pick where it goes." : "It cannot move now.";
  return assisted ? "No score, unless you undo the solver's moves." : "";
}

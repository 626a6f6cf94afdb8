// Connects the keys, buttons and forms to the app.

/** @import { Format, Level } from "../../pkg/pushpack.js" */
/** @import { Background } from "../background.js" */
/** @import { App } from "./app.js" */
/** @import { Screen } from "./screen.js" */
import { difficulties } from "../../pkg/pushpack.js";
import { Latest } from "../background.js";
import { byId, onClick, setText, typed } from "../dom.js";
import { copyOnClick, download, formatMenu, remarksOn } from "../output.js";
import { reason } from "../words.js";
import { watchKeys } from "./keys.js";
import { turnToGame } from "./stage.js";

/** @typedef {keyof ReturnType<typeof commandsOf>} Command Also the id of its button. */

const ZOOM_STEP = 1.5;

/** Pixels by which an arrow with Shift moves the view. */
const PAN = /** @type {const} */ ({ left: [-80, 0], up: [0, -80], right: [80, 0], down: [0, 80] });

/**
 * @param {App} app
 * @param {Screen} screen
 */
const commandsOf = (app, screen) => ({
  undo: () => app.round?.player?.travel("undo"),
  "undo-push": () => app.round?.player?.travel("undoPush"),
  redo: () => app.round?.player?.travel("redo"),
  restart: () => app.round?.player?.travel("restart"),
  "step-back": () => app.round?.player?.travel("undo"),
  "step-on": () => app.round?.player?.travel("redo"),
  pause: () => app.round?.player?.pause(),
  hint: () => app.round?.player?.hint(),
  solve: () => app.round?.player?.solve(),
  "show-solution": () => app.round?.player?.showSolution(),
  "show-win": () => app.round?.replayWin(),
  "show-goal": () => app.round?.player?.showGoal(),
  stop: () => (app.loading ? app.cancel() : app.round?.player?.stop()),
  next: () => app.next(),
  "next-unsolved": () => app.nextUnsolved(),
  previous: () => app.previous(),
  edit: () => app.edit(),
  keep: () => app.round && app.profile.keep(app.round.place.level),
  "to-sokoban": () => app.openTab("sokoban"),
  "to-tiles": () => app.openTab("tiles"),
  "zoom-in": () => screen.board?.zoom(ZOOM_STEP),
  "zoom-out": () => screen.board?.zoom(1 / ZOOM_STEP),
  "zoom-fit": () => screen.board?.toggleWhole(),
});

/**
 * @param {App} app
 * @param {Screen} screen
 * @param {Background} background
 */
export function connectControls(app, screen, background) {
  const commands = commandsOf(app, screen);
  for (const [id, command] of Object.entries(commands)) onClick(id, command);
  watchKeys(
    (direction, shifted) => {
      const [dx, dy] = PAN[direction];
      if (shifted && screen.board?.isCropped) screen.board.pan(dx, dy);
      else app.round?.player?.step(direction);
    },
    (command) => commands[command](),
  );
  // These hide themselves, and Space should then pause.
  for (const id of ["show-solution", "show-win", "show-goal"]) onClick(id, turnToGame);
  const slider = typed("replay-at", HTMLInputElement);
  slider.addEventListener("input", () => app.round?.player?.seek(slider.valueAsNumber));
  copyOnClick("copy-link", () => app.link("link"));
  connectForms(app);
  connectVictory(app);
  connectPlaylist(app);
  connectExport("playlist", formatMenu("export-format"), () => app.profile.playlist, background);
  connectExport("wins", () => "string", () => app.wins.levels(), background);
}

/** @param {App} app */
function connectForms(app) {
  /** @type {(id: string, action: () => void) => void} */
  const onSubmit = (id, action) =>
    byId(id).addEventListener("submit", (event) => {
      event.preventDefault();
      action();
      turnToGame();
    });
  const side = (/** @type {string} */ id) => typed(id, HTMLInputElement).valueAsNumber;
  onSubmit("size", () => app.shuffle({ width: side("columns"), height: side("rows") }));

  const [menu, choices] = [typed("difficulty", HTMLSelectElement), difficulties()];
  for (const { name } of choices) menu.add(new Option(name));
  onSubmit("maker", () => {
    const difficulty = choices[menu.selectedIndex];
    if (difficulty) app.generate(difficulty);
  });
}

/** @param {App} app */
function connectVictory(app) {
  const dialog = typed("victory", HTMLDialogElement);
  /** @param {Parameters<App["dismiss"]>[0]} choice */
  const dismiss = (choice) => {
    app.dismiss(choice);
    // The focus would return to the button that last had it, for a second Enter to press.
    byId("surface").focus({ preventScroll: true });
  };
  onClick("go-on", () => dismiss("go on"));
  onClick("stay", () => dismiss("stay"));
  onClick("replay", () => dismiss("replay"));
  dialog.addEventListener("cancel", () => dismiss("stay"));
  // A browser may close the dialog without asking first.
  dialog.addEventListener("close", () => dialog.open || app.dismiss("stay"));
  copyOnClick("copy-solution", () => app.round?.player?.transcript() ?? "");
  copyOnClick("copy-solved-link", () => app.link("linkAsPlayed"));
}

/** @param {App} app */
function connectPlaylist({ profile }) {
  onClick("clear", () => profile.remove(0, profile.playlist.length));
  onClick("restore", () => profile.restore());
  onClick("save-damaged", () => {
    if (profile.damage) download("pushpack-stored", "json", profile.damage.text);
    profile.forgetDamage();
  });
}

/**
 * @param {"playlist" | "wins"} name Of the file, and in the ids of the button and its messages.
 * @param {() => Format} formatOf
 * @param {() => readonly Level[]} levelsOf
 * @param {Background} background
 */
function connectExport(name, formatOf, levelsOf, background) {
  /** @param {string} status */
  const tell = (status, error = "") => {
    setText(`${name}-status`, status);
    setText(`${name}-error`, error);
  };
  /** @param {AbortSignal} signal */
  async function save(signal) {
    const [levels, format] = [levelsOf(), formatOf()];
    /** @param {number} done */
    const onProgress = (done) => tell(`Writing ${done} of ${levels.length}…`);
    const written = await background.run("convert", [levels, format], { signal, onProgress });
    download(name, format, written.text);
    tell(remarksOn(written));
  }
  const exporting = new Latest();
  onClick(`export-${name}`, () => exporting.start(save, (error) => tell("", reason(error))));
}

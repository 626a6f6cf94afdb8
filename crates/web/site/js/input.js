// Keys, clicks and swipes.

/** @import { Direction } from "../pkg/pushpack.js" */
/** @typedef {"undo" | "redo" | "restart" | "next" | "previous" | "hint" | "solve" | "stop"} Command */

/** @type {Record<string, Direction | undefined>} */
const ARROWS = { ArrowLeft: "left", ArrowUp: "up", ArrowRight: "right", ArrowDown: "down" };

/** @type {Record<string, Command | undefined>} */
const COMMANDS = {
  u: "undo",
  z: "undo",
  backspace: "undo",
  y: "redo",
  r: "restart",
  n: "next",
  p: "previous",
  h: "hint",
  s: "solve",
  escape: "stop",
};

/** The pixels that a pointer travels before it swipes rather than clicks. */
const SWIPE = 24;

/**
 * Whether the event is meant for a text field, a menu or a dialog.
 * @param {Event} event
 */
export const isForControl = ({ target }) =>
  target instanceof Element && target.closest("input, textarea, select, dialog[open]") !== null;

/**
 * @param {(direction: Direction) => void} onArrow
 * @param {(command: Command) => void} onCommand
 */
export function watchKeys(onArrow, onCommand) {
  addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    const forBrowser = event.altKey || ((event.ctrlKey || event.metaKey) && !/^[zy]$/.test(key));
    if (forBrowser || isForControl(event)) return;
    const direction = ARROWS[event.key];
    const command = event.shiftKey && key === "z" ? "redo" : COMMANDS[key];
    if (direction || command) event.preventDefault();
    if (direction) onArrow(direction);
    if (command) onCommand(command);
  });
}

/**
 * @param {HTMLElement} stage
 * @param {(direction: Direction) => void} onSwipe
 * @param {(event: PointerEvent) => void} onTap
 */
export function watchPointer(stage, onSwipe, onTap) {
  /** @type {PointerEvent | undefined} */
  let press;
  stage.addEventListener("pointerdown", (event) => {
    press = event.isPrimary && event.button === 0 ? event : undefined;
    if (press) stage.setPointerCapture(event.pointerId);
  });
  stage.addEventListener("pointermove", (event) => {
    if (!press) return;
    const [dx, dy] = [event.clientX - press.clientX, event.clientY - press.clientY];
    if (Math.hypot(dx, dy) < SWIPE) return;
    press = undefined;
    if (Math.abs(dx) > Math.abs(dy)) onSwipe(dx < 0 ? "left" : "right");
    else onSwipe(dy < 0 ? "up" : "down");
  });
  // Not on release: a dialog opened then would catch the click that follows.
  stage.addEventListener("click", () => {
    if (press) onTap(press);
    press = undefined;
  });
  stage.addEventListener("pointercancel", () => (press = undefined));
}

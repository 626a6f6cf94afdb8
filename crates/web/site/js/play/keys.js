// The player's keys.

/** @import { Direction } from "../../pkg/pushpack.js" */
/** @import { Command } from "./controls.js" */
import { byId } from "../dom.js";
import { ARROWS, isForControl, letterOf } from "../input.js";

/** @type {Record<string, Command | undefined>} */
const COMMANDS = {
  u: "undo",
  z: "undo",
  Backspace: "undo",
  b: "undo-push",
  y: "redo",
  r: "restart",
  n: "next",
  p: "previous",
  o: "next-unsolved",
  h: "hint",
  s: "solve",
  Escape: "stop",
  " ": "pause",
  "+": "zoom-in",
  "=": "zoom-in",
  "-": "zoom-out",
  0: "zoom-fit",
};

/** @type {Command[]} Those that go on while their key is held. */
const REPEATING = ["undo", "undo-push", "redo", "zoom-in", "zoom-out"];

/**
 * @param {(direction: Direction, shifted: boolean) => void} onArrow
 * @param {(command: Command) => void} onCommand
 */
export function watchKeys(onArrow, onCommand) {
  addEventListener("keydown", (event) => {
    const key = letterOf(event) || event.key;
    // A held Enter would press whatever has the focus, again and again.
    const isHeldEnter = key === "Enter" && event.repeat;
    if (isHeldEnter && !(event.target instanceof HTMLTextAreaElement)) event.preventDefault();

    const forBrowser = event.altKey || ((event.ctrlKey || event.metaKey) && !/^[zy]$/.test(key));
    // Elsewhere Space presses a button or scrolls the page.
    const isIdleSpace = key === " " && event.target !== byId("surface");
    if (forBrowser || isIdleSpace || isForControl(event)) return;
    const direction = ARROWS[key];
    const command = event.shiftKey && key === "z" ? "redo" : COMMANDS[key];
    if (direction || command) event.preventDefault();
    if (direction) onArrow(direction, event.shiftKey);
    if (command && (!event.repeat || REPEATING.includes(command))) onCommand(command);
  });
}

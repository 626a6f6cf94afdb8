// Working on the canvas by mouse, touch and keyboard.

/** @import { Brush, Point } from "../../pkg/pushpack.js" */
/** @import { CanvasView } from "./canvas.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Gesture, Tools } from "./tools.js" */
import { ARROWS, isForControl, letterOf } from "../input.js";

/** @type {{ brush: Brush, name: string, sprites: string[] }[]} The digits choose them, from 1. */
export const BRUSHES = [
  { brush: "wall", name: "Wall", sprites: ["wall-nnnn"] },
  { brush: "box", name: "Box", sprites: ["floor", "box"] },
  { brush: "goal", name: "Goal", sprites: ["goal"] },
  { brush: "player", name: "Player", sprites: ["floor", "player-down"] },
  { brush: "floor", name: "Erase", sprites: ["floor"] },
];

const RIGHT_BUTTON = 2;

/**
 * @param {SVGSVGElement} surface
 * @param {CanvasView} view
 * @param {Editor} editor
 */
export function paintByPointer(surface, view, editor) {
  /** @type {{ gesture: Gesture, pointer: number, last: Point } | undefined} */
  let drag;
  // A second finger means to pan or zoom, so what the first one painted is taken back.
  const cancel = () => {
    drag?.gesture.cancel();
    drag = undefined;
  };
  /** @param {Point} square */
  const onCanvas = ({ x, y }) =>
    x >= 0 && y >= 0 && x < editor.size.width && y < editor.size.height;

  surface.addEventListener("pointerdown", (event) => {
    const last = view.squareAt(event);
    if (!event.isPrimary) return cancel();
    if (!onCanvas(last) || ![0, RIGHT_BUTTON].includes(event.button)) return;
    surface.setPointerCapture(event.pointerId);
    const copies = event.altKey || event.ctrlKey || event.metaKey;
    const gesture = editor.tools.press(last, { erases: event.button === RIGHT_BUTTON, copies });
    drag = { gesture, pointer: event.pointerId, last };
  });
  surface.addEventListener("pointermove", (event) => {
    if (drag?.pointer !== event.pointerId) return;
    const square = view.squareAt(event);
    const squares = line(drag.last, square).filter(onCanvas);
    drag.last = square;
    if (squares.length > 0) drag.gesture.extend(squares);
  });
  surface.addEventListener("pointerup", () => {
    drag?.gesture.end();
    drag = undefined;
  });
  surface.addEventListener("pointercancel", cancel);
  surface.addEventListener("contextmenu", (event) => event.preventDefault());
}

/**
 * The squares after `from`, up to `to`. A quick pointer skips some.
 * @param {Point} from
 * @param {Point} to
 */
function line(from, to) {
  const length = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  return Array.from({ length }, (_, index) => ({
    x: Math.round(from.x + ((to.x - from.x) * (index + 1)) / length),
    y: Math.round(from.y + ((to.y - from.y) * (index + 1)) / length),
  }));
}

/**
 * @param {HTMLElement} viewport
 * @param {CanvasView} view
 * @param {Tools} tools
 */
export function paintByKeys(viewport, view, tools) {
  /** @type {Gesture | undefined} The line that is being drawn with Shift. */
  let stroke;
  viewport.addEventListener("keydown", (event) => {
    const { key, shiftKey, altKey } = event;
    const [direction, selects] = [ARROWS[key], tools.tool === "select"];
    const draws = direction && shiftKey && tools.tool === "paint";
    stroke = draws ? (stroke ?? tools.press(tools.cursor)) : undefined;
    if (event.ctrlKey || event.metaKey) {
      if (letterOf(event) !== "a") return;
      tools.selectAll();
    } else if (altKey) {
      if (!direction || !selects) return;
      tools.nudge(direction);
    } else if (direction) {
      tools.moveCursor(direction, shiftKey && selects);
      stroke?.extend([tools.cursor]);
    } else if ([" ", "Enter"].includes(key)) {
      if (selects) tools.fill();
      else if (!event.repeat) tools.press(tools.cursor).end();
    } else if (["Delete", "Backspace"].includes(key)) {
      tools.fill("floor");
    } else if (key === "Escape") {
      tools.select(tools.cursor);
    } else {
      return;
    }
    event.preventDefault();
    view.revealCursor();
  });
  viewport.addEventListener("keyup", ({ shiftKey }) => shiftKey || (stroke = undefined));
}

/**
 * Cuts and copies the selection to the system's clipboard too, unless text is selected.
 * @param {Tools} tools
 */
export function copyByKeys(tools) {
  for (const type of /** @type {const} */ (["cut", "copy"])) {
    document.addEventListener(type, (event) => {
      const isForCanvas = tools.tool === "select" || tools.hasSelection;
      if (!isForCanvas || isForControl(event) || getSelection()?.toString()) return;
      event.clipboardData?.setData("text/plain", tools[type]().join("\n"));
      event.preventDefault();
    });
  }
}

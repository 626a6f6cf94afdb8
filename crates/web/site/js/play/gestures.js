// Taps, swipes, drags and pinches. Points and distances are in the window's pixels.

/** @import { Direction, Point } from "../../pkg/pushpack.js" */

/**
 * @typedef {object} Gestures
 * @property {(at: Point) => void} tap
 * @property {(direction: Direction) => void} swipe
 * @property {(at: Point) => boolean} grips Whether a pointer that starts here drags, not swipes.
 * @property {(from: Point, to: Point) => void} drag Called as the pointer moves.
 * @property {(at: Point | undefined) => void} drop There is no point if the drag was broken off.
 * @property {(from: Point, to: Point, factor: number) => void} pinch Two fingers moved or spread.
 */

/** The pixels that a pointer travels before it swipes, or drags, rather than taps. */
const SWIPE = 24;
const DRAG = 10;

/** @param {MouseEvent} event */
export const pointOf = ({ clientX, clientY }) => ({ x: clientX, y: clientY });

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(a: Point, b: Point) => Point} */
const middle = (a, b) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/** @type {(from: Point, to: Point) => Direction} */
function directionOf(from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  if (Math.abs(dx) > Math.abs(dy)) return dx < 0 ? "left" : "right";
  return dy < 0 ? "up" : "down";
}

/**
 * @param {HTMLElement} surface
 * @param {Gestures} gestures
 */
export function watchGestures(surface, { tap, swipe, grips, drag, drop, pinch }) {
  /** @type {Map<number, Point>} Where each pointer that is down was last seen. */
  const pointers = new Map();
  /** @type {{ name: "pressing" | "gripping" | "dragging", origin: Point } | undefined} */
  let lone;

  /** @param {Point} [at] Where the lone pointer was lifted, unless it was lost or joined. */
  function end(at) {
    const ended = lone;
    lone = undefined;
    if (ended?.name === "dragging") drop(at);
    else if (ended && at) tap(ended.origin);
  }

  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    const origin = pointOf(event);
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, origin);
    end();
    if (pointers.size === 1) lone = { name: grips(origin) ? "gripping" : "pressing", origin };
  });
  surface.addEventListener("pointermove", (event) => {
    const [last, now] = [pointers.get(event.pointerId), pointOf(event)];
    if (!last) return;
    pointers.set(event.pointerId, now);
    const other = [...pointers.values()].find((point) => point !== now);
    if (other) {
      const factor = distance(now, other) / distance(last, other);
      if (Number.isFinite(factor)) pinch(middle(last, other), middle(now, other), factor);
    }
    if (!lone) return;
    const travelled = distance(lone.origin, now);
    if (lone.name === "gripping" && travelled >= DRAG) lone.name = "dragging";
    if (lone.name === "dragging") drag(lone.origin, now);
    if (lone.name === "pressing" && travelled >= SWIPE) {
      swipe(directionOf(lone.origin, now));
      lone = undefined;
    }
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    surface.addEventListener(type, (event) => {
      pointers.delete(event.pointerId);
      end(type === "pointerup" ? pointOf(event) : undefined);
    });
  }
  // Otherwise the browser takes a flick for a fling, and the next tap anywhere for stopping it.
  surface.addEventListener("touchmove", (event) => {
    if (event.cancelable && event.touches.length === 1) event.preventDefault();
  });
  // The click that follows a winning tap would land in the congratulations.
  surface.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
}

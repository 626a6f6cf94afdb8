// Connects the pointer to the board: moves, and the view of a large level.

/** @import { Point } from "../../pkg/pushpack.js" */
/** @import { App } from "./app.js" */
/** @import { Screen } from "./screen.js" */
import { byId } from "../dom.js";
import { pointOf, watchGestures } from "./gestures.js";

/** Pixels of a wheel's travel that double the scale. */
const WHEEL_OCTAVE = 200;

/** Gives the board the keyboard and brings it into view, after a level was picked elsewhere. */
export function turnToGame() {
  byId("surface").focus({ preventScroll: true });
  byId("game").scrollIntoView({ block: "nearest" });
}

/**
 * @param {App} app
 * @param {Screen} screen
 */
export function connectStage(app, screen) {
  const surface = byId("surface");
  /** @param {Point | undefined} pixel */
  const squareAt = (pixel) => pixel && screen.board?.squareAt(pixel);
  watchGestures(surface, {
    tap: (pixel) => app.round?.player?.pick(squareAt(pixel)),
    swipe: (direction) => app.round?.player?.step(direction),
    grips: (pixel) => app.round?.player?.canPush(squareAt(pixel)) ?? false,
    drag: (from, to) => app.round?.player?.drag(squareAt(from), squareAt(to)),
    drop: (pixel) => app.round?.player?.drop(squareAt(pixel)),
    pinch(from, to, factor) {
      screen.board?.zoom(factor, from);
      screen.board?.pan(from.x - to.x, from.y - to.y);
    },
  });

  surface.addEventListener("wheel", (event) => {
    const { board } = screen;
    // A pinch on a touchpad comes as a wheel with Ctrl.
    if (!board || !(event.ctrlKey ? board.isZoomable : board.isCropped)) return;
    event.preventDefault();
    if (event.ctrlKey) board.zoom(2 ** (-event.deltaY / WHEEL_OCTAVE), pointOf(event));
    else board.pan(event.deltaX, event.deltaY);
  });

  const map = byId("map");
  map.addEventListener("pointerdown", (event) => map.setPointerCapture(event.pointerId));
  for (const type of /** @type {const} */ (["pointerdown", "pointermove"])) {
    map.addEventListener(type, (event) => {
      if (map.hasPointerCapture(event.pointerId)) screen.board?.centreOnMap(pointOf(event));
    });
  }
  new ResizeObserver(() => screen.board?.resize()).observe(byId("stage"));
}

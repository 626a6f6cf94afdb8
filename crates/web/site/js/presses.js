// Presses that a browser would pass to the wrong control, or to none.

/** A press is the second of a pair within so many milliseconds and pixels of the first. */
const PAIR = { time: 500, distance: 30 };

/**
 * When a press moves its control or replaces it, the second press of a double click or tap finds
 * something else under the pointer. This keeps it from acting there.
 */
export function guardPresses() {
  /** @type {{ control: Element, x: number, y: number, time: number } | undefined} */
  let first;
  let isStray = false;

  /** @param {MouseEvent} event */
  function followsFirst({ clientX, clientY, timeStamp, detail }) {
    if (!first) return false;
    const { control, x, y, time } = first;
    const isSoon = detail > 1 || timeStamp - time < PAIR.time;
    const isNear = Math.hypot(clientX - x, clientY - y) < PAIR.distance;
    return isSoon && isNear && !control.contains(document.elementFromPoint(x, y));
  }

  /** @param {MouseEvent} event */
  function screen(event) {
    // A click by a key or a script has no count.
    if (event.type === "click" && event.detail === 0) return;
    if (event.type === "pointerdown") isStray = followsFirst(event);
    if (event.type === "mousedown") isStray ||= followsFirst(event);
    if (!isStray) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  /** @param {MouseEvent} event */
  function remember({ type, detail, target, clientX: x, clientY: y }) {
    if ((type === "click" && detail === 0) || !(target instanceof Element)) return;
    const control = target.closest("button, [role=application]");
    first = control ? { control, x, y, time: performance.now() } : undefined;
  }

  for (const type of /** @type {const} */ (["pointerdown", "mousedown", "pointerup", "click"])) {
    addEventListener(type, screen, { capture: true });
  }
  // These come after the control's own handlers, however long those took.
  addEventListener("pointerup", remember);
  addEventListener("click", remember);
}

// Keys, swipes and taps.

/** @typedef {"undo" | "restart" | "previous" | "next" | "list" | "close" | "solution"} Command */

/** @type {Record<string, string | undefined>} By a key's place, so that they suit any layout. */
const MOVE_KEYS = {
  ...{ ArrowLeft: "l", ArrowUp: "u", ArrowRight: "r", ArrowDown: "d" },
  ...{ KeyA: "l", KeyW: "u", KeyD: "r", KeyS: "d" },
};

/** @type {Record<string, Command | undefined>} */
const COMMAND_KEYS = {
  ...{ u: "undo", z: "undo", backspace: "undo", r: "restart" },
  ...{ p: "previous", n: "next", l: "list", escape: "close" },
};

/** In pixels. A shorter drag is a tap. */
const SWIPE = 20;

/**
 * @param {(move: string) => boolean} onMove Says whether the key was for the game.
 * @param {(command: Command) => void} onCommand
 */
export function watchKeys(onMove, onCommand) {
  addEventListener("keydown", (event) => {
    // A keyboard with other letters than Latin ones has ours in their usual places.
    const isLatin = !/^Key/.test(event.code) || /^[ -~]$/.test(event.key);
    const key = (isLatin ? event.key : event.code.slice(3)).toLowerCase();
    const isHeldDown = event.ctrlKey || event.metaKey;
    if (event.altKey || (isHeldDown && key !== "z")) return;
    const move = isHeldDown ? undefined : (MOVE_KEYS[event.key] ?? MOVE_KEYS[event.code]);
    const command = move ? undefined : COMMAND_KEYS[key];
    if (command && (!event.repeat || command === "undo")) onCommand(command);
    if (command || (move && onMove(move))) event.preventDefault();
  });
}

/**
 * A swipe is one move, made as soon as its way is clear.
 * @param {HTMLElement} area
 * @param {(move: string) => unknown} onMove
 * @param {(event: PointerEvent) => void} onTap
 */
export function watchPointer(area, onMove, onTap) {
  /** @type {PointerEvent | null} */
  let start = null;
  area.addEventListener("pointerdown", (event) => {
    // A second finger is for zooming.
    start = event.isPrimary && event.button === 0 ? event : null;
    if (start) area.setPointerCapture(event.pointerId);
  });
  area.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (!start) return;
    const [x, y] = [clientX - start.clientX, clientY - start.clientY];
    if (Math.hypot(x, y) < SWIPE) return;
    start = null;
    onMove(Math.abs(x) > Math.abs(y) ? (x < 0 ? "l" : "r") : y < 0 ? "u" : "d");
  });
  area.addEventListener("pointerup", () => {
    if (start) onTap(start);
    start = null;
  });
  area.addEventListener("pointercancel", () => (start = null));
  // Or else the browser takes a swipe for a fling, and the next tap only stops that.
  /** @param {TouchEvent} event */
  const keepStill = (event) => event.touches.length === 1 && event.preventDefault();
  area.addEventListener("touchmove", keepStill, { passive: false });
}

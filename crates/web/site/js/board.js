// Draws a game into an <svg>, one unit a square. Pieces keep their elements, so that they glide.

/** @import { Hint, Layout, Point, SokobanState, State, TilesState } from "../pkg/pushpack.js" */
import { svg } from "./dom.js";

/** Pixels a square, under which the view scrolls instead of shrinking, and over which it stops growing. */
const SMALLEST = { sokoban: 8, tiles: 28 };
const LARGEST = { sokoban: 76, tiles: 120 };
const MARGIN = 0.1;
const DEGREES = { right: 0, down: 90, left: 180, up: 270 };

/** @param {Point} point */
const keyOf = ({ x, y }) => `${x},${y}`;

/** @param {Point[]} points */
const squares = (points) => points.map(({ x, y }) => `M${x} ${y}h1v1h-1z`).join("");

/** @param {Point[]} points */
const rings = (points) =>
  points.map(({ x, y }) => `M${x + 0.3} ${y + 0.5}a.2 .2 0 0 0 .4 0a.2 .2 0 0 0-.4 0`).join("");

/**
 * @param {SVGElement} piece
 * @param {Point} point
 */
function place(piece, { x, y }) {
  piece.style.transform = `translate(${x}px, ${y}px)`;
}

export class Board {
  #root;
  #layout;
  #goals;
  #pieces = svg("g");
  /** @type {Map<string | number, SVGElement>} Boxes by their square, tiles by their number. */
  #elements = new Map();
  #underfoot = svg("circle", { class: "underfoot", cx: 0.5, cy: 0.5, r: 0.44 });
  #player = svg("g", { class: "piece player" }, this.#underfoot, svg("use", { href: "#porter" }));
  #pointer = svg("use", { class: "hint", href: "#pointer", display: "none" });

  /**
   * @param {SVGSVGElement} root
   * @param {Layout} layout
   */
  constructor(root, layout) {
    this.#root = root;
    this.#layout = layout;
    this.#goals = new Set(layout.goals.map(keyOf));
    const [width, height] = [layout.width + 2 * MARGIN, layout.height + 2 * MARGIN];
    root.setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${width} ${height}`);
    if (layout.kind === "tiles") {
      const tray = svg("rect", { class: "tray", x: -MARGIN, y: -MARGIN, width, height, rx: 0.2 });
      root.replaceChildren(tray, this.#pieces, this.#pointer);
    } else {
      root.replaceChildren(
        svg("path", { class: "floor", d: squares(layout.floor) }),
        svg("path", { class: "walls", d: squares(layout.walls) }),
        svg("path", { class: "goals", d: rings(layout.goals) }),
        this.#pieces,
        this.#player,
        this.#pointer,
      );
    }
  }

  /**
   * @param {State} state
   * @param {Hint | null} hint
   */
  draw(state, hint) {
    if (state.kind === "tiles") this.#drawTiles(state);
    else this.#drawSokoban(state);
    this.#pointer.setAttribute("display", hint ? "inline" : "none");
    if (hint) {
      const turn = `rotate(${DEGREES[hint.direction]} .5 .5)`;
      this.#pointer.setAttribute("transform", `translate(${hint.x} ${hint.y}) ${turn}`);
    }
  }

  /**
   * Centres the board in its element, or as much of it around `focus` as can be made out.
   * @param {Point} focus
   */
  frame(focus) {
    const { kind, width, height } = this.#layout;
    const room = this.#root.getBoundingClientRect();
    const whole = Math.min(room.width / (width + 2 * MARGIN), room.height / (height + 2 * MARGIN));
    const scale = Math.min(Math.max(whole, SMALLEST[kind]), LARGEST[kind]);
    const [across, down] = [room.width / scale, room.height / scale];
    /** @type {(squares: number, shown: number, at: number) => number} */
    const start = (squares, shown, at) =>
      shown >= squares
        ? (squares - shown) / 2
        : Math.min(Math.max(at + 0.5 - shown / 2, -MARGIN), squares + MARGIN - shown);
    const view = [start(width, across, focus.x), start(height, down, focus.y), across, down];
    this.#root.setAttribute("viewBox", view.join(" "));
  }

  /**
   * The square under a pointer, if there is one.
   * @param {MouseEvent} event
   * @returns {Point | undefined}
   */
  squareAt({ clientX, clientY }) {
    const toBoard = this.#root.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
    const onBoard = x >= 0 && y >= 0 && x < this.#layout.width && y < this.#layout.height;
    return onBoard ? { x: Math.floor(x), y: Math.floor(y) } : undefined;
  }

  /** @param {SokobanState} state */
  #drawSokoban({ boxes, player }) {
    const wanted = new Set(boxes.map(keyOf));
    const moved = [...this.#elements].filter(([key]) => !wanted.has(String(key)));
    for (const [key] of moved) this.#elements.delete(key);
    for (const box of boxes) {
      const key = keyOf(box);
      if (this.#elements.has(key)) continue;
      const element = moved.shift()?.[1] ?? this.#add(svg("use", { class: "piece box" }));
      element.setAttribute("href", this.#goals.has(key) ? "#placed-box" : "#loose-box");
      place(element, box);
      this.#elements.set(key, element);
    }
    place(this.#player, player);
    this.#underfoot.setAttribute("display", this.#goals.has(keyOf(player)) ? "inline" : "none");
  }

  /** @param {TilesState} state */
  #drawTiles({ tiles }) {
    const fontSize = Math.min(0.42, 1.1 / String(tiles.length).length);
    for (const tile of tiles) {
      const element = this.#elements.get(tile.number) ?? this.#add(newTile(tile.number, fontSize));
      element.classList.toggle("home", tile.home);
      place(element, tile);
      this.#elements.set(tile.number, element);
    }
  }

  /** @param {SVGElement} element */
  #add(element) {
    return this.#pieces.appendChild(element);
  }
}

/**
 * @param {number} number
 * @param {number} fontSize
 */
function newTile(number, fontSize) {
  // Browsers round tiny font sizes, so the text is set large and scaled down.
  const text = { transform: "translate(.5 .5) scale(.01)", "font-size": fontSize * 100 };
  return svg(
    "g",
    { class: "piece tile" },
    svg("rect", { x: 0.04, y: 0.04, width: 0.92, height: 0.92, rx: 0.12 }),
    svg("text", text, String(number)),
  );
}

// A position as SVG, one unit a square, out of the drawings that the page defines.

/** @import { Puzzle } from "./rules.mjs" */
/** @import { Level } from "./set.mjs" */
import { isHome } from "./rules.mjs";

/** @typedef {"art" | "ink"} Medium In colour, or in outline. */

/** Around a board, in squares. Tiles have their tray there. */
export const RIM = 0.1;

/** @type {Record<string, string>} */
const LOOKS = { l: "left", u: "up", r: "right", d: "down" };

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function svg(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}

export class Board {
  /** @type {Map<number, SVGElement>} By their numbers. The player is 0. */
  #pieces = new Map();
  #level;
  #medium;

  /**
   * @param {Level} level
   * @param {Medium} medium
   */
  constructor(level, medium) {
    this.#level = level;
    this.#medium = medium;
    const [width, height] = [level.width + 2 * RIM, level.height + 2 * RIM];
    const viewBox = `${-RIM} ${-RIM} ${width} ${height}`;
    const attributes = { viewBox, class: medium, role: "img", "aria-label": level.name };
    this.element = /** @type {SVGSVGElement} */ (svg("svg", attributes));
    if (level.goal && medium === "art") {
      this.element.append(svg("rect", { x: -RIM, y: -RIM, width, height, rx: 2 * RIM }));
    }
    [...(level.ground ?? "")].forEach((ground, square) => {
      const href = `#${medium}-${ground.charCodeAt(0)}`;
      if (ground !== "#") this.element.append(svg("use", { href, ...this.#place(square) }));
    });
  }

  /** @param {Puzzle & { moves?: string }} position */
  show(position) {
    position.pieces.forEach((piece, square) => {
      if (piece === 0) return;
      const isMarked = isHome(position, square) && !(position.goal && this.#medium === "ink");
      const name = position.goal ? `tile-${piece}` : "box";
      this.#put(piece, square, isMarked ? `${name}-home` : name);
    });
    const look = LOOKS[position.moves?.at(-1) ?? "d"];
    if (!position.goal) this.#put(0, position.mover, `player-${look}`);
    return this.element;
  }

  /**
   * The square at a point of the window, or -1.
   * @param {{ clientX: number, clientY: number }} point
   */
  squareAt({ clientX, clientY }) {
    const { width, height } = this.#level;
    const toSquares = this.element.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toSquares);
    return x < 0 || x >= width || y < 0 || y >= height ? -1 : Math.floor(y) * width + Math.floor(x);
  }

  /** @param {number} square */
  #place(square) {
    return { x: square % this.#level.width, y: Math.floor(square / this.#level.width) };
  }

  /**
   * @param {number} number
   * @param {number} square
   * @param {string} name
   */
  #put(number, square, name) {
    const piece = this.#pieces.get(number) ?? svg("use", { class: "piece" });
    const [href, { x, y }] = [`#${this.#medium}-${name}`, this.#place(square)];
    // Setting it builds the drawing anew, even if it is the same.
    if (piece.getAttribute("href") !== href) piece.setAttribute("href", href);
    piece.style.transform = `translate(${x}px, ${y}px)`;
    if (!this.#pieces.has(number)) this.#pieces.set(number, this.element.appendChild(piece));
  }
}

// Draws the canvas into an <svg> that scrolls. Only the squares in view have elements.

/** @import { Area, Canvas, Point, Scene } from "../../pkg/pushpack.js" */
/** @import { Mark } from "./analysis.js" */
import { sceneOf, spriteHref } from "../art.js";
import { svg } from "../dom.js";

/** Pixels a square, under which the view scrolls instead of shrinking, and over which it stops growing. */
const SMALLEST = 18;
const LARGEST = 64;
/** The squares that are drawn beyond each edge of the view, so that scrolling shows no gap. */
const BEYOND = 4;
/** The pixels above and to the left of the squares, where rows and columns are numbered. */
const RULER = 16;

export class CanvasView {
  #viewport;
  #root;
  #grid = svg("path", { class: "grid" });
  #ground = new Layer();
  #floorMarks = new Layer();
  #pieces = new Layer();
  #pieceMarks = new Layer();
  #rulers = svg("g", { class: "rulers" });
  #selection = svg("g", { class: "selection" }, svg("path"), svg("path"));
  #cursor = svg("rect", { width: 1, height: 1, fill: "none" });
  /** @type {Canvas | undefined} */
  #canvas;
  /** @type {Scene} */
  #scene = { width: 0, height: 0, ground: [], pieces: [] };
  /** @type {Map<number, Mark>} By the square's place in reading order. */
  #marks = new Map();
  #side = SMALLEST;

  /**
   * @param {HTMLElement} viewport
   * @param {SVGSVGElement} root
   */
  constructor(viewport, root) {
    this.#viewport = viewport;
    this.#root = root;
    const layers = [this.#ground, this.#floorMarks, this.#pieces, this.#pieceMarks];
    root.append(this.#grid, this.#rulers, ...layers.map(({ element }) => element));
    root.append(this.#cursor, this.#selection);
    viewport.addEventListener("scroll", () => this.#fill());
    new ResizeObserver(() => this.#fit()).observe(viewport);
  }

  /**
   * @param {Canvas} canvas
   * @param {[Mark, Point][]} marks A later one takes the place of an earlier one.
   * @param {Point} cursor
   * @param {Area} selection
   */
  draw(canvas, marks, cursor, { x, y, width, height }) {
    if (canvas !== this.#canvas) this.#scene = sceneOf(canvas);
    this.#canvas = canvas;
    this.#marks = new Map(marks.map(([mark, { x, y }]) => [y * this.#scene.width + x, mark]));
    this.#cursor.setAttribute("transform", `translate(${cursor.x} ${cursor.y})`);
    for (const outline of this.#selection.children)
      outline.setAttribute("d", `M${x} ${y}h${width}v${height}h${-width}z`);
    this.#fit();
  }

  revealCursor() {
    this.#cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /**
   * The square under a pointer, which may be off the canvas.
   * @param {MouseEvent} event
   * @returns {Point}
   */
  squareAt({ clientX, clientY }) {
    const { left, top } = this.#root.getBoundingClientRect();
    const along = (/** @type {number} */ pixels) => Math.floor((pixels - RULER) / this.#side);
    return { x: along(clientX - left), y: along(clientY - top) };
  }

  #fit() {
    const { width, height } = this.#scene;
    const { offsetWidth, offsetHeight } = this.#viewport;
    const padding = 2 * parseFloat(getComputedStyle(this.#viewport).paddingTop) + RULER + 1;
    const whole = Math.min((offsetWidth - padding) / width, (offsetHeight - padding) / height);
    this.#side = Math.min(Math.max(Math.floor(whole), SMALLEST), LARGEST);
    const margin = RULER / this.#side;
    this.#root.setAttribute("viewBox", `${-margin} ${-margin} ${width + margin} ${height + margin}`);
    this.#root.setAttribute("width", String(width * this.#side + RULER));
    this.#root.setAttribute("height", String(height * this.#side + RULER));
    const columns = Array.from({ length: width + 1 }, (_, x) => `M${x} 0V${height}`);
    const rows = Array.from({ length: height + 1 }, (_, y) => `M0 ${y}H${width}`);
    this.#grid.setAttribute("d", [...columns, ...rows].join(""));
    this.#fill();
  }

  #fill() {
    const { width, height, ground, pieces } = this.#scene;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#viewport;
    /** @type {(start: number, length: number, squares: number) => number[]} */
    const inView = (start, length, squares) => {
      const first = Math.max(Math.floor(start / this.#side) - BEYOND, 0);
      const end = Math.min(Math.ceil((start + length) / this.#side) + BEYOND, squares);
      return Array.from({ length: end - first }, (_, index) => first + index);
    };
    const columns = inView(scrollLeft, clientWidth, width);
    const rows = inView(scrollTop, clientHeight, height);
    const squares = rows.flatMap((y) => columns.map((x) => ({ x, y, index: y * width + x })));
    this.#number(columns, rows);
    /** @type {(kinds: Mark[]) => (index: number) => string | undefined} */
    const marks = (kinds) => (index) => {
      const mark = this.#marks.get(index);
      return mark && kinds.includes(mark) ? `mark-${mark}` : undefined;
    };
    this.#ground.show(squares, (index) => ground[index]);
    this.#floorMarks.show(squares, marks(["dead", "unneeded"]));
    this.#pieces.show(squares, (index) => pieces[index]);
    this.#pieceMarks.show(squares, marks(["unmoved", "fault"]));
  }

  /**
   * Fills the rulers, which are drawn in pixels.
   * @param {number[]} columns
   * @param {number[]} rows
   */
  #number(columns, rows) {
    const [middle, edge] = [(/** @type {number} */ at) => (at + 0.5) * this.#side, -RULER / 2];
    this.#rulers.setAttribute("transform", `scale(${1 / this.#side})`);
    this.#rulers.replaceChildren(
      ...columns.map((x) => svg("text", { x: middle(x), y: edge }, String(x + 1))),
      ...rows.map((y) => svg("text", { x: edge, y: middle(y) }, String(y + 1))),
    );
  }
}

/** Sprites in reading order. Those that stay as they are keep their elements. */
class Layer {
  element = svg("g");
  /** @type {Map<string, SVGElement>} */
  #shown = new Map();

  /**
   * @param {(Point & { index: number })[]} squares
   * @param {(index: number) => string | null | undefined} spriteAt
   */
  show(squares, spriteAt) {
    const before = this.#shown;
    this.#shown = new Map();
    /** @type {SVGElement | undefined} */
    let previous;
    for (const { x, y, index } of squares) {
      const name = spriteAt(index);
      if (!name) continue;
      const key = `${x} ${y} ${name}`;
      const use = before.get(key) ?? svg("use", { href: spriteHref(name), x, y });
      if (!before.delete(key))
        this.element.insertBefore(use, previous ? previous.nextSibling : this.element.firstChild);
      this.#shown.set(key, (previous = use));
    }
    for (const gone of before.values()) gone.remove();
  }
}

// What the hand does on the canvas: painting, flooding, and working on a selection.

/** @import { Area, Brush, Canvas, Direction, Point } from "../../pkg/pushpack.js" */
/** @import { Editor } from "./editor.js" */
import { editCanvas } from "../../pkg/pushpack.js";

/**
 * @typedef {"paint" | "flood" | "select"} Tool
 * @typedef {object} Gesture All that one press of the pointer does. It is undone as one.
 * @property {(squares: Point[]) => void} extend
 * @property {() => void} end
 * @property {() => void} cancel
 * @typedef {{ piece: Canvas, under: Canvas }} Lifted
 */

/** @type {Record<Direction, Point>} */
const STEPS = {
  left: { x: -1, y: 0 },
  up: { x: 0, y: -1 },
  right: { x: 1, y: 0 },
  down: { x: 0, y: 1 },
};

/** @type {(value: number, most: number) => number} */
const clamp = (value, most) => Math.max(Math.min(value, most), 0);

export class Tools {
  /** @type {Tool} */
  tool = "paint";
  /** @type {Brush} */
  brush = "wall";
  /** @type {Canvas | undefined} What was copied last. */
  copied;
  /** The opposite corners of the selection. */
  #anchor = { x: 1, y: 1 };
  #cursor = { x: 1, y: 1 };
  /** @type {(Lifted & { result: Canvas }) | undefined} A piece that moves on without a trace. */
  #laid;
  #editor;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
  }

  /** The square that the keyboard works on. */
  get cursor() {
    return this.#onCanvas(this.#cursor);
  }

  /** @returns {Area} At least the cursor's square. */
  get selection() {
    const [one, other] = [this.#onCanvas(this.#anchor), this.cursor];
    const [width, height] = [Math.abs(one.x - other.x) + 1, Math.abs(one.y - other.y) + 1];
    return { x: Math.min(one.x, other.x), y: Math.min(one.y, other.y), width, height };
  }

  /** Whether the selection is more than the cursor. */
  get hasSelection() {
    const { width, height } = this.selection;
    return width * height > 1 || this.#floating !== undefined;
  }

  /** @param {Brush} brush */
  choose(brush) {
    this.brush = brush;
    if (this.tool === "select") this.tool = "paint";
    this.#editor.refresh();
  }

  /** @param {Tool} tool It is put down if it is in hand. */
  toggle(tool) {
    this.tool = this.tool === tool ? "paint" : tool;
    this.#editor.refresh();
  }

  /**
   * @param {Point} cursor
   * @param {Point} anchor
   */
  select(cursor, anchor = cursor) {
    [this.#cursor, this.#anchor, this.#laid] = [cursor, anchor, undefined];
    this.#editor.refresh();
  }

  selectAll() {
    const { width, height } = this.#editor.size;
    this.tool = "select";
    this.select({ x: width - 1, y: height - 1 }, { x: 0, y: 0 });
  }

  /**
   * @param {Direction} direction
   * @param {boolean} [stretches] Whether the selection's other corner stays.
   */
  moveCursor(direction, stretches = false) {
    const { x, y } = STEPS[direction];
    const cursor = this.#onCanvas({ x: this.cursor.x + x, y: this.cursor.y + y });
    this.select(cursor, stretches ? this.#anchor : cursor);
  }

  /**
   * Starts what the tool in hand does.
   * @param {Point} start
   * @param {{ erases?: boolean, copies?: boolean }} how
   * @returns {Gesture}
   */
  press(start, { erases = false, copies = false } = {}) {
    const brush = erases ? "floor" : this.brush;
    if (this.tool === "flood") return this.#flood(start, brush);
    if (this.tool === "paint" || erases) return this.#stroke(start, brush);
    const { x, y, width, height } = this.selection;
    const isInside = start.x >= x && start.x < x + width && start.y >= y && start.y < y + height;
    if (isInside && this.hasSelection) return this.#carry(start, copies);
    this.select(start);
    return { extend: (squares) => this.select(squares.at(-1) ?? start, start), end() {}, cancel() {} };
  }

  /** @param {Brush} brush */
  fill(brush = this.brush) {
    this.#editor.edit([{ kind: "fill", brush, area: this.selection }]);
  }

  copy() {
    this.copied = this.#lift(true).piece;
    this.#editor.refresh();
    return this.copied;
  }

  cut() {
    const piece = this.copy();
    this.fill("floor");
    return piece;
  }

  paste() {
    if (!this.copied) return;
    this.tool = "select";
    this.#lay({ piece: this.copied, under: this.#canvas }, this.selection);
  }

  /** @param {Direction} direction */
  nudge(direction) {
    const { x, y } = this.selection;
    const step = STEPS[direction];
    this.#slide(this.#floating ?? this.#lift(false), { x: x + step.x, y: y + step.y });
  }

  /**
   * Adds one after the selection.
   * @param {"row" | "column"} line
   */
  insert(line) {
    const [first, length] = this.#span(line);
    this.#editor.edit([{ kind: "insert", line, at: first + length }]);
  }

  /**
   * Takes out all that the selection touches.
   * @param {"row" | "column"} line
   */
  delete(line) {
    const [[at, length], { x, y }] = [this.#span(line), this.selection];
    if (this.#editor.edit(Array(length).fill({ kind: "delete", line, at }))) this.select({ x, y });
  }

  get #canvas() {
    return this.#editor.draft.canvas;
  }

  get #floating() {
    return this.#laid?.result === this.#canvas ? this.#laid : undefined;
  }

  /**
   * A stroke that ends where it began, on a square that has what the brush paints, takes that away.
   * @param {Point} start
   * @param {Brush} brush
   */
  #stroke(start, brush) {
    const from = this.#canvas;
    /** @type {Point[]} */
    let path = [];
    let hasMoved = false;
    /** @param {"paint" | "remove"} kind */
    const apply = (kind) =>
      this.#editor.edit(path.map((square) => ({ kind, brush, ...square })), { from, gesture });
    /** @type {Gesture} */
    const gesture = {
      extend: (squares) => {
        hasMoved = path.length > 0;
        // The player is carried along, and leaves the squares on the way as they were.
        path = brush === "player" ? squares.slice(-1) : [...path, ...squares];
        this.select(path.at(-1) ?? start);
        apply("paint");
      },
      end: () => !hasMoved && this.#canvas === from && apply("remove"),
      cancel: () => this.#editor.cancel(gesture),
    };
    gesture.extend([start]);
    return gesture;
  }

  /**
   * @param {Point} start
   * @param {Brush} brush
   */
  #flood(start, brush) {
    /** @type {Gesture} */
    const gesture = { extend() {}, end() {}, cancel: () => this.#editor.cancel(gesture) };
    this.select(start);
    this.#editor.edit([{ kind: "flood", brush, ...start }], { gesture });
    return gesture;
  }

  /**
   * Drags the selection. A press that goes nowhere selects its square instead.
   * @param {Point} start
   * @param {boolean} copies
   */
  #carry(start, copies) {
    const [corner, lifted] = [this.selection, (!copies && this.#floating) || this.#lift(copies)];
    let hasMoved = false;
    /** @type {Gesture} */
    const gesture = {
      extend: (squares) => {
        const { x, y } = squares.at(-1) ?? start;
        hasMoved = true;
        this.#slide(lifted, { x: corner.x + x - start.x, y: corner.y + y - start.y }, gesture);
      },
      end: () => hasMoved || this.select(start),
      cancel: () => {
        this.#editor.cancel(gesture);
        this.select(start);
      },
    };
    return gesture;
  }

  /**
   * @param {boolean} copies Whether the selection also stays where it is.
   * @returns {Lifted}
   */
  #lift(copies) {
    const [canvas, area] = [this.#canvas, this.selection];
    const under = copies ? canvas : editCanvas(canvas, [{ kind: "fill", brush: "floor", area }]);
    return { piece: editCanvas(canvas, [{ kind: "extract", area }]), under };
  }

  /**
   * Lays the selection's piece as near to `corner` as the canvas allows.
   * @param {Lifted} lifted
   * @param {Point} corner
   * @param {Gesture} [gesture]
   */
  #slide(lifted, { x, y }, gesture) {
    const [{ size }, { width, height }] = [this.#editor, this.selection];
    const corner = { x: clamp(x, size.width - width), y: clamp(y, size.height - height) };
    this.#lay(lifted, corner, gesture);
  }

  /**
   * @param {Lifted} lifted
   * @param {Point} corner
   * @param {Gesture} [gesture]
   */
  #lay({ piece, under }, { x, y }, gesture) {
    if (!this.#editor.edit([{ kind: "paste", piece, x, y }], { from: under, gesture })) return;
    this.#anchor = { x, y };
    this.#cursor = { x: x + (piece[0]?.length ?? 1) - 1, y: y + piece.length - 1 };
    this.#laid = { piece, under, result: this.#canvas };
    this.#editor.refresh();
  }

  /**
   * @param {"row" | "column"} line
   * @returns {[first: number, length: number]}
   */
  #span(line) {
    const { x, y, width, height } = this.selection;
    return line === "row" ? [y, height] : [x, width];
  }

  /** @param {Point} point */
  #onCanvas({ x, y }) {
    const { width, height } = this.#editor.size;
    return { x: clamp(x, width - 1), y: clamp(y, height - 1) };
  }
}

// One level on the stage: the part of it that is in view, the hint, and a map of the whole.

/** @import { Hint, Level, Point } from "../../pkg/pushpack.js" */
/** @import { Piece } from "./pieces.js" */
/** @import { Held, Player } from "./player.js" */
/** @import { Area, Scales } from "./viewport.js" */
import { sceneOf, spriteHref } from "../art.js";
import { byId, setText, typed } from "../dom.js";
import { Overview } from "./overview.js";
import { isSame, piecesAtRest, piecesInPlay } from "./pieces.js";
import { Sprites } from "./sprites.js";
import { Viewport } from "./viewport.js";

/** @type {Record<Level["kind"], Scales>} */
const SCALES = {
  sokoban: { legible: 10, comfortable: 24, largest: 76 },
  tiles: { legible: 22, comfortable: 40, largest: 120 },
};

const DEGREES = { right: 0, down: 90, left: 180, up: 270 };

/** @type {Area} */
const NOTHING = { x: 0, y: 0, width: 0, height: 0 };

/** @param {Player} player */
export const focusOf = ({ state }) => (state.kind === "tiles" ? state.gap : state.player);

export class Board {
  #root = typed("board", SVGSVGElement);
  #scene;
  #view;
  #sprites;
  /** @type {Overview | undefined} Only a large board needs one. */
  #overview;
  /** @type {{ pieces: Piece[], focus?: Point, hint?: Hint | null, held?: Held }} */
  #shown;
  /** @type {Piece[] | undefined} Those that the canvases have. */
  #painted;

  /** @param {Level} level */
  constructor(level) {
    this.#scene = sceneOf(level);
    const { width, height } = this.#scene;
    this.#view = new Viewport(this.#scene, SCALES[level.kind]);
    this.#sprites = new Sprites(typed("sprites", SVGGElement), this.#scene);
    this.#shown = { pieces: piecesAtRest(this.#scene) };
    typed("map-marks", SVGSVGElement).setAttribute("viewBox", `0 0 ${width} ${height}`);
    byId("map").style.setProperty("--shape", String(width / height));
    const tray = { x: -0.1, y: -0.1, width: width + 0.2, height: height + 0.2 };
    place(typed("tray", SVGRectElement), level.kind === "tiles" ? tray : NOTHING);
    this.resize();
  }

  /**
   * Draws the game. The view follows the player or the gap, and a new hint, but otherwise stays
   * where the visitor put it.
   * @param {Player} player
   */
  show(player) {
    const { mode, state } = player;
    const [focus, hint] = [focusOf(player), mode.name === "hinting" ? state.hint : null];
    if (!isSame(focus, this.#shown.focus)) this.#view.reveal(focus);
    if (hint && !isSame(hint, this.#shown.hint)) this.#view.reveal(hint);
    this.#shown = { pieces: piecesInPlay(player), focus, hint, held: player.held };
    this.#draw();
  }

  resize() {
    const measure = () => {
      const { width, height } = this.#root.getBoundingClientRect();
      this.#view.room = { width: Math.max(width, 1), height: Math.max(height, 1) };
    };
    // The zoom buttons take room from a board that is too large even without them.
    const { classList } = byId("stage");
    classList.remove("zoomable");
    measure();
    if (classList.toggle("zoomable", this.isZoomable)) measure();
    const { focus, hint } = this.#shown;
    const point = hint ?? focus;
    if (point) this.#view.reveal(point);
    this.#draw();
  }

  get isZoomable() {
    return this.#view.isZoomable;
  }

  get isCropped() {
    return this.#view.isCropped;
  }

  /**
   * @param {number} factor
   * @param {Point} [pixel] Where in the window the board stays put. By default, at the focus.
   */
  zoom(factor, pixel) {
    const { x, y, width, height } = this.#view.area;
    const { focus } = this.#shown;
    const seen = focus && focus.x > x && focus.x < x + width && focus.y > y && focus.y < y + height;
    const usual = seen ? focus : { x: x + width / 2, y: y + height / 2 };
    this.#view.zoom(factor, pixel ? this.#pointAt(pixel) : usual);
    this.#draw();
  }

  toggleWhole() {
    this.#view.toggleWhole();
    this.resize();
  }

  /**
   * Moves the view by pixels.
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    this.#view.pan(dx / this.#view.scale, dy / this.#view.scale);
    this.#draw();
  }

  /** @param {Point} pixel A point of the window that lies on the map. */
  centreOnMap(pixel) {
    this.#view.centre(this.#pointAt(pixel, typed("map-marks", SVGSVGElement)));
    this.#draw();
  }

  /**
   * The square under a point of the window, if there is one.
   * @param {Point} pixel
   */
  squareAt(pixel) {
    const { x, y } = this.#pointAt(pixel);
    const onBoard = x >= 0 && y >= 0 && x < this.#scene.width && y < this.#scene.height;
    return onBoard ? { x: Math.floor(x), y: Math.floor(y) } : undefined;
  }

  /**
   * @param {Point} pixel
   * @returns {Point}
   */
  #pointAt(pixel, svg = this.#root) {
    const { x, y } = DOMPoint.fromPoint(pixel).matrixTransform(svg.getScreenCTM()?.inverse());
    return { x, y };
  }

  #draw() {
    const { area, scale, isLegible, isCropped } = this.#view;
    const { pieces, focus, hint, held } = this.#shown;
    this.#root.setAttribute("viewBox", [area.x, area.y, area.width, area.height].join(" "));
    this.#sprites.draw(pieces, isLegible ? area : NOTHING);
    const pointer = typed("pointer", SVGGElement);
    pointer.setAttribute("display", hint ? "inline" : "none");
    if (hint) {
      const turn = `rotate(${DEGREES[hint.direction]} .5 .5)`;
      pointer.setAttribute("transform", `translate(${hint.x} ${hint.y}) ${turn}`);
    }

    drawHeld(held);

    const stage = byId("stage");
    stage.classList.toggle("cropped", isCropped);
    stage.classList.toggle("far", !isLegible);
    setText("zoom-fit", isCropped ? "Whole" : "Near");
    if (isLegible && !isCropped) return;

    const far = typed("far", HTMLCanvasElement);
    if (this.#painted !== pieces) {
      this.#overview ??= new Overview(this.#scene);
      this.#overview.draw(pieces, [far, typed("map-picture", HTMLCanvasElement)]);
      this.#painted = pieces;
    }
    far.style.transform = `scale(${scale}) translate(${-area.x}px, ${-area.y}px)`;
    place(typed("map-frame", SVGRectElement), area);
    for (const mark of stage.querySelectorAll("[data-mark]")) {
      const point = mark.getAttribute("data-mark") === "hint" ? hint : focus;
      mark.setAttribute("d", point ? `M${point.x + 0.5} ${point.y + 0.5}h.001` : "");
    }
  }
}

/**
 * Marks the box that is picked up, where it can go, and the square to which it is dragged.
 * @param {Held | undefined} held
 */
function drawHeld(held) {
  const dots = held?.destinations.map(({ x, y }) => `M${x + 0.5} ${y + 0.5}h.001`).join("");
  for (const path of document.querySelectorAll(".destinations")) path.setAttribute("d", dots ?? "");
  const [frame, ghost] = [typed("held", SVGGElement), typed("ghost", SVGUseElement)];
  ghost.setAttribute("href", spriteHref("box"));
  for (const [mark, square] of /** @type {const} */ ([[frame, held?.box], [ghost, held?.over]])) {
    mark.setAttribute("display", square ? "inline" : "none");
    if (square) mark.setAttribute("transform", `translate(${square.x} ${square.y})`);
  }
}

/**
 * @param {SVGRectElement} rectangle
 * @param {Area} area
 */
function place(rectangle, area) {
  for (const [name, value] of Object.entries(area)) rectangle.setAttribute(name, String(value));
}

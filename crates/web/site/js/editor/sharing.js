// The "Share" panel: the open level's link, its QR code and pictures.

/** @import { SokobanLevel } from "../../pkg/pushpack.js" */
/** @import { Background } from "../background.js" */
/** @import { Editor } from "./editor.js" */
import { picture, qrCode } from "../../pkg/pushpack.js";
import { Latest } from "../background.js";
import { byId, onClick, setText, svg, typed } from "../dom.js";
import { linkTo } from "../links.js";
import { copyOnClick, fileStem, saveFile } from "../output.js";
import { reason } from "../words.js";
import { isFinished, solutionsOf } from "./analysis.js";
import { winnersOf } from "./draft.js";

/** Milliseconds without a change after which the link is made. */
const SETTLING = 150;
/** The squares of white that a scanner needs around a QR code, and the pixels of one in a file. */
const QUIET_ZONE = 4;
const MODULE_PIXELS = 8;

export class Sharing {
  #editor;
  #background;
  #linking = new Latest();
  #link = typed("link", HTMLInputElement);
  #qr = typed("qr", SVGSVGElement);
  #withSolution = typed("with-solution", HTMLInputElement);
  /** What the link was last made for. */
  #subject = "";

  /**
   * @param {Editor} editor
   * @param {Background} background
   */
  constructor(editor, background) {
    this.#editor = editor;
    this.#background = background;
    this.#withSolution.addEventListener("change", () =>
      editor.wish({ solutionInLink: this.#withSolution.checked }),
    );
    copyOnClick("copy-link", () => this.#link.value);
    onClick("save-svg", () => this.#savePicture("svg"));
    onClick("save-png", () => this.#savePicture("png"));
    onClick("save-qr", () => this.#saveQr());
  }

  draw() {
    const { drawn, analysis, playable, wishes } = this.#editor;
    const { whose, solutions } = this.#bestSolutions();
    setText("whose-solution", `With ${whose} solution, which players see only if they ask`);
    this.#withSolution.checked = wishes.solutionInLink;
    for (const id of ["save-png", "save-svg"]) byId(id).ariaDisabled = String(!drawn);

    // There is no link rather than one that lacks what was asked for.
    const isLacking = playable && wishes.solutionInLink && solutions.length === 0;
    const why = isFinished(analysis)
      ? "No solution is known, so there is no link with one."
      : "The link waits for the solver, or for a test play that you win.";
    setText("link-waits", isLacking ? why : "");
    const level = drawn && { ...drawn.level, solutions: wishes.solutionInLink ? solutions : [] };
    this.#makeLink(playable && !isLacking ? level : undefined);
  }

  /** The author's own come first, then those that came with the level, then the solver's. */
  #bestSolutions() {
    const { draft, drawn, analysis } = this.#editor;
    const stored = drawn ? winnersOf(drawn.level) : [];
    const choices = [
      { whose: "your", solutions: stored.filter((solution) => draft.wins?.includes(solution)) },
      { whose: "its stored", solutions: stored },
      { whose: "the solver's", solutions: solutionsOf(analysis) },
    ];
    return choices.find(({ solutions }) => solutions.length > 0) ?? { whose: "a", solutions: [] };
  }

  /** @param {SokobanLevel | undefined} level */
  #makeLink(level) {
    const before = this.#subject;
    if ((this.#subject = JSON.stringify([level])) === before) return;
    this.#showLink("");
    if (!level) return this.#linking.stop();
    this.#linking.start(
      async (signal) => {
        this.#showLink(linkTo(await this.#background.run("link", [level], { signal })));
      },
      (error) => setText("share-error", `There is no link: ${reason(error)}.`),
      SETTLING,
    );
  }

  /** @param {string} link */
  #showLink(link) {
    const modules = link ? qrCode(link) : undefined;
    this.#link.value = link;
    byId("copy-link").ariaDisabled = String(!link);
    byId("save-qr").ariaDisabled = String(!modules);
    setText("share-error", link && !modules ? "This link is too long for a QR code." : "");
    this.#qr.replaceChildren();
    if (!modules) return;
    const side = modules.length + 2 * QUIET_ZONE;
    const dark = modules.flatMap((row, y) =>
      row.map((isDark, x) => (isDark ? `M${x + QUIET_ZONE} ${y + QUIET_ZONE}h1v1h-1z` : "")),
    );
    this.#qr.setAttribute("viewBox", `0 0 ${side} ${side}`);
    this.#qr.append(
      svg("rect", { width: side, height: side, fill: "#fff" }),
      svg("path", { d: dark.join(""), "shape-rendering": "crispEdges" }),
    );
  }

  /** @param {"svg" | "png"} extension */
  #savePicture(extension) {
    const level = this.#editor.drawn?.level;
    if (level) this.#save(`${fileStem(level.title)}.${extension}`, () => picture([level]));
  }

  #saveQr() {
    if (!this.#qr.hasChildNodes()) return;
    const side = this.#qr.viewBox.baseVal.width;
    const [width, height] = [side * MODULE_PIXELS, side * MODULE_PIXELS];
    const copy = svg("svg", { width, height, viewBox: `0 0 ${side} ${side}` });
    copy.append(...this.#qr.cloneNode(true).childNodes);
    const name = `${fileStem(this.#editor.drawn?.level.title)} QR.png`;
    this.#save(name, () => new XMLSerializer().serializeToString(copy));
  }

  /**
   * @param {string} name Of an SVG or a PNG file.
   * @param {() => string} draw Gives the picture as SVG.
   */
  async #save(name, draw) {
    try {
      const drawing = draw();
      saveFile(name, name.endsWith(".png") ? await toPng(drawing) : new Blob([drawing]));
    } catch (error) {
      setText("share-error", `There is no picture: ${reason(error)}.`);
    }
  }
}

/** @param {string} drawing In SVG. */
async function toPng(drawing) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(drawing)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return canvas.convertToBlob();
}

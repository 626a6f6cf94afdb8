// The panel that converts levels to any format, to copy or save. Both pages have one.

/** @import { Conversion, Format, Level, WriteOptions } from "../pkg/pushpack.js" */
/** @import { Background } from "./background.js" */
import { companion } from "../pkg/pushpack.js";
import { Latest } from "./background.js";
import { button, byId, html, onClick, refill, setText, typed } from "./dom.js";
import { LegendField } from "./legend.js";
import { copyOnClick, download, formatMenu, remarksOn, saveFile, traitsOf } from "./output.js";
import { count, reason } from "./words.js";

/**
 * @typedef {{ name: "empty" }
 *   | { name: "working", written: number }
 *   | { name: "done", conversion: Conversion }
 *   | { name: "failed", why: string }} Phase
 * @typedef {object} Details
 * @property {string} [stem] The name of a saved file, without its extension.
 * @property {string} [omission] What the input had that is not among the levels.
 * @property {string} [refusal] Why a result that lacks letters, as U+FFFD shows, is not offered.
 * @property {number} [chosen] The level for a format that holds only one.
 * @property {number} [delay] Milliseconds to wait first, in case the levels change again.
 */

/** The characters of a result that are shown. Copy and Save take all of it. */
const SHOWN = 200_000;

export class Exporter {
  /** @type {readonly Level[]} */
  #levels = [];
  /** @type {Details} */
  #details = {};
  /** @type {Phase} */
  #phase = { name: "empty" };
  #converting = new Latest();
  #background;
  #format;
  #legend = new LegendField("to-symbols", "Write", () => this.#convert());
  #answers = html("input", { id: "with-answers", type: "checkbox" });

  /**
   * @param {HTMLElement} parent
   * @param {Background} background
   */
  constructor(parent, background) {
    this.#background = background;
    parent.classList.add("export");
    parent.append(
      html(
        "div",
        { class: "row" },
        html("select", { id: "target", "aria-label": "Convert to" }),
        html("button", { id: "copy-converted", type: "button" }, "Copy"),
        html("button", { id: "save-converted", type: "button" }, "Save"),
      ),
      this.#legend.element,
      html("label", { id: "answers", class: "quiet check" }, this.#answers, "Let the page show the solutions"),
      html("p", { id: "convert-error", class: "error", role: "alert" }),
      html("p", { id: "losses", class: "quiet", role: "status" }),
      html("div", { id: "companions", class: "row" }),
      html("textarea", {
        id: "converted",
        rows: 5,
        wrap: "off",
        readonly: "",
        "aria-label": "Converted",
      }),
      html("progress", { id: "converting", "aria-label": "Converting" }),
    );
    this.#format = formatMenu("target");
    for (const field of [byId("target"), this.#answers]) {
      field.addEventListener("change", () => this.#convert());
    }
    copyOnClick("copy-converted", () => this.#text ?? "");
    onClick("save-converted", () => {
      if (this.#text) download(this.#details.stem ?? "levels", this.#format(), this.#text);
    });
    this.#enter(this.#phase);
  }

  /**
   * @param {readonly Level[]} levels
   * @param {Details} details
   */
  show(levels, details = {}) {
    this.#levels = levels;
    this.#details = details;
    this.#convert();
  }

  /** @param {number} chosen */
  choose(chosen) {
    this.#details = { ...this.#details, chosen };
    if (traitsOf(this.#format()).holdsOneLevel) this.#convert();
  }

  get #text() {
    return this.#phase.name === "done" ? this.#phase.conversion.text : undefined;
  }

  #convert() {
    this.#converting.stop();
    if (this.#levels.length === 0) return this.#enter({ name: "empty" });
    const format = this.#format();
    const { takesSymbols, holdsOneLevel } = traitsOf(format);
    const { chosen = 0, delay, refusal } = this.#details;
    const levels = holdsOneLevel ? this.#levels.slice(chosen, chosen + 1) : this.#levels;
    /** @type {WriteOptions} */
    const options = {
      symbols: takesSymbols ? this.#legend.value : undefined,
      with: this.#answers.checked ? "solution" : undefined,
    };
    const onProgress = (/** @type {number} */ written) => this.#enter({ name: "working", written });
    onProgress(0);
    this.#converting.start(
      async (signal) => {
        const job = this.#background.run("convert", [levels, format, options], {
          signal,
          onProgress,
        });
        const conversion = await job;
        if (refusal && conversion.text.includes("\ufffd")) throw new Error(refusal);
        this.#enter({ name: "done", conversion });
      },
      (error) => this.#enter({ name: "failed", why: reason(error) }),
      delay,
    );
  }

  /** @param {Phase} phase */
  #enter(phase) {
    this.#phase = phase;
    const text = this.#text ?? "";
    const conversion = phase.name === "done" ? phase.conversion : undefined;
    const total = this.#levels.length;
    for (const id of ["copy-converted", "save-converted"]) byId(id).ariaDisabled = String(!text);
    const traits = traitsOf(this.#format());
    this.#legend.element.hidden = !traits.takesSymbols;
    byId("answers").hidden = this.#format() !== "html";
    setText("convert-error", phase.name === "failed" ? phase.why : "");

    const remarks = [
      traits.holdsOneLevel && total > 1
        ? "A file of this format holds one level, so this is the one chosen above."
        : this.#details.omission,
      conversion && remarksOn(conversion),
      text.length > SHOWN && "Only the start is shown here.",
    ];
    setText("losses", conversion ? remarks.filter(Boolean).join(" ") : "");
    const companions = conversion ? traits.companions : [];
    refill(
      byId("companions"),
      companions.map((name) => companionButton(this.#format(), name)),
    );

    const result = typed("converted", HTMLTextAreaElement);
    const bar = typed("converting", HTMLProgressElement);
    const written = phase.name === "working" ? phase.written : undefined;
    result.value = text.slice(0, SHOWN);
    result.hidden = phase.name === "failed";
    result.placeholder =
      written === undefined ? "" : `Converting… ${written} of ${count(total, "level")}`;
    bar.hidden = !written;
    [bar.max, bar.value] = [Math.max(total, 1), written ?? 0];
  }
}

/**
 * @param {Format} format
 * @param {string} name
 */
function companionButton(format, name) {
  return button({}, () => saveFile(name, new Blob([companion(format, name)])), `Save ${name}`);
}

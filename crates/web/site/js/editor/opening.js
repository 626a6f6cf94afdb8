// Files and text on their way into the set. What was read whole is added at once. Anything else
// waits with its faults, to be mended or taken as it is.

/** @import { Problem, Reading, SokobanLevel } from "../../pkg/pushpack.js" */
/** @import { Background } from "../background.js" */
/** @import { Editor } from "./editor.js" */
import { decode } from "../../pkg/pushpack.js";
import { Latest } from "../background.js";
import { byId, onClick, refill, setText, typed } from "../dom.js";
import { encodingMenu } from "../encodings.js";
import { LegendField } from "../legend.js";
import { omission, problemItems } from "../problems.js";
import { count, reason } from "../words.js";

/**
 * @typedef {{ name: string, content: string | Uint8Array }} Input A file, or text with no name.
 * @typedef {Input & { encoding?: string, reading: Reading }} Source
 */

/**
 * Levels that were read but cannot be played are no obstacle, since the editor is for mending them.
 * @param {Source} source
 */
function isWhole({ reading: { levels, numbers, problems, warnings, undecodable } }) {
  const read = new Set(numbers);
  const isUnread = problems.some(({ level }) => !read.has(level ?? 0));
  return levels.length > 0 && !isUnread && !undecodable && warnings.length === 0;
}

/** @param {readonly Source[]} sources */
function levelsOf(sources) {
  const all = sources.flatMap(({ reading }) => reading.levels);
  const levels = /** @type {SokobanLevel[]} */ (all.filter(({ kind }) => kind === "sokoban"));
  return { levels, tileBoards: all.length - levels.length };
}

export class Opener {
  /** @type {Source[]} What waits. */
  #held = [];
  #reading = new Latest();
  #field = typed("paste-field", HTMLTextAreaElement);
  #encoding = encodingMenu("encoding");
  #legend = new LegendField("symbols", "Read", () => this.#read(this.#held, false));
  #editor;
  #background;

  /**
   * @param {Editor} editor
   * @param {Background} background
   */
  constructor(editor, background) {
    this.#editor = editor;
    this.#background = background;
    const chooser = typed("file", HTMLInputElement);
    byId("garbled").before(this.#legend.element);
    onClick("choose", () => chooser.click());
    chooser.addEventListener("change", async () => {
      await this.openFiles([...(chooser.files ?? [])]);
      // Otherwise the same file, once mended, could not be chosen again.
      chooser.value = "";
    });
    onClick("add-pasted", () => this.#field.value.trim() && this.openText(this.#field.value));
    onClick("add-held", () => this.#isGarbled || this.#add(this.#held));
    onClick("drop-held", () => this.#close(""));
    this.#encoding.addEventListener("change", () => this.#read(this.#held, false));
    this.#field.addEventListener("input", () => {
      if (this.#held.length > 0) this.#read([{ name: "", content: this.#field.value }], false);
    });
  }

  /** @param {string} text */
  openText(text) {
    this.#read([{ name: "", content: text }], true);
  }

  /** @param {File[]} files */
  async openFiles(files) {
    /** @param {File} file */
    const load = async (file) => ({
      name: file.name,
      content: new Uint8Array(await file.arrayBuffer()),
    });
    this.#encoding.selectedIndex = 0;
    try {
      this.#read(await Promise.all(files.map(load)), true);
    } catch (error) {
      this.#fail(error);
    }
  }

  /** Whether titles lack letters for want of an encoding. */
  get #isGarbled() {
    return !this.#encoding.value && this.#held.some(({ reading }) => reading.undecodable);
  }

  /**
   * @param {readonly Input[]} inputs
   * @param {boolean} adds Whether to add them if they are whole.
   */
  #read(inputs, adds) {
    if (inputs.length === 0) return;
    /** @param {AbortSignal} signal */
    const read = async (signal) => {
      /** @param {number} found */
      const onProgress = (found) => setText("opened", `Reading… ${count(found, "level")}`);
      const [sources, symbols] = [/** @type {Source[]} */ ([]), this.#legend.value];
      for (const { name, content } of inputs) {
        /** @param {string | undefined} encoding */
        const readAs = (encoding) =>
          this.#background.run("read", [content, { encoding, symbols }], { signal, onProgress });
        // The chosen encoding is only for the files that are not UTF-8.
        const plain = await readAs(undefined);
        const encoding = (plain.undecodable && this.#encoding.value) || undefined;
        sources.push({ name, content, encoding, reading: encoding ? await readAs(encoding) : plain });
      }
      if (adds && sources.every(isWhole)) return this.#add(sources);
      this.#hold(sources);
      if (adds) byId("held").scrollIntoView({ block: "nearest" });
    };
    this.#reading.start(read, (error) => this.#fail(error));
  }

  /** @param {Source[]} sources */
  #hold(sources) {
    const [{ levels }, content] = [levelsOf(sources), sources[0]?.content];
    const isText = typeof content === "string";
    this.#held = sources;
    if (isText && this.#field.value !== content) this.#field.value = content;
    this.#field.readOnly = !isText;
    setText("opened", levels.length > 0 ? "" : "There is no level to add.");
    byId("held").hidden = false;
    byId("add-pasted").hidden = true;
    byId("garbled").hidden = !this.#encoding.value && !this.#isGarbled;
    byId("add-held").ariaDisabled = String(levels.length === 0 || this.#isGarbled);
    setText("add-held", `Add ${count(levels.length, "level")}`);
    /** @param {string} legend */
    const useLegend = (legend) => {
      this.#legend.value = legend;
      this.#read(sources, true);
    };
    refill(byId("problems"), problemItems(sources, (at, fault) => this.#goTo(at, fault), useLegend));
  }

  /** @param {readonly Source[]} sources */
  #add(sources) {
    const { levels, tileBoards } = levelsOf(sources);
    if (levels.length + tileBoards === 0) return;
    if (levels.length > 0) this.#editor.add(levels);
    const remarks = [
      levels.length > 0 && `Added ${count(levels.length, "level")}.`,
      tileBoards > 0 && `Left out: ${count(tileBoards, "tile board")}; the editor draws Sokoban only.`,
      omission(sources.map(({ reading }) => reading)),
    ];
    if (sources[0]?.content === this.#field.value) this.#field.value = "";
    this.#close(remarks.filter(Boolean).join(" "));
  }

  /** @param {string} remark */
  #close(remark) {
    this.#reading.stop();
    this.#held = [];
    this.#legend.value = "";
    this.#encoding.selectedIndex = 0;
    if (this.#field.readOnly) this.#field.value = "";
    this.#field.readOnly = false;
    byId("held").hidden = true;
    byId("add-pasted").hidden = false;
    setText("opened", remark);
  }

  /**
   * Selects a fault in the text.
   * @param {number} source
   * @param {Problem} problem
   */
  #goTo(source, problem) {
    const { content = "", encoding } = this.#held[source] ?? {};
    if (typeof content !== "string") this.#field.value = decode(content, { encoding });
    selectFault(this.#field, problem);
  }

  /** @param {unknown} error */
  #fail(error) {
    setText("opened", `That could not be read: ${reason(error)}.`);
  }
}

/**
 * @param {HTMLTextAreaElement} field
 * @param {Problem} problem
 */
function selectFault(field, { line, column }) {
  const lines = field.value.split("\n", line);
  const before = [...(lines.pop() ?? "")].slice(0, column - 1).join("");
  const start = [...lines, before].join("\n").length;
  field.focus();
  field.setSelectionRange(start, start + 1);
}

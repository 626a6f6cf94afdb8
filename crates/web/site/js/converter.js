// The "Open or convert" panel, with pasting and dropping anywhere on the page.

/** @import { Problem } from "../pkg/pushpack.js" */
/** @import { Background } from "./background.js" */
/** @import { Picker } from "./picker.js" */
import { Latest } from "./background.js";
import { byId, onClick, refill, setText, typed } from "./dom.js";
import { encodingMenu } from "./encodings.js";
import { Exporter } from "./exporter.js";
import { isForControl, transferred } from "./input.js";
import { LegendField } from "./legend.js";
import { omission, problemItems } from "./problems.js";
import { Source } from "./source.js";
import { count, reason } from "./words.js";

/** Milliseconds after a key at which the text is read. */
const SETTLING = 120;

const GARBLED = "Choose the file's encoding above, or letters of its titles would be lost.";

/**
 * @param {Picker} picker
 * @param {Background} background
 */
export function setUpConverter(picker, background) {
  const converter = new Converter(picker, background);
  const chooser = typed("file", HTMLInputElement);

  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  function receiveTransfer(event, data) {
    const { files, text } = transferred(data);
    const isLocked = event.target instanceof HTMLTextAreaElement && event.target.readOnly;
    if (files.length === 0 && (!text || (isForControl(event) && !isLocked))) return;
    event.preventDefault();
    if (files.length > 0) converter.receiveFiles(files, event.type === "paste");
    else converter.receive([new Source(text)], event.type === "paste");
  }

  onClick("choose", () => chooser.click());
  chooser.addEventListener("change", async () => {
    if (chooser.files?.length) await converter.receiveFiles([...chooser.files], false);
    // Otherwise the same file, once mended, could not be chosen again.
    chooser.value = "";
  });
  addEventListener("paste", (event) => receiveTransfer(event, event.clipboardData));
  addEventListener("drop", (event) => receiveTransfer(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, () => document.body.classList.toggle("dropping", type === "dragover"));
  }
}

class Converter {
  /** @type {Source[]} */
  #inputs = [new Source("")];
  /** @type {{ inputs: Source[], offer: string } | undefined} What a button would swap them for. */
  #setAside;
  #reading = new Latest();
  #source = typed("source", HTMLTextAreaElement);
  #invitation = this.#source.placeholder;
  #shownFile = typed("shown-file", HTMLSelectElement);
  #encoding = encodingMenu("encoding");
  #choice = typed("found-levels", HTMLSelectElement);
  #legend = new LegendField("symbols", "Read", () => this.#readAgain());
  #picker;
  #background;
  #exporter;

  /**
   * @param {Picker} picker
   * @param {Background} background
   */
  constructor(picker, background) {
    this.#picker = picker;
    this.#background = background;
    this.#exporter = new Exporter(byId("convert"), background);
    byId("garbled").before(this.#legend.element);
    this.#source.addEventListener("input", () => this.#edit());
    this.#shownFile.addEventListener("change", () => this.#drawSource());
    this.#encoding.addEventListener("change", () => this.#recode());
    this.#choice.addEventListener("change", () =>
      this.#exporter.choose(Number(this.#choice.value)),
    );
    onClick("swap-input", () => this.#setAside && this.#open(this.#setAside.inputs));
    onClick("unfold", () => {
      this.#shown.isUnfolded = true;
      this.#drawSource();
    });
    // Back puts text in the field with no event, before this runs or after.
    const takeRestored = () => this.#source.value && !this.#shown.content && this.#edit();
    addEventListener("pageshow", takeRestored);
    takeRestored();
  }

  /**
   * @param {File[]} files
   * @param {boolean} pasted
   */
  async receiveFiles(files, pasted) {
    /** @param {File} file */
    const load = async (file) => new Source(new Uint8Array(await file.arrayBuffer()), file.name);
    try {
      this.receive(await Promise.all(files.map(load)), pasted);
    } catch (error) {
      this.#fail(error);
    }
  }

  /**
   * A paste may be a slip of the hand, so it waits while something is being mended.
   * @param {Source[]} inputs
   * @param {boolean} pasted
   */
  receive(inputs, pasted) {
    const mending = this.#inputs.some((input) => input.hasWork || input.reading?.problems.length);
    if (!pasted || !mending) return this.#open(inputs);
    this.#offer(inputs, "Open what was pasted instead");
    byId("swap-input").scrollIntoView({ block: "center" });
  }

  /**
   * Plays what arrived, or shows what is wrong with it.
   * @param {Source[]} inputs
   */
  #open(inputs) {
    this.#replace(inputs);
    refill(
      this.#shownFile,
      inputs.map(({ name }) => new Option(name)),
    );
    this.#shownFile.hidden = inputs.length < 2;
    this.#readAgain(() => {
      const faulty = inputs.findIndex(({ reading }) => reading?.problems.length);
      this.#shownFile.selectedIndex = Math.max(faulty, 0);
      this.#drawSource();
      if (faulty < 0 && inputs.some(({ reading }) => reading?.levels.length)) this.#picker.play();
      else byId("summary").scrollIntoView({ block: "center" });
    });
  }

  /**
   * Sets the old inputs aside if edits would go with them.
   * @param {Source[]} inputs
   */
  #replace(inputs) {
    const edited = [this.#inputs, this.#setAside?.inputs].find((old) =>
      old?.some((input) => input.hasWork && !inputs.includes(input)),
    );
    this.#offer(edited, "Bring back the earlier text");
    this.#inputs = inputs;
    this.#encoding.value = inputs.find(({ encoding }) => encoding)?.encoding ?? "";
  }

  #recode() {
    this.#replace(this.#inputs.map((input) => input.readAs(this.#encoding.value || undefined)));
    this.#readAgain();
  }

  /**
   * @param {Source[] | undefined} inputs
   * @param {string} offer
   */
  #offer(inputs, offer) {
    this.#setAside = inputs && { inputs, offer };
    byId("swap-input").hidden = !inputs;
    setText("swap-input", offer);
  }

  get #shown() {
    return /** @type {Source} */ (this.#inputs[Math.max(this.#shownFile.selectedIndex, 0)]);
  }

  #edit() {
    const content = this.#source.value;
    if (!content && this.#inputs.length === 1) this.#inputs = [new Source("")];
    else this.#shown.edit(content);
    this.#read(SETTLING);
  }

  /** @param {() => void} [then] */
  #readAgain(then) {
    for (const input of this.#inputs) input.reading = undefined;
    this.#drawSource();
    this.#read(0, then);
  }

  /**
   * Reads the inputs that have no reading.
   * @param {number} delay
   * @param {() => void} [then]
   */
  #read(delay, then) {
    const symbols = this.#legend.value;
    this.#exporter.show([]);
    this.#reading.start(
      async (signal) => {
        /** @param {number} found */
        const onProgress = (found) => setText("summary", `Reading… ${count(found, "level")}`);
        for (const input of this.#inputs.filter(({ reading }) => !reading)) {
          const [{ content, encoding }, control] = [input, { signal, onProgress }];
          input.take(await this.#background.run("read", [content, { encoding, symbols }], control));
        }
        this.#drawReadings();
        then?.();
      },
      (error) => {
        this.#drawReadings();
        this.#fail(error);
      },
      delay,
    );
  }

  /** @param {unknown} error */
  #fail(error) {
    setText("summary", `That could not be read: ${reason(error)}.`);
    byId("summary").scrollIntoView({ block: "nearest" });
  }

  #drawSource() {
    const { text, isEditable } = this.#shown;
    if (this.#source.value !== (text ?? "")) this.#source.value = text ?? "";
    this.#source.readOnly = text === undefined || !isEditable;
    this.#source.placeholder = text === undefined ? "This file is long." : this.#invitation;
    byId("unfold").hidden = text !== undefined;
  }

  #drawReadings() {
    const read = this.#inputs.flatMap(({ name, reading }) => (reading ? [{ name, reading }] : []));
    const levels = read.flatMap(({ reading }) => reading.levels);
    const faults = read.flatMap(({ reading }) => reading.problems).length;
    const counts = [count(levels.length, "level"), ...(faults > 0 ? [count(faults, "fault")] : [])];
    const name = read.length > 1 ? count(read.length, "file") : read[0]?.name;
    const blank = !name && !this.#source.value.trim();
    setText("summary", blank ? "" : (name ? `${name}: ` : "") + counts.join(", "));
    byId("garbled").hidden = !this.#inputs.some(({ isForeign }) => isForeign);
    this.#drawSource();

    /** @param {string} legend */
    const useLegend = (legend) => {
      this.#legend.value = legend;
      this.#readAgain();
    };
    const items = problemItems(read, (file, at) => this.#goTo(file, at), useLegend);
    refill(byId("problems"), blank ? [] : items);

    byId("found").hidden = levels.length === 0;
    this.#picker.show(read);
    const stem = (read.length === 1 && name?.replace(/\.[^.]*$/, "")) || undefined;
    this.#exporter.show(levels, {
      stem,
      omission: omission(read.map(({ reading }) => reading)),
      refusal: this.#inputs.some(({ isGarbled }) => isGarbled) ? GARBLED : undefined,
      chosen: Number(this.#choice.value),
    });
  }

  /**
   * Selects a fault in the text.
   * @param {number} file
   * @param {Problem} problem
   */
  #goTo(file, { line, column }) {
    this.#shownFile.selectedIndex = file;
    this.#drawSource();
    const lines = this.#source.value.split("\n", line);
    const before = [...(lines.pop() ?? "")].slice(0, column - 1).join("");
    const start = [...lines, before].join("\n").length;
    this.#source.focus();
    this.#source.setSelectionRange(start, start + 1);
    const lineHeight = parseFloat(getComputedStyle(this.#source).lineHeight);
    this.#source.scrollTop = line * lineHeight - this.#source.clientHeight / 2;
  }
}

// The "Open or convert" panel, with pasting and dropping anywhere on the page.

/** @import { Level, Problem } from "../pkg/pushpack.js" */
import { read } from "../pkg/pushpack.js";
import { byId, html, onClick, refill, setText, typed } from "./dom.js";
import { isForControl } from "./input.js";
import { copyOnClick, download, formatMenu, writeGently } from "./output.js";
import { count, nameOf, reason } from "./words.js";

const PROBLEMS_SHOWN = 50;

/**
 * @param {(levels: readonly Level[], index: number) => void} play
 * @param {(levels: readonly Level[]) => void} keep
 */
export function setUpConverter(play, keep) {
  const source = typed("source", HTMLTextAreaElement);
  const converted = typed("converted", HTMLTextAreaElement);
  const choice = typed("found-levels", HTMLSelectElement);
  const encoding = typed("encoding", HTMLSelectElement);
  const picker = typed("file", HTMLInputElement);
  const target = formatMenu("target");
  /** @type {Level[]} */
  let levels = [];
  let conversion = new AbortController();

  /**
   * Says whether the input is faultless.
   * @param {string | Uint8Array} input
   * @param {string} [fileName]
   * @param {string} [label] The encoding, once the user has chosen one.
   */
  function load(input, fileName, label) {
    const blank = typeof input === "string" && !input.trim();
    const found = read(input, { encoding: label });
    levels = found.levels;
    byId("garbled").hidden = !found.undecodable && !label;
    encoding.value = label ?? "utf-8";
    encoding.onchange = () => load(input, fileName, encoding.value);
    const counts = [count(levels.length, "level")];
    if (found.problems.length > 0) counts.push(count(found.problems.length, "fault"));
    setText("summary", blank ? "" : (fileName ? `${fileName}: ` : "") + counts.join(", "));
    refill(byId("problems"), found.problems.slice(0, PROBLEMS_SHOWN).map(problemItem));
    refill(choice, levels.map((level, index) => new Option(`${index + 1}. ${nameOf(level)}`)));
    byId("found").hidden = levels.length === 0;
    convert();
    return found.problems.length === 0;
  }

  async function convert() {
    conversion.abort();
    const { signal } = (conversion = new AbortController());
    converted.value = "";
    converted.hidden = false;
    setText("convert-error", "");
    try {
      converted.value = await writeGently(levels, target(), signal);
    } catch (error) {
      if (signal.aborted) return;
      converted.hidden = true;
      setText("convert-error", reason(error));
    }
  }

  /**
   * Plays what arrived from outside, or shows what is wrong with it.
   * @param {string | File} arrival
   */
  async function receive(arrival) {
    source.value = typeof arrival === "string" ? arrival : "";
    try {
      const faultless =
        typeof arrival === "string"
          ? load(arrival)
          : load(new Uint8Array(await arrival.arrayBuffer()), arrival.name);
      if (faultless && levels.length > 0) return play(levels, 0);
    } catch (error) {
      setText("summary", `That could not be read: ${reason(error)}`);
    }
    byId("summary").scrollIntoView({ block: "center" });
  }

  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  function receiveTransfer(event, data) {
    const arrival = data?.files[0] ?? data?.getData("text");
    if (!arrival || (typeof arrival === "string" && isForControl(event))) return;
    event.preventDefault();
    receive(arrival);
  }

  source.addEventListener("input", () => load(source.value));
  byId("target").addEventListener("change", convert);
  onClick("play-found", () => play(levels, choice.selectedIndex));
  onClick("keep-found", () => keep(levels));
  copyOnClick("copy-converted", () => converted.value);
  onClick("save-converted", () => converted.value && download("levels", target(), converted.value));
  onClick("choose", () => picker.click());
  picker.addEventListener("change", async () => {
    if (picker.files?.[0]) await receive(picker.files[0]);
    // Otherwise the same file, once mended, could not be chosen again.
    picker.value = "";
  });

  addEventListener("paste", (event) => receiveTransfer(event, event.clipboardData));
  addEventListener("drop", (event) => receiveTransfer(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, () => document.body.classList.toggle("dropping", type === "dragover"));
  }
}

/** @param {Problem} problem */
function problemItem({ level, line, column, message, excerpt: [before, from] }) {
  const place = `${level === null ? "Line" : `Level ${level}, line`} ${line}, column ${column}: `;
  const [culprit = " ", ...after] = from;
  const text = html("pre", {}, before, html("mark", {}, culprit), after.join(""));
  return html("li", {}, html("strong", {}, place), message, text);
}

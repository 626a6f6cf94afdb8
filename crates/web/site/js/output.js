// Text on its way out of the page: formats, files and the clipboard.

/** @import { Conversion, Format } from "../pkg/pushpack.js" */
import { formats } from "../pkg/pushpack.js";
import { byId, html, typed } from "./dom.js";

/** @type {Record<Format, string>} In the order of the menus. */
const FORMAT_NAMES = {
  string: "Plain text (.sok)",
  short: "Run-length lines",
  xml: "XML (.slc)",
  json: "JSON lines",
  "json-array": "JSON array",
  array: "Array of rows",
  csv: "CSV table",
  html: "Web page that plays (.html)",
  puzzlescript: "PuzzleScript game",
  tiled: "Tiled map (.tmj)",
  tmx: "Tiled map (.tmx)",
  prompt: "Prompts for a language model (.jsonl)",
  pddl: "PDDL problem",
  compact: "Compact codes",
  url: "URL codes",
  sokoplayer: "SokoPlayer links",
};

/** Milliseconds for which a button says that it has copied. */
const RECEIPT = 1500;

/** The longest name that a title gives a file, in characters. */
const STEM_LENGTH = 60;

const WARNINGS_SHOWN = 3;

/** @param {string} message One of the package's, which are in lower case and have no full stop. */
export const sentence = (message) => `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;

/**
 * What a conversion warns of and drops, in sentences.
 * @param {Conversion} conversion
 */
export function remarksOn({ warnings, losses }) {
  const remarks = [...new Set(warnings)].slice(0, WARNINGS_SHOWN).map(sentence);
  return [...remarks, ...(losses ? [`This format drops ${losses}.`] : [])].join(" ");
}

/** @param {Format} format */
export const traitsOf = (format) => formats()[format];

/**
 * Fills a <select> with the formats, and returns a way to read the choice.
 * @param {string} id
 */
export function formatMenu(id) {
  const menu = typed(id, HTMLSelectElement);
  for (const [value, name] of Object.entries(FORMAT_NAMES)) menu.add(new Option(name, value));
  return () => /** @type {Format} */ (menu.value);
}

/**
 * A file's name without its extension. The browser replaces what its system does not allow.
 * @param {string | null} [title]
 */
export const fileStem = (title) => [...(title?.trim() || "level")].slice(0, STEM_LENGTH).join("");

/**
 * @param {string} name
 * @param {Blob} content
 */
export function saveFile(name, content) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} stem
 * @param {Format} format
 * @param {string} text
 */
export function download(stem, format, text) {
  // Any other type would make some browsers add an extension of their own.
  const content = new Blob([text], { type: "application/octet-stream" });
  saveFile(`${stem}.${traitsOf(format).extension}`, content);
}

/**
 * While there is no text, the button leaves the clipboard alone.
 * @param {string} id
 * @param {() => string | Promise<string>} textOf
 */
export function copyOnClick(id, textOf) {
  const button = byId(id);
  const label = button.textContent;
  button.addEventListener("click", async () => {
    const text = await textOf();
    if (!text) return;
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied ✓";
      setTimeout(() => (button.textContent = label), RECEIPT);
    } catch {
      // There is no clipboard over plain HTTP, and users can refuse it.
      prompt("Copy this:", text);
    }
  });
}

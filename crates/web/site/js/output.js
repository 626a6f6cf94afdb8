// Text on its way out of the page: formats, files and the clipboard.

/** @import { Format, Level } from "../pkg/pushpack.js" */
import { write } from "../pkg/pushpack.js";
import { byId, html, typed } from "./dom.js";

/** @type {Record<Format, { name: string, extension: string }>} */
const FORMATS = {
  string: { name: "Plain text (.sok)", extension: "sok" },
  short: { name: "Run-length lines", extension: "txt" },
  xml: { name: "XML (.slc)", extension: "slc" },
  json: { name: "JSON lines", extension: "json" },
  compact: { name: "Compact codes", extension: "txt" },
  url: { name: "URL codes", extension: "txt" },
  sokoplayer: { name: "SokoPlayer links", extension: "txt" },
};

/** Milliseconds for which a button says that it has copied. */
const RECEIPT = 1500;

/** Milliseconds of encoding after which the page gets a turn. */
const STINT = 50;

/**
 * Like `write`, but a long list of compact codes, which are slow to make, does not freeze the page.
 * @param {readonly Level[]} levels
 * @param {Format} format
 * @param {AbortSignal} [signal]
 */
export async function writeGently(levels, format, signal) {
  if (format !== "compact") return write(levels, format);
  let [text, rested] = ["", performance.now()];
  for (const level of [...levels]) {
    text += write([level], format);
    if (performance.now() - rested < STINT) continue;
    await new Promise((resolve) => setTimeout(resolve));
    signal?.throwIfAborted();
    rested = performance.now();
  }
  return text;
}

/**
 * Fills a <select> with the formats, and returns a way to read the choice.
 * @param {string} id
 */
export function formatMenu(id) {
  const menu = typed(id, HTMLSelectElement);
  for (const [value, { name }] of Object.entries(FORMATS)) menu.add(new Option(name, value));
  return () => /** @type {Format} */ (menu.value);
}

/**
 * @param {string} stem
 * @param {Format} format
 * @param {string} text
 */
export function download(stem, format, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  html("a", { href, download: `${stem}.${FORMATS[format].extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} id
 * @param {() => string} text
 */
export function copyOnClick(id, text) {
  const button = byId(id);
  const label = button.textContent;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = "Copied ✓";
      setTimeout(() => (button.textContent = label), RECEIPT);
    } catch {
      // There is no clipboard over plain HTTP, and users can refuse it.
      prompt("Copy this:", text());
    }
  });
}

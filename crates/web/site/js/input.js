// What the pages need to know of a key press, a paste or a drop.

/** @import { Direction } from "../pkg/pushpack.js" */

/** @type {Record<string, Direction | undefined>} */
export const ARROWS = { ArrowLeft: "left", ArrowUp: "up", ArrowRight: "right", ArrowDown: "down" };

/**
 * Whether the event is meant for a text field, a menu or a dialog.
 * @param {Event} event
 */
export const isForControl = ({ target }) =>
  target instanceof Element && target.closest("input, textarea, select, dialog[open]") !== null;

/**
 * The key's Latin letter in lower case, or "". On a layout of another script, that is the letter
 * which an English keyboard has in its place.
 * @param {KeyboardEvent} event
 */
export function letterOf({ key = "", code }) {
  if (/^[a-z]$/i.test(key)) return key.toLowerCase();
  const isForeign = /^[^\x20-\x7e]+$/.test(key) && /^Key[A-Z]$/.test(code);
  return isForeign ? code.slice(-1).toLowerCase() : "";
}

/**
 * What a paste or a drop holds. A spreadsheet adds a picture of the text, which is left out.
 * @param {DataTransfer | null} data
 */
export function transferred(data) {
  const text = data?.getData("text") ?? "";
  const files = [...(data?.files ?? [])].filter(({ type }) => !(text && type.startsWith("image/")));
  return { files, text };
}

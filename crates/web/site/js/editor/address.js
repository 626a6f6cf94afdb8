// How a level goes between the player's page and the editor's. No address has a solution, since
// browsers keep and share addresses.

/** @import { Level } from "../../pkg/pushpack.js" */
import { HOME } from "../links.js";

const HANDED_OVER = "pushpack:edit";

/** @param {Level} level */
export function openInEditor(level) {
  const address = new URL("edit.html", HOME);
  try {
    sessionStorage.setItem(HANDED_OVER, JSON.stringify(level));
  } catch {
    address.hash = encodeURIComponent(JSON.stringify({ ...level, solutions: [] }));
  }
  location.assign(address);
}

/** @param {string} code */
export const testPlayAddress = (code) => new URL(`?test#${code}`, HOME).href;

/** The level that was handed over, or the fragment's level or code. A reload finds neither. */
export function takeArrival() {
  const fragment = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  try {
    if (fragment) return decodeURIComponent(fragment);
    const text = sessionStorage.getItem(HANDED_OVER);
    sessionStorage.removeItem(HANDED_OVER);
    return text;
  } catch {
    return fragment;
  }
}

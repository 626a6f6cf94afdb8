// The menu of encodings, for a file that is not UTF-8.

import { typed } from "./dom.js";

const NAMES = {
  "": "Choose…",
  "windows-1252": "Western",
  "windows-1250": "Central European",
  "windows-1251": "Cyrillic",
  gbk: "Chinese (GBK)",
  big5: "Chinese (Big5)",
  shift_jis: "Japanese",
  "euc-kr": "Korean",
  "utf-16le": "UTF-16",
  "utf-16be": "UTF-16, big-endian",
  "utf-8": "UTF-8 anyway",
};

/**
 * Fills a <select>. Its value is "" until one is chosen.
 * @param {string} id
 */
export function encodingMenu(id) {
  const menu = typed(id, HTMLSelectElement);
  for (const [label, name] of Object.entries(NAMES)) menu.add(new Option(name, label));
  return menu;
}

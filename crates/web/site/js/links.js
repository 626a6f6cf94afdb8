// Levels in the page's address.

/** @import { Level } from "../pkg/pushpack.js" */
import { read, write } from "../pkg/pushpack.js";

/** The site's folder, wherever it is hosted. */
export const HOME = new URL("..", import.meta.url);

/**
 * The level in the fragment, or else in the last part of the path.
 * @returns {Level | undefined}
 * @throws If the code is damaged.
 */
export function linkedLevel() {
  const lastPart = location.pathname.split("/").at(-1) ?? "";
  const isPage = /^(index|404)?(\.html?)?$/.test(lastPart);
  if (!location.hash && isPage) return undefined;
  const { levels, problems } = read(location.hash.slice(1) || lastPart);
  if (!levels[0]) throw new Error(problems[0]?.message ?? "it holds no level code");
  return levels[0];
}

/** @param {Level} level */
export const linkTo = (level) => new URL(`#${write([level], "compact").trim()}`, HOME).href;

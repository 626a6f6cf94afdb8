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

/** The squares of a map whose compact code would hold up its opening noticeably. */
const LARGE = 1500;

/**
 * A link for the address bar, which is made whenever a level opens.
 * @param {Level} level
 */
export function addressOf(level) {
  const large = level.kind === "sokoban" && level.width * level.height > LARGE;
  return large ? new URL(`#${level.id}`, HOME).href : linkTo(level);
}

/** @param {Level} level */
export const linkTo = (level) => new URL(`#${write([level], "compact").trim()}`, HOME).href;

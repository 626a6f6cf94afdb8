// Draws the starter levels and the playlist.

/** @import { Level } from "../../pkg/pushpack.js" */
/** @import { App } from "./app.js" */
/** @import { Place } from "./places.js" */
/** @import { Contents } from "./profile.js" */
import { drawing } from "../art.js";
import { button, byId, html, refill, setText } from "../dom.js";
import { count, longScore, nameOf, shortScore } from "../words.js";
import { keyOf } from "./identity.js";
import { turnToGame } from "./stage.js";

export class Lists {
  #app;
  #pictures;
  /** @type {{ place?: Place, contents?: Contents }} What the lists show, which no move changes. */
  #drawn = {};

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#pictures = app.places.starters.map(drawing);
  }

  /** @param {Place} place */
  draw(place) {
    const { profile, places } = this.#app;
    const { contents, playlist, removed, damage } = profile;
    byId("playlist-empty").hidden = playlist.length > 0;
    byId("playlist-tools").hidden = playlist.length === 0;
    setText("playlist-count", playlist.length > 0 ? count(playlist.length, "level") : "");
    byId("removed").hidden = !removed;
    setText("removed-what", removed ? `Removed ${describe(removed.levels)}.` : "");
    byId("damage").hidden = !damage;
    setText("damage-what", damage?.message ?? "");
    if (place === this.#drawn.place && contents === this.#drawn.contents) return;

    const current = keyOf(place.level);
    refill(byId("starters"), places.starters.map((level, i) => this.#card(level, i, current)));
    refill(byId("playlist"), playlist.map((level, i) => this.#row(level, i, current)));
    if (place !== this.#drawn.place) revealCurrentRow();
    this.#drawn = { place, contents };
  }

  /**
   * @param {Level} level
   * @param {number} index
   * @param {string} current
   */
  #card(level, index, current) {
    const face = [this.#pictures[index] ?? "", String(index + 1)];
    return html("li", {}, this.#opener("starters", level, current, face));
  }

  /**
   * @param {Level} level
   * @param {number} index
   * @param {string} current
   */
  #row(level, index, current) {
    const { profile } = this.#app;
    const name = nameOf(level);
    /** @type {(symbol: string, label: string, usable: boolean, action: () => void) => Node} */
    const tool = (symbol, label, usable, action) => {
      const attributes = { title: label, "aria-label": label, "aria-disabled": !usable };
      const key = symbol + keyOf(level);
      return button({ ...attributes, "data-key": key }, action, symbol);
    };
    const face = [
      html("span", { class: "number" }, String(index + 1)),
      html("span", { class: "name" }, name),
    ];
    const last = profile.playlist.length - 1;
    return html(
      "li",
      {},
      this.#opener("playlist", level, current, face),
      tool("↑", `Move ${name} up`, index > 0, () => profile.move(index, index - 1)),
      tool("↓", `Move ${name} down`, index < last, () => profile.move(index, index + 1)),
      tool("×", `Remove ${name}`, true, () => {
        profile.remove(index);
        byId("playlist-title").focus({ preventScroll: true });
      }),
    );
  }

  /**
   * @param {"starters" | "playlist"} name
   * @param {Level} level
   * @param {string} current The key of the level in play.
   * @param {(Node | string)[]} face
   */
  #opener(name, level, current, face) {
    const key = keyOf(level);
    const best = this.#app.profile.best(key);
    const label = nameOf(level) + (best ? `, best ${longScore(best)}` : "");
    const attributes = {
      title: label,
      "aria-label": label,
      "aria-current": key === current,
      "data-key": key,
    };
    const open = () => {
      this.#app.open({ origin: { name }, level });
      turnToGame();
    };
    const score = html("span", { class: "score" }, best ? ` ✓ ${shortScore(best)}` : "");
    return button(attributes, open, ...face, score);
  }
}

/** @param {readonly Level[]} levels */
const describe = (levels) =>
  levels[0] && levels.length === 1 ? nameOf(levels[0]) : count(levels.length, "level");

/** Scrolls the playlist, and not the page as `scrollIntoView` would. */
function revealCurrentRow() {
  const list = byId("playlist");
  const row = list.querySelector('[aria-current="true"]')?.getBoundingClientRect();
  const frame = list.getBoundingClientRect();
  if (!row || (row.top >= frame.top && row.bottom <= frame.bottom)) return;
  list.scrollTop += row.top + row.height / 2 - (frame.top + frame.height / 2);
}

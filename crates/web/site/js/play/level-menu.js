// The menu of the list that is in play, with its solved levels marked.

/** @import { App } from "./app.js" */
/** @import { Place } from "./places.js" */
import { html, refill, typed } from "../dom.js";
import { nameOf, shortScore } from "../words.js";
import { keyOf } from "./identity.js";
import { turnToGame } from "./stage.js";

export class LevelMenu {
  #app;
  #menu = typed("level-menu", HTMLSelectElement);
  /** @type {{ place?: Place, levels?: unknown, contents?: unknown }} */
  #drawn = {};

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#menu.addEventListener("change", () => {
      if (app.round) app.open(app.places.at(app.round.place.origin, this.#menu.selectedIndex));
      turnToGame();
    });
  }

  /** @param {Place} place */
  draw(place) {
    const { places, profile } = this.#app;
    const [levels, { contents }, drawn] = [places.levels(place.origin), profile, this.#drawn];
    const isSameList = levels === drawn.levels && contents === drawn.contents;
    if (isSameList && place === drawn.place) return;
    this.#drawn = { place, levels, contents };
    if (!isSameList) {
      const solved = levels.filter((level) => places.isSolved(level)).length;
      const group = html("optgroup", { label: `${solved} of ${levels.length} solved` });
      const options = levels.map((level, index) => {
        const best = profile.best(keyOf(level));
        const name = `${places.number(place.origin, index)}. ${nameOf(level)}`;
        return new Option(best ? `✓ ${name} · ${shortScore(best)}` : name);
      });
      refill(group, options);
      refill(this.#menu, [group]);
    }
    this.#menu.selectedIndex = places.position(place).index;
  }
}

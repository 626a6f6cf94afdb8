// The choice of other symbols for a board: a preset, or a legend of one's own.

import { legends } from "../pkg/pushpack.js";
import { html } from "./dom.js";

const OWN = "own";
const EXAMPLE = "wall=1,floor=0,goal=3,box=2,box-on-goal=5,player=4,player-on-goal=6";

export class LegendField {
  #menu;
  #own;

  /**
   * @param {string} id That of the menu. The text field's ends in `-own`.
   * @param {string} verb What is done with the symbols, such as "Read".
   * @param {() => void} onChange
   */
  constructor(id, verb, onChange) {
    this.#menu = html(
      "select",
      { id, "aria-label": `Symbols to ${verb.toLowerCase()}` },
      new Option(`${verb} the usual symbols`, ""),
      ...legends().map((name) => new Option(`${verb} ${name} symbols`, name)),
      new Option(`${verb} symbols of my own…`, OWN),
    );
    const typing = { spellcheck: false, autocapitalize: "off", autocomplete: "off" };
    this.#own = html("input", {
      id: `${id}-own`,
      "aria-label": "Legend",
      value: EXAMPLE,
      ...typing,
    });
    this.#own.hidden = true;
    this.element = html("div", { class: "legend" }, this.#menu, this.#own);
    this.element.addEventListener("input", () => {
      this.#own.hidden = this.#menu.value !== OWN;
      onChange();
    });
  }

  /** The legend, unless the usual symbols are chosen. */
  get value() {
    return (this.#menu.value === OWN ? this.#own.value.trim() : this.#menu.value) || undefined;
  }

  set value(legend) {
    const isListed = !legend || legends().includes(legend);
    this.#menu.value = isListed ? (legend ?? "") : OWN;
    this.#own.hidden = isListed;
    if (!isListed) this.#own.value = legend;
  }
}

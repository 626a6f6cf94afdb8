// Draws the visitor's games: this level's wins, and the ways back to unfinished and won ones.

/** @import { App } from "./app.js" */
/** @import { Place } from "./places.js" */
import { button, byId, html, refill, setText } from "../dom.js";
import { count, nameOf, shortScore } from "../words.js";
import { keyOf } from "./identity.js";
import { turnToGame } from "./stage.js";

/** The latest games that a list offers. */
const LISTED = 20;

export class GameLists {
  #app;
  /** @type {{ place?: Place, records?: unknown }} What the lists show, which only a win changes. */
  #drawn = {};

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @param {Place} place */
  draw(place) {
    const app = this.#app;
    const { games, wins } = app;
    const { records } = wins;
    if (place === this.#drawn.place && records === this.#drawn.records) return;
    this.#drawn = { place, records };

    const replays = wins
      .of(place.level)
      .map((win, index) => row(win.merit, shortScore(win), () => app.round?.replayWin(index)));
    const unfinished = latest(games.unfinished())
      .filter(({ level }) => keyOf(level) !== keyOf(place.level))
      .map((place) => row(nameOf(place.level), "", () => app.resume(place)));
    const won = latest(wins.places()).map((place) => {
      const best = wins.best(place.level, "moves");
      return row(nameOf(place.level), best ? `✓ ${shortScore(best)}` : "", () => app.resume(place));
    });
    for (const [id, rows] of Object.entries({ replays, unfinished, won })) refill(byId(id), rows);
    setText("wins-count", `${count(records.size, "level")} in all`);
    byId("games").hidden = unfinished.length + won.length === 0;
  }
}

/** @param {Iterable<Place>} places */
function latest(places) {
  const taken = [];
  for (const place of places) if (taken.push(place) === LISTED) break;
  return taken;
}

/**
 * @param {string} name
 * @param {string} score
 * @param {() => void} action
 */
function row(name, score, action) {
  const face = [html("span", { class: "name" }, name), html("span", { class: "score" }, score)];
  const press = () => {
    action();
    turnToGame();
  };
  return html("li", {}, button({}, press, ...face));
}

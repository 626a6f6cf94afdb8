// Starts the player's page.

import { Background } from "../background.js";
import { setUpConverter } from "../converter.js";
import { setText } from "../dom.js";
import { Picker } from "../picker.js";
import { guardPresses } from "../presses.js";
import { loadWasm } from "../wasm.js";
import { reason } from "../words.js";
import { App } from "./app.js";
import { connectControls } from "./controls.js";
import { Screen } from "./screen.js";
import { connectStage } from "./stage.js";

try {
  const background = new Background(await loadWasm());
  /** @type {App} */
  const app = new App(background, () => {
    screen.draw();
    picker.follow();
  });
  const [screen, picker] = [new Screen(app), new Picker(app)];
  guardPresses();
  connectStage(app, screen);
  connectControls(app, screen, background);
  setUpConverter(picker, background);
  addEventListener("popstate", () => app.followHistory());
  // The editor may have changed the level while the page lay in the browser's cache.
  addEventListener("pageshow", ({ persisted }) => persisted && app.followHistory());
  await app.followHistory();
} catch (error) {
  setText("alert", `pushpack could not start: ${reason(error)}`);
}

// Runs searches off the page's thread.

/** @import { Job, Report } from "./solver.js" */
import init, { Game } from "../pkg/pushpack.js";

/** @param {Report} report */
const send = (report) => postMessage(report);

addEventListener("message", async (/** @type {MessageEvent<Job>} */ { data }) => {
  try {
    await init({ module_or_path: data.module });
    const game = new Game(data.position);
    send({ outcome: game.solve({ onProgress: (progress) => send({ progress }) }) });
    game.free();
  } catch (error) {
    send({ failure: String(error) });
  }
});

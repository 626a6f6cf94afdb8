// The page's side of the solver, which runs in a worker.

/** @import { Level, Outcome, Progress } from "../pkg/pushpack.js" */
/** @typedef {{ module: WebAssembly.Module, position: Level }} Job */
/** @typedef {{ progress: Progress } | { outcome: Outcome } | { failure: string }} Report */

export class Solver {
  #module;
  #worker = spawn();
  #busy = false;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
  }

  /**
   * Starts a search, in place of any that is running.
   * @param {Level} position
   * @param {(report: Report) => void} listener
   */
  start(position, listener) {
    this.cancel();
    this.#busy = true;
    this.#worker.onmessage = (/** @type {MessageEvent<Report>} */ { data }) => {
      if ("failure" in data) this.cancel();
      if ("outcome" in data) this.#busy = false;
      listener(data);
    };
    this.#worker.onerror = () => {
      this.cancel();
      listener({ failure: "its worker could not be loaded" });
    };
    this.#worker.postMessage({ module: this.#module, position });
  }

  /** A searching worker reads no messages, so it is replaced. */
  cancel() {
    if (!this.#busy) return;
    this.#busy = false;
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = spawn();
  }
}

function spawn() {
  return new Worker(new URL("solver-worker.js", import.meta.url), { type: "module" });
}

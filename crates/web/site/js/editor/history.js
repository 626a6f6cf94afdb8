// Steps that can be undone and redone.

const STEPS = 500;

/** @template Step Plain data that is never changed. */
export class History {
  #steps;
  #index;
  /** @type {unknown} What made the last step. */
  #gesture;

  /**
   * @param {Step[]} steps At least one.
   * @param {number} index That of the present.
   */
  constructor(steps, index = 0) {
    this.#steps = steps;
    this.#index = index;
  }

  /**
   * The sound steps of what `excerpt` once gave, if there are any.
   * @template Step
   * @param {any} stored
   * @param {(step: any) => step is Step} isSound
   */
  static revive(stored, isSound) {
    /** @type {unknown[]} */
    const all = Array.isArray(stored?.steps) ? stored.steps : [];
    const steps = all.filter(isSound);
    if (steps.length === 0) return undefined;
    const index = steps.indexOf(stored.steps[stored.index]);
    return new History(steps, index < 0 ? steps.length - 1 : index);
  }

  get present() {
    return /** @type {Step} */ (this.#steps[this.#index]);
  }

  /** @param {1 | -1} way Redo or undo. */
  canTravel(way) {
    return this.#steps[this.#index + way] !== undefined;
  }

  /** @param {1 | -1} way */
  travel(way) {
    if (this.canTravel(way)) this.#index += way;
    this.#gesture = undefined;
  }

  /**
   * @param {Step} step
   * @param {unknown} [gesture] Changes by one gesture, such as a stroke, are undone together.
   */
  push(step, gesture) {
    if (JSON.stringify(step) === JSON.stringify(this.present)) return;
    const continues = gesture !== undefined && gesture === this.#gesture;
    const past = this.#steps.slice(0, continues ? this.#index : this.#index + 1);
    this.#steps = [...past.slice(-STEPS), step];
    this.#index = this.#steps.length - 1;
    this.#gesture = gesture;
  }

  /**
   * Forgets what `gesture` did, if that was the last thing done.
   * @param {unknown} gesture
   */
  cancel(gesture) {
    if (gesture !== this.#gesture) return;
    this.travel(-1);
    this.#steps.length = this.#index + 1;
  }

  /**
   * Changes every step, so that no undo takes the change back.
   * @param {(step: Step) => Step} change
   */
  rewrite(change) {
    this.#steps = this.#steps.map(change);
  }

  /**
   * The present, and the steps nearest to it.
   * @param {number} size About how many characters they may take as JSON.
   */
  excerpt(size) {
    const reach = Math.floor(size / JSON.stringify(this.present).length / 2);
    const first = Math.max(this.#index - reach, 0);
    return { steps: this.#steps.slice(first, this.#index + reach + 1), index: this.#index - first };
  }
}

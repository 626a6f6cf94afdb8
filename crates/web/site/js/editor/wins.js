// How a test play's win gets from the player's page into the stored set.

/** @import { Level } from "../../pkg/pushpack.js" */
/** @import { Draft } from "./draft.js" */
import { boardOn, withWin } from "./draft.js";
import { Drafts } from "./drafts.js";

/**
 * Gives the author's moves to each draft of this board, in every step that has the board. Says
 * whether they are stored.
 * @param {Level} level
 * @param {string} moves In LURD.
 */
export function keepWin(level, moves) {
  const drafts = new Drafts();
  const fits = (/** @type {Draft} */ { canvas }) => boardOn(canvas)?.level.id === level.id;
  for (const key of drafts.order.filter((key) => fits(drafts.draft(key)))) {
    drafts.change(key, ({ history }) =>
      history.rewrite((step) => (fits(step) ? withWin(step, moves) : step)),
    );
  }
  drafts.save();
  return drafts.isSaved;
}

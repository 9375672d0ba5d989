/** @file Forced wins. The winner keeps to the words that it knows; the defender may play any. */

import { opponent } from "../rules/board.js";
import { UNSHOWN } from "../rules/moves.js";
import { movesFrom } from "./appraisal.js";

/** @import { Side } from "../rules/board.js" */
/** @import { Field } from "../rules/field.js" */
/** @import { Move } from "../rules/moves.js" */

/**
 * The first move of the quickest win within so many words, if there is time to find one.
 * @param {Field} field @param {Side} side @param {number} within @param {number} rarest @param {() => boolean} isLate
 * @returns {Move | undefined}
 */
export function forcedWin(field, side, within, rarest, isLate) {
  if (within === 1) return finishers(field, side, rarest)[0];
  const quicker = forcedWin(field, side, within - 1, rarest, isLate);
  if (quicker) return quicker;

  const foe = opponent(side);
  const isLost = () => {
    if (within === 2) {
      const threats = finishers(field, side, rarest);
      if (!threats.length || field.open.some((reply) => spoilsAll(reply, threats))) return false;
    }
    if (!field.open.length || finishers(field, foe, UNSHOWN).length) return false;
    const answer = () => forcedWin(field, side, within - 1, rarest, isLate);
    return within === 2 || field.open.every((reply) => field.after(reply, foe, answer));
  };
  // To threaten a win, a word must touch an edge.
  const edging = movesFrom(field, side, field.board.edges[side].flat());
  const tries = field.open.filter(
    (move) => move.rarity <= rarest && (within > 2 || edging.has(move)),
  );
  for (const move of tries) {
    if (isLate()) break;
    if (field.after(move, side, isLost)) return move;
  }
  return undefined;
}

/** The moves that join a side's edges at once. @param {Field} field @param {Side} side @param {number} rarest */
function finishers(field, side, rarest) {
  const [near, far] = field.board.edges[side].map((edge) => movesFrom(field, side, edge));
  const joining = [...near].filter((move) => move.rarity <= rarest && far.has(move));
  return joining.sort((a, b) => a.index - b.index);
}

/** @param {Move} reply @param {Move[]} threats */
function spoilsAll(reply, threats) {
  return threats.every(({ path }) => path.some((tile) => reply.path.includes(tile)));
}

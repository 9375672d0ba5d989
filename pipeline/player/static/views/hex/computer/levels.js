/** @file The computer's choice. Given the same random numbers, the engine's bots make the same. */

import { opponent } from "../rules/board.js";
import { Field } from "../rules/field.js";
import { EVERYDAY, RARE } from "../rules/moves.js";
import { byMerit, findStages, standing } from "./appraisal.js";
import { forcedWin } from "./forcing.js";

/** @import { Bot, Bots } from "records" */
/** @import { Side } from "../rules/board.js" */
/** @import { Move } from "../rules/moves.js" */
/** @import { RandomBelow } from "./appraisal.js" */

/** @typedef {keyof Bots} Level */

const WIN = 100_000;
/** A threat to win is always answered with so many moves, up to `MAX_PLIES` deep. */
const BLOCKS_TRIED = 2;
const MAX_PLIES = 10;
/** On a slow device it settles for the best word so far after this long. Foresight may use half. */
const PATIENCE_MS = 600;

/**
 * A bot's move, or null if it knows none of the words that are left.
 * @param {Bot} bot @param {Field} field @param {Side} side @param {() => number} random
 * @returns {Move | null}
 */
export function chooseMove(bot, field, side, random) {
  const start = performance.now();
  const isPast = (/** @type {number} */ ms) => () => performance.now() - start > ms;
  const below = (/** @type {number} */ limit) => Math.floor(random() * limit);
  const rarest = bot.everyday_only ? EVERYDAY : RARE;
  const win = forcedWin(field, side, bot.foresight, rarest, isPast(PATIENCE_MS / 2));
  if (win) return win;

  const known = field.moves.filter((move) => move.rarity <= rarest);
  const imagined = new Field(field.board, known, field.owners);
  const blurred = weighMoves(bot, imagined, side, below, isPast(PATIENCE_MS))
    .map(({ move, value }) => ({ move, value: value + below(bot.noise) }))
    .sort((a, b) => b.value - a.value || b.move.index - a.move.index);
  return blurred[0]?.move ?? null;
}

/**
 * Alpha-beta over the moves of most merit. A value is exact if it is within the noise of the best.
 * @param {Bot} bot @param {Field} field @param {Side} mover @param {RandomBelow} below @param {() => boolean} isLate
 */
function weighMoves({ widths, noise }, field, mover, below, isLate) {
  /** @type {{move: Move, value: number}[]} */
  const weighed = [];

  /** @type {(side: Side, ply: number, alpha: number, beta: number) => number} */
  const search = (side, ply, alpha, beta) => {
    const mine = findStages(field, side);
    if (mine.length === 1) return WIN - ply;
    const theirs = findStages(field, opponent(side));
    let left = widths[ply] ?? (theirs.length === 1 && ply < MAX_PLIES ? BLOCKS_TRIED : 0);
    if (!left || !field.open.length) return standing(mine, true) - standing(theirs, false);
    let best = -2 * WIN;
    for (const move of byMerit(field, mine, theirs, below)) {
      const floor = Math.max(alpha, ply ? best : best - noise);
      const value = -field.after(move, side, () => search(opponent(side), ply + 1, -beta, -floor));
      // A search that ran out of time is worth less than any that finished.
      if (!ply && !(weighed.length && isLate())) weighed.push({ move, value });
      best = Math.max(best, value);
      if (!--left || best >= beta || isLate()) break;
    }
    return best;
  };
  search(mover, 0, -2 * WIN, 2 * WIN);
  return weighed;
}

/** @file Games played at one device, to and from the shell's save. */

import { SIDES } from "../rules/board.js";
import { decodeGame, encodeGame } from "../rules/link.js";
import { ENDINGS } from "../rules/position.js";
import { areTerms } from "./terms.js";

/** @import { HexPlay } from "records" */
/** @import { Session } from "../../../shell/session.js" */
/** @import { Game } from "./match.js" */

/** @param {Game} game */
export function toSave({ terms, you, position, used, outcome }) {
  return { terms, you, used, outcome, moves: encodeGame(position.board, position.paths, false) };
}

/** Throws if the save is not of a legal game on this board. @param {Session<HexPlay>} session @returns {Game} */
export function fromSave({ board, saved }) {
  const { terms, you, used, outcome, moves } = saved;
  const position = decodeGame(board, moves)?.position;
  const isTimed = SIDES.every((side) => Number.isFinite(used[side]) && used[side] >= 0);
  const isEnded =
    outcome === null || (ENDINGS.includes(outcome.by) && [...SIDES, null].includes(outcome.winner));
  if (
    !position ||
    !areTerms(terms) ||
    terms.mode === "live" ||
    !SIDES.includes(you) ||
    !isTimed ||
    !isEnded
  ) {
    throw new TypeError("The saved game does not fit this board.");
  }
  return { terms, you, position, used, outcome };
}

/** @file The Web Worker that does the slow thinking: draw tests and the computer's moves. */

import { Field } from "../rules/field.js";
import { findMoves } from "../rules/moves.js";
import { Board } from "../rules/board.js";
import { findWitness } from "../rules/witness.js";
import { chooseMove } from "./levels.js";

/** @import { HexPlay } from "records" */
/** @import { Owners, Side } from "../rules/board.js" */
/** @import { Move, Vocabulary } from "../rules/moves.js" */
/** @import { Level } from "./levels.js" */

/**
 * With a `turn`, asks for that level's move; without, whether each side can still win.
 * @typedef {object} Question
 * @property {HexPlay} boardData
 * @property {Owners} owners
 * @property {{level: Level, side: Side}} [turn]
 */

/** A worker serves one board. @type {Move[] | undefined} */
let moves;

/** @param {Question} question */
function answer({ boardData, owners, turn }) {
  const board = new Board(boardData.board);
  moves ??= findMoves(board, boardData);
  const field = new Field(board, moves, owners);
  if (turn)
    return chooseMove(boardData.bots[turn.level], field, turn.side, Math.random)?.path ?? null;
  return { blue: findWitness(field, "blue") !== null, red: findWitness(field, "red") !== null };
}

addEventListener("message", ({ data }) => postMessage(answer(data)));

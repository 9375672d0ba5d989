/** @file A game so far: the words played on a board, who moves, and how it may end. */

import { Board, moverOf, opponent, ownersOf, SIDES } from "./board.js";
import { winningChain } from "./routes.js";

/** @import { HexPlay } from "records" */
/** @import { Side, Tile } from "./board.js" */

/** @typedef {{side: Side, path: Tile[], word: string}} Turn */
/** @typedef {"no-path" | "taken" | "not-a-word"} Refusal */
/** @typedef {Record<Side, boolean>} Prospects  whether each side can still join its edges */
/**
 * @typedef {object} Outcome
 * @property {Side | null} winner  null for a draw
 * @property {(typeof ENDINGS)[number]} by
 */

/** A computer that knows none of the words left is "stumped": `winnerOnTime` decides. */
export const ENDINGS = /** @type {const} */ ([
  "joined",
  "blocked",
  "time",
  "resigned",
  "stumped",
  "called-off",
]);

export class Position {
  /** @type {Turn[]} */
  turns = [];
  #words;

  /** @param {Pick<HexPlay, "board" | "words">} boardData @param {readonly Tile[][]} [paths]  legal words to play at once */
  constructor(boardData, paths = []) {
    this.board = new Board(boardData.board);
    this.owners = ownersOf(boardData.board);
    this.mover = moverOf(boardData.board);
    this.#words = new Set(boardData.words);
    for (const path of paths) this.play(path);
  }

  get paths() {
    return this.turns.map((turn) => turn.path);
  }

  /** The side that has joined its edges, if one has. */
  get winner() {
    return SIDES.find((side) => winningChain(this.board, this.owners, side)) ?? null;
  }

  /** Why a path may not be played, or null if it may. @param {readonly Tile[]} path @returns {Refusal | null} */
  refusal(path) {
    const { board, owners } = this;
    const follows = (/** @type {Tile} */ tile, /** @type {number} */ place) =>
      (place ? board.neighbours[path[place - 1]] : board.tiles).includes(tile);
    if (!path.length || !path.every(follows) || new Set(path).size < path.length) return "no-path";
    if (path.some((tile) => owners[tile])) return "taken";
    return this.#words.has(board.spell(path)) ? null : "not-a-word";
  }

  /** Claim a legal path for the side to move. @param {readonly Tile[]} path */
  play(path) {
    for (const tile of path) this.owners[tile] = this.mover;
    this.turns.push({ side: this.mover, path: [...path], word: this.board.spell(path) });
    this.mover = opponent(this.mover);
  }
}

/**
 * The game that some untrusted paths make, or null if one is illegal or comes after a win.
 * @param {Pick<HexPlay, "board" | "words">} boardData @param {readonly Tile[][]} paths
 */
export function replay(boardData, paths) {
  const position = new Position(boardData);
  for (const path of paths) {
    if (position.winner || position.refusal(path)) return null;
    position.play(path);
  }
  return position;
}

/** How the board alone ends a game: a win, then a draw. @param {Position} position @param {Prospects} prospects @returns {Outcome | null} */
export function outcomeOnBoard({ winner }, prospects) {
  if (winner) return { winner, by: "joined" };
  return prospects.blue || prospects.red ? null : { winner: null, by: "blocked" };
}

/** Who wins when a side cannot move in time: its opponent, if that has a path. @param {Side} late @param {Prospects} prospects */
export function winnerOnTime(late, prospects) {
  return prospects[opponent(late)] ? opponent(late) : null;
}

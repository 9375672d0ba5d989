/** @file How near each side is to winning, at a glance. Overlaps between words are ignored. */

import { opponent } from "../rules/board.js";
import { cheapestRoute } from "../rules/routes.js";

/** @import { Side, Tile } from "../rules/board.js" */
/** @import { Field } from "../rules/field.js" */

export const WIN = 1000;
/** The distance of a side that is cut off: further than any that is not. */
const CUT_OFF = 60;
const TILES_A_WORD = 3;

/**
 * For each tile, the fewest open words that join it to one of a side's edges.
 * @param {Field} field @param {Side} side @param {Tile[]} edge
 */
export function wordsFromEdge(field, side, edge) {
  const { board, owners, through } = field;
  const needed = board.tiles.map(() => CUT_OFF);
  const touched = board.tiles.map(() => false);
  /** Free tiles beside what is joined so far. @type {Tile[]} */
  let frontier = [];
  let words = 0;

  const touch = (/** @type {Tile} */ tile) => {
    if (touched[tile]) return;
    touched[tile] = true;
    if (owners[tile] === null) frontier.push(tile);
    else if (owners[tile] === side) join(tile);
  };
  const join = (/** @type {Tile} */ tile) => {
    needed[tile] = words;
    for (const next of board.neighbours[tile]) touch(next);
  };

  for (const tile of edge) touch(tile);
  while (frontier.length) {
    const starts = frontier;
    frontier = [];
    words++;
    for (const start of starts) {
      for (const move of through[start]) {
        if (field.isOpen(move)) for (const tile of move.path) if (needed[tile] > words) join(tile);
      }
    }
  }
  return needed;
}

/** The fewest words that join a side's edges. Exact when it is 0 or 1. @param {Field} field @param {Side} side */
export function wordsToWin(field, side) {
  const [first, last] = field.board.edges[side];
  const needed = wordsFromEdge(field, side, first);
  return Math.min(...last.map((tile) => needed[tile]));
}

/** The fewest free tiles that join a side's edges. @param {Field} field @param {Side} side */
export function tilesToWin({ board, owners, cover }, side) {
  const route = cheapestRoute(board, owners, side, (tile) => cover[tile] > 0);
  return route ? route.filter((tile) => owners[tile] === null).length : CUT_OFF;
}

/** The worth of a position to the side that has just moved. @param {Field} field @param {Side} side */
export function appraise(field, side) {
  const mine = wordsToWin(field, side);
  if (mine === 0) return WIN;
  const theirs = wordsToWin(field, opponent(side));
  if (theirs === 1) return 1 - WIN;
  return distance(field, opponent(side), theirs) - distance(field, side, mine);
}

/** @param {Field} field @param {Side} side @param {number} words */
function distance(field, side, words) {
  return words === CUT_OFF ? CUT_OFF : TILES_A_WORD * words + tilesToWin(field, side);
}

/**
 * How much each tile matters: most where it lies on the quickest routes of both sides.
 * @param {Field} field
 */
export function tileUrgency(field) {
  const [blue, red] = /** @type {const} */ (["blue", "red"]).map((side) => {
    const [from, to] = field.board.edges[side].map((edge) => wordsFromEdge(field, side, edge));
    const via = from.map((words, tile) => (field.owners[tile] ? Infinity : words + to[tile]));
    const best = Math.min(...via);
    return via.map((words) => (words < CUT_OFF ? 3 ** (best - words) / best : 0));
  });
  return blue.map((urgency, tile) => urgency + red[tile]);
}

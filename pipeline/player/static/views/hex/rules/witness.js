/** @file The exact draw test: can a side still join its edges with words that share no tile? */

import { cheapestRoute } from "./routes.js";

/** @import { Side, Tile } from "./board.js" */
/** @import { Field } from "./field.js" */
/** @import { Move } from "./moves.js" */

/**
 * Moves on disjoint free tiles that would join a side's edges, or null if there are none.
 *
 * Each round takes one free tile of the cheapest route and tries every word through it. A word
 * that fails is in no witness, so it is closed; once they all are, routes must avoid that tile.
 * The search is never cut short, and leaves the field as it found it.
 * @param {Field} field @param {Side} side
 * @returns {Move[] | null}
 */
export function findWitness(field, side) {
  /** @type {Move[]} */
  const failed = [];
  try {
    for (let gaps = gapsInRoute(field, side); gaps; gaps = gapsInRoute(field, side)) {
      if (gaps.length === 0) return [];
      for (const move of movesToTry(field, side, gaps)) {
        const rest = field.after(move, side, () => findWitness(field, side));
        if (rest) return [move, ...rest];
        field.close(move);
        failed.push(move);
      }
    }
    return null;
  } finally {
    for (const move of failed) field.reopen(move);
  }
}

/** The free tiles of the cheapest route over tiles that are in some open word. @param {Field} field @param {Side} side @param {Tile} [avoided] */
function gapsInRoute({ board, owners, cover }, side, avoided) {
  const route = cheapestRoute(board, owners, side, (tile) => cover[tile] > 0 && tile !== avoided);
  return route?.filter((tile) => owners[tile] === null);
}

/**
 * The open moves through the tightest gap, those that fill the most gaps first. The tightest is
 * one that every route needs, if there is one, and then the one in the fewest words.
 * @param {Field} field @param {Side} side @param {Tile[]} gaps
 */
function movesToTry(field, side, gaps) {
  const scarcestFirst = [...gaps].sort((a, b) => field.cover[a] - field.cover[b]);
  const tightest = scarcestFirst.find((gap) => !gapsInRoute(field, side, gap)) ?? scarcestFirst[0];
  return field.through[tightest]
    .filter((move) => field.isOpen(move))
    .map((move) => ({ move, filled: move.path.filter((tile) => gaps.includes(tile)).length }))
    .sort((a, b) => b.filled - a.filled || a.move.path.length - b.move.path.length)
    .map(({ move }) => move);
}

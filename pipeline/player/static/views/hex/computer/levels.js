/** @file The computer's three levels. */

import { opponent } from "../rules/board.js";
import { EVERYDAY, RARE } from "../rules/moves.js";
import { appraise, tilesToWin, tileUrgency, WIN } from "./appraisal.js";

/** @import { Side } from "../rules/board.js" */
/** @import { Field } from "../rules/field.js" */
/** @import { Move } from "../rules/moves.js" */

/** @typedef {"easy" | "medium" | "hard"} Level */
/** @typedef {(field: Field, side: Side, known: Move[], random: () => number) => Move} Strategy */

/** Like people, the lower levels notice only so many of the words that they know. */
const NOTICED = { easy: 8, medium: 50 };
/** Hard follows up this many of its own words, then of the replies to each. */
const FOLLOWED = [14, 8];
/** Below its first move, Hard looks at only this many words: those on the most urgent tiles. */
const CONSIDERED = 60;
/** On a slow device Hard settles for the best word so far after this long. */
const PATIENCE_MS = 600;

/** @type {Record<Level, {rarest: number, choose: Strategy}>} */
const LEVELS = {
  easy: { rarest: EVERYDAY, choose: pressOn },
  medium: { rarest: EVERYDAY, choose: weighUp },
  hard: { rarest: RARE, choose: lookAhead },
};

/**
 * A level's move, or null if it knows none of the words that are left.
 * @param {Level} level @param {Field} field @param {Side} side @param {() => number} random
 */
export function chooseMove(level, field, side, random) {
  const { rarest, choose } = LEVELS[level];
  const known = field.moves.filter((move) => move.rarity <= rarest && field.isOpen(move));
  return known.length ? choose(field, side, known, random) : null;
}

/** The word that most shortens its own route, whatever the other side is up to. @type {Strategy} */
function pressOn(field, side, known, random) {
  const noticed = sample(known, NOTICED.easy, random);
  return rank(field, side, noticed, () => -tilesToWin(field, side))[0].move;
}

/** The word that leaves the best position, so it blocks as well as builds. @type {Strategy} */
function weighUp(field, side, known, random) {
  const noticed = sample(known, NOTICED.medium, random);
  return rank(field, side, noticed, () => appraise(field, side))[0].move;
}

/** The best word after a reply and an answer to that. @type {Strategy} */
function lookAhead(field, side, known, random) {
  const deadline = performance.now() + PATIENCE_MS;
  const isLate = () => performance.now() > deadline;
  const glance = () => appraise(field, side) + random() / 2;
  const candidates = rank(field, side, byUrgency(field, known), glance, isLate).slice(
    0,
    FOLLOWED[0],
  );
  if (candidates[0].worth >= WIN) return candidates[0].move;
  let best = { move: candidates[0].move, worth: -Infinity };
  for (const { move } of candidates) {
    const worth = after(
      field,
      side,
      move,
      () => -search(field, opponent(side), 1, -best.worth, isLate),
    );
    if (isLate()) break;
    if (worth > best.worth) best = { move, worth };
  }
  return best.move;
}

/**
 * The worth of a position to its mover. It stops at `enough`, which the other side would avoid.
 * @param {Field} field @param {Side} side @param {number} depth @param {number} enough
 * @param {() => boolean} isLate Once it is, the answer means nothing.
 * @returns {number}
 */
function search(field, side, depth, enough, isLate) {
  const open = field.moves.filter((move) => field.isOpen(move));
  const urgent = byUrgency(field, open).slice(0, CONSIDERED);
  const ranked = rank(field, side, urgent, () => appraise(field, side), isLate);
  if (!ranked.length) return 0;
  const isDecided = Math.abs(ranked[0].worth) >= WIN - 1;
  if (isDecided || depth === FOLLOWED.length) return ranked[0].worth;
  let best = -Infinity;
  for (const { move, worth } of ranked.slice(0, FOLLOWED[depth])) {
    if (best >= enough || worth === 1 - WIN || isLate()) break;
    const reply = () => -search(field, opponent(side), depth + 1, -best, isLate);
    best = Math.max(best, after(field, side, move, reply));
  }
  return best;
}

/** @param {Field} field @param {Move[]} moves */
function byUrgency(field, moves) {
  const urgency = tileUrgency(field);
  return moves
    .map((move) => ({ move, worth: move.path.reduce((sum, tile) => sum + urgency[tile], 0) }))
    .sort((a, b) => b.worth - a.worth)
    .map(({ move }) => move);
}

/**
 * Moves by the positions that they leave, best first. If time runs out, only the first few.
 * @param {Field} field @param {Side} side @param {Move[]} moves @param {() => number} measure
 * @param {() => boolean} [isLate]
 */
function rank(field, side, moves, measure, isLate) {
  const rated = [];
  for (const move of moves) {
    rated.push({ move, worth: after(field, side, move, measure) });
    if (isLate?.()) break;
  }
  return rated.sort((a, b) => b.worth - a.worth);
}

/** A measure of the position that a move would leave. @param {Field} field @param {Side} side @param {Move} move @param {() => number} measure */
function after(field, side, move, measure) {
  field.claim(move.path, side);
  const worth = measure();
  field.release(move.path);
  return worth;
}

/** Up to `count` different moves, in random order. @param {Move[]} moves @param {number} count @param {() => number} random */
function sample(moves, count, random) {
  return moves
    .map((move) => ({ move, lot: random() }))
    .sort((a, b) => a.lot - b.lot)
    .slice(0, count)
    .map(({ move }) => move);
}

/**
 * @file How the computer judges a position: by each side's shortest routes, counted in words.
 * The nth words of all those routes make a stage. The engine's `evaluation.py` and `shortlist.py`
 * do the same sums.
 */

/** @import { Side, Tile } from "../rules/board.js" */
/** @import { Field } from "../rules/field.js" */
/** @import { Move } from "../rules/moves.js" */
/** @typedef {Move[][]} Stages  none if no route is short enough to see */
/** @typedef {(limit: number) => number} RandomBelow */

const MAX_STAGES = 12;
const [WORD, TEMPO, BASE, SAFE_WIDTH] = [256, 192, 256, 6];
const [ON_ROUTE, LINK, BLOCK, FORCED] = [512, 192, 1024, 2 ** 20];
const [SAMPLES, MAX_SAMPLES] = [24, 96];

const { floor, max, min } = Math;

/** The open moves that use these tiles, or touch the side's own that are joined to them. @param {Field} field @param {Side} side @param {Iterable<Tile>} tiles */
export function movesFrom(field, side, tiles) {
  const border = new Set(tiles);
  for (const tile of border) {
    if (field.owners[tile] !== side) continue;
    for (const next of field.board.neighbours[tile]) border.add(next);
  }
  return field.using(border);
}

/** The tiles of some moves, and their neighbours. @param {Field} field @param {Iterable<Move>} moves */
function around({ board }, moves) {
  /** @type {Set<Tile>} */
  const tiles = new Set();
  for (const { path } of moves) for (const tile of path) tiles.add(tile);
  return [...tiles].flatMap((tile) => [tile, ...board.neighbours[tile]]);
}

/** @param {Field} field @param {Side} side @returns {Stages} */
export function findStages(field, side) {
  const [near, far] = field.board.edges[side];
  let onward = movesFrom(field, side, far);
  const reaches = [[...movesFrom(field, side, near)]];
  while (!reaches[0].some((move) => onward.has(move))) {
    const wider = movesFrom(field, side, [...near, ...around(field, reaches[0])]);
    if (reaches.length === MAX_STAGES || wider.size === reaches[0].length) return [];
    reaches.unshift([...wider]);
  }
  const lastFirst = reaches.map((reach) => {
    const stage = reach.filter((move) => onward.has(move));
    onward = movesFrom(field, side, around(field, stage));
    return stage.sort((a, b) => a.index - b.index);
  });
  return lastFirst.reverse();
}

/** How well a side stands, from 0 to 1,000. @param {Stages} stages @param {boolean} toMove */
export function standing(stages, toMove) {
  let length = toMove ? BASE - TEMPO : BASE;
  for (const stage of stages) {
    length += WORD + floor((WORD * SAFE_WIDTH) / (SAFE_WIDTH + stage.length));
  }
  return stages.length && floor((1000 * WORD) / length);
}

/**
 * The open moves, most merit first. Each one costs those that overlap it a quarter, for variety.
 * @param {Field} field @param {Stages} mine @param {Stages} theirs @param {RandomBelow} below
 */
export function* byMerit(field, mine, theirs, below) {
  const merit = new Int32Array(field.moves.length);
  addMerit(field, mine, true, below, merit);
  addMerit(field, theirs, false, below, merit);
  let left = field.open;
  while (left.length) {
    const best = left.reduce((a, b) => (merit[b.index] > merit[a.index] ? b : a));
    yield best;
    left = left.filter((move) => move !== best);
    for (const { index } of field.using(best.path)) merit[index] -= merit[index] >> 2;
  }
}

/**
 * Credit the moves that link up with a sample of one's own routes, or that cut the foe's.
 * @param {Field} field @param {Stages} stages @param {boolean} own @param {RandomBelow} below @param {Int32Array} merit
 */
function addMerit(field, stages, own, below, merit) {
  const count = stages.length;
  const mustBlock = count === 1 && !own;
  for (const stage of stages) {
    const samples = min(stage.length, mustBlock ? MAX_SAMPLES : max(floor(SAMPLES / count), 2));
    const worth = floor((mustBlock ? FORCED : own ? LINK : BLOCK) / (samples * count));
    let due = below(stage.length);
    for (const word of stage) {
      if (own) merit[word.index] += floor(ON_ROUTE / count);
      due += samples;
      if (due < stage.length) continue;
      due -= stage.length;
      const cuts = field.using(word.path);
      for (const move of own ? field.using(around(field, [word])) : cuts) {
        if (cuts.has(move) !== own) merit[move.index] += worth;
      }
    }
  }
}

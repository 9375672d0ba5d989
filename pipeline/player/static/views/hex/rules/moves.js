/** @file Where a board's words lie. */

/** @import { HexPlay } from "records" */
/** @import { Board, Owners, Tile } from "./board.js" */

/** @typedef {Pick<HexPlay, "words" | "everyday" | "unshown">} Vocabulary */

/**
 * A set of tiles that spells a word. Of several spellings it keeps the most familiar.
 * @typedef {object} Move
 * @property {number} index   its place in the board's list of moves
 * @property {Tile[]} path
 * @property {number} rarity  EVERYDAY, RARE or UNSHOWN
 */

export const EVERYDAY = 0;
export const RARE = 1;
export const UNSHOWN = 2;

/** The same for every ordering of the same tiles. @param {readonly Tile[]} path */
export const tileSetKey = (path) => [...path].sort((a, b) => a - b).join();

/**
 * Every path over free tiles that spells some letters.
 * @param {Board} board @param {string} letters @param {Owners} [owners]
 * @returns {Tile[][]}
 */
export function pathsSpelling(board, letters, owners = []) {
  /** @type {Tile[][]} */
  let paths = [[]];
  for (const letter of letters) {
    paths = paths.flatMap((path) =>
      (path.length ? board.neighbours[path[path.length - 1]] : board.tiles)
        .filter((tile) => board.letters[tile] === letter && !owners[tile] && !path.includes(tile))
        .map((tile) => [...path, tile]),
    );
  }
  return paths;
}

/** @param {Tile[]} path */
const bitsOf = (path) => path.reduce((bits, tile) => bits | (1n << BigInt(tile)), 0n);

/** Every move on the empty board, in the engine's order. @param {Board} board @param {Vocabulary} vocabulary @returns {Move[]} */
export function findMoves(board, vocabulary) {
  const everyday = new Set(vocabulary.everyday);
  const unshown = new Set(vocabulary.unshown);
  /** @type {Map<string, {path: Tile[], rarity: number}>} */
  const found = new Map();
  for (const word of vocabulary.words) {
    const rarity = unshown.has(word) ? UNSHOWN : everyday.has(word) ? EVERYDAY : RARE;
    for (const path of pathsSpelling(board, word)) {
      const key = tileSetKey(path);
      if (rarity < (found.get(key)?.rarity ?? Infinity)) found.set(key, { path, rarity });
    }
  }
  return Array.from(found.values(), (move) => ({ ...move, bits: bitsOf(move.path) }))
    .sort((a, b) => a.rarity - b.rarity || b.path.length - a.path.length || Number(a.bits - b.bits))
    .map(({ path, rarity }, index) => ({ index, path, rarity }));
}

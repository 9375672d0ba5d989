/** @file The rules of Word Grid. Cells count from 0, row by row. */

/** @typedef {string[]} Tiles Each cell's letter, or `qu`. */
/** @typedef {number[]} Path Cells in the order traced. */

const MIN_LETTERS = 3;
export const LONGEST_WORD_BONUS = 5;
const POINTS_BY_LENGTH = [0, 0, 0, 1, 2, 4, 6, 9, 12];
const POINTS_PER_EXTRA_LETTER = 3;

/** @param {string} word */
export const pointsFor = ({ length }) =>
  POINTS_BY_LENGTH[Math.min(length, 8)] + POINTS_PER_EXTRA_LETTER * Math.max(length - 8, 0);

/** @param {string[]} words */
export const pointsForAll = (words) => words.reduce((sum, word) => sum + pointsFor(word), 0);

/** @param {string[]} words */
export const longestOf = (words) => Math.max(0, ...words.map((word) => word.length));

/** @param {string} board @param {{qu?: boolean}} [alphabet] @returns {Tiles} */
export const tilesOf = (board, { qu } = { qu: true }) =>
  [...board.replaceAll("/", "")].map((letter) => (qu && letter === "q" ? "qu" : letter));

/** @param {Tiles} tiles */
export const sizeOf = (tiles) => Math.sqrt(tiles.length);

/**
 * The same tiles, a quarter turn clockwise.
 * @param {Tiles} tiles
 * @returns {Tiles}
 */
export function turned(tiles) {
  const size = sizeOf(tiles);
  return tiles.map((_, cell) => tiles[(size - 1 - (cell % size)) * size + Math.floor(cell / size)]);
}

/** @param {number} size @param {number} a @param {number} b */
export function touches(size, a, b) {
  const across = Math.abs((a % size) - (b % size));
  const down = Math.abs(Math.floor(a / size) - Math.floor(b / size));
  return Math.max(across, down) === 1;
}

/**
 * Whether a cell may come next.
 * @param {number} size
 * @param {Path} path
 * @param {number} cell
 */
export const mayFollow = (size, path, cell) =>
  !path.length || (!path.includes(cell) && touches(size, path[path.length - 1], cell));

/** @param {Tiles} tiles @param {Path} path */
export const spell = (tiles, path) => path.map((cell) => tiles[cell]).join("");

/**
 * Every path that spells some letters.
 * @param {Tiles} tiles @param {string} letters @param {Path} [start] @returns {Generator<Path, void>}
 */
export function* pathsOf(tiles, letters, start = []) {
  if (!letters) yield start;
  for (const [cell, tile] of tiles.entries()) {
    if (letters.startsWith(tile) && mayFollow(sizeOf(tiles), start, cell))
      yield* pathsOf(tiles, letters.slice(tile.length), [...start, cell]);
  }
}

/** The first of them, or null. @param {Tiles} tiles @param {string} letters */
export const pathOf = (tiles, letters) => pathsOf(tiles, letters).next().value ?? null;

/**
 * Why a word does not score, or null if it does.
 * @param {string} word @param {Tiles} tiles @param {string[]} listed @param {string[]} found
 */
export function refusalOf(word, tiles, listed, found) {
  if (word.length < MIN_LETTERS) return "Too short";
  if (found.includes(word)) return "Found already";
  if (!pathOf(tiles, word)) return "Not in the grid";
  return listed.includes(word) ? null : "Not on the list";
}

/**
 * The bonus goes to a longest word that no rival's beats.
 * @param {string[]} words
 * @param {string[]} rivals
 */
export const bonusFor = (words, rivals) =>
  words.length && longestOf(words) >= longestOf(rivals) ? LONGEST_WORD_BONUS : 0;

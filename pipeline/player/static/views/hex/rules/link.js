/**
 * @file A game as text for a link: its words, joined by dots, and then `resign` if the mover gave up.
 * A word is its first tile (column a-k, row 1-11) and a letter u-z for each step: `e5wx.c3.resign`.
 */

import { Board, STEPS } from "./board.js";
import { replay } from "./position.js";

/** @import { HexPlay } from "records" */
/** @import { Tile } from "./board.js" */

const COLUMNS = "abcdefghijk";
const DIRECTIONS = "uvwxyz";
const WORD = /^([a-k])([1-9]\d?)([u-z]*)$/;
const RESIGN = "resign";

/** @param {Board} board @param {readonly Tile[][]} paths @param {boolean} resigned */
export function encodeGame(board, paths, resigned) {
  const words = paths.map((path) => encodePath(board, path));
  return (resigned ? [...words, RESIGN] : words).join(".");
}

/** The legal game that some text holds, or null. @param {HexPlay} boardData @param {string} text */
export function decodeGame(boardData, text) {
  const board = new Board(boardData.board);
  const words = text ? text.split(".") : [];
  const resigned = words.at(-1) === RESIGN;
  const paths = (resigned ? words.slice(0, -1) : words).map((word) => decodePath(board, word));
  const position = replay(boardData, paths);
  return position && !(resigned && position.winner) ? { position, resigned } : null;
}

/** @param {Board} board @param {readonly Tile[]} path */
function encodePath(board, [first, ...rest]) {
  const steps = rest.map((tile, place) => {
    const from = place ? rest[place - 1] : first;
    return DIRECTIONS[STEPS.findIndex((step) => board.step(from, step) === tile)];
  });
  return `${COLUMNS[board.column(first)]}${board.row(first) + 1}${steps.join("")}`;
}

/** The path that a word's text names: empty if it is malformed or leaves the board. @param {Board} board @param {string} text */
function decodePath(board, text) {
  const [, column, row, directions] = WORD.exec(text) ?? [];
  let tile = column ? board.at(Number(row) - 1, COLUMNS.indexOf(column)) : null;
  if (tile === null) return [];
  const path = [tile];
  for (const direction of directions) {
    tile = board.step(tile, STEPS[DIRECTIONS.indexOf(direction)]);
    if (tile === null) return [];
    path.push(tile);
  }
  return path;
}

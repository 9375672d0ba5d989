/** @file What tiles, words and edges are called. */

import { capitals } from "../../shell/alphabet.js";
import { capitalised } from "../../shell/text.js";
import { SIDES } from "./rules/board.js";

/** @import { Marks } from "./board/picture.js" */
/** @import { Board, Tile } from "./rules/board.js" */
/** @import { Position, Turn } from "./rules/position.js" */

/** By their look, which stays true however the board is turned. */
export const EDGES = { blue: "blue edges", red: "striped edges" };

const EDGE_NAMES = { blue: ["top", "bottom"], red: ["left", "right"] };

/** "row 3, column 2" @param {Board} board @param {Tile} tile */
export const tileName = (board, tile) =>
  `row ${board.row(tile) + 1}, column ${board.column(tile) + 1}`;

/** @param {Board} board @param {Tile[]} path */
export function pathName(board, path) {
  const [first, last] = [path[0], path[path.length - 1]].map((tile) => tileName(board, tile));
  return path.length > 1 ? `from ${first} to ${last}` : `at ${first}`;
}

/** "Red played CAT from row 1, column 1 to row 3, column 1." @param {Board} board @param {Turn} turn */
export const turnReport = (board, { side, word, path }) =>
  `${capitalised(side)} played ${capitals(word)} ${pathName(board, path)}.`;

/** "E, row 1, column 4, free, Blue's top edge" @param {Position} position @param {Tile} tile @param {Marks} marks */
export function tileLabel({ board, owners }, tile, { threats = [], gap = [] }) {
  const edges = SIDES.flatMap((side) =>
    EDGE_NAMES[side]
      .filter((_, end) => board.edges[side][end].includes(tile))
      .map((edge) => `${capitalised(side)}’s ${edge} edge`),
  );
  return [
    capitals(board.letters[tile]),
    tileName(board, tile),
    owners[tile] ?? "free",
    ...edges,
    ...threats
      .filter((path) => path.includes(tile))
      .map((path) => `marked for ${capitals(board.spell(path))}`),
    ...(gap.includes(tile) ? ["marked as the gap"] : []),
  ].join(", ");
}

/** Where the marks lie, for those who cannot see them. @param {Board} board @param {Marks} marks */
export function marksReport(board, { threats = [], gap = [] }) {
  const places = threats.map((path) => `${capitals(board.spell(path))} ${pathName(board, path)}`);
  if (gap.length) places.push(`the gap ${pathName(board, gap)}`);
  return places.length ? `Marked on the board: ${places.join("; ")}.` : "";
}

/** @file Why a wrong word fails: a sentence, and the tiles that it points to. */

import { capitals } from "../../../shell/alphabet.js";
import { capitalised, counted } from "../../../shell/text.js";
import { opponent } from "../rules/board.js";
import { findMoves, tileSetKey, UNSHOWN } from "../rules/moves.js";
import { cheapestRoute, winningChain } from "../rules/routes.js";

/** @import { HexPlay, Node } from "records" */
/** @import { Board, Owners, Side, Tile } from "../rules/board.js" */
/** @import { Position } from "../rules/position.js" */

/** @typedef {{sentence: string, threats?: Tile[][], gap?: Tile[]}} Explanation */

const THREATS_NAMED = 2;

/**
 * Nothing that would be a right word at the node is named or marked, and nor is a rare threat.
 * @param {HexPlay} boardData
 * @param {Node} node Where the solver stood.
 * @param {Position} position After the wrong word, and after the reply if that is shown.
 * @param {Tile[] | null} reply
 * @returns {Explanation}
 */
export function explainMiss(boardData, node, position, reply) {
  const { board, turns, winner } = position;
  const name = (/** @type {Tile[]} */ path) => capitals(board.spell(path));
  const isSecret = (/** @type {Tile[]} */ tiles) =>
    node.wins.some((win) => win.key === tileSetKey(tiles));
  const { side, path } = turns[turns.length - (reply ? 2 : 1)];
  const [word, defender] = [name(path), capitalised(opponent(side))];
  if (reply && winner)
    return { sentence: `${word} is too slow: ${defender} gets across first, with ${name(reply)}.` };

  const route = cheapestRoute(board, position.owners, side, () => true) ?? [];
  const missing = route.filter((tile) => !position.owners[tile]);
  const gap = isSecret(missing) ? [] : missing;
  if (node.left === 1) {
    const short = missing.length ? `${counted(missing.length, "tile")} short` : "no way across";
    return { sentence: `${word} leaves you ${short}. It does not join your edges.`, gap };
  }

  const owners = position.owners.map((owner, tile) => (reply?.includes(tile) ? null : owner));
  const every = finishers(boardData, board, owners, side);
  const stopped = `${defender} can stop you after that`;
  if (!every.length) {
    const defence = reply ? `${defender} holds you off with ${name(reply)}` : stopped;
    return { sentence: `${word} makes no threat to finish, and ${defence}.`, gap };
  }

  const isPlain = (/** @type {Tile[]} */ each) => boardData.everyday.includes(board.spell(each));
  const threats = every.filter((each) => isPlain(each) && !isSecret(each)).slice(0, THREATS_NAMED);
  const names = [...new Set(threats.map(name))].join(" or ");
  const blocked = every.length > 1 ? "every way through" : "it";
  const defence = reply ? `${defender}’s ${name(reply)} blocks ${blocked}` : stopped;
  if (names) return { sentence: `${word} threatens ${names}, but ${defence}.`, threats };
  return { sentence: `${word} makes a threat, but ${defence}.`, gap };
}

/**
 * The words that would join a side's edges at once, longest first.
 * @param {HexPlay} boardData @param {Board} board @param {Owners} owners @param {Side} side
 */
function finishers(boardData, board, owners, side) {
  const claimed = (/** @type {Tile[]} */ path) =>
    owners.map((owner, tile) => (path.includes(tile) ? side : owner));
  return findMoves(board, boardData)
    .filter(({ path, rarity }) => rarity !== UNSHOWN && !path.some((tile) => owners[tile]))
    .filter(({ path }) => winningChain(board, claimed(path), side))
    .sort((a, b) => b.path.length - a.path.length)
    .map(({ path }) => path);
}

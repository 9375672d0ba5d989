/** @file Ways from one of a side's edges to the other. */

/** @import { Board, Owners, Side, Tile } from "./board.js" */

const UNSEEN = -2;
const EDGE = -1;

/**
 * The edge-to-edge route with the fewest free tiles, or null if there is none.
 * It may use the side's own tiles, and the free ones that `isUsable`.
 * @param {Board} board @param {Owners} owners @param {Side} side
 * @param {(tile: Tile) => boolean} isUsable
 * @returns {Tile[] | null}
 */
export function cheapestRoute(board, owners, side, isUsable) {
  const cameFrom = board.tiles.map(() => UNSEEN);
  /** @type {Tile[]} */
  let reached = [];
  /** Tiles that cost one more than those in `reached`. @type {Tile[]} */
  let dearer = [];
  const visit = (/** @type {Tile} */ tile, /** @type {number} */ from) => {
    if (cameFrom[tile] !== UNSEEN) return;
    cameFrom[tile] = from;
    if (owners[tile] === side) reached.push(tile);
    else if (owners[tile] === null && isUsable(tile)) dearer.push(tile);
  };

  for (const tile of board.edges[side][0]) visit(tile, EDGE);
  while (reached.length || dearer.length) {
    for (const tile of reached) {
      if (board.isOnLastEdge(tile, side)) return routeTo(tile, cameFrom);
      for (const next of board.neighbours[tile]) visit(next, tile);
    }
    reached = dearer;
    dearer = [];
  }
  return null;
}

/** @param {Tile} end @param {number[]} cameFrom */
function routeTo(end, cameFrom) {
  const route = [];
  for (let tile = end; tile !== EDGE; tile = cameFrom[tile]) route.push(tile);
  return route.reverse();
}

/** A shortest chain of a side's tiles that joins its edges, or null. @param {Board} board @param {Owners} owners @param {Side} side */
export function winningChain(board, owners, side) {
  return cheapestRoute(board, owners, side, () => false);
}

/** @file A position that a search can change and change back, keeping count of the moves still open. */

/** @import { Board, Owners, Side, Tile } from "./board.js" */
/** @import { Move } from "./moves.js" */

export class Field {
  /** How many reasons each move has to be closed: its claimed tiles, and calls of `close`. */
  #closures;

  /** @param {Board} board @param {Move[]} moves @param {Owners} owners */
  constructor(board, moves, owners) {
    this.board = board;
    this.moves = moves;
    /** @type {Owners} */
    this.owners = board.tiles.map(() => null);
    /** The moves that use each tile. @type {Move[][]} */
    this.through = board.tiles.map(() => []);
    for (const move of moves) for (const tile of move.path) this.through[tile].push(move);
    /** How many open moves use each tile. */
    this.cover = Int32Array.from(this.through, (using) => using.length);
    this.#closures = new Uint8Array(moves.length);
    owners.forEach((side, tile) => side && this.claim([tile], side));
  }

  /** @param {Move} move */
  isOpen(move) {
    return this.#closures[move.index] === 0;
  }

  /** Rule a move out until `reopen`. @param {Move} move */
  close(move) {
    if (this.#closures[move.index]++ === 0) for (const tile of move.path) this.cover[tile]--;
  }

  /** @param {Move} move */
  reopen(move) {
    if (--this.#closures[move.index] === 0) for (const tile of move.path) this.cover[tile]++;
  }

  /** @param {readonly Tile[]} path @param {Side} side */
  claim(path, side) {
    for (const tile of path) {
      this.owners[tile] = side;
      for (const move of this.through[tile]) this.close(move);
    }
  }

  /** Take back a `claim`. @param {readonly Tile[]} path */
  release(path) {
    for (const tile of path) {
      this.owners[tile] = null;
      for (const move of this.through[tile]) this.reopen(move);
    }
  }
}

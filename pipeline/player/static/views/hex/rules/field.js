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

  /** The open moves, in order. */
  get open() {
    return this.moves.filter((move) => this.isOpen(move));
  }

  /** The open moves that use any of these tiles. @param {Iterable<Tile>} tiles */
  using(tiles) {
    /** @type {Set<Move>} */
    const moves = new Set();
    for (const tile of new Set(tiles)) {
      if (this.cover[tile])
        for (const move of this.through[tile]) if (this.isOpen(move)) moves.add(move);
    }
    return moves;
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

  /**
   * Claim a move, look at the position, and take the move back.
   * @template Seen @param {Move} move @param {Side} side @param {() => Seen} look
   */
  after({ path }, side, look) {
    this.claim(path, side);
    const seen = look();
    for (const tile of path) {
      this.owners[tile] = null;
      for (const move of this.through[tile]) this.reopen(move);
    }
    return seen;
  }
}

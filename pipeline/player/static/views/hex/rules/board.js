/** @file The rhombus of hexes: its tiles, what touches what, and each side's two edges. */

/** @typedef {number} Tile  row * size + column */
/** @typedef {"blue" | "red"} Side */
/** @typedef {(Side | null)[]} Owners  who holds each tile */

/** @type {readonly Side[]} */
export const SIDES = ["blue", "red"];

/** The six steps from a tile to its neighbours, as [rows, columns]. */
export const STEPS = [
  [-1, 0],
  [-1, 1],
  [0, 1],
  [1, 0],
  [1, -1],
  [0, -1],
];

/** @type {(side: Side) => Side} */
export const opponent = (side) => (side === "blue" ? "red" : "blue");

export class Board {
  /** @param {string} text  board text; only its letters are read */
  constructor(text) {
    const rows = text.split(":")[0].split("/");
    this.size = rows.length;
    this.letters = rows.join("");
    this.tiles = Array.from(this.letters, (_, tile) => tile);
    this.neighbours = this.tiles.map((tile) =>
      STEPS.map((step) => this.step(tile, step)).filter((next) => next !== null),
    );
    const edges = (/** @type {(tile: Tile) => number} */ line) =>
      [0, this.size - 1].map((end) => this.tiles.filter((tile) => line(tile) === end));
    /** Blue's top and bottom, Red's left and right. A corner is on both its edges. */
    this.edges = { blue: edges((tile) => this.row(tile)), red: edges((tile) => this.column(tile)) };
  }

  /** @param {Tile} tile */
  row(tile) {
    return Math.floor(tile / this.size);
  }

  /** @param {Tile} tile */
  column(tile) {
    return tile % this.size;
  }

  /** The tile at a row and column, or null off the board. @param {number} row @param {number} column */
  at(row, column) {
    const inside = row >= 0 && row < this.size && column >= 0 && column < this.size;
    return inside ? row * this.size + column : null;
  }

  /** @param {Tile} tile @param {readonly number[]} step */
  step(tile, [rows, columns]) {
    return this.at(this.row(tile) + rows, this.column(tile) + columns);
  }

  /** @param {Tile} tile @param {Side} side */
  isOnLastEdge(tile, side) {
    return (side === "blue" ? this.row(tile) : this.column(tile)) === this.size - 1;
  }

  /** @param {readonly Tile[]} path */
  spell(path) {
    return path.map((tile) => this.letters[tile]).join("");
  }
}

/** The owners that a board text names: nobody, if it has only letters. @param {string} text @returns {Owners} */
export function ownersOf(text) {
  const [letters, marks] = text.replaceAll("/", "").split(":");
  return Array.from(letters, (_, tile) => {
    const mark = marks?.[tile];
    return mark === "B" ? "blue" : mark === "R" ? "red" : null;
  });
}

/** Who moves in a board text: Blue, unless it says otherwise. @param {string} text @returns {Side} */
export function moverOf(text) {
  return text.split(":")[2] === "r" ? "red" : "blue";
}

/** @file The word being spelt, by any mix of taps, drags and typing. */

import { pathsSpelling, tileSetKey } from "../rules/moves.js";

/** @import { Tile } from "../rules/board.js" */
/** @import { Position } from "../rules/position.js" */

const MOST_LETTERS = 24;

export class Selection {
  #position;
  /** Tiles picked by hand. @type {Tile[]} */
  #picked = [];
  /** Letters typed after them, which may fit in several places or in none. */
  #typed = "";
  /** Every place for the word. @type {Tile[][]} */
  places = [];
  /** Which of them is meant. */
  choice = 0;

  /** @param {Position} position */
  constructor(position) {
    this.#position = position;
  }

  get word() {
    return this.#position.board.spell(this.#picked) + this.#typed;
  }

  /** Empty if no free tiles spell the word. @returns {Tile[]} */
  get path() {
    return this.places[this.choice] ?? [];
  }

  /** @param {Tile[]} path */
  set(path) {
    this.#update(path, "");
  }

  /** Whether a free tile touches the end of the word. @param {Tile} tile */
  canAdd(tile) {
    const { board, owners } = this.#position;
    const end = this.path.at(-1);
    return (
      end !== undefined &&
      !owners[tile] &&
      !this.path.includes(tile) &&
      board.neighbours[end].includes(tile)
    );
  }

  /** A tap adds a tile, takes back the last, goes back to an earlier one, or starts afresh. @param {Tile} tile */
  tap(tile) {
    const { path } = this;
    const place = path.indexOf(tile);
    if (place >= 0) this.set(path.slice(0, place === path.length - 1 ? place : place + 1));
    else if (this.canAdd(tile)) this.set([...path, tile]);
    else if (!this.#position.owners[tile]) this.set([tile]);
  }

  /** A drag adds a tile, or goes back one. @param {Tile} tile */
  slide(tile) {
    const { path } = this;
    if (tile === path.at(-2)) this.set(path.slice(0, -1));
    else if (this.canAdd(tile)) this.set([...path, tile]);
  }

  /** @param {string} letter */
  type(letter) {
    if (this.word.length < MOST_LETTERS) this.#update(this.#picked, this.#typed + letter);
  }

  backspace() {
    if (this.#typed) this.#update(this.#picked, this.#typed.slice(0, -1));
    else this.set(this.#picked.slice(0, -1));
  }

  /** Go to the next place, or with -1 the one before. @param {number} step */
  cycle(step) {
    this.choice = (this.choice + step + this.places.length) % this.places.length;
  }

  /** @param {Tile[]} picked @param {string} typed */
  #update(picked, typed) {
    const { board, owners } = this.#position;
    const [start] = this.path;
    this.#picked = picked;
    this.#typed = typed;
    const paths = this.word ? pathsSpelling(board, this.word, owners) : [];
    const fitting = paths.filter((path) => picked.every((tile, place) => path[place] === tile));
    this.places = [...new Map(fitting.map((path) => [tileSetKey(path), path])).values()];
    this.choice = Math.max(
      0,
      this.places.findIndex((path) => path[0] === start),
    );
  }
}

/** @file The word that a player is making, by sliding, tapping or typing. */

import { mayFollow, pathOf, sizeOf, spell } from "./rules.js";

/** @typedef {import("./rules.js").Path} Path */

export class Draft {
  letters = "";
  /** Empty when typed letters cannot be traced. @type {Path} */
  path = [];
  sliding = false;
  #tiles;
  #onChange;
  #onSubmit;

  /**
   * @param {import("./rules.js").Tiles} tiles @param {() => void} onChange
   * @param {(word: string, path: Path) => void} onSubmit
   */
  constructor(tiles, onChange, onSubmit) {
    this.#tiles = tiles;
    this.#onChange = onChange;
    this.#onSubmit = onSubmit;
  }

  /**
   * The path once a cell is tapped: a step on, a step back, or a fresh start.
   * @param {number} cell
   */
  pathWith(cell) {
    const { path } = this;
    if (path.includes(cell)) return path.slice(0, path.indexOf(cell) + 1);
    return mayFollow(sizeOf(this.#tiles), path, cell) ? [...path, cell] : [cell];
  }

  /** Tapping the last tile again tries the word, or drops a lone letter. @param {number} cell */
  tap(cell) {
    if (cell !== this.path.at(-1)) this.#trace(this.pathWith(cell));
    else if (this.path.length > 1) this.submit();
    else this.clear();
  }

  /** A slide is always a new word, so a stray tap before it does no harm. @param {number} from */
  startSlide(from) {
    this.sliding = true;
    this.#trace([from]);
  }

  /** @param {number} cell */
  slideTo(cell) {
    const { path } = this;
    if (cell === path[0] || cell === path.at(-2)) this.#trace(this.pathWith(cell));
    else if (mayFollow(sizeOf(this.#tiles), path, cell)) this.#trace([...path, cell]);
  }

  endSlide() {
    if (this.path.length > 1) this.submit();
    else this.clear();
  }

  /** @param {string} letter */
  type(letter) {
    if (this.letters.length <= this.#tiles.length) this.#write(this.letters + letter);
  }

  backspace() {
    const shorter = this.path.slice(0, -1);
    const letters = this.letters.slice(0, -1);
    if (spell(this.#tiles, shorter) === letters) this.#trace(shorter);
    else this.#write(letters);
  }

  submit() {
    const { letters, path } = this;
    this.clear();
    if (letters) this.#onSubmit(letters, path);
  }

  clear() {
    this.sliding = false;
    this.#trace([]);
  }

  /** @param {Path} path */
  #trace(path) {
    this.path = path;
    this.letters = spell(this.#tiles, path);
    this.#onChange();
  }

  /** A typed Q lights the Qu tile before its U comes. @param {string} letters */
  #write(letters) {
    this.letters = letters;
    this.path =
      pathOf(this.#tiles, letters) ?? pathOf(this.#tiles, letters.replace(/q$/, "qu")) ?? [];
    this.#onChange();
  }
}

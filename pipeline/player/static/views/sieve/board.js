/** @file The Word Sieve board on the screen: it shows marks, and reports taps and keys. */

import { h } from "../../shell/dom.js";
import { capitalised } from "../../shell/text.js";
import { Clue, letterTile, MARK_NAMES, MARK_STYLES } from "./picture.js";
import { CROSSED, OPEN, RINGED } from "./puzzle.js";

/** @import { Cell, Line, Mark, Puzzle } from "./puzzle.js" */

/**
 * What a hint lays over the board.
 * @typedef {object} Spotlight
 * @property {Cell[]} cells Those to light up.
 * @property {[Cell, Mark][]} sketch Marks to pencil in.
 */
/**
 * @typedef {object} Listeners
 * @property {(cell: Cell) => void} onCycle
 * @property {(cell: Cell, mark: Mark) => void} onToggle
 * @property {(cell: Cell) => void} onVisit
 */

/** @type {Map<string, [rows: number, columns: number]>} */
const ARROWS = new Map([
  ["arrowup", [-1, 0]],
  ["arrowdown", [1, 0]],
  ["arrowleft", [0, -1]],
  ["arrowright", [0, 1]],
]);
/** @type {Map<string, Mark>} */
const MARK_KEYS = new Map([
  ["x", CROSSED],
  ["k", RINGED],
  ["backspace", OPEN],
  ["delete", OPEN],
]);

export class BoardView {
  /** The cell that keys act on. */
  cursor = 0;
  #puzzle;
  #listeners;
  #tiles;
  #clues;
  #headers;

  /** @param {Puzzle} puzzle @param {Listeners} listeners */
  constructor(puzzle, listeners) {
    const { size, lines } = puzzle;
    this.#puzzle = puzzle;
    this.#listeners = listeners;
    this.#tiles = puzzle.cells.map((cell) => this.#tile(cell));
    this.#clues = lines.map((line) => new Clue(line.clue));
    this.#headers = this.#clues.map((clue) => h("div", { role: "gridcell" }, clue.element));
    const rows = lines.slice(0, size).map((line) => {
      const cells = line.cells.map((cell) => h("div", { role: "gridcell" }, this.#tiles[cell]));
      return h("div", { role: "row" }, cells, this.#headers[line.index]);
    });
    this.element = h(
      "div",
      {
        class: "sieve-board",
        role: "grid",
        "aria-label": "Letters and clues",
        style: { "--size": size },
      },
      rows,
      h("div", { role: "row" }, this.#headers.slice(size)),
    );
  }

  /** @param {Mark[]} marks @param {Cell[]} flagged @param {Spotlight | undefined} spotlight */
  show(marks, flagged, spotlight) {
    const sketch = new Map(spotlight?.sketch);
    this.element.classList.toggle("spotlit", Boolean(spotlight?.cells.length));
    this.#tiles.forEach((tile, cell) => {
      const isWrong = flagged.includes(cell);
      tile.dataset.mark = MARK_STYLES[sketch.get(cell) ?? marks[cell]];
      tile.classList.toggle("sketched", sketch.has(cell));
      tile.classList.toggle("lit", Boolean(spotlight?.cells.includes(cell)));
      tile.classList.toggle("wrong", isWrong);
      tile.ariaLabel = `${this.describe(cell, marks)}${isWrong ? ", wrong" : ""}`;
    });
    for (const line of this.#puzzle.lines) {
      this.#clues[line.index].show(this.#puzzle.standing(line, marks).length);
      this.#headers[line.index].ariaLabel = this.describeLine(line, marks);
    }
  }

  /** Let the filler fall through, and take no more marks. */
  showSolved() {
    this.show(this.#puzzle.solution, [], undefined);
    this.element.classList.add("solved");
    for (const tile of this.#tiles) tile.toggleAttribute("disabled", true);
  }

  /** "M, row 3, column 2, ringed" @param {Cell} cell @param {Mark[]} marks */
  describe(cell, marks) {
    const [row, column] = this.#puzzle.linesThrough(cell);
    return `${this.#puzzle.letters[cell]}, ${row.name}, ${column.name}, ${MARK_NAMES[marks[cell]]}`;
  }

  /** "Row 3 needs 4 letters and has 5: E M O R E" @param {Line} line @param {Mark[]} marks */
  describeLine(line, marks) {
    const letters = [...this.#puzzle.standing(line, marks)];
    const state =
      letters.length === line.clue
        ? "is the right length"
        : `needs ${line.clue} letters and has ${letters.length}`;
    return `${capitalised(line.name)} ${state}: ${letters.join(" ")}`;
  }

  focus() {
    this.#tiles[this.cursor].focus();
  }

  /** Act on a key, if it is one of the board's. @param {string} key In lower case. */
  press(key) {
    const [arrow, mark] = [ARROWS.get(key), MARK_KEYS.get(key)];
    // An arrow from outside the board only shows where the cursor is.
    if (arrow && this.element.contains(document.activeElement)) this.#step(arrow);
    if (arrow || mark) this.focus();
    if (mark) this.#listeners.onToggle(this.cursor, mark);
    return Boolean(arrow || mark);
  }

  /** @param {[number, number]} arrow */
  #step([rows, columns]) {
    const puzzle = this.#puzzle;
    const within = (/** @type {number} */ place) => Math.min(Math.max(place, 0), puzzle.size - 1);
    this.#visit(
      within(puzzle.row(this.cursor) + rows) * puzzle.size +
        within(puzzle.column(this.cursor) + columns),
    );
  }

  /** @param {Cell} cell */
  #visit(cell) {
    this.#tiles[this.cursor].tabIndex = -1;
    this.#tiles[cell].tabIndex = 0;
    this.cursor = cell;
    this.#listeners.onVisit(cell);
  }

  /** @param {Cell} cell */
  #tile(cell) {
    const puzzle = this.#puzzle;
    return letterTile("button", puzzle.letters[cell], {
      type: "button",
      tabindex: cell === this.cursor ? 0 : -1,
      style: { "--wave": puzzle.row(cell) + puzzle.column(cell) },
      onfocus: () => this.#visit(cell),
      onclick: () => {
        this.#visit(cell);
        this.#listeners.onCycle(cell);
      },
      oncontextmenu: (/** @type {MouseEvent} */ event) => {
        event.preventDefault();
        if (this.element.classList.contains("solved")) return;
        this.#visit(cell);
        this.#listeners.onToggle(cell, RINGED);
      },
    });
  }
}

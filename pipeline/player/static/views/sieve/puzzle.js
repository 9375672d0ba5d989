/** @file A Word Sieve board, and what a set of marks amounts to on it. */

import { capitals } from "../../shell/alphabet.js";

/** @import { Reading, SievePlay } from "records" */

/** @typedef {number} Cell row * size + column */
/** @typedef {"." | "0" | "1"} Mark */
/**
 * @typedef {object} Line
 * @property {number} index Rows come first, then columns.
 * @property {string} name "row 3"
 * @property {Cell[]} cells
 * @property {number} clue
 * @property {Reading[]} readings
 */

export const OPEN = ".";
export const CROSSED = "0";
export const RINGED = "1";

/** Marks from their text, with or without the slashes between rows. @param {string} text */
export const marksOf = (text) => /** @type {Mark[]} */ ([...text.replaceAll("/", "")]);

export class Puzzle {
  /** @param {SievePlay} boardData */
  constructor({ board, size, solution, readings }) {
    const [rows, rowClues, columnClues] = board.split(":");
    this.size = size;
    this.letters = capitals(rows.replaceAll("/", ""));
    this.solution = marksOf(solution);
    this.cells = this.solution.map((_, cell) => cell);
    /** @type {Line[]} */
    this.lines = Array.from(rowClues + columnClues, (clue, index) => ({
      index,
      name: index < size ? `row ${index + 1}` : `column ${index - size + 1}`,
      cells: this.cells.filter((cell) =>
        [this.row(cell), size + this.column(cell)].includes(index),
      ),
      clue: Number(clue),
      readings: readings[index],
    }));
  }

  /** @param {Cell} cell */
  row(cell) {
    return Math.floor(cell / this.size);
  }

  /** @param {Cell} cell */
  column(cell) {
    return cell % this.size;
  }

  /** A cell's row and its column. @param {Cell} cell */
  linesThrough(cell) {
    return [this.lines[this.row(cell)], this.lines[this.size + this.column(cell)]];
  }

  /** The letters of a line that are not crossed out. @param {Line} line @param {Mark[]} marks */
  standing(line, marks) {
    return line.cells.map((cell) => (marks[cell] === CROSSED ? "" : this.letters[cell])).join("");
  }

  /** The hidden words that the marks have left standing. @param {Mark[]} marks @param {string[]} hidden One for each line. */
  foundWords(marks, hidden) {
    const isFound = (/** @type {Line} */ line) =>
      this.standing(line, marks) === this.standing(line, this.solution);
    return hidden.filter((_, index) => isFound(this.lines[index]));
  }

  /** How many lines have as many letters left as their clue says. @param {Mark[]} marks */
  ticks(marks) {
    return this.lines.filter((line) => this.#hasTick(line, marks)).length;
  }

  /** @param {Line} line @param {Mark[]} marks */
  #hasTick(line, marks) {
    return this.standing(line, marks).length === line.clue;
  }

  /** The crosses and rings that disagree with the answer. @param {Mark[]} marks */
  mistakes(marks) {
    return this.cells.filter((cell) => marks[cell] !== OPEN && marks[cell] !== this.solution[cell]);
  }

  /**
   * Marks with the rings that go without saying: when no mark is wrong, all that is left of a line
   * of the right length stays. A player who never rings need not be told so.
   * @param {Mark[]} marks
   * @returns {Mark[]}
   */
  withPlainRings(marks) {
    if (this.mistakes(marks).length) return marks;
    const isDone = (/** @type {Line} */ line) => this.#hasTick(line, marks);
    return marks.map((mark, cell) =>
      mark === OPEN && this.linesThrough(cell).some(isDone) ? RINGED : mark,
    );
  }

  /** Crossing out the filler is enough: rings are only notes. @param {Mark[]} marks */
  isSolved(marks) {
    return this.solution.every((right, cell) => (right === CROSSED) === (marks[cell] === CROSSED));
  }
}

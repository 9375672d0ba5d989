/** @file One player's work on a board: the marks, the way back, and the help taken. */

import { CROSSED, marksOf, OPEN, RINGED } from "./puzzle.js";

/** @import { Cell, Mark, Puzzle } from "./puzzle.js" */

/** @typedef {{history: string[], flagged: Cell[], hints: number, checks: number, hintedAt?: string}} SavedSheet */

const MOST_UNDOS = 200;

/** What a tap makes of each mark. @type {Record<Mark, Mark>} */
export const NEXT_MARK = { [OPEN]: CROSSED, [CROSSED]: RINGED, [RINGED]: OPEN };

export class Sheet {
  #puzzle;
  /** The text of the marks after each change. The last is the present. */
  #history;

  /** Throws if the save is not of this board's shape. @param {Puzzle} puzzle @param {SavedSheet | null} saved */
  constructor(puzzle, saved) {
    const blank = OPEN.repeat(puzzle.cells.length);
    const { history, flagged, hints, checks } = saved ?? {
      history: [blank],
      flagged: [],
      hints: 0,
      checks: 0,
    };
    const fits = (/** @type {string} */ text) => text.replace(/[01]/g, OPEN) === blank;
    if (!history.length || !history.every(fits) || ![hints, checks].every(Number.isInteger)) {
      throw new TypeError("The saved marks do not fit this board.");
    }
    this.#puzzle = puzzle;
    this.#history = history;
    /** Wrong marks that have been pointed out, and not changed since. */
    this.flagged = puzzle.mistakes(this.marks).filter((cell) => flagged.includes(cell));
    this.hints = hints;
    this.checks = checks;
    /** The marks when the last hint was given, for as long as it stands. */
    this.hintedAt = saved?.hintedAt && fits(saved.hintedAt) ? saved.hintedAt : "";
  }

  get marks() {
    return marksOf(this.#history[this.#history.length - 1]);
  }

  get canUndo() {
    return this.#history.length > 1;
  }

  get markCount() {
    return this.marks.filter((mark) => mark !== OPEN).length;
  }

  /** Make some marks, as one step to undo. @param {[Cell, Mark][]} changes */
  write(changes) {
    const { marks } = this;
    for (const [cell, mark] of changes) marks[cell] = mark;
    if (marks.join("") === this.#history.at(-1)) return;
    this.#setHistory([...this.#history.slice(-MOST_UNDOS), marks.join("")]);
  }

  clear() {
    this.write(this.#puzzle.cells.map((cell) => [cell, OPEN]));
  }

  undo() {
    if (this.canUndo) this.#setHistory(this.#history.slice(0, -1));
  }

  /** Flag every wrong mark. A blank sheet has nothing to check, and it is not counted. */
  check() {
    if (this.markCount) this.checks++;
    this.flagged = this.#puzzle.mistakes(this.marks);
  }

  /** @returns {SavedSheet} */
  toJSON() {
    return {
      history: this.#history,
      flagged: this.flagged,
      hints: this.hints,
      checks: this.checks,
      hintedAt: this.hintedAt,
    };
  }

  /** @param {string[]} history */
  #setHistory(history) {
    const before = this.marks;
    this.#history = history;
    const after = this.marks;
    this.flagged = this.flagged.filter((cell) => before[cell] === after[cell]);
  }
}

/** @file Which hint a player gets. One that was given stands until it is done, and counts once. */

import { marksOf, OPEN } from "../puzzle.js";
import { changesOf, nextStep } from "./steps.js";

/** @import { Puzzle } from "../puzzle.js" */
/** @import { Sheet } from "../sheet.js" */

export class Hints {
  #puzzle;
  #sheet;
  #step;

  /** @param {Puzzle} puzzle @param {Sheet} sheet */
  constructor(puzzle, sheet) {
    this.#puzzle = puzzle;
    this.#sheet = sheet;
    this.#step = sheet.hintedAt ? this.#stepAt(sheet.hintedAt) : null;
  }

  /** The hint that stands, unless a wrong mark has to be pointed out first. */
  ask() {
    const { marks } = this.#sheet;
    const isAstray = this.#step?.technique !== "mistake" && this.#puzzle.mistakes(marks).length > 0;
    if (isAstray || !this.review()) {
      this.#sheet.hintedAt = marks.join("");
      this.#step = this.#stepAt(this.#sheet.hintedAt);
      if (this.#step) this.#sheet.hints++;
    }
    return this.#step;
  }

  /** Forget the hint if it is done, or if a mark that it rests on has gone. True if it stands. */
  review() {
    if (!this.#stands()) {
      this.#step = null;
      this.#sheet.hintedAt = "";
    }
    return this.#step !== null;
  }

  #stands() {
    if (!this.#step) return false;
    const changes = changesOf(this.#step);
    const { marks, hintedAt } = this.#sheet;
    if (this.#step.technique === "mistake")
      return this.#puzzle.mistakes(marks).includes(changes[0][0]);
    const plain = this.#puzzle.withPlainRings(marks);
    const isDone = changes.every(([cell, mark]) => plain[cell] === mark);
    return !isDone && marksOf(hintedAt).every((mark, cell) => [OPEN, marks[cell]].includes(mark));
  }

  /** @param {string} marks */
  #stepAt(marks) {
    return nextStep(this.#puzzle, this.#puzzle.withPlainRings(marksOf(marks)));
  }
}

/**
 * @file A step in plain sentences, grouped by what the board shows while they are read. The
 * engine's `solve/sentences.py` puts the same phrases together in the same way.
 */

import { capitals } from "../../../shell/alphabet.js";
import { capitalised } from "../../../shell/text.js";
import { say } from "./phrases.js";
import { changesOf } from "./steps.js";

/** @import { Spotlight } from "../board.js" */
/** @import { Cell, Line, Puzzle } from "../puzzle.js" */
/** @import { Step, Word } from "./steps.js" */

/** @typedef {Spotlight & {sentences: string[]}} Passage */

/** @param {Puzzle} puzzle @param {Step} step @returns {Passage[]} */
export function passages(puzzle, step) {
  return tell(new Voice(puzzle), step).map((passage) => ({
    ...passage,
    sentences: passage.sentences.map((text) => `${capitalised(text)}.`),
  }));
}

/** @param {Voice} voice @param {Step} step @returns {Passage[]} */
function tell(voice, step) {
  const { technique, keep, cross } = step;
  const cells = [...keep, ...cross];
  const sketch = changesOf(step);
  const cell = voice.cell(cells[0]);
  const verdict = say(keep.length ? "stays" : "goes", { cell });
  if (technique === "what-if") {
    const conclusion = { cells, sketch, sentences: [say("conclusion", { verdict })] };
    return [...supposing(voice, step), conclusion];
  }
  if (technique === "mistake") {
    const wrong = say(keep.length ? "wrongly_crossed" : "wrongly_ringed", { cell });
    return [{ cells, sketch: [], sentences: [wrong] }];
  }
  if (technique === "search") {
    return [{ cells, sketch, sentences: [say("no_step"), say("nested_what_ifs", { verdict })] }];
  }
  const rest =
    technique === "only-word"
      ? [...rivalry(step), voice.marking(step, "ring", "cross_out")]
      : [voice.agreement(step), ...rivalry(step)];
  return [{ cells: voice.line(step).cells, sketch, sentences: [voice.finding(step), ...rest] }];
}

/** A what-if up to its dead line, with the supposed marks mounting up. @param {Voice} voice @param {Step} step @returns {Passage[]} */
function supposing(voice, { keep, cross, forced = [] }) {
  const cells = [...keep, ...cross];
  const supposed = changesOf({ keep: cross, cross: keep });
  const cell = voice.cell(cells[0]);
  const opening = say(keep.length ? "suppose_goes" : "suppose_stays", { cell });
  const links = forced.map((link, place) => ({
    cells: voice.line(link).cells,
    sketch: [...supposed, ...forced.slice(0, place + 1).flatMap(changesOf)],
    sentences: [voice.consequence(link), ...rivalry(link)],
  }));
  return [{ cells, sketch: supposed, sentences: [opening] }, ...links];
}

class Voice {
  #puzzle;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.#puzzle = puzzle;
  }

  /** @param {Step} step One that rests on a line. */
  line(step) {
    return this.#puzzle.lines[Number(step.line)];
  }

  /** @param {Line} line */
  #name({ index }) {
    const { size } = this.#puzzle;
    return say(index < size ? "row" : "column", { number: (index % size) + 1 });
  }

  /** @param {Cell} cell */
  cell(cell) {
    const [row, column] = this.#puzzle.linesThrough(cell).map((line) => this.#name(line));
    return say("cell", { letter: this.#puzzle.letters[cell], row, column });
  }

  /** What a line can be. @param {Step} step */
  finding(step) {
    const only = step.rivals.length ? "only_everyday_word" : "only_word";
    const several = step.words.length > 1 ? "several_words" : "several_ways";
    return say(step.technique === "only-word" ? only : several, {
      line: this.#name(this.line(step)),
      words: listed(names(step.words), "any_of"),
    });
  }

  /** Why a line with several readings marks anything. @param {Step} step */
  agreement(step) {
    const marking = this.marking(step, "keeps", "drops");
    return say(step.rivals.length ? "each_everyday_reading" : "each_reading", { marking });
  }

  /** One link of a what-if. @param {Step} link */
  consequence(link) {
    if (link.technique === "dead") {
      const line = this.#name(this.line(link));
      return say(link.rivals.length ? "no_everyday_word" : "no_word", { line });
    }
    const finding = this.finding(link);
    return link.technique === "agreed"
      ? say("then_agreed", { finding, agreement: this.agreement(link) })
      : say("then_only_word", { finding, marking: this.marking(link, "keeps", "drops") });
  }

  /** @param {Step} step @param {string} keepPhrase @param {string} crossPhrase */
  marking(step, keepPhrase, crossPhrase) {
    const part = (/** @type {string} */ phrase, /** @type {Cell[]} */ cells) => {
      const letters = cells.map((cell) => this.#letter(step, cell));
      return cells.length ? say(phrase, { letters: listed(letters, "all_of") }) : "";
    };
    const [keep, cross] = [part(keepPhrase, step.keep), part(crossPhrase, step.cross)];
    if (!keep || !cross) return keep || cross;
    return say(step.keep.length > 1 ? "both_marks_after_list" : "both_marks", { keep, cross });
  }

  /** @param {Step} step @param {Cell} cell */
  #letter(step, cell) {
    const { letters } = this.#puzzle;
    const copies = this.line(step).cells.filter((other) => letters[other] === letters[cell]);
    const phrase = copies.length > 1 ? `letter_${copies.indexOf(cell) + 1}` : "letter";
    return say(phrase, { letter: letters[cell] });
  }
}

/** @param {Step} step */
function rivalry({ rivals }) {
  const named = rivals.filter(Boolean);
  const blocked = rivals.includes(null) ? [say("blocked_rival")] : [];
  if (!named.length) return blocked;
  const words = listed(names(named), "all_of");
  return [say(named.length > 1 ? "several_rivals" : "one_rival", { words }), ...blocked];
}

/** @param {Word[]} words */
const names = (words) => words.map((word) => (word ? capitals(word) : say("unshown_word")));

/** @param {string[]} items @param {string} phrase */
const listed = (items, phrase) =>
  items.length > 1
    ? say(phrase, { others: items.slice(0, -1).join(", "), last: items[items.length - 1] })
    : items[0];

/**
 * @file A step in plain sentences, the same as the engine's, grouped by what the board shows while
 * they are read. Where a rarer word would spoil a step, they speak of everyday words and name it.
 */

import { capitalised } from "../../../shell/text.js";
import { changesOf } from "./steps.js";

/** @import { Spotlight } from "../board.js" */
/** @import { Cell, Puzzle } from "../puzzle.js" */
/** @import { Step, Word } from "./steps.js" */

/** @typedef {Spotlight & {sentences: string[]}} Passage */

const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];

/** @param {Puzzle} puzzle @param {Step} step @returns {Passage[]} */
export function passages(puzzle, step) {
  const { technique, keep, cross } = step;
  const voice = new Voice(puzzle);
  const cells = [...keep, ...cross];
  const sketch = changesOf(step);
  const cell = voice.cell(cells[0]);
  const verdict = keep.length ? `${cell} stays: ring it` : `${cell} goes: cross it out`;
  if (technique === "what-if") {
    return [...supposing(voice, step), { cells, sketch, sentences: [`So ${verdict}.`] }];
  }
  if (technique === "mistake") {
    const wrong = keep.length ? "crossed out, but it stays" : "ringed, but it is filler";
    return [{ cells, sketch: [], sentences: [sentence(`${cell} is ${wrong}`)] }];
  }
  if (technique === "search") {
    const sentences = [
      "No line and no single what-if settles anything here.",
      `Trying what-ifs inside what-ifs shows that ${verdict}.`,
    ];
    return [{ cells, sketch, sentences }];
  }
  const rest =
    technique === "only-word"
      ? [...rivalry(step), sentence(voice.marking(step, "ring", "cross out"))]
      : [sentence(voice.agreement(step)), ...rivalry(step)];
  return [
    { cells: voice.line(step).cells, sketch, sentences: [sentence(voice.finding(step)), ...rest] },
  ];
}

/** A what-if up to its dead line, with the supposed marks mounting up. @param {Voice} voice @param {Step} step @returns {Passage[]} */
function supposing(voice, { keep, cross, forced = [] }) {
  const cells = [...keep, ...cross];
  const supposed = changesOf({ keep: cross, cross: keep });
  const opening = `Suppose ${voice.cell(cells[0])} ${keep.length ? "goes" : "stays"}.`;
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

  /** @param {Cell} cell */
  cell(cell) {
    const [row, column] = this.#puzzle.linesThrough(cell);
    return `the ${this.#puzzle.letters[cell]} in ${row.name}, ${column.name}`;
  }

  /** What a line can be. @param {Step} step */
  finding(step) {
    const [line, words] = [this.line(step).name, names(step.words)];
    if (step.technique === "only-word") {
      return step.rivals.length
        ? `the only everyday word that fits ${line} is ${words[0]}`
        : `${line} can only be ${words[0]}`;
    }
    return words.length === 1
      ? `${line} can spell ${words[0]} in more than one way`
      : `${line} could be ${listed(words, "or")}`;
  }

  /** Why a line with several readings marks anything. @param {Step} step */
  agreement(step) {
    return `each ${step.rivals.length ? "everyday reading" : "reading"} ${this.marking(step, "keeps", "drops")}`;
  }

  /** One link of a what-if. @param {Step} link */
  consequence(link) {
    if (link.technique === "dead") {
      return `That leaves ${this.line(link).name} with no ${link.rivals.length ? "everyday word" : "word"}.`;
    }
    const result =
      link.technique === "agreed"
        ? `and ${this.agreement(link)}`
        : `which ${this.marking(link, "keeps", "drops")}`;
    return `Then ${this.finding(link)}, ${result}.`;
  }

  /** @param {Step} step @param {string} keepVerb @param {string} crossVerb */
  marking(step, keepVerb, crossVerb) {
    const part = (/** @type {string} */ verb, /** @type {Cell[]} */ cells) =>
      cells.length
        ? [
            `${verb} ${listed(
              cells.map((cell) => this.#letter(step, cell)),
              "and",
            )}`,
          ]
        : [];
    return [...part(keepVerb, step.keep), ...part(crossVerb, step.cross)].join(
      step.keep.length > 1 ? ", and " : " and ",
    );
  }

  /** "the M", or "the second E". @param {Step} step @param {Cell} cell */
  #letter(step, cell) {
    const { letters } = this.#puzzle;
    const copies = this.line(step).cells.filter((other) => letters[other] === letters[cell]);
    return `the ${copies.length > 1 ? `${ORDINALS[copies.indexOf(cell)]} ` : ""}${letters[cell]}`;
  }
}

/** @param {Step} step */
function rivalry({ rivals }) {
  if (!rivals.length) return [];
  const verdict = rivals.length === 1 ? "fits, but it is" : "fit, but they are";
  return [sentence(`${listed(names(rivals), "and")} ${verdict} not on the everyday list`)];
}

/** @param {Word[]} words */
const names = (words) => words.map((word) => word?.toUpperCase() ?? "a word left unprinted");

/** @param {string[]} items @param {string} last */
const listed = (items, last) =>
  items.length > 1 ? `${items.slice(0, -1).join(", ")} ${last} ${items.at(-1)}` : items[0];

/** @param {string} text */
const sentence = (text) => `${capitalised(text)}.`;

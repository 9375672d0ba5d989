/**
 * @file The next step of a solve from any marks, as a person would find it. It is the twin of the
 * engine's `solve/explain.py`, and one fixture holds both.
 */

import { CROSSED, OPEN, RINGED } from "../puzzle.js";

/** @import { Cell, Line, Mark, Puzzle } from "../puzzle.js" */

/** @typedef {string | null} Word Null for one that is never shown. */
/**
 * @typedef {object} Step
 * @property {"mistake" | "only-word" | "agreed" | "what-if" | "dead" | "search"} technique
 * @property {number | null} line The line that it rests on. In a what-if, the one that dies.
 * @property {Cell[]} keep
 * @property {Cell[]} cross
 * @property {Word[]} words The everyday words that fit the line.
 * @property {Word[]} rivals Rarer words that fit too, and would spoil the step.
 * @property {{cell: Cell, keep: boolean}} [suppose]
 * @property {Step[]} [forced] What follows from the supposition, ending with the dead line.
 */
/** @typedef {{marks: Mark[], word: Word, trusted: boolean}} Option A reading, as marks along its line. */
/** @typedef {{cell: Cell, supposed: Mark[], links: Step[]}} Chain A supposition, steps that follow, and the marks after them. */

/** Bounds the search for the shortest what-if. Past it, a longer one may be found. */
const MOST_CHAINS = 1000;

/** Point out a wrong mark, or else make the cheapest deduction. Null if nothing is left. @param {Puzzle} puzzle @param {Mark[]} marks */
export function nextStep(puzzle, marks) {
  const solver = new Solver(puzzle);
  const [wrong] = puzzle.mistakes(marks);
  if (wrong !== undefined) return solver.fromSolution("mistake", wrong);
  if (!marks.includes(OPEN)) return null;
  return (
    solver.lineStep(marks) ??
    solver.whatIf(marks) ??
    solver.fromSolution("search", marks.indexOf(OPEN))
  );
}

/** The marks that a step makes. @param {Pick<Step, "keep" | "cross">} step @returns {[Cell, Mark][]} */
export function changesOf({ keep, cross }) {
  return [...keep, ...cross].map((cell) => [cell, keep.includes(cell) ? RINGED : CROSSED]);
}

class Solver {
  #puzzle;
  /** For each line. @type {Option[][]} */
  #options;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.#puzzle = puzzle;
    this.#options = puzzle.lines.map(optionsOf);
    const hidesEveryday = (/** @type {Line} */ line) =>
      this.#options[line.index].some(
        (option) => option.trusted && fits(option, along(line, puzzle.solution)),
      );
    // Once a hidden word is a rare one, no reading can be set aside for being rare.
    if (!puzzle.lines.every(hidesEveryday))
      for (const option of this.#options.flat()) option.trusted = true;
  }

  /** @param {Step["technique"]} technique @param {Cell} cell @returns {Step} */
  fromSolution(technique, cell) {
    const [keep, cross] = this.#puzzle.solution[cell] === RINGED ? [[cell], []] : [[], [cell]];
    return { technique, line: null, keep, cross, words: [], rivals: [] };
  }

  /** The first step of the cheaper line rule, and of those the plainest to tell. @param {Mark[]} marks @returns {Step | undefined} */
  lineStep(marks) {
    const cost = (/** @type {Step} */ step) =>
      (step.technique === "only-word" ? 0 : 3) + awkwardness(step);
    return [...this.#deductions(marks)].sort((a, b) => cost(a) - cost(b))[0];
  }

  /**
   * The what-if with the fewest steps, each of which it therefore needs. Every doomed supposition
   * is followed one step further at a time, by every line that can.
   * @param {Mark[]} marks
   */
  whatIf(marks) {
    let chains = this.#doomed(marks);
    while (chains.length) {
      /** @type {Chain[]} */
      const ended = [];
      /** @type {Map<string, Chain>} */
      const longer = new Map();
      for (const { cell, supposed, links } of chains) {
        for (const link of this.#deductions(supposed)) {
          const chain = { cell, supposed: marked(supposed, link), links: [...links, link] };
          const key = chain.supposed.join("");
          if (link.technique === "dead") ended.push(chain);
          else if (longer.size < MOST_CHAINS && !longer.has(key)) longer.set(key, chain);
        }
      }
      const cost = (/** @type {Chain} */ { links }) =>
        links.reduce((sum, link) => sum + awkwardness(link), 0);
      if (ended.length) return this.#supposing(ended.sort((a, b) => cost(a) - cost(b))[0]);
      chains = [...longer.values()];
    }
    return null;
  }

  /** The wrong marks that kill a line. @param {Mark[]} marks @returns {Chain[]} */
  #doomed(marks) {
    const open = this.#puzzle.cells.filter((cell) => marks[cell] === OPEN);
    const chains = open.map((cell) => {
      const { keep, cross } = this.fromSolution("what-if", cell);
      return { cell, supposed: marked(marks, { keep: cross, cross: keep }), links: [] };
    });
    return chains.filter(({ supposed }) => this.#killsALine(supposed));
  }

  /** @param {Mark[]} marks */
  #killsALine(marks) {
    for (;;) {
      const [step] = this.#deductions(marks);
      if (!step || step.technique === "dead") return Boolean(step);
      marks = marked(marks, step);
    }
  }

  /** @param {Chain} chain @returns {Step} */
  #supposing({ cell, links }) {
    const step = this.fromSolution("what-if", cell);
    return {
      ...step,
      line: links[links.length - 1].line,
      rivals: sortedWords(links.flatMap((link) => link.rivals)),
      suppose: { cell, keep: step.keep.length === 0 },
      forced: links,
    };
  }

  /** @param {Mark[]} marks */
  *#deductions(marks) {
    for (const line of this.#puzzle.lines) {
      const step = deduce(line, this.#options[line.index], along(line, marks));
      if (step) yield step;
    }
  }
}

/** What one line's readings say, given the marks along it. @param {Line} line @param {Option[]} options @param {Mark[]} marks @returns {Step | null} */
function deduce(line, options, marks) {
  const wordsOf = (/** @type {Option[]} */ some) => sortedWords(some.map((option) => option.word));
  const fitting = options.filter((option) => fits(option, marks));
  const trusted = fitting.filter((option) => option.trusted);
  if (!trusted.length) {
    return {
      technique: "dead",
      line: line.index,
      keep: [],
      cross: [],
      words: [],
      rivals: wordsOf(fitting),
    };
  }
  const agreed = trusted[0].marks.map((mark, place) =>
    trusted.every((option) => option.marks[place] === mark) ? mark : OPEN,
  );
  const [keep, cross] = [RINGED, CROSSED].map((mark) =>
    line.cells.filter((_, place) => marks[place] === OPEN && agreed[place] === mark),
  );
  if (!keep.length && !cross.length) return null;
  const technique = trusted.length === 1 ? "only-word" : "agreed";
  const rivals = wordsOf(fitting.filter((option) => !fits(option, agreed)));
  return { technique, line: line.index, keep, cross, words: wordsOf(trusted), rivals };
}

/** A rare word that spoils a step needs a sentence, and a blocked one cannot be named. @param {Step} step */
const awkwardness = ({ rivals }) => Math.sign(rivals.length) + Number(rivals.includes(null));

/** @param {Line} line @returns {Option[]} */
function optionsOf({ cells, readings }) {
  return readings.map(([kept, word, everyday]) => ({
    marks: cells.map((_, place) => ((kept >> place) & 1 ? RINGED : CROSSED)),
    word,
    trusted: Boolean(everyday),
  }));
}

/** @param {Line} line @param {Mark[]} marks */
const along = (line, marks) => line.cells.map((cell) => marks[cell]);

/** @param {Option} option @param {Mark[]} marks */
const fits = (option, marks) =>
  marks.every((mark, place) => mark === OPEN || mark === option.marks[place]);

/** @param {Mark[]} marks @param {Pick<Step, "keep" | "cross">} step */
function marked(marks, step) {
  const changes = new Map(changesOf(step));
  return marks.map((mark, cell) => changes.get(cell) ?? mark);
}

/** Each word once, in order, and then null if any must not be shown. @param {Word[]} words @returns {Word[]} */
function sortedWords(words) {
  const shown = [...new Set(words)].filter((word) => word !== null).sort();
  return words.includes(null) ? [...shown, null] : shown;
}

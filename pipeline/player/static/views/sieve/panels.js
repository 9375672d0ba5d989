/** @file What stands under the board: a note, the lines being worked on, or the result. */

import { h } from "../../shell/dom.js";
import { icon } from "../../shell/icons.js";
import { endActions } from "../../shell/results.js";
import { capitalised, clockText, counted } from "../../shell/text.js";
import { themeLines, themeMark } from "../../shell/theme.js";
import { resultCard } from "../common/arena.js";
import { challengeFrom, comparison, friendIn } from "./friend.js";

/** @import { SievePlay } from "records" */
/** @import { Session } from "../../shell/session.js" */
/** @import { Cell, Mark, Puzzle } from "./puzzle.js" */
/** @import { Sheet } from "./sheet.js" */

/** @typedef {{title: string, text: string, tone?: "good" | "bad"}} Note */

/** @type {Note} */
export const WELCOME = {
  title: "Tap a letter to cross it out",
  text: "Leave a word in every row and column. The big number gives its length.",
};

/** @type {Note} */
export const FALSE_FINISH = {
  title: "Not quite",
  text: "Every line is the right length, but not every line is the right word.",
  tone: "bad",
};

/** What Check found. @param {Sheet} sheet @returns {Note} */
export function verdict({ markCount, flagged }) {
  if (!markCount)
    return { title: "Nothing to check yet", text: "Cross out or ring a letter first." };
  if (flagged.length) {
    const title = `${counted(flagged.length, "mark")} ${flagged.length === 1 ? "is" : "are"} wrong`;
    return { title, text: "Look for the ! on the board.", tone: "bad" };
  }
  const text =
    markCount === 1 ? "Your one mark is right." : `All ${markCount} of your marks are right.`;
  return { title: "So far, so good", text, tone: "good" };
}

/** @param {Note} note */
export function noteCard({ title, text, tone }) {
  return h(
    "div",
    { class: "sieve-note", "data-tone": tone },
    h("h2", {}, title),
    h("p", { class: "soft" }, text),
  );
}

/** The row and column through a cell, with the crossed-out letters gone, to be read at a glance. @param {Puzzle} puzzle @param {Mark[]} marks @param {Cell} cell */
export function lineReader(puzzle, marks, cell) {
  const rows = puzzle.linesThrough(cell).map((line) => {
    const spare = puzzle.standing(line, marks).length - line.clue;
    const letters = line.cells.map((each) =>
      h("span", { "data-state": marks[each] }, puzzle.letters[each]),
    );
    const state = spare > 0 ? `${spare} to go` : spare < 0 ? `${-spare} short` : icon("check");
    return h(
      "div",
      { "data-spare": Math.sign(spare) },
      h("span", { class: "eyebrow" }, capitalised(line.name)),
      h("span", { class: "sieve-reading" }, letters),
      h("span", { class: "sieve-spare" }, state),
    );
  });
  return h("div", { class: "sieve-reader", "aria-hidden": true }, rows);
}

/** Report the solved board to the session, and make its card. @param {Session<SievePlay>} session @param {Puzzle} puzzle @param {Sheet} sheet @param {number} seconds */
export function finish(session, puzzle, { hints, checks }, seconds) {
  const { theme = [], words: hidden } = session.board;
  const summary = `Solved in ${clockText(seconds)}`;
  const used = [hints && counted(hints, "hint"), checks && counted(checks, "check")].filter(
    Boolean,
  );
  const help = used.length ? `With ${used.join(" and ")}` : "No hints, no checks";
  const [mine, friend] = [{ seconds, hints }, friendIn(session)];
  const challenge = challengeFrom(session.board.board, mine);
  session.finish({ summary, lines: [help, ...themeLines(theme, hidden)], ...mine, challenge });

  const words = puzzle.lines.map((line) => {
    const word = puzzle.standing(line, puzzle.solution);
    return theme.includes(hidden[line.index])
      ? h("span", { class: "theme-mark" }, themeMark(), word)
      : word;
  });
  const list = (/** @type {string} */ name, /** @type {typeof words} */ found) => [
    h("dt", { class: "eyebrow" }, name),
    h(
      "dd",
      {},
      found.flatMap((word, index) => (index ? [" ", word] : [word])),
    ),
  ];
  const lists = [
    list("Across", words.slice(0, puzzle.size)),
    list("Down", words.slice(puzzle.size)),
  ];
  return resultCard(
    summary,
    h("p", { class: "soft" }, help),
    friend && h("p", { class: "sieve-friend" }, comparison(mine, friend)),
    h("dl", { class: "sieve-words" }, ...lists),
    endActions(session),
  );
}

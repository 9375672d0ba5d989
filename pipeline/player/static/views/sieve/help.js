/** @file How to play Word Sieve. */

import { h } from "../../shell/dom.js";
import { Clue, letterTile, MARK_STYLES } from "./picture.js";
import { CROSSED, marksOf } from "./puzzle.js";

/** @param {string} letters @param {string} markText @param {number} [length] */
function line(letters, markText, length) {
  const marks = marksOf(markText);
  const tiles = marks.map((mark, place) =>
    letterTile("span", letters[place], { "data-mark": MARK_STYLES[mark] }),
  );
  const clue = length ? new Clue(length) : null;
  clue?.show(marks.filter((mark) => mark !== CROSSED).length);
  return h("div", { class: "sieve-example" }, tiles, clue?.element);
}

const figure = (/** @type {HTMLElement[]} */ ...lines) => h("div", { class: "stack" }, lines);
const key = (/** @type {string} */ name) => h("kbd", {}, name);

/** @type {import("../../shell/dialogs.js").Slide[]} */
export const help = [
  {
    title: "A word hides in every line",
    text: "Cross out the filler so that each row reads across, and each column down, as an everyday word of three letters or more. The letters that stay keep their order, and may have gaps between them.",
    figure: () => figure(line("BRLUE", ".....", 4), line("BRLUE", ".0...", 4)),
  },
  {
    title: "The big number is its length",
    text: "The small one counts the letters still standing, and becomes a tick when the two match. A tick is about length alone: both of these earn one, but a board has just one answer.",
    figure: () => figure(line("CMOAT", ".0...", 4), line("CMOAT", "0....", 4)),
  },
  {
    title: "Cross, ring, clear",
    text: [
      "Each tap on a letter moves it on: crossed out, then ringed as one to keep, then clear. Rings are only notes. A right-click rings at once. With a keyboard, move with the arrows, cross with ",
      key("X"),
      " and ring with ",
      key("K"),
      ".",
    ],
    figure: () => line("ABC", "01."),
  },
  {
    title: "Every mark counts twice",
    text: "A letter belongs to a row and a column, so look at the other line after each mark. When two words fit, ring the letters that both use. When nothing else helps, suppose that a letter stays, and see whether some line is left with no word.",
    figure: () => line("CMOAT", "..111", 4),
  },
  {
    title: "Never stuck",
    text: [
      "Check (",
      key("C"),
      ") flags wrong crosses and rings. Hint (",
      key("H"),
      ") explains the next step from your own marks. Undo (",
      key("U"),
      ") takes one back. No board needs a guess: Easy has a line with only one word at every stage, Medium needs shared letters, and Hard a what-if.",
    ],
    figure: () => {
      const example = line("BRLUE", "..0..", 4);
      example.children[2].classList.add("wrong");
      return example;
    },
  },
];

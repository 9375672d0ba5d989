/** @file How to play Word Grid. */

import { h } from "../../shell/dom.js";
import { Board } from "./board.js";
import { pathOf, pointsFor, tilesOf } from "./rules.js";

const EXAMPLE = tilesOf("mian/elqo/rlit/dset");

/** @param {string} word */
const tracing = (word) => () =>
  new Board(4).turnUp(EXAMPLE).light(pathOf(EXAMPLE, word) ?? []).element;

/** @param {string} name */
const key = (name) => h("kbd", {}, name);

function pointsTable() {
  const lengths = [3, 4, 5, 6, 7, 8, 9];
  const row = (/** @type {string} */ title, /** @type {number[]} */ values) =>
    h(
      "tr",
      {},
      h("th", {}, title),
      values.map((value) => h("td", {}, value)),
    );
  const points = lengths.map((length) => pointsFor("a".repeat(length)));
  return h("table", { class: "grid-points" }, row("Letters", lengths), row("Points", points));
}

/** @type {import("../../shell/dialogs.js").Slide[]} */
export const help = [
  {
    title: "Join letters into words",
    text:
      "Slide from tile to tile in any direction, diagonals too, and lift to try the word. " +
      "It needs three letters or more, and can use each tile once.",
    figure: tracing("miller"),
  },
  {
    title: "Change your mind",
    text:
      "Slide back a tile to undo it, or back to the start to drop the word. " +
      "You can also tap the tiles one by one, and tap the last again to try the word.",
    figure: tracing("mill"),
  },
  {
    title: "Or type",
    text: [
      "The path lights up as you type. ",
      key("Enter"),
      " tries the word, ",
      key("Backspace"),
      " undoes a letter and ",
      key("Esc"),
      " clears it. The arrows and ",
      key("Space"),
      " pick tiles. Qu is one tile, but two letters.",
    ],
    figure: tracing("quite"),
  },
  {
    title: "Go long",
    text: [
      h(
        "span",
        { class: "unseen" },
        "Three letters score 1, four 2, five 4, six 6, seven 9 and eight 12. ",
      ),
      "Each letter after the eighth adds 3, and the round’s longest word earns 5 extra. ",
      "If two players find the same word, both score it.",
    ],
    figure: pointsTable,
  },
  {
    title: "Everyday words",
    text:
      "These are the words that most people know. Rarer ones score too, but your rank counts " +
      "only the everyday ones. In Find them all there is no clock: find every everyday word, " +
      "and the rest are a bonus. A tile fades once no word that is left can use it.",
    figure: tracing("tile"),
  },
];

/** @file How to play Hexwords, with pictures of one small game. */

import { h } from "../../shell/dom.js";
import { Picture } from "./board/picture.js";
import { Position } from "./rules/position.js";
import { winningChain } from "./rules/routes.js";

const EXAMPLE = { board: "mupil/reacn/dotel/shibg/kwayo", words: [] };
/** PATH, RED and WAY. */
const WORDS = [
  [2, 7, 12, 16],
  [5, 6, 10],
  [21, 22, 23],
];

/** The example after some words. @param {number} played @param {number[]} [selected] */
function scene(played, selected) {
  const { board, owners, turns, mover } = new Position(EXAMPLE, WORDS.slice(0, played));
  const picture = new Picture(board);
  picture.element.dataset.mover = mover;
  picture.show({ owners, turns, selected, chain: winningChain(board, owners, "blue") });
  return h("div", { class: "hex-figure", "aria-hidden": true }, picture.element);
}

export const coverPicture = () => scene(3);

const key = (/** @type {string} */ name) => h("kbd", {}, name);

/** @type {import("../../shell/dialogs.js").Slide[]} */
export const help = [
  {
    title: "Spell a word",
    text: "Drag or tap through hexes that touch, or just type, then press Play. The word can lie anywhere and be any length: A and I count.",
    figure: () => scene(0, WORDS[0]),
  },
  {
    title: "Take turns to claim tiles",
    text: "A word’s tiles are yours for good, and nobody can use them again. Colours are drawn at random, and Blue starts. A short word in the way often beats a long one in a corner.",
    figure: () => scene(2),
  },
  {
    title: "Join your two edges",
    text: "The first unbroken chain wins: top to bottom for Blue, left to right for Red, which is striped. If the words left can give neither side a chain, it is a draw.",
    figure: () => scene(3),
  },
  {
    title: "Mind the clock",
    text: "Each word adds time. Run out and you lose, unless your opponent has no path left: then it is a draw. In a puzzle there is no clock, and just one first word forces a win in time. After a try, yellow marks show the threats or the gap.",
    figure: () => scene(2, WORDS[2].slice(0, 2)),
  },
  {
    title: "Keys and tools",
    text: [
      key("Enter"),
      " plays and ",
      key("Esc"),
      " clears. Arrows choose between places for a typed word, or move to a tile for ",
      key("Space"),
      " to pick. Words looks up what was played, Rotate turns the board, and Resign gives up. Sound and theme are in Settings.",
    ],
    figure: () => scene(1, WORDS[1]),
  },
];

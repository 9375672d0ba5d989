/** @file The parts that a Word Sieve board is drawn from. */

import { fill, h } from "../../shell/dom.js";
import { icon } from "../../shell/icons.js";
import { CROSSED, OPEN, RINGED } from "./puzzle.js";

/** @import { Attributes } from "../../shell/dom.js" */
/** @import { Mark } from "./puzzle.js" */

/** @type {Record<Mark, string>} */
export const MARK_NAMES = { [OPEN]: "open", [CROSSED]: "crossed out", [RINGED]: "ringed" };

/** The `data-mark` that draws each mark. @type {Record<Mark, string>} */
export const MARK_STYLES = { [OPEN]: "open", [CROSSED]: "cross", [RINGED]: "ring" };

/** @param {"button" | "span"} tag @param {string} letter @param {Attributes} attributes */
export function letterTile(tag, letter, attributes) {
  return h(tag, { class: "sieve-tile", ...attributes }, h("span", {}, letter));
}

/** A clue, over the count of letters that its line has left. */
export class Clue {
  #length;
  #count = h("span", { class: "sieve-count" });

  /** @param {number} length */
  constructor(length) {
    this.#length = length;
    this.element = h(
      "span",
      { class: "sieve-clue", "aria-hidden": true },
      h("b", {}, length),
      this.#count,
    );
  }

  /** @param {number} left */
  show(left) {
    const state = left === this.#length ? "met" : left < this.#length ? "short" : "long";
    if (state === "met" && this.element.dataset.state === state) return;
    this.element.dataset.state = state;
    fill(this.#count, state === "met" ? icon("check") : left, state === "short" && "!");
  }
}

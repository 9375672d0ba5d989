/** @file The card that talks a player through one step, a page at a time. */

import { announce } from "../../../shell/announcer.js";
import { button, iconButton } from "../../../shell/controls.js";
import { fill, h } from "../../../shell/dom.js";
import { passages } from "./passages.js";
import { changesOf } from "./steps.js";

/** @import { Cell, Mark, Puzzle } from "../puzzle.js" */
/** @import { Passage } from "./passages.js" */
/** @import { Step } from "./steps.js" */

/**
 * @typedef {object} Listeners
 * @property {() => void} onPage
 * @property {() => void} onClose
 * @property {(changes: [Cell, Mark][]) => void} onAccept
 */

const TITLES = {
  mistake: "A wrong mark",
  "only-word": "Only word",
  agreed: "Shared letters",
  "what-if": "What if",
  dead: "Dead end",
  search: "A long search",
};
/** About as many letters as the card holds on a small phone. */
const PAGE_LENGTH = 145;
const WORD_OR_LETTER = /(?<!\p{L})(\p{Lu}{2,}|(?<=. )\p{Lu})(?!\p{L})/u;

export class HintCard {
  #step;
  #pages;
  #page = 0;
  #listeners;
  #title = h("h2", { class: "eyebrow" });
  #text = h("p", { tabindex: 0 });
  #back = iconButton("back", "Back", () => this.#turn(-1));
  #onward = button("", () => this.#goOn(), "primary small");

  /** @param {Puzzle} puzzle @param {Step} step @param {Listeners} listeners */
  constructor(puzzle, step, listeners) {
    this.#step = step;
    this.#pages = passages(puzzle, step).flatMap(paginate);
    this.#listeners = listeners;
    this.mistakes = step.technique === "mistake" ? this.spotlight.cells : [];
    const footer = h(
      "footer",
      {},
      this.#title,
      this.#back,
      this.#onward,
      iconButton("close", "Close the hint", listeners.onClose),
    );
    this.element = h("section", { class: "sieve-hint", "aria-label": "Hint" }, this.#text, footer);
    this.#show();
  }

  get spotlight() {
    return this.#pages[this.#page];
  }

  get #isLastPage() {
    return this.#page === this.#pages.length - 1;
  }

  focus() {
    this.#onward.focus();
  }

  #goOn() {
    if (this.#isLastPage) this.#listeners.onAccept(changesOf(this.#step));
    else this.#turn(1);
  }

  /** @param {number} pages */
  #turn(pages) {
    this.#page += pages;
    if (this.#page === 0) this.focus();
    this.#show();
    this.#listeners.onPage();
  }

  #show() {
    const { technique } = this.#step;
    const text = this.spotlight.sentences.join(" ");
    const count = this.#pages.length;
    fill(this.#title, TITLES[technique], count > 1 && ` ${this.#page + 1}/${count}`);
    fill(
      this.#text,
      text.split(WORD_OR_LETTER).map((part, place) => (place % 2 ? h("b", {}, part) : part)),
    );
    this.#back.hidden = this.#page === 0;
    this.#onward.textContent = !this.#isLastPage
      ? "Next"
      : technique === "mistake"
        ? "Fix it"
        : "Mark it";
    announce(text);
  }
}

/** A passage in as few pages as will hold its sentences whole. @param {Passage} passage */
function paginate(passage) {
  /** @type {string[][]} */
  const pages = [];
  for (const sentence of passage.sentences) {
    const page = pages.at(-1);
    if (page && [...page, sentence].join(" ").length <= PAGE_LENGTH) page.push(sentence);
    else pages.push([sentence]);
  }
  return pages.map((sentences) => ({ ...passage, sentences }));
}

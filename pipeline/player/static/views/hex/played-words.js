/** @file The words played so far, each with a link to its meaning. */

import { capitals } from "../../shell/alphabet.js";
import { openDialog } from "../../shell/dialogs.js";
import { fill, h } from "../../shell/dom.js";
import { lookupLink } from "../../shell/lookup.js";
import { capitalised } from "../../shell/text.js";
import { tool } from "../common/arena.js";

/** @import { Side } from "./rules/board.js" */
/** @import { Turn } from "./rules/position.js" */

const LIST_ICON = "M9 6h11M9 12h11M9 18h11M4 6v.1M4 12v.1M4 18v.1";

/** A small hex in a side's colour and pattern. @param {Side} side */
export const swatch = (side) => h("span", { class: "hex-swatch", "data-side": side });

/** The list stands beside the board where there is room. Elsewhere its tool opens it. */
export class PlayedWords {
  element = h("div", { class: "hex-played" });
  tool = tool(LIST_ICON, "Words", () => this.#open());
  /** @type {Turn[]} */
  #turns = [];
  #site;

  /** @param {import("../../shell/data.js").Site} site */
  constructor(site) {
    this.#site = site;
    this.tool.classList.add("hex-played-tool");
  }

  /** @param {Turn[]} turns */
  show(turns) {
    this.#turns = turns;
    fill(this.element, h("h2", { class: "eyebrow" }, "Words played"), this.#list());
    this.element.scrollTop = this.element.scrollHeight;
  }

  #open() {
    const hasLinks = this.#turns.length > 0 && Boolean(this.#site.lookup);
    const note = hasLinks && h("p", { class: "soft" }, "Choose a word to look it up.");
    openDialog("Words played", note, this.#list());
  }

  #list() {
    if (!this.#turns.length) return h("p", { class: "soft" }, "None yet.");
    const items = this.#turns.map(({ side, word }) => {
      const content = [swatch(side), capitals(word)];
      const label = `${word}, played by ${capitalised(side)}`;
      return h("li", {}, lookupLink(this.#site, word, content, label) ?? h("span", {}, content));
    });
    return h("ol", { class: "hex-words" }, items);
  }
}

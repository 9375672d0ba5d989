/** @file The bar under the board: the word being spelt, or else what is going on. */

import { capitals } from "../../../shell/alphabet.js";
import { button, iconButton } from "../../../shell/controls.js";
import { fill, h } from "../../../shell/dom.js";
import { icon } from "../../../shell/icons.js";
import { shake } from "../../../shell/motion.js";

/** @import { Child } from "../../../shell/dom.js" */
/** @import { Selection } from "./selection.js" */

export const NO_PLACE = "Not on free tiles";

export class WordBar {
  #message = h("div", { class: "hex-message" });
  #word = h("strong");
  #refusal = h("small");
  #place;
  #play;
  #draft;

  /** @param {{onClear: () => void, onCycle: () => void, onPlay: () => void}} listeners */
  constructor({ onClear, onCycle, onPlay }) {
    this.#place = button("", onCycle, "small");
    this.#play = button("Play", onPlay, "small");
    this.#draft = h(
      "div",
      { class: "hex-draft" },
      iconButton("close", "Clear the word", onClear),
      h("p", {}, this.#word, this.#refusal),
      this.#place,
      this.#play,
    );
    this.element = h("div", { class: "hex-bar" }, this.#message, this.#draft);
  }

  /** What to show while no word is being spelt. @param {string} heading @param {string} detail @param {Child} [action] */
  say(heading, detail, action) {
    fill(this.#message, h("p", {}, h("strong", {}, heading), h("small", {}, detail)), action);
  }

  /** Show buttons in place of a message. @param {...Child} buttons */
  offer(...buttons) {
    fill(this.#message, ...buttons);
  }

  /** @param {Selection} selection @param {boolean} isPlayable */
  show({ word, places, choice }, isPlayable) {
    this.#message.hidden = Boolean(word);
    this.#draft.hidden = !word;
    this.#word.textContent = capitals(word);
    this.#word.style.setProperty("--letters", `${word.length}`);
    this.#refusal.textContent = word && !places.length ? NO_PLACE : "";
    this.#place.hidden = places.length < 2;
    this.#place.ariaLabel = `${choice + 1}/${places.length}: go to the next place for this word`;
    fill(this.#place, `${choice + 1}/${places.length}`, icon("forward"));
    this.#play.classList.toggle("primary", isPlayable);
  }

  /** @param {string} reason */
  refuse(reason) {
    this.#refusal.textContent = reason;
    shake(this.#draft);
  }
}

/** @file The two players' cards, with their clocks. */

import { capitals } from "../../../shell/alphabet.js";
import { h } from "../../../shell/dom.js";
import { animate } from "../../../shell/motion.js";
import { capitalised, clockText } from "../../../shell/text.js";
import { swatch } from "../played-words.js";
import { playerName } from "./commentary.js";

/** @import { Side } from "../rules/board.js" */
/** @import { Match } from "./match.js" */

export const LOW_SECONDS = 10;

export class PlayerCard {
  #match;
  #side;
  #name = h("strong");
  #note = h("small");
  #presence = h("span", { class: "hex-presence", role: "img" });
  #clock;
  #bonus = h("span", { class: "hex-bonus", "aria-hidden": true });

  /** @param {Match} match @param {Side} side */
  constructor(match, side) {
    this.#match = match;
    this.#side = side;
    this.#clock = h("span", {
      class: "hex-clock numeral",
      role: "timer",
      "aria-label": `${capitalised(side)}’s clock`,
    });
    this.#clock.hidden = !match.terms.minutes;
    const names = h("p", {}, this.#name, this.#note);
    this.element = h(
      "div",
      { class: "hex-player", "data-side": side },
      swatch(side),
      this.#presence,
      names,
      this.#clock,
      this.#bonus,
    );
  }

  show() {
    const { outcome, position, prospects, connected } = this.#match;
    const side = this.#side;
    const last = position.turns.findLast((turn) => turn.side === side);
    this.element.classList.toggle("active", side === (outcome ? outcome.winner : position.mover));
    this.#name.textContent = playerName(this.#match, side);
    const usual =
      !prospects[side] && !outcome ? "No path" : last ? capitals(last.word) : capitalised(side);
    this.#note.textContent = connected[side] === false ? "Offline" : usual;
    this.#presence.hidden = connected[side] === undefined;
    this.#presence.ariaLabel = connected[side] ? "Connected" : "Not connected";
    this.#presence.classList.toggle("connected", Boolean(connected[side]));
    this.showTime();
  }

  showTime() {
    if (this.#clock.hidden) return;
    const seconds = Math.ceil(this.#match.timeLeft(this.#side) / 1000);
    if (this.#clock.textContent !== clockText(seconds))
      this.#clock.textContent = clockText(seconds);
    this.#clock.classList.toggle("low", seconds <= LOW_SECONDS);
  }

  /** Float the seconds that a word has earned up from the clock. */
  showBonus() {
    const { minutes, bonus } = this.#match.terms;
    if (!minutes || !bonus) return;
    this.#bonus.textContent = `+${bonus}`;
    animate(
      this.#bonus,
      { opacity: [0, 1, 1, 0], translate: ["0 14px", "0 0"] },
      { duration: 1100 },
    );
  }
}

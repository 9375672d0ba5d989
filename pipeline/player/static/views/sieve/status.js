/** @file The strip over the board: how many lines are the right length, and the time taken. */

import { choice } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";
import { preference, remember } from "../../shell/storage.js";
import { clockText } from "../../shell/text.js";
import { themeCounter } from "../../shell/theme.js";
import { effortText } from "./friend.js";

const TIMER_KEY = "sieve-timer";
const timerIsShown = () => preference(TIMER_KEY, [true, false]);

export class Status {
  #pips;
  #tally = h("span");
  #timer = h("span", { class: "sieve-timer numeral", role: "timer", "aria-label": "Time taken" });

  /** @param {number} lineCount @param {string[]} theme @param {import("./friend.js").Effort | null} friend */
  constructor(lineCount, theme, friend) {
    this.theme = themeCounter(theme);
    this.#pips = Array.from({ length: lineCount }, () => h("i"));
    const pips = h("span", { class: "sieve-pips" }, this.#pips);
    this.element = h(
      "div",
      {},
      h("div", { class: "sieve-status" }, this.#tally, pips, this.theme.element, this.#timer),
      friend && h("p", { class: "sieve-friend sieve-target" }, `To beat: ${effortText(friend)}`),
    );
  }

  /** @param {number} ticks */
  showTicks(ticks) {
    this.#tally.textContent = `${ticks} of ${this.#pips.length} lines`;
    this.#pips.forEach((pip, place) => pip.classList.toggle("on", place < ticks));
  }

  /** @param {number} seconds */
  showTime(seconds) {
    const text = clockText(seconds);
    if (this.#timer.textContent !== text) this.#timer.textContent = text;
    this.#timer.hidden = !timerIsShown();
  }
}

export function timerSetting() {
  return choice(
    "Timer",
    [
      [true, "Shown"],
      [false, "Hidden"],
    ],
    timerIsShown(),
    (shown) => remember(TIMER_KEY, shown),
  );
}

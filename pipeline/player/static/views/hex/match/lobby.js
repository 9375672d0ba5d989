/** @file The screen before a game, where its terms are chosen. */

import { button, choice } from "../../../shell/controls.js";
import { fill, h } from "../../../shell/dom.js";
import { recall, remember } from "../../../shell/storage.js";
import { capitalised } from "../../../shell/text.js";
import { coverPicture } from "../help.js";
import { areTerms, OFFERED, USUAL_TERMS } from "./terms.js";

/** @import { Terms } from "./terms.js" */

const TERMS_KEY = "hex-terms";
const MODES = { computer: "Computer", device: "Two players", link: "By link" };
const ABOUT = {
  easy: "Easy knows only everyday words, and often picks a weaker one.",
  medium: "Medium knows the whole word list, and thinks one word ahead.",
  hard: "Hard knows the whole word list, and thinks three words ahead.",
  device: "Take turns on this device. Colours are drawn at random.",
  link: "There is no clock. After each word, send your friend a link that holds the whole game.",
};

/** @param {(terms: Terms) => void} onStart */
export function lobby(onStart) {
  const stored = recall(TERMS_KEY);
  const terms = { ...(areTerms(stored) ? stored : USUAL_TERMS) };
  const about = h("p", { class: "soft" });

  /**
   * @template {keyof Terms} Name
   * @param {Name} name @param {string} legend @param {(value: Terms[Name]) => string} label
   */
  function term(name, legend, label) {
    const values = /** @type {readonly Terms[Name][]} */ (/** @type {unknown} */ (OFFERED[name]));
    return choice(
      legend,
      values.map((value) => [value, label(value)]),
      terms[name],
      (value) => {
        terms[name] = value;
        remember(TERMS_KEY, terms);
        show();
      },
    );
  }

  const mode = term("mode", "Opponent", (value) => MODES[value]);
  const level = term("level", "Level", capitalised);
  const minutes = term("minutes", "Minutes each", (value) => (value ? `${value}` : "No clock"));
  const bonus = term("bonus", "Seconds added for each word", (value) => `${value}`);

  function show() {
    level.hidden = terms.mode !== "computer";
    minutes.hidden = terms.mode === "link";
    bonus.hidden = minutes.hidden || !terms.minutes;
    fill(about, ABOUT[terms.mode === "computer" ? terms.level : terms.mode]);
  }

  show();
  return h(
    "div",
    { class: "hex-lobby" },
    h("header", {}, coverPicture(), h("h2", {}, "Bridge the board with words")),
    h("div", { class: "stack" }, mode, level, about, minutes, bonus),
    button("Start", () => onStart(terms), "primary"),
  );
}

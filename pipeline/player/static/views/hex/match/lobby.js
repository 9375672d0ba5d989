/** @file The screen before a game, where its terms are chosen. */

import { button, choice } from "../../../shell/controls.js";
import { fill, h } from "../../../shell/dom.js";
import { kindLabel } from "../../../shell/practice.js";
import { recall, remember } from "../../../shell/storage.js";
import { capitalised } from "../../../shell/text.js";
import { coverPicture } from "../help.js";
import { areTerms, OFFERED, USUAL_TERMS } from "./terms.js";

/** @import { Terms } from "./terms.js" */

/** @typedef {{size: number, minutes: number, bonus: number}} LiveTerms */
/**
 * @typedef {object} LivePlay
 * @property {number[]} sizes None, unless the site offers it.
 * @property {number} size The one to suggest.
 * @property {boolean} isOnly Whether to offer no other opponent.
 * @property {(terms: LiveTerms | null) => void} start Given null to play anyone.
 */

const TERMS_KEY = "hex-terms";
const MODES = { computer: "Computer", device: "Two players", link: "By link", live: "Live" };
const ABOUT = {
  easy: "Easy knows only everyday words, and often picks a weaker one.",
  medium: "Medium knows the whole word list, and thinks one word ahead.",
  hard: "Hard knows the whole word list, and thinks three words ahead.",
  device: "Take turns on this device. Colours are drawn at random.",
  link: "There is no clock. After each word, send your friend a link that holds the whole game.",
  live: "Invite a friend on these terms, or play anyone for 5 minutes each and 10 seconds a word.",
};

/** @param {(terms: Terms) => void} onStart @param {LivePlay} live */
export function lobby(onStart, live) {
  const stored = recall(TERMS_KEY);
  const terms = { ...(areTerms(stored) ? stored : USUAL_TERMS) };
  const modes = OFFERED.mode.filter((mode) => (mode === "live" ? live.sizes.length : !live.isOnly));
  if (!modes.includes(terms.mode)) terms.mode = modes[0];
  let size = live.sizes.includes(live.size) ? live.size : live.sizes[0];
  const modeTerms = h("div", { class: "stack hex-terms" });
  const actions = h("div", { class: "actions" });

  /**
   * @template {keyof Terms} Name
   * @param {Name} name @param {string} legend @param {readonly Terms[Name][]} values
   * @param {(value: Terms[Name]) => string} label @param {() => void} [onChoose]
   */
  function term(name, legend, values, label, onChoose) {
    return choice(
      legend,
      values.map((value) => [value, label(value)]),
      terms[name],
      (value) => {
        terms[name] = value;
        remember(TERMS_KEY, terms);
        onChoose?.();
      },
    );
  }

  function showMode() {
    const { mode } = terms;
    const clocks = OFFERED.minutes.filter((minutes) => minutes || mode !== "live");
    if (!clocks.some((minutes) => minutes === terms.minutes)) terms.minutes = USUAL_TERMS.minutes;
    const about = h("p", { class: "soft" });
    const bonus = term("bonus", "Seconds added for each word", OFFERED.bonus, String);
    const show = () => {
      bonus.hidden = !terms.minutes;
      fill(about, ABOUT[mode === "computer" ? terms.level : mode]);
    };
    const minutes = (/** @type {number} */ value) => (value ? `${value}` : "No clock");
    show();
    fill(
      modeTerms,
      mode === "computer" && term("level", "Level", OFFERED.level, capitalised, show),
      mode === "live" && sizeChoice(),
      about,
      mode !== "link" && [term("minutes", "Minutes each", clocks, minutes, show), bonus],
    );
    fill(
      actions,
      mode === "live" ? liveButtons() : button("Start", () => onStart(terms), "primary"),
    );
  }

  function sizeChoice() {
    const sizes = [...live.sizes].sort((a, b) => a - b);
    const onChoose = (/** @type {number} */ chosen) => (size = chosen);
    return choice(
      "Size",
      sizes.map((each) => [each, kindLabel(each, null)]),
      size,
      onChoose,
    );
  }

  function liveButtons() {
    const invite = () => live.start({ size, minutes: terms.minutes, bonus: terms.bonus });
    return [
      button("Play anyone", () => live.start(null)),
      button("Invite a friend", invite, "primary"),
    ];
  }

  const opponent = term("mode", "Opponent", modes, (mode) => MODES[mode], showMode);
  showMode();
  return h(
    "div",
    { class: "hex-lobby" },
    h("header", {}, coverPicture(), h("h2", {}, "Bridge the board with words")),
    h("div", { class: "stack" }, opponent, modeTerms),
    actions,
  );
}

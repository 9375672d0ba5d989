/**
 * @file What one player sees above their board: their score, the clock, and what they are up
 * against.
 */

import { h } from "../../shell/dom.js";
import { bounce } from "../../shell/motion.js";
import { clockText, counted } from "../../shell/text.js";
import { computerWords, foundBy, namesOf, roundScores } from "./match.js";
import { pointsForAll } from "./rules.js";
import { soloStanding } from "./verdict.js";

/** @typedef {import("./match.js").Match} Match */

export const URGENT_SECONDS = 10;

/** @param {Match} match @param {number} player @param {import("./match.js").Find[] | null} friend */
export function scoreboard(match, player, friend) {
  const { seconds } = match.grids[match.round];
  const mine = tally("mine");
  const theirs = tally("theirs");
  const time = h("p", { class: "grid-time numeral", role: "timer", "aria-label": "Time left" });
  const bar = h("div", { class: "grid-bar" });
  const element = h("div", { class: "grid-scoreboard" }, mine.element, time, theirs.element, bar);

  /** @param {number} elapsed */
  function update(elapsed) {
    const left = Math.min(Math.max(seconds - elapsed / 1000, 0), seconds);
    setText(time, clockText(Math.ceil(left)));
    bar.style.setProperty("--left", `${left / seconds}`);
    element.classList.toggle("urgent", left <= URGENT_SECONDS);
    const name = match.mode === "solo" ? "Score" : namesOf(match)[player];
    // The second of two turns shows both scores with the bonus as it stands.
    const points = pointsForAll(match.found[match.round][player]);
    mine.show(name, match.turn ? roundScores(match, match.round)[player] : points);
    if (friend) theirs.show("Friend", pointsForAll(foundBy(friend, elapsed)));
    else theirs.show(...opposition(match, player, elapsed));
  }

  return { element, update };
}

/**
 * Of another player, only numbers.
 * @param {Match} match @param {number} player @param {number} elapsed
 * @returns {[label: string, value: number | string, note?: string]}
 */
function opposition(match, player, elapsed) {
  if (match.mode === "solo") {
    const { count, of } = soloStanding(match, [match.round]);
    return ["Everyday", count, `of ${of}`];
  }
  if (match.mode === "computer") {
    const words = computerWords(match, elapsed);
    return ["Computer", pointsForAll(words), `· ${counted(words.length, "word")}`];
  }
  const points = pointsForAll(match.found[match.round][1 - player]);
  if (match.mode === "together") return [namesOf(match)[1 - player], points];
  return match.turn
    ? ["To beat", roundScores(match, match.round)[1 - player]]
    : ["Up next", "", namesOf(match)[1 - player]];
}

/** @param {string} side */
function tally(side) {
  const parts = [
    h("span", { class: "eyebrow" }),
    h("b", { class: "numeral" }),
    h("small", { class: "soft" }),
  ];
  return {
    element: h("p", { class: `grid-tally ${side}` }, parts[0], " ", parts[1], " ", parts[2]),
    /** @param {string} label @param {number | string} value @param {string} [note] */
    show(label, value, note = "") {
      if (parts[1].textContent && parts[1].textContent !== `${value}`) bounce(parts[1]);
      [label, `${value}`, note].forEach((text, index) => setText(parts[index], text));
    },
  };
}

/**
 * Only if it differs, or a screen reader would lose its place ten times a second.
 * @param {Element} element
 * @param {string} text
 */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

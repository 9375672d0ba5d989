/** @file What the players agree before a game: who plays, and how long they have. */

/** @import { Side } from "../rules/board.js" */
/** @import { Level } from "../computer/levels.js" */

/**
 * @typedef {object} Terms
 * @property {"computer" | "device" | "link" | "live"} mode
 * @property {Level} level
 * @property {number} minutes Each side's time at the start, or 0 for no clock.
 * @property {number} bonus Seconds added for each word.
 */

/** The values that each term may take. */
export const OFFERED = /** @type {const} */ ({
  mode: ["computer", "device", "link", "live"],
  level: ["easy", "medium", "hard"],
  minutes: [1, 3, 5, 10, 0],
  bonus: [0, 5, 10, 30],
});

/** @type {Terms} */
export const USUAL_TERMS = { mode: "computer", level: "easy", minutes: 5, bonus: 10 };

/** @param {any} terms @returns {terms is Terms} */
export function areTerms(terms) {
  return Object.entries(OFFERED).every(([name, values]) =>
    values.some((value) => value === terms?.[name]),
  );
}

/** @returns {Side} */
export const randomSide = () => (Math.random() < 0.5 ? "blue" : "red");

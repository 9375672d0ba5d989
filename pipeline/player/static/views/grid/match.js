/** @file A game of one or three rounds, as plain data that can be saved. */

import { counted } from "../../shell/text.js";
import { bonusFor, pointsFor, pointsForAll } from "./rules.js";

/** @import { GridPlay } from "records" */
/** @typedef {"solo" | "friend" | "computer" | "together" | "turns"} Mode */
/** @typedef {[time: number, word: string]} Find */
/**
 * @typedef {object} Match
 * @property {Mode} mode
 * @property {string} level The computer's.
 * @property {import("../../shell/data.js").Board<GridPlay>[]} grids One a round.
 * @property {string[][][]} found By round, then by player, in the order found.
 * @property {number[][]} [times] By player, the second at which each word of the first round came.
 * @property {boolean} [gaveUp] Whether a turn was ended early, before any word was found.
 * @property {number} round
 * @property {number} turn 1 while the second of two players takes their turn, and otherwise 0.
 * @property {"ready" | "hunt" | "results"} phase
 * @property {number} elapsed Milliseconds since "Go!", so negative during the countdown.
 */

export const LEVELS = ["easy", "medium", "hard", "expert"];
const COUNTDOWN_MS = 3000;

const NAMES = {
  solo: ["You"],
  friend: ["You", "Friend"],
  computer: ["You", "Computer"],
  together: ["Player 1", "Player 2"],
  turns: ["Player 1", "Player 2"],
};

/** @param {Mode} mode @param {string} level @param {Match["grids"]} grids @returns {Match} */
export function newMatch(mode, level, grids) {
  const found = grids.map(() => NAMES[mode].map(() => []));
  const phase = mode === "turns" ? "ready" : "hunt";
  const times = NAMES[mode].map(() => []);
  return { mode, level, grids, found, times, round: 0, turn: 0, phase, elapsed: -COUNTDOWN_MS };
}

/**
 * A match less its first board, which is loaded afresh whenever it is opened.
 * @param {Match} match @param {number} elapsed
 */
export const forSaving = (match, elapsed) => ({ ...match, grids: match.grids.slice(1), elapsed });

/**
 * The inverse of `forSaving`. Throws if the save is damaged.
 * @param {Match} saved @param {Match["grids"][0]} grid @returns {Match}
 */
export function restored(saved, grid) {
  const match = { ...saved, grids: [grid, ...saved.grids] };
  const isWordList = (/** @type {string[]} */ words) =>
    words.every((word) => typeof word === "string");
  const isSound =
    ["ready", "hunt", "results"].includes(match.phase) &&
    LEVELS.includes(match.level) &&
    Number.isFinite(match.elapsed) &&
    [0, 1].includes(match.turn) &&
    match.grids[match.round] &&
    match.grids.every((_, round) =>
      namesOf(match).every((_, player) => isWordList(match.found[round][player])),
    );
  if (!isSound) throw new TypeError("The saved match is damaged.");
  return match;
}

/** @param {Match} match */
export const namesOf = (match) => NAMES[match.mode];

/** Whose turn it is. The player who goes first changes every round. @param {Match} match */
export const playerUp = ({ mode, round, turn }) => (mode === "turns" ? (round + turn) % 2 : 0);

/** @param {Match} match */
export const isLastRound = (match) => match.round === match.grids.length - 1;

/** "Round 2 of 3", or nothing in a game of one. @param {Match} match */
export const roundLabel = ({ round, grids }) =>
  grids.length > 1 ? `Round ${round + 1} of ${grids.length}` : "";

/** The words that have come by some moment. @param {Find[]} finds @param {number} elapsed */
export const foundBy = (finds, elapsed) =>
  finds.filter(([time]) => time <= elapsed).map(([, word]) => word);

/**
 * A round alone, set against a friend's. It is still saved and ranked as a round alone.
 * @param {Match} match @param {Find[]} friend @returns {Match}
 */
export const against = (match, friend) => ({
  ...match,
  mode: "friend",
  found: [[match.found[0][0], foundBy(friend, Infinity)]],
});

/** The person who did best in the first round. @param {Match} match */
export function bestPlayer(match) {
  const scores = roundScores(match, 0);
  return match.mode === "computer" ? 0 : scores.indexOf(Math.max(...scores));
}

/**
 * The words that the computer has by a moment of this round.
 * @param {Match} match
 * @param {number} elapsed
 */
export const computerWords = ({ grids, round, level }, elapsed) =>
  foundBy(grids[round].computer[level], elapsed);

/** Time is up: on to the other player, or to the results. @param {Match} match */
export function endTurn(match) {
  if (match.mode === "computer") match.found[match.round][1] = computerWords(match, Infinity);
  const otherIsNext = match.mode === "turns" && match.turn === 0;
  match.turn = otherIsNext ? 1 : 0;
  match.phase = otherIsNext ? "ready" : "results";
  match.elapsed = -COUNTDOWN_MS;
}

/** @param {Match} match */
export function nextRound(match) {
  match.round++;
  match.phase = match.mode === "turns" ? "ready" : "hunt";
}

/**
 * Each player's bonus in a round. A player alone competes with the everyday words.
 * @param {Match} match
 * @param {number} round
 */
export const bonuses = ({ found, grids }, round) =>
  found[round].map((words, player) =>
    bonusFor(words, found[round][1 - player] ?? grids[round].everyday),
  );

/** @param {Match} match @param {number} round */
export const roundScores = (match, round) =>
  bonuses(match, round).map((bonus, player) => bonus + pointsForAll(match.found[round][player]));

/** The rounds so far, with this one. @param {Match} match */
export const roundsPlayed = (match) => Array.from({ length: match.round + 1 }, (_, round) => round);

/** @param {Match} match */
export const totals = (match) =>
  namesOf(match).map((_, player) =>
    roundsPlayed(match).reduce((sum, round) => sum + roundScores(match, round)[player], 0),
  );

/** The everyday words that nobody found this round, longest first. @param {Match} match */
export const missedWords = ({ grids, found, round }) =>
  longestFirst(grids[round].everyday.filter((word) => !found[round].flat().includes(word)));

/** @param {string[]} words */
export const longestFirst = (words) =>
  [...words].sort((a, b) => b.length - a.length || a.localeCompare(b));

/** @param {string} word */
export const worthOf = (word) => ({
  mark: pointsFor(word),
  said: counted(pointsFor(word), "point"),
});

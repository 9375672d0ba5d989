/** @file What to say about a round or a match that is over. */

import { capitalised, counted } from "../../shell/text.js";
import { themeLines } from "../../shell/theme.js";
import { challengeFrom } from "./friend.js";
import { isLastRound, namesOf, roundScores, roundsPlayed, totals } from "./match.js";

/** @typedef {import("./match.js").Match} Match */

/**
 * Praise for a player alone, by the share of the everyday words that it takes.
 * @type {[number, string][]}
 */
export const RANKS = [
  [0, "Warming up"],
  [0.1, "Good start"],
  [0.2, "Nice work"],
  [0.35, "Sharp-eyed"],
  [0.5, "Brilliant"],
  [0.7, "Grid master"],
];

/** @type {Record<string, string>} */
const WINS = { You: "You win", Friend: "Your friend wins" };

/** The whole match once it is over, and until then the round just played. @param {Match} match */
export const roundsJudged = (match) => (isLastRound(match) ? roundsPlayed(match) : [match.round]);

/**
 * How a player alone has done against the everyday words of some rounds.
 * @param {Match} match
 * @param {number[]} rounds
 */
export function soloStanding({ grids, found }, rounds) {
  const everyday = rounds.flatMap((round) =>
    grids[round].everyday.map((word) => found[round][0].includes(word)),
  );
  const count = everyday.filter(Boolean).length;
  const share = count / Math.max(everyday.length, 1);
  const rank = RANKS.findLastIndex(([needed]) => share >= needed);
  return { count, of: everyday.length, share, rank };
}

/** @param {Match} match @returns {{headline: string, detail: string, triumph: boolean}} */
export function verdictOf(match) {
  const isOver = isLastRound(match);
  const scores = isOver ? totals(match) : roundScores(match, match.round);
  if (match.mode === "solo") {
    const { count, of, rank } = soloStanding(match, roundsJudged(match));
    const detail = `${counted(scores[0], "point")} · ${count} of ${of} everyday words`;
    return { headline: RANKS[rank][1], detail, triumph: isOver && rank >= 3 };
  }
  const [high, low] = [Math.max(...scores), Math.min(...scores)];
  if (high === low)
    return {
      headline: isOver ? "It’s a tie" : "A tied round",
      detail: `${counted(high, "point")} each`,
      triumph: false,
    };
  const winner = namesOf(match)[scores.indexOf(high)];
  const headline = `${WINS[winner] ?? `${winner} wins`}${isOver ? "" : " the round"}`;
  return {
    headline,
    detail: `${counted(high, "point")} to ${low}`,
    triumph: isOver && !["Computer", "Friend"].includes(winner),
  };
}

/**
 * A finished match, with no word in it.
 * @param {Match} match
 * @returns {import("../../shell/saves.js").Outcome}
 */
export function outcomeOf(match) {
  const { mode, level, grids, gaveUp } = match;
  const [score, theirs] = totals(match);
  const { summary, lines = [] } = wordsFor(match);
  const theme = themeLines(grids[0].theme, match.found[0][0]);
  const outcome = { summary, lines: [...lines, ...theme], challenge: challengeFrom(match) };
  const rounds = grids.length > 1 ? `${grids.length} rounds` : "";
  const seconds = rounds ? undefined : grids[0].seconds;
  if (mode === "solo")
    return { ...outcome, mode: rounds, score, seconds, finished: !gaveUp || score > 0 };
  if (mode !== "computer") return { ...outcome, mode: "Two players" };
  const label = `${capitalised(level)} computer${rounds && `, ${rounds}`}`;
  return { ...outcome, mode: label, score, seconds, won: score > theirs };
}

/** @param {Match} match */
function wordsFor(match) {
  const [mine, theirs] = totals(match);
  if (match.mode === "solo") {
    const { count, of, rank } = soloStanding(match, roundsPlayed(match));
    const meter = "🟨".repeat(rank) + "⬜".repeat(RANKS.length - 1 - rank);
    return {
      summary: `${RANKS[rank][1]}: ${counted(mine, "point")}`,
      lines: [`${meter} ${count} of ${of} everyday words`],
    };
  }
  if (match.mode !== "computer")
    return { summary: `Player 1 scored ${mine}, and Player 2 ${theirs}` };
  const verb = mine > theirs ? "Beat" : mine < theirs ? "Lost to" : "Tied with";
  return { summary: `${verb} the ${capitalised(match.level)} computer, ${mine} to ${theirs}` };
}

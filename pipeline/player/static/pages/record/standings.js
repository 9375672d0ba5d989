/** @file A player's best and typical results at one game, for each size, level and way to play. */

import { kindLabel } from "../../shell/practice.js";
import { clockText, counted } from "../../shell/text.js";

/** @import { GameRecord, Result } from "../../shell/saves.js" */
/** @typedef {GameRecord & {result: Result}} Played */

const NONE = "–";

/** Rows of a kind, its plays, its best result and its median one. @param {Played[]} games */
export function standingsOf(games) {
  /** @type {Map<string, Result[]>} */
  const groups = new Map();
  for (const { size, kind, result } of games) {
    const mode = result.mode ?? "";
    const level = kind === mode.toLowerCase() ? "" : kind;
    const label = [kindLabel(size, level), mode].filter(Boolean).join(" · ");
    groups.set(label, [...(groups.get(label) ?? []), result]);
  }
  return [...groups]
    .sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }))
    .map(([label, results]) => [label, plays(results), ...bestAndTypical(results)]);
}

/** @param {Result[]} results */
function plays(results) {
  if (results.every(({ won }) => won === undefined)) return results.length;
  return `${results.length} (${results.filter(({ won }) => won).length} won)`;
}

/** A puzzle, which is any game with hints, goes by time, and the rest by score. Giving up counts for neither. @param {Result[]} results */
function bestAndTypical(results) {
  const sorted = (/** @type {"score" | "seconds"} */ measure) =>
    results
      .flatMap((result) => (result.finished === false ? [] : (result[measure] ?? [])))
      .sort((a, b) => a - b);
  const [scores, times] = [sorted("score"), sorted("seconds")];
  const isPuzzle = results.some(({ hints }) => hints !== undefined);
  if (scores.length && !isPuzzle)
    return [Math.max(...scores), median(scores)].map((n) => counted(n, "pt"));
  return times.length ? [times[0], median(times)].map(clockText) : [NONE, NONE];
}

/** @param {number[]} sorted */
function median(sorted) {
  const middle = (sorted.length - 1) / 2;
  return Math.round((sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2);
}

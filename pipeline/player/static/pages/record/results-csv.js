/** @file A player's results, as the table that `puzzlemill results` reads. */

import { playerId } from "./backup.js";

const COLUMNS = [
  "player",
  "board",
  "seconds",
  "game",
  "finished",
  "hints",
  "score",
  "date",
  "mode",
];

/**
 * A line for each first result that has a time, oldest first. Empty if there is none.
 * @param {import("./standings.js").Played[]} games The latest first.
 */
export function resultsCsv(games) {
  const player = playerId();
  const rows = games.flatMap(({ game, board, result }) => {
    const { seconds, finished = true, hints, score, on, mode } = result;
    if (seconds === undefined) return [];
    return [[player, board, Math.max(seconds, 1), game, finished, hints, score, on, mode]];
  });
  const lines = [COLUMNS, ...rows.reverse()].map((row) => `${row.map(cell).join(",")}\r\n`);
  return rows.length ? lines.join("") : "";
}

/** Text from a loaded file must not become a spreadsheet's formula. @param {unknown} value */
function cell(value) {
  const text = `${value ?? ""}`.replace(/^[=+\-@\s]/, "'$&");
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

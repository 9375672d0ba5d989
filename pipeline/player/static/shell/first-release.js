/**
 * @file Gives records to the games of the first release, which kept a list of saves, a bookmark
 * for each game and a result for each daily slot. Its views' states are read as they are.
 */

import { parseLink } from "./links.js";
import { keepRecord, recordOf, stateKey } from "./saves.js";
import { forget, keysFrom, recall, recallList } from "./storage.js";

/** @import { Facts, Identity } from "./saves.js" */

/** Whether the store has taken every record so far. */
let isKept = true;

export function adoptGames() {
  const saves = recallList("saves", (key) => typeof key === "string");
  for (const [age, key] of saves.entries()) {
    const [, date, game, board] = /^save:([^:]*):([a-z]+):(.+)$/.exec(key) ?? [];
    if (!board || recall(key) === null) continue;
    const identity = { game, board, date: date || undefined };
    const opened = recall(`daily:${date}:${game}`)?.opened ?? "";
    const status = isOver(identity) ? "over" : "playing";
    adopt(identity, { status, touched: saves.length - age }, { opened });
  }
  for (const key of keysFrom("open:")) {
    const route = parseLink(`${recall(key)}`);
    if (route.page !== "board") continue;
    const { game, board, state } = route;
    const identity = { game, board, name: state.get("game") ?? undefined };
    const isBegun = state.has("moves") || recall(stateKey(identity)) !== null;
    const status = isBegun ? "playing" : "opened";
    adopt(identity, { status, query: `${state}`, touched: saves.length + 1 });
  }
  keysFrom("daily:").forEach(adoptResult);
  if (isKept) ["saves", ...keysFrom("open:"), ...keysFrom("daily:")].forEach(forget);
}

/** @param {string} key */
function adoptResult(key) {
  const [, date, slot] = key.split(":");
  const { board, outcome, onTheDay, opened = "" } = recall(key) ?? {};
  if (typeof board !== "string" || typeof outcome?.summary !== "string") return;
  const identity = { game: gameOf(board), board, date };
  const result = { ...outcome, ...figuresOf(outcome), on: opened, onTheDay: onTheDay === true };
  adopt(identity, { slot, status: "over", result: recordOf(identity)?.result ?? result });
}

/**
 * @param {Identity} identity @param {Partial<Facts>} facts
 * @param {Partial<Facts>} [guesses] For a game that has no record yet.
 */
function adopt(identity, facts, guesses) {
  const size = identity.board.indexOf("/");
  const blank = { size, kind: "", version: 1, opened: "", touched: 0, ...guesses };
  if (!keepRecord({ ...identity, status: "opened", ...blank, ...recordOf(identity), ...facts }))
    isKept = false;
}

/** A daily result did not name its game. @param {string} board */
function gameOf(board) {
  if (/:\d/.test(board)) return "sieve";
  return board.includes(":") || board.indexOf("/") > 5 ? "hex" : "grid";
}

/** @param {Identity} identity */
function isOver(identity) {
  const state = recall(stateKey(identity));
  const [letters, clues] = identity.board.split(":");
  if (identity.game === "grid")
    return state.phase === "results" && state.round === state.grids?.length;
  if (identity.game === "sieve") {
    const kept = [...(clues ?? "")].reduce((sum, clue) => sum + Number(clue), 0);
    const crossed = `${state.sheet?.history?.at?.(-1)}`.split("0").length - 1;
    return crossed === letters.replaceAll("/", "").length - kept;
  }
  // A puzzle's state does not say how many words it needs. Its bookmark says if it is unfinished.
  return Boolean(state.outcome || state.gaveUp || state.found?.length);
}

/** @param {{summary: string, lines?: string[]}} outcome */
function figuresOf({ summary, lines }) {
  const time = /^Solved in ([\d:]+)$/.exec(summary)?.[1];
  const points = /: (\d+) points?$/.exec(summary)?.[1];
  const hints = /(\d+) hint/.exec(`${summary} ${lines}`)?.[1] ?? 0;
  return {
    finished: summary !== "Answer shown",
    seconds: time?.split(":").reduce((sum, part) => 60 * sum + Number(part), 0),
    score: points ? Number(points) : undefined,
    hints: summary.startsWith("Solved") ? Number(hints) : undefined,
  };
}

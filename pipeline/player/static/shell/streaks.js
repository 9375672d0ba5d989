/** @file The player's daily results, and the streaks that they make. */

import { dateIn } from "./dates.js";
import { recall, remember } from "./storage.js";

/** @typedef {import("./data.js").Site} Site */
/** @typedef {{date: string, slot: string}} Daily */
/** @typedef {{summary: string, lines?: string[]}} Outcome */
/**
 * @typedef {object} Record
 * @property {string} [opened] The date on which the player first opened it.
 * @property {string} [board] The board that was finished.
 * @property {Outcome} [outcome]
 * @property {boolean} [onTheDay]
 */

/** How long after midnight a board that was opened on its day still counts for that day. */
const GRACE_MS = 60 * 60 * 1000;

/** @param {Daily} daily */
const keyOf = ({ date, slot }) => `daily:${date}:${slot}`;

/** @param {Daily} daily @returns {Record} */
export const recordOf = (daily) => ({ ...recall(keyOf(daily)) });

/**
 * The result of a slot, unless its board has since been replaced.
 * @param {Daily} daily
 * @param {string} board
 */
export function outcomeOf(daily, board) {
  const record = recordOf(daily);
  return record.board === board ? record.outcome : undefined;
}

/** @param {Site} site @param {Daily} daily */
export function noteOpened(site, daily) {
  remember(keyOf(daily), { opened: dateIn(site.timezone), ...recordOf(daily) });
}

/**
 * Keep a slot's first result.
 * @param {Site} site
 * @param {Daily} daily
 * @param {string} board
 * @param {Outcome} outcome
 */
export function noteFinished(site, daily, board, outcome) {
  if (outcomeOf(daily, board)) return;
  const record = recordOf(daily);
  const ranOver =
    record.opened === daily.date && dateIn(site.timezone, Date.now() - GRACE_MS) === daily.date;
  const onTheDay = record.onTheDay || ranOver || dateIn(site.timezone) === daily.date;
  remember(keyOf(daily), { ...record, board, outcome, onTheDay });
}

/**
 * A slot's days in a row finished on the day. Today cannot break a streak while it lasts, and
 * nor can a day that did not have the slot.
 * @param {Site} site @param {string} slot
 */
export function streakOf(site, slot) {
  const today = dateIn(site.timezone);
  const dates = Object.keys(site.days).filter(
    (date) => date <= today && site.days[date].includes(slot),
  );
  let streak = 0;
  for (const date of dates.sort().reverse()) {
    if (recordOf({ date, slot }).onTheDay) streak++;
    else if (date < today) break;
  }
  return streak;
}

/** @file The player's daily results, and the streaks that they make. */

import { loadDay } from "./data.js";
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
 * @property {boolean} [withheld] Whether a day that was missed turned out to have no such board.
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
  let streak = 0;
  for (const daily of daysOf(site, slot)) {
    const { onTheDay, withheld } = recordOf(daily);
    if (onTheDay) streak++;
    else if (daily.date < today && !withheld) break;
  }
  return streak;
}

/**
 * A server lists its days unchecked, so ask, once, about any day that would end a streak.
 * @param {Site} site
 */
export async function noteWithheld(site) {
  const today = dateIn(site.timezone);
  for (const slot of new Set(Object.values(site.days).flat())) {
    const past = daysOf(site, slot).filter(({ date }) => date < today);
    const first = past.map((daily) => recordOf(daily).onTheDay).lastIndexOf(true);
    for (const daily of past.slice(0, first + 1)) {
      const record = recordOf(daily);
      if (record.onTheDay) continue;
      record.withheld ??= !(await loadDay(daily.date)).some((entry) => entry.slot === slot);
      remember(keyOf(daily), record);
      if (!record.withheld) break;
    }
  }
}

/** Up to today, newest first. @param {Site} site @param {string} slot */
function daysOf(site, slot) {
  const today = dateIn(site.timezone);
  return Object.keys(site.days)
    .filter((date) => date <= today && site.days[date].includes(slot))
    .sort()
    .reverse()
    .map((date) => ({ date, slot }));
}

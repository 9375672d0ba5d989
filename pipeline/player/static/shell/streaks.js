/** @file The streaks that a player's daily results make. */

import { loadDay } from "./data.js";
import { dateIn } from "./dates.js";
import { allGames } from "./saves.js";
import { recall, remember } from "./storage.js";

/** @typedef {import("./data.js").Site} Site */
/** @typedef {{date: string, slot: string}} Daily */

/** How long after midnight a board that was opened on its day still counts for that day. */
const GRACE_MS = 60 * 60 * 1000;

/** Under it, whether a day that was missed turned out to have no such board. @param {Daily} daily */
const withheldKey = ({ date, slot }) => `withheld:${date}:${slot}`;

/**
 * What to keep of a game that ends now.
 * @param {Site} site @param {import("./saves.js").GameRecord} record
 * @param {import("./saves.js").Outcome} outcome @returns {import("./saves.js").Result}
 */
export function resultOf(site, { date, opened }, outcome) {
  const on = dateIn(site.timezone);
  const ranOver = opened === date && dateIn(site.timezone, Date.now() - GRACE_MS) === date;
  return { ...outcome, on, onTheDay: outcome.finished !== false && (on === date || ranOver) };
}

/**
 * A slot's runs of days in a row finished on the day, from the present one back. Today cannot
 * break a streak while it lasts, and nor can a day that did not have the slot.
 * @param {Site} site @param {string} slot
 */
export function streaksOf(site, slot) {
  const today = dateIn(site.timezone);
  const kept = daysKept(allGames(), slot);
  const streaks = [0];
  for (const date of daysOf(site, slot)) {
    if (kept.has(date)) streaks[streaks.length - 1]++;
    else if (date < today && !recall(withheldKey({ date, slot }))) streaks.push(0);
  }
  return streaks;
}

/**
 * A server lists its days unchecked, so ask, once, about any day that would end a streak.
 * @param {Site} site
 */
export async function noteWithheld(site) {
  const today = dateIn(site.timezone);
  const games = allGames();
  for (const slot of new Set(Object.values(site.days).flat())) {
    const kept = daysKept(games, slot);
    const past = daysOf(site, slot).filter((date) => date < today);
    const first = past.findLastIndex((date) => kept.has(date));
    for (const date of past.slice(0, first + 1).filter((date) => !kept.has(date))) {
      const key = withheldKey({ date, slot });
      const isWithheld = recall(key) ?? !(await loadDay(date)).some((entry) => entry.slot === slot);
      remember(key, isWithheld);
      if (!isWithheld) break;
    }
  }
}

/** @param {import("./saves.js").GameRecord[]} games @param {string} slot */
const daysKept = (games, slot) =>
  new Set(games.flatMap((game) => (game.slot === slot && game.result?.onTheDay ? game.date : [])));

/** Up to today, newest first. @param {Site} site @param {string} slot */
function daysOf(site, slot) {
  const today = dateIn(site.timezone);
  return Object.keys(site.days)
    .filter((date) => date <= today && site.days[date].includes(slot))
    .sort()
    .reverse();
}

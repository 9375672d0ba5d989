/** @file Calendar dates as `2027-03-15`. They have no zone, so all sums here are in UTC. */

const DAY_MS = 86_400_000;

/** @param {string} date @param {number} days */
export const daysAfter = (date, days) =>
  new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);

/** @param {string} date */
export const monthOf = (date) => date.slice(0, 7);

/** The first day of another month. @param {string} date @param {number} months */
export function monthsAfter(date, months) {
  const first = new Date(`${monthOf(date)}-01`);
  first.setUTCMonth(first.getUTCMonth() + months);
  return first.toISOString().slice(0, 10);
}

/** 0 is Monday. @param {string} date */
export const weekdayOf = (date) => (new Date(date).getUTCDay() + 6) % 7;

/** @param {string} month */
export function daysOf(month) {
  const days = Array.from({ length: 31 }, (_, index) => daysAfter(`${month}-01`, index));
  return days.filter((day) => monthOf(day) === month);
}

/** @param {string} date @param {Intl.DateTimeFormatOptions} parts */
const worded = (date, parts) =>
  new Date(date).toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" });

/** @param {string} date */
export const dayName = (date) => worded(date, { weekday: "long", day: "numeric", month: "long" });

/** @param {string} month */
export const monthName = (month) => worded(`${month}-01`, { month: "long", year: "numeric" });

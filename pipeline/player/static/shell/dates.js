/**
 * @file Dates, as `2027-03-14`. "Today" is the date in the site's time zone, wherever the player
 * is.
 */

/** By time zone, since one is slow to make. @type {Record<string, Intl.DateTimeFormat>} */
const formats = {};

/** @param {string} timeZone @param {number} [moment] */
export function dateIn(timeZone, moment = Date.now()) {
  const parts = /** @type {const} */ ({ year: "numeric", month: "2-digit", day: "2-digit" });
  const format = (formats[timeZone] ??= new Intl.DateTimeFormat("en-US", { timeZone, ...parts }));
  const { year, month, day } = Object.fromEntries(
    format.formatToParts(moment).map((part) => [part.type, part.value]),
  );
  return `${year}-${month}-${day}`;
}

/** @param {string} date @param {Intl.DateTimeFormatOptions} parts */
export const spelled = (date, parts) =>
  new Date(date).toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" });

/** "Sunday 14 March". @param {string} date */
export const longDate = (date) =>
  `${spelled(date, { weekday: "long" })} ${spelled(date, { day: "numeric", month: "long" })}`;

/** "14 Mar 2027". @param {string} date */
export const shortDate = (date) =>
  spelled(date, { day: "numeric", month: "short", year: "numeric" });

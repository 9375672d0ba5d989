/** @file The practice board of each game that the player has open and has not finished. */

import { parseLink } from "./links.js";
import { forget, recall, remember } from "./storage.js";

/** @param {string} game */
export function bookmarkOf(game) {
  const link = `${recall(`open:${game}`)}`;
  const route = parseLink(link);
  return route.page === "board" && route.game === game ? { link, ...route } : null;
}

/** @param {string} game @param {string | null} link */
export function setBookmark(game, link) {
  if (link) remember(`open:${game}`, link);
  else forget(`open:${game}`);
}

/**
 * @file Links. All of one lies after the `#`, so the site works from any path of any host.
 *
 *     #/                           home
 *     #/archive                    past days
 *     #/record                     the player's streaks and results
 *     #/daily/DATE[/SLOT][?STATE]  a day, or one of its boards
 *     #/today/SLOT                 that slot's latest board
 *     #/GAME[?new | ?set=NAME]     the practice board last opened, or an unplayed one
 *     #/GAME/BOARD[?STATE]         a given board
 */

/**
 * @typedef {{page: "home" | "archive" | "record" | "unknown"}
 *   | {page: "day", date: string}
 *   | {page: "daily", date: string, slot: string, state: URLSearchParams}
 *   | {page: "today", slot: string, state: URLSearchParams}
 *   | {page: "deal", game: string, state: URLSearchParams}
 *   | {page: "board", game: string, board: string, state: URLSearchParams}} Route
 */

const MAX_LINK_LENGTH = 4000;
const GAME = /^[a-z]{1,20}$/;
const BOARD = /^[\p{L}0-9][\p{L}0-9/:.]{0,399}$/u;
/** What a sentence leaves on the end of a link that is copied from it. No link ends in any of it. */
const PUNCTUATION = /([.,;:!?)\]']|%22|%3E|%E2%80%(99|9D|A6))+$/;

/**
 * Where a link leads. No text makes it throw.
 * @param {string} hash
 * @returns {Route}
 */
export function parseLink(hash) {
  if (hash.length > MAX_LINK_LENGTH) return { page: "unknown" };
  const [, path, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash.replace(PUNCTUATION, "")) ?? [
    "",
    "",
    "",
  ];
  const [head, ...rest] = decoded(path).replace(/\/$/, "").split("/");
  const state = new URLSearchParams(query);
  if (head === "today")
    return rest.length ? { page: head, slot: rest.join("/"), state } : { page: "home" };
  if (head === "daily") {
    const [date, ...slot] = rest;
    if (!isDate(date)) return { page: "unknown" };
    return slot.length
      ? { page: "daily", date, slot: slot.join("/"), state }
      : { page: "day", date };
  }
  if (!rest.length) {
    if (head === "" || head === "archive" || head === "record") return { page: head || "home" };
    return GAME.test(head) ? { page: "deal", game: head, state } : { page: "unknown" };
  }
  const board = rest.join("/").normalize("NFC");
  return GAME.test(head) && BOARD.test(board)
    ? { page: "board", game: head, board, state }
    : { page: "unknown" };
}

/** @param {string} game @param {string} board */
export const boardLink = (game, board) => `#/${game}/${board}`;

/** @param {string} date @param {string} [slot] */
export const dayLink = (date, slot) =>
  `#/daily/${date}${slot ? `/${encodeURIComponent(slot)}` : ""}`;

/** @param {string} link @param {URLSearchParams | string} [state] */
export const withState = (link, state = "") => (`${state}` ? `${link}?${state}` : link);

/**
 * A whole address, to send to somebody.
 * @param {string} link
 * @param {Record<string, string>} [state]
 */
export function address(link, state = {}) {
  return new URL(withState(link, new URLSearchParams(state)), location.origin + location.pathname)
    .href;
}

/** Some messaging apps escape a link's punctuation. @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** @param {string} [text] */
export function isDate(text = "") {
  return /^\d{4}-\d\d-\d\d$/.test(text) && Boolean(new Date(text).toJSON()?.startsWith(text));
}

/** @file The site's JSON files. Each is checked for changes on every read. */

import { Problem } from "./problem.js";

/**
 * @typedef {{game: string, board: string, size: number, difficulty: string | null}} Cover
 *   What can be said of a board without spoiling it.
 * @typedef {Cover & {id: string, shelf?: string} & Record<string, any>} Board
 * @typedef {object} Shelf A bank's practice boards.
 * @property {string} name
 * @property {string} game
 * @property {number} size
 * @property {string} kind Its difficulty, its variant, or both.
 * @property {number} pages
 * @typedef {object} Site
 * @property {string} timezone
 * @property {Record<string, string[]>} days The slots of each day that is out.
 * @property {boolean} daily Whether there is a calendar.
 * @property {Shelf[]} shelves
 * @typedef {Cover & {slot: string, title: string, kind: string}} Entry
 */

/** A file that the site does not have. */
export class Missing extends Problem {}

/** @returns {Promise<Site>} */
export const loadSite = () => load("data/site.json");

/** @param {string} date @returns {Promise<Entry[]>} */
export const loadDay = (date) => load(`data/days/${date}.json`);

/** @param {Shelf} shelf @param {number} page @returns {Promise<string[]>} */
export const loadShelfPage = (shelf, page) =>
  load(`data/shelves/${encodeURIComponent(shelf.name)}/${page}.json`);

/**
 * A static host finds a board by its file's name; the server goes by the text in the query.
 * @param {string} game @param {string} board @returns {Promise<Board>}
 */
export const loadBoard = (game, board) =>
  load(`data/boards/${game}/${fileKey(board)}.json?board=${board}`);

/**
 * The 64-bit FNV-1a hash of a board's text, which may be too long for a file name.
 * @param {string} board
 */
export function fileKey(board) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(board)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return hash.toString(16).padStart(16, "0");
}

/** @param {string} path */
export async function load(path) {
  const response = await fetch(path, { cache: "no-cache" }).catch(() => {
    throw new Problem(
      "No connection",
      "The site cannot be reached. Any game in progress is saved.",
    );
  });
  // Some hosts answer for a missing file with a page, and call it a success.
  const isPage = response.headers.get("content-type")?.includes("html");
  if (response.status === 404 || (response.ok && isPage)) {
    throw new Missing("No such board", "The link may have been cut short, or its board withdrawn.");
  }
  if (!response.ok) throw new Problem("The site has a fault", "Try again in a little while.");
  return response.json();
}

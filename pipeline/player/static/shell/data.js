/** @file The site's JSON files. Each is checked for changes on every read. */

import { Problem } from "./problem.js";

/** @import { Daily, Index, Labels, Listing, Offer, Play } from "records" */

/** @typedef {Required<Index> & Partial<Offer>} Site */
/** @typedef {Listing} PracticeSet The site's addresses, JSON and saved keys call one a `shelf`. */
/** @typedef {Daily} Entry */
/** @typedef {Entry & {date: string}} Dated */
/** @typedef {Pick<Daily, "game" | "board" | "size" | "difficulty">} Preview Spoils nothing. */
/**
 * @template {Play} [P=Play]
 * @typedef {P & Labels} Board
 */

/** A file that the site does not have. */
export class Missing extends Problem {}

/** @returns {Promise<Site>} */
export const loadSite = () => load("data/site.json");

/** @param {string} date @returns {Promise<Entry[]>} */
export const loadDay = (date) => load(`data/days/${date}.json`);

/** @param {PracticeSet} practiceSet @param {number} page @returns {Promise<string[]>} */
export const loadPracticePage = (practiceSet, page) =>
  load(`data/shelves/${encodeURIComponent(practiceSet.name)}/${page}.json`);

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
  const response = await fetch(path, { cache: "no-cache" }).catch(noConnection);
  // For a missing file, S3 answers 403, and some hosts give a page and call it a success.
  const isPage = response.headers.get("content-type")?.includes("html");
  if ([403, 404].includes(response.status) || (response.ok && isPage)) {
    throw new Missing("No such board", "The link may have been cut short, or its board withdrawn.");
  }
  if (!response.ok) throw new Problem("The site has a fault", "Try again in a little while.");
  return response.json().catch(noConnection);
}

/** @returns {never} */
export function noConnection() {
  throw new Problem("No connection", "The site cannot be reached. Any game in progress is saved.");
}

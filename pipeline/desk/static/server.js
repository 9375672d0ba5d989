/** @file Talking to the desk's server, and the shapes of what it says. */

import { pointerReleased } from "./pointer.js";

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} board
 * @property {string | null} difficulty
 * @property {boolean} approved
 * @property {boolean} published
 * @property {boolean} locked
 * @property {string} source
 * @property {string[]} featured
 * @property {string} title
 * @property {string} blurb
 * @property {string[]} theme
 */
/**
 * Room for one board on one day.
 * @typedef {{date: string, slot: string, label: string, game: string, themes: boolean, editable: boolean, entry: Entry | null}} Place
 */
/** @typedef {{today: string, timezone: string, days_left: number, low: boolean, drafts: number}} Status */
/** @typedef {{month: string, status: Status, places: Place[], later_draft: {date: string, slot: string} | null}} Month */
/** @typedef {{kind: string, text: string}} Flag */
/** @typedef {{written: string, action: string, note: string, board: string, id: string}} Note */
/**
 * @typedef {object} Review
 * @property {string} summary
 * @property {Flag[]} flags
 * @property {{title: string, words: string[]}[]} words
 * @property {{title: string, lines: string[]}[]} sections
 * @property {Note[]} notes
 */
/** @typedef {Record<string, string | boolean>} Fields */
/**
 * @typedef {object} Job
 * @property {string} id
 * @property {string} action
 * @property {string} subject The place or the days that it is about.
 * @property {"running" | "done" | "failed" | "cancelled"} state
 * @property {number} done
 * @property {number} total
 * @property {string} [stage] What those count, unless it is a search for boards.
 * @property {Record<string, number>} saved How many things of each kind it has saved.
 * @property {boolean} has_news Whether its outcome stays on show until it is dismissed.
 * @property {boolean} [is_cancelled_too_late]
 * @property {number} [status] Why it failed, as an HTTP status. None if the desk did not answer.
 * @property {{message?: string, warnings?: string[], error?: string, board?: string}} answer
 */

export const SHORTFALL = 409;
export const STALE_PREVIEW = 412;
export const LOCKED = 423;

/** The server said no, in a sentence for the editor. */
export class Refusal extends Error {
  /** @param {string} message @param {number} [status] */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @param {string} path @param {RequestInit} [options] */
export async function request(path, options) {
  const response = await fetch(`/desk/${path}`, options).catch(() => {
    throw new Refusal("The desk is not running. Start it again with: puzzlemill desk");
  });
  const body = await response
    .json()
    .catch(() => ({ error: "The desk failed. Its terminal says why." }));
  await pointerReleased();
  if (!response.ok) throw new Refusal(body.error, response.status);
  return body;
}

/** @param {string} name @param {Record<string, string>} [query] */
export const view = (name, query = {}) => request(`views/${name}?${new URLSearchParams(query)}`);

/** It is sent even if the page is closed at once. @param {string} path @param {Fields} [fields] */
export const post = (path, fields = {}) =>
  request(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(fields),
    keepalive: true,
  });

/** A place with the board that the page shows in it, so that no decision lands on another. @param {Place} place */
export const seen = ({ date, slot, entry }) => ({ date, slot, board: entry?.board ?? "" });

/** @param {Place} place */
export const keyOf = ({ date, slot }) => `${date} ${slot}`;

/** @param {Place} place @param {boolean} answer */
export const pictureAddress = (place, answer) =>
  `/desk/picture?${new URLSearchParams({ ...seen(place), answer: answer ? "yes" : "" })}`;

/** @param {Place} place */
export const playAddress = ({ date, slot, game, entry }) =>
  `/player/static/?from=${date}/${slot}#/${game}/${entry?.board}`;

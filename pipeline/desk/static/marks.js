/** @file How a board's standing is shown: by a shape and a word, never by colour alone. */

import { capitalised } from "../../player/static/shell/text.js";
import { gameNamed } from "../../player/static/views/index.js";

/** @typedef {import("./server.js").Place} Place */
/** @typedef {import("./server.js").Flag} Flag */

export const LOCK = { path: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3" };
export const FLAG = { path: "M6 21V4h12l-3 4.5 3 4.5H6" };
export const PIN = { path: "M12 21v-6M7 15h10l-2-5V4H9v6z" };

/** @param {Place} place */
export const hueOf = (place) => gameNamed(place.game)?.hue;

/** @type {Record<string, string>} */
const FLAG_LABELS = {
  fails: "It fails its recheck",
  regraded: "Its grade has changed",
  twice: "It runs twice",
  screened: "It holds a word that the house screens",
  ambiguous: "Newer words give it a second solution",
  unfamiliar: "It has words outside the house's spelling and vocabulary",
  short: "Its solution leans on a short word",
  stale: "It hides a word that ran lately",
  paired: "It hides two forms of one word",
  foreign: "It is not in its slot’s language",
  misfit: "It does not suit its slot’s mode",
  repeats: "It repeats a featured word",
  unshown: "It holds a word that the game never shows",
};

/** A flag's text may name an answer, and its kind never does. @param {Flag} flag */
export const labelOf = ({ kind }) =>
  `${FLAG_LABELS[kind] ?? capitalised(kind.replaceAll(/[-_]/g, " "))}.`;

/** @param {Flag} flag */
export const isGrave = (flag) => flag.kind === "fails";

/** Words that the game never shows are on many boards, so they get no mark in the month. @param {Flag} flag */
export const isNotable = (flag) => flag.kind !== "unshown";

/** @param {Place} place @param {Flag[]} flags */
export function standing({ entry }, flags) {
  if (!entry) return "empty";
  if (flags.some(isGrave)) return "withheld";
  return entry.approved ? "approved" : "draft";
}

/** @file A friend's time and hints, to and from a link, and how the player's compare. */

import { challengeIn, challengeOf } from "../../shell/challenge.js";
import { clockText, counted } from "../../shell/text.js";

/** @typedef {{seconds: number, hints: number}} Effort */

/** @param {string} board @param {Effort} effort */
export const challengeFrom = (board, { seconds, hints }) =>
  challengeOf(board, `${seconds}s${hints}h`);

/** @param {import("../../shell/session.js").Session} session @returns {Effort | null} */
export function friendIn(session) {
  const text = challengeIn(session, /^\d{1,8}s\d{1,5}h$/);
  if (text === null) return null;
  const [seconds, hints] = text.split(/[sh]/).map(Number);
  return { seconds, hints };
}

/** "2:05 with 1 hint". @param {Effort} effort */
export const effortText = ({ seconds, hints }) =>
  `${clockText(seconds)} with ${hints ? counted(hints, "hint") : "no hints"}`;

/** Fewer hints win, and then the shorter time. @param {Effort} mine @param {Effort} friend */
export function comparison(mine, friend) {
  const lead = friend.hints - mine.hints || friend.seconds - mine.seconds;
  const verdict = lead > 0 ? "You win" : lead < 0 ? "Your friend wins" : "It’s a tie";
  const why = mine.hints === friend.hints ? "" : " on hints";
  return `${verdict}${why}: they took ${effortText(friend)}.`;
}

/**
 * @file The part of a link that carries a result for a friend to beat. It ends in a check, so that
 * damage is noticed. It is not signed, so it suits friends.
 */

import { fileKey } from "./data.js";
import { Problem } from "./problem.js";

const CHECK_LENGTH = 5;

/** Some letters and digits that stand for a text. @param {string} text @param {number} length */
export const codeOf = (text, length) =>
  BigInt(`0x${fileKey(text)}`)
    .toString(36)
    .padStart(length, "0")
    .slice(-length);

/** @param {string} board @param {string} text */
export const challengeOf = (board, text) => ({ vs: text + codeOf(board + text, CHECK_LENGTH) });

/**
 * The text of a friend's challenge, or null if the link has none or is the player's own.
 * @param {import("./session.js").Session} session @param {RegExp} shape
 */
export function challengeIn(session, shape) {
  const carried = session.link.get("vs");
  if (carried === null || carried === session.result?.challenge?.vs) return null;
  const text = carried.slice(0, -CHECK_LENGTH);
  if (shape.test(text) && challengeOf(session.board.board, text).vs === carried) return text;
  throw new Problem(
    "This link is broken",
    "Its challenge is cut short, or is for another board. Ask for the link again, and copy all of it.",
    { label: "Play without it", link: session.address() },
  );
}

/** @file A friend's round, to and from a link: a code for each word, and when it was found. */

import { challengeIn, challengeOf, codeOf } from "../../shell/challenge.js";
import { bestPlayer } from "./match.js";

/** @import { GridPlay } from "records" */
/** @import { Match, Find } from "./match.js" */

const WORD_LENGTH = 5;
const TIME_LENGTH = 3;
const FIND = /[a-z0-9]{8}/g;
const SHAPE = /^([a-z0-9]{8})*$/;
/** More would make a link too long to open. */
const MAX_WORDS = 400;

/** The match's first round, which was played on the link's board. @param {Match} match */
export function challengeFrom(match) {
  const { board, seconds } = match.grids[0];
  const player = bestPlayer(match);
  const words = match.found[0][player].slice(0, MAX_WORDS);
  const codes = words.map((word, index) => {
    // The first release kept no times.
    const second = match.times?.[player][index] ?? (seconds * (index + 1)) / (words.length + 1);
    const time = Math.floor(second).toString(36).padStart(TIME_LENGTH, "0");
    return codeOf(word + board, WORD_LENGTH) + time;
  });
  return challengeOf(board, codes.join(""));
}

/**
 * A word that has been banned since is left out.
 * @param {import("../../shell/session.js").Session<GridPlay>} session @returns {Find[] | null}
 */
export function friendIn(session) {
  const text = challengeIn(session, SHAPE);
  if (text === null) return null;
  const { board, words } = session.board;
  const times = new Map(
    text.match(FIND)?.map((find) => [find.slice(0, WORD_LENGTH), find.slice(WORD_LENGTH)]),
  );
  return words.flatMap((word) => {
    const time = times.get(codeOf(word + board, WORD_LENGTH));
    return time ? [[1000 * parseInt(time, 36), word]] : [];
  });
}

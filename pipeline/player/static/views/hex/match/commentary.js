/** @file What is said about a game: who is who, what to do next, and how it ended. */

import { capitals } from "../../../shell/alphabet.js";
import { capitalised, counted } from "../../../shell/text.js";
import { opponent, SIDES } from "../rules/board.js";
import { EDGES } from "../wording.js";

/** @import { Side } from "../rules/board.js" */
/** @import { Outcome } from "../rules/position.js" */
/** @import { Match } from "./match.js" */

const VICTORIES = new Map([
  ["You", "You win"],
  ["Friend", "Your friend wins"],
]);

/** @param {Match} match @param {Side} side */
export function playerName({ terms, you }, side) {
  if (terms.mode === "device") return side === you ? "Player 1" : "Player 2";
  return side === you ? "You" : terms.mode === "link" ? "Friend" : "Computer";
}

/** Whose turn it is, and the one other thing most worth knowing. @param {Match} match */
export const situation = (match) => [whoseTurn(match), worthKnowing(match)];

/** @param {Match} match */
function whoseTurn(match) {
  const { mode } = match.terms;
  const { mover } = match.position;
  if (mode === "device") return `${playerName(match, mover)} to play, as ${capitalised(mover)}`;
  if (mover === match.you) return `Your turn, as ${capitalised(mover)}`;
  return mode === "link" ? "Send your friend the link" : "The computer is thinking…";
}

/** @param {Match} match */
function worthKnowing({ position: { mover, turns }, prospects, isLive, you }) {
  const cutOff = SIDES.find((side) => !prospects[side]);
  if (cutOff) return `${capitalised(cutOff)} has no path left, but can still block.`;
  if (!isLive) return `You are ${capitalised(you)}.`;
  if (turns.length < 2) return `Drag, tap or type words to join the ${EDGES[mover]}.`;
  const { side, word } = turns[turns.length - 1];
  return `${capitalised(side)} played ${capitals(word)}.`;
}

/** @param {Match} match @param {Outcome} outcome */
export function ending(match, { winner, by }) {
  const { terms, position } = match;
  const late = capitalised(position.mover);
  const other = capitalised(opponent(position.mover));
  const name = winner && playerName(match, winner);
  const path = winner ? `${other} still had a path` : `${other} had no path`;
  const words = counted(position.turns.filter((turn) => turn.side === winner).length, "word");
  const reasons = {
    joined: `${other} joined both edges, in ${words}.`,
    blocked: "No words are left that could join either side’s edges.",
    time: `${late} ran out of time, and ${path}.`,
    stumped: `The computer knows none of the words left, and ${path}.`,
    resigned: `${capitalised(opponent(winner ?? position.mover))} resigned.`,
  };
  const title = name ? (VICTORIES.get(name) ?? `${name} wins`) : "A draw";
  const rival = terms.mode === "link" ? "a friend" : `the ${terms.level} computer`;
  const verb = !winner ? "Drew with" : winner === match.you ? "Beat" : "Lost to";
  return {
    title,
    reason: reasons[by],
    summary: terms.mode === "device" ? title : `${verb} ${rival}`,
  };
}

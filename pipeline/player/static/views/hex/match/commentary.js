/** @file What is said about a game: who is who, what to do next, and how it ended. */

import { capitalised, counted } from "../../../shell/text.js";
import { opponent, SIDES } from "../rules/board.js";

/** @import { Side } from "../rules/board.js" */
/** @import { Outcome } from "../rules/position.js" */
/** @import { Match } from "./match.js" */

/** @param {Match} match @param {Side} side */
export function playerName({ terms, you }, side) {
  if (terms.mode === "device") return side === you ? "Player 1" : "Player 2";
  return side === you ? "You" : terms.mode === "link" ? "Friend" : "Computer";
}

/** Whose turn it is, and the one other thing most worth knowing. @param {Match} match @returns {[string, string]} */
export function situation(match) {
  const { position, prospects, terms, you } = match;
  const { mover, turns } = position;
  const colour = capitalised(mover);
  const heading =
    terms.mode === "device"
      ? `${playerName(match, mover)} to play, as ${colour}`
      : mover === you
        ? `Your turn, as ${colour}`
        : terms.mode === "link"
          ? "Your friend’s turn"
          : "The computer is thinking…";
  const cutOff = SIDES.find((side) => !prospects[side]);
  const last = turns.at(-1);
  const detail = cutOff
    ? `${capitalised(cutOff)} has no path left, but can still block.`
    : !match.isLive
      ? `You are ${capitalised(you)}.`
      : turns.length < 2 || !last
        ? `Drag, tap or type a word to join the ${mover === "red" ? "striped red" : "blue"} edges.`
        : `${capitalised(last.side)} played ${last.word.toUpperCase()}.`;
  return [heading, detail];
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
  const title = !name
    ? "A draw"
    : name === "You"
      ? "You win"
      : name === "Friend"
        ? "Your friend wins"
        : `${name} wins`;
  const rival = terms.mode === "link" ? "a friend" : `the ${terms.level} computer`;
  const verb = !winner ? "Drew with" : winner === match.you ? "Beat" : "Lost to";
  return {
    title,
    reason: reasons[by],
    summary: terms.mode === "device" ? title : `${verb} ${rival}`,
  };
}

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
  ["Opponent", "Your opponent wins"],
]);

/** The other side: its name, and what is said while it is to move. */
const RIVALS = {
  computer: { name: "Computer", turn: "The computer is thinking…" },
  link: { name: "Friend", turn: "Send your friend the link" },
  live: { name: "Opponent", turn: "Your opponent’s turn" },
};

/** @param {Match} match @param {Side} side */
export function playerName({ terms, you }, side) {
  if (terms.mode === "device") return side === you ? "Player 1" : "Player 2";
  if (!you) return capitalised(side);
  return side === you ? "You" : RIVALS[terms.mode].name;
}

/** Whose turn it is, and the one other thing most worth knowing. @param {Match} match */
export function situation(match) {
  const { trouble } = match;
  return trouble ? [trouble.heading, trouble.detail] : [whoseTurn(match), worthKnowing(match)];
}

/** @param {Match} match */
function whoseTurn(match) {
  const { mode } = match.terms;
  const { mover } = match.position;
  if (mode === "device") return `${playerName(match, mover)} to play, as ${capitalised(mover)}`;
  if (!match.you) return `${capitalised(mover)} to play`;
  return mover === match.you ? `Your turn, as ${capitalised(mover)}` : RIVALS[mode].turn;
}

/** @param {Match} match */
function worthKnowing({ position: { mover, turns }, prospects, connected, canPlay, you }) {
  if (you && connected[opponent(you)] === false) return "Your opponent is not connected.";
  const cutOff = SIDES.find((side) => !prospects[side]);
  if (cutOff) return `${capitalised(cutOff)} has no path left, but can still block.`;
  if (!you) return "You are watching.";
  if (!canPlay) return `You are ${capitalised(you)}.`;
  if (turns.length < 2) return `Drag, tap or type words to join the ${EDGES[mover]}.`;
  const { side, word } = turns[turns.length - 1];
  return `${capitalised(side)} played ${capitals(word)}.`;
}

/** @param {Match} match @param {Outcome} outcome */
export function ending(match, { winner, by }) {
  const { position } = match;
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
    "called-off": match.used[position.mover] ? `${late} made no first move.` : "It never began.",
  };
  const tie = by === "called-off" ? "Called off" : "A draw";
  const title = name ? (VICTORIES.get(name) ?? `${name} wins`) : tie;
  return { title, reason: reasons[by], result: resultOf(match, { winner, by }, title) };
}

/**
 * What goes in the player's record: nothing, of a game that they only watched or never began.
 * @param {Match} match @param {Outcome} outcome @param {string} title
 */
function resultOf({ terms: { mode, level }, you }, { winner, by }, title) {
  if (mode === "device") return { summary: title, mode: "Two players" };
  if (!you || by === "called-off") return null;
  const verb = !winner ? "Drew with" : winner === you ? "Beat" : "Lost to";
  const [rival, label] = {
    computer: [`the ${level} computer`, `${capitalised(level)} computer`],
    link: ["a friend", "By link"],
    live: ["a live opponent", "Live"],
  }[mode];
  const won = winner === you;
  return { summary: `${verb} ${rival}`, finished: won || by !== "resigned", won, mode: label };
}

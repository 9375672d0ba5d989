/**
 * @file Games played by passing a link. The link holds the moves and a tag for the game. Under that
 * tag a device remembers its colour and its last word, so that an old link undoes nothing.
 */

import { Problem } from "../../../shell/problem.js";
import { recallList, remember } from "../../../shell/storage.js";
import { opponent, SIDES } from "../rules/board.js";
import { decodeGame, encodeGame } from "../rules/link.js";
import { USUAL_TERMS } from "./terms.js";

/** @import { HexPlay } from "records" */
/** @import { Session } from "../../../shell/session.js" */
/** @import { Side } from "../rules/board.js" */
/** @import { Game } from "./match.js" */

/** @typedef {{board: string, tag: string, moves: string, you: Side}} Memory */

const MEMORY_KEY = "hex-posted";
const MOST_REMEMBERED = 50;
const TAG = /^[a-z0-9]{1,12}$/;

export class LinkGame {
  #session;
  #tag;

  /** @param {Session<HexPlay>} session */
  constructor(session) {
    const tag = session.link.get("game") ?? "";
    this.#session = session;
    this.#tag = TAG.test(tag) ? tag : crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
  }

  /** The game in the link. A newcomer to it plays whoever did not act last. @returns {Game} */
  open() {
    const boardData = this.#session.board;
    const linked = this.#session.link.get("moves") ?? "";
    const memory = memories().find((each) => this.#isThisGame(each) && follows(each.moves, linked));
    const remembered = memory && decodeGame(boardData, memory.moves);
    const decoded = remembered ?? decodeGame(boardData, linked);
    if (!decoded) {
      throw new Problem(
        "This link is broken",
        "Its moves do not make a game on this board. Ask for the link again, and copy all of it.",
      );
    }
    const { position, resigned } = decoded;
    const waiting = opponent(position.mover);
    return {
      terms: { ...USUAL_TERMS, mode: "link", minutes: 0 },
      you: remembered ? memory.you : resigned ? waiting : position.mover,
      position,
      used: { blue: 0, red: 0 },
      outcome: resigned ? { winner: waiting, by: "resigned" } : null,
    };
  }

  /** Put the game in the address bar, and remember it. @param {Game} game */
  keep({ you, position, outcome }) {
    const moves = encodeGame(position.board, position.paths, outcome?.by === "resigned");
    const others = memories().filter((each) => !this.#isThisGame(each));
    const memory = { board: this.#session.board.board, tag: this.#tag, moves, you };
    remember(MEMORY_KEY, [memory, ...others].slice(0, MOST_REMEMBERED));
    this.#session.setLink({ game: this.#tag, moves });
  }

  /** @param {Memory} memory */
  #isThisGame({ board, tag }) {
    return board === this.#session.board.board && tag === this.#tag;
  }
}

/** @returns {Memory[]} */
const memories = () =>
  recallList(MEMORY_KEY, (each) => typeof each?.moves === "string" && SIDES.includes(each.you));

/** Whether one game is another, or carries on from it. @param {string} later @param {string} earlier */
const follows = (later, earlier) => !earlier || `${later}.`.startsWith(`${earlier}.`);

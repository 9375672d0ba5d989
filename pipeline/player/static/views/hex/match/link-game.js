/**
 * @file Games played by passing a link. The link holds the moves and a tag for the game. Under that
 * tag a device remembers its colour and its last word, so that an old link undoes nothing.
 */

import { button } from "../../../shell/controls.js";
import { h } from "../../../shell/dom.js";
import { icon } from "../../../shell/icons.js";
import { Problem } from "../../../shell/problem.js";
import { shareText } from "../../../shell/share.js";
import { capitalised } from "../../../shell/text.js";
import { opponent, SIDES } from "../rules/board.js";
import { decodeGame, encodeGame } from "../rules/link.js";
import { recallAll, recallInTab, rememberFirst } from "./memory.js";
import { USUAL_TERMS } from "./terms.js";

/** @import { HexPlay } from "records" */
/** @import { Session } from "../../../shell/session.js" */
/** @import { Side } from "../rules/board.js" */
/** @import { Game, Match } from "./match.js" */

/**
 * @typedef {object} Memory
 * @property {string} board
 * @property {string} tag
 * @property {string} moves
 * @property {Side} you
 * @property {boolean} [swapped] Whether the player has changed sides since the last word.
 */

const MEMORY_KEY = "hex-posted";
const TAG = /^[a-z0-9]{1,12}$/;

const newTag = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36);

/** It is also its screen's `Extras`. */
export class LinkGame {
  #session;
  #tag;
  /** The moves at which the player changed sides. @type {string | null} */
  #swappedAt = null;

  /** @param {Session<HexPlay>} session */
  constructor(session) {
    const tag = session.link.get("game") ?? "";
    this.#session = session;
    this.#tag = TAG.test(tag) ? tag : newTag();
  }

  /** The game in the link. A newcomer to it plays whoever did not act last. @returns {Game} */
  open() {
    const boardData = this.#session.board;
    const linked = this.#session.link.get("moves") ?? "";
    const isThisGame = (/** @type {Memory} */ each) => this.#isThisGame(each);
    /** @type {Memory | undefined} */
    const latest = recallAll(MEMORY_KEY)
      .filter((each) => isThisGame(each) && follows(each.moves, linked))
      .sort((a, b) => b.moves.length - a.moves.length)[0];
    const remembered = latest && decodeGame(boardData, latest.moves);
    const decoded = remembered ?? decodeGame(boardData, linked);
    if (!decoded) {
      throw new Problem(
        "This link is broken",
        "Its moves do not make a game on this board. Ask for the link again, and copy all of it.",
      );
    }
    const { position, resigned } = decoded;
    const waiting = opponent(position.mover);
    /** @type {Memory | undefined} */
    const seat = recallInTab(MEMORY_KEY).find(isThisGame) ?? (remembered ? latest : undefined);
    this.#swappedAt = seat?.swapped ? seat.moves : null;
    return {
      terms: { ...USUAL_TERMS, mode: "link", minutes: 0 },
      you: seat?.you ?? (resigned ? waiting : position.mover),
      position,
      used: { blue: 0, red: 0 },
      outcome: resigned ? { winner: waiting, by: "resigned" } : null,
    };
  }

  /** Put the game in the address bar, and remember it. @param {Match} match */
  keep(match) {
    const moves = movesOf(match);
    this.#remember(this.#tag, moves, match.you, moves === this.#swappedAt);
    this.#session.setLink({ game: this.#tag, moves });
  }

  /** One browser can play both sides, for friends who are together. @param {Match} match @param {() => void} onChange */
  buttons(match, onChange) {
    const hasSwapped = movesOf(match) === this.#swappedAt;
    const other = opponent(match.you ?? match.position.mover);
    const swap = () => {
      this.#swappedAt = hasSwapped ? null : movesOf(match);
      match.you = other;
      onChange();
    };
    if (!match.canPlay)
      return [this.#sendButton(), button(`Play ${capitalised(other)} here`, swap, "small")];
    return hasSwapped ? [button(`Back to ${capitalised(other)}`, swap, "small")] : [];
  }

  endActions() {
    return h("div", { class: "actions" }, this.#sendButton());
  }

  /** A game of its own, with the colours swapped. @param {Match} match */
  rematch({ you }) {
    const game = newTag();
    this.#remember(game, "", you && opponent(you), false);
    this.#session.open({ game, moves: "" });
  }

  #sendButton() {
    const send = () => shareText(this.#session.address(Object.fromEntries(this.#session.link)));
    return button([icon("share"), "Send the link"], send, "primary small");
  }

  /** @param {string} tag @param {string} moves @param {Side | null} you @param {boolean} swapped */
  #remember(tag, moves, you, swapped) {
    const { board } = this.#session.board;
    const isSame = (/** @type {Memory} */ each) => each.board === board && each.tag === tag;
    rememberFirst(MEMORY_KEY, { board, tag, moves, you, swapped }, isSame);
  }

  /** @param {Memory} memory */
  #isThisGame({ board, tag, moves, you }) {
    const isSound = typeof moves === "string" && SIDES.includes(you);
    return isSound && board === this.#session.board.board && tag === this.#tag;
  }
}

/** @param {Match} match */
const movesOf = ({ position, outcome }) =>
  encodeGame(position.board, position.paths, outcome?.by === "resigned");

/** Whether one game is another, or carries on from it. @param {string} later @param {string} earlier */
const follows = (later, earlier) => !earlier || `${later}.`.startsWith(`${earlier}.`);

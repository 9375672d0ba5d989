/** @file A game that the server referees. A word shows at once, and is taken back if refused. */

import { Clock } from "../../../shell/clock.js";
import { Match } from "../match/match.js";
import { USUAL_TERMS } from "../match/terms.js";
import { SIDES } from "../rules/board.js";
import { Position } from "../rules/position.js";

/** @import { HexPlay, Move, State } from "records" */
/** @import { Session } from "../../../shell/session.js" */
/** @import { Listeners } from "../match/match.js" */
/** @import { Side, Tile } from "../rules/board.js" */
/** @import { Outcome } from "../rules/position.js" */
/** @import { Connection } from "./connection.js" */

export class LiveMatch extends Match {
  /** @type {Listeners | undefined} */
  #listeners;
  #boardData;
  #connection;
  #state;
  /** The word that the server has not yet acknowledged. @type {Move | null} */
  #sent = null;

  /** @param {Session<HexPlay>} session @param {Connection} connection @param {State} state */
  constructor({ board, signal }, connection, state) {
    // Not the session's clocks, which stop when the page is hidden.
    const tick = () => this.#listeners?.onTick();
    const clock = () => new Clock(0, tick, () => {});
    const { minutes, bonus } = state.terms;
    super(
      {
        terms: { ...USUAL_TERMS, mode: "live", minutes, bonus },
        you: /** @type {Side | null} */ (state.you),
        position: new Position(board),
        outcome: null,
      },
      { blue: clock(), red: clock() },
    );
    this.#boardData = board;
    this.#connection = connection;
    this.#state = state;
    this.follow(state);
    signal.addEventListener("abort", () => this.stopClocks());
  }

  /** @param {Listeners} listeners */
  start(listeners) {
    this.#listeners = listeners;
    if (this.outcome) listeners.onEnd();
  }

  /** @param {Tile[]} path */
  play(path) {
    this.#sent = { type: "move", number: this.#state.moves.length, tiles: path };
    this.#connection.send(this.#sent);
    this.#showMoves();
    if (this.trouble) this.showReconnecting();
  }

  resign() {
    this.#connection.send({ type: "resign" });
  }

  /** Show the game as the server has it. @param {State} state */
  follow(state) {
    const wasOver = Boolean(this.outcome);
    const mover = SIDES[state.moves.length % 2];
    this.#state = state;
    this.trouble = null;
    this.outcome = /** @type {Outcome | null} */ (state.outcome);
    if (this.outcome || this.#sent?.number !== state.moves.length) this.#sent = null;
    this.stopClocks();
    for (const side of SIDES) {
      this.clocks[side].elapsed = state.used[side];
      this.prospects[side] = state.can_win.includes(side);
      this.connected[side] = state.connected.includes(side);
    }
    if (state.stage === "playing") this.clocks[mover].start();
    this.#showMoves();
    if (this.outcome && !wasOver) this.#listeners?.onEnd();
  }

  takeBack() {
    this.#sent = null;
    this.#showMoves();
  }

  showReconnecting() {
    const detail = this.#sent ? "Your word will be sent." : "The game will carry on from here.";
    this.trouble = { heading: "Reconnecting…", detail };
    this.connected = this.you ? { [this.you]: false } : {};
    this.#listeners?.onChange();
  }

  #showMoves() {
    const paths = [...this.#state.moves, ...(this.#sent ? [this.#sent.tiles] : [])];
    const shown = this.position.paths;
    const isSame = JSON.stringify(paths) === JSON.stringify(shown);
    if (!isSame) this.position = new Position(this.#boardData, paths);
    if (paths.length > shown.length) this.#listeners?.onWord();
    else this.#listeners?.onChange();
  }
}

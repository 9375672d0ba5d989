/** @file A game that this device referees: turns, clocks, the computer's moves, and every ending. */

import { beat } from "../beat.js";
import { Thinker } from "../computer/thinker.js";
import { opponent, SIDES } from "../rules/board.js";
import { outcomeOnBoard, winnerOnTime } from "../rules/position.js";
import { Match } from "./match.js";

/** @import { HexPlay } from "records" */
/** @import { Session } from "../../../shell/session.js" */
/** @import { Side, Tile } from "../rules/board.js" */
/** @import { Outcome } from "../rules/position.js" */
/** @import { Game, Listeners } from "./match.js" */

export class LocalMatch extends Match {
  /** @type {Listeners | undefined} */
  #listeners;
  #session;
  #thinker;
  /** Nobody is charged for waiting on a thinker that has not loaded. */
  #usedAtStart;

  /** @param {Session<HexPlay>} session @param {Game} game */
  constructor(session, game) {
    const clock = (/** @type {Side} */ side) =>
      session.timing.clock(game.used[side], () => this.#tick());
    super(game, { blue: clock("blue"), red: clock("red") });
    this.#session = session;
    this.#usedAtStart = game.used;
    this.#thinker = new Thinker(session.board, () => this.#fail());
    session.signal.addEventListener("abort", () => this.#thinker.stop());
  }

  /** @param {Listeners} listeners */
  start(listeners) {
    this.#listeners = listeners;
    if (this.outcome) this.#end(this.outcome);
    else this.#beginTurn();
  }

  /** A word that comes too late is not played. @param {Tile[]} path */
  play(path) {
    if (this.timeLeft(this.position.mover) === 0) return;
    this.stopClocks();
    this.position.play(path);
    this.#listeners?.onWord();
    this.#beginTurn();
  }

  /** Resigning loses, even to a side with no path. @param {Side} side */
  resign(side) {
    if (!this.outcome) this.#end({ winner: opponent(side), by: "resigned" });
  }

  get #isComputersTurn() {
    return this.terms.mode === "computer" && this.position.mover !== this.you;
  }

  async #beginTurn() {
    const { position, terms } = this;
    const { mover, winner } = position;
    if (winner) return this.#end({ winner, by: "joined" });
    if (terms.minutes) this.clocks[mover].start();
    const rested = this.#isComputersTurn && beat();

    // A player need not wait for the draw test. A drawn board stays drawn, so the next test will tell.
    const isCurrent = this.#watch();
    const prospects = await this.#thinker.prospects(position.owners);
    if (!isCurrent()) return;
    this.prospects = prospects;
    const outcome = outcomeOnBoard(position, prospects);
    if (outcome) return this.#end(outcome);
    this.#listeners?.onChange();
    if (!this.#isComputersTurn) return;

    const path = await this.#thinker.move(position.owners, mover, terms.level);
    await rested;
    if (!isCurrent()) return;
    if (path) this.play(path);
    else this.#end({ winner: winnerOnTime(mover, prospects), by: "stumped" });
  }

  async #tick() {
    const { mover, owners } = this.position;
    if (this.#isComputersTurn && !this.#thinker.isLoaded) this.#refund(mover);
    this.#listeners?.onTick();
    if (this.timeLeft(mover) > 0) return;
    this.stopClocks();
    const isCurrent = this.#watch();
    const prospects = await this.#thinker.prospects(owners);
    if (isCurrent()) this.#end({ winner: winnerOnTime(mover, prospects), by: "time" });
  }

  #fail() {
    if (this.outcome) return;
    this.#thinker.stop();
    this.stopClocks();
    if (!this.#thinker.isLoaded) SIDES.forEach((side) => this.#refund(side));
    const part = this.terms.mode === "computer" ? "The computer" : "Part of the game";
    const detail = "Check your connection. No clock is running.";
    this.trouble = { heading: `${part} did not load`, detail, retry: () => this.#retry() };
    this.#listeners?.onChange();
  }

  #retry() {
    this.trouble = null;
    this.#usedAtStart = this.used;
    this.#thinker = new Thinker(this.#session.board, () => this.#fail());
    this.#listeners?.onChange();
    this.#beginTurn();
  }

  /** @param {Side} side */
  #refund(side) {
    this.clocks[side].elapsed = this.#usedAtStart[side];
  }

  /** A test of whether the game still stands as it does now. */
  #watch() {
    const words = this.position.turns.length;
    const { signal } = this.#session;
    return () => !this.outcome && !signal.aborted && this.position.turns.length === words;
  }

  /** @param {Outcome} outcome */
  #end(outcome) {
    this.outcome = outcome;
    this.stopClocks();
    this.#thinker.stop();
    this.#listeners?.onEnd();
  }
}

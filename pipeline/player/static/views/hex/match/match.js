/** @file The referee of one game: turns, clocks, the computer's moves, and every way to end. */

import { beat } from "../beat.js";
import { Thinker } from "../computer/thinker.js";
import { opponent, SIDES } from "../rules/board.js";
import { outcomeOnBoard, winnerOnTime } from "../rules/position.js";

/** @import { HexPlay } from "records" */
/** @import { Session } from "../../../shell/session.js" */
/** @import { Side, Tile } from "../rules/board.js" */
/** @import { Outcome, Position, Prospects } from "../rules/position.js" */
/** @import { Terms } from "./terms.js" */

/**
 * @typedef {object} Game All that there is to keep of a game.
 * @property {Terms} terms
 * @property {Side} you With two players on one device, Player 1.
 * @property {Position} position
 * @property {Record<Side, number>} used Milliseconds taken.
 * @property {Outcome | null} outcome
 */
/**
 * @typedef {object} Listeners
 * @property {() => void} onTick
 * @property {() => void} onWord
 * @property {() => void} onProspects
 * @property {() => void} onEnd
 * @property {() => void} onFailure
 */

export class Match {
  /** As of the last draw test. @type {Prospects} */
  prospects = { blue: true, red: true };
  #listeners;
  #thinker;
  #clocks;
  #signal;

  /** @param {Session<HexPlay>} session @param {Game} game @param {Listeners} listeners */
  constructor(session, { terms, you, position, used, outcome }, listeners) {
    this.terms = terms;
    this.you = you;
    this.position = position;
    this.outcome = outcome;
    this.#listeners = listeners;
    this.#signal = session.signal;
    this.#thinker = new Thinker(session.board, listeners.onFailure);
    const clock = (/** @type {Side} */ side) => session.clock(used[side], () => this.#tick());
    this.#clocks = { blue: clock("blue"), red: clock("red") };
    session.signal.addEventListener("abort", () => this.#thinker.stop());
  }

  get used() {
    return { blue: this.#clocks.blue.elapsed, red: this.#clocks.red.elapsed };
  }

  /** Whether somebody at this device may play a word now. */
  get isLive() {
    const isHere = this.terms.mode === "device" || this.position.mover === this.you;
    return isHere && !this.outcome && this.timeLeft(this.position.mover) > 0;
  }

  /** In milliseconds. @param {Side} side */
  timeLeft(side) {
    const { minutes, bonus } = this.terms;
    const words = this.position.turns.filter((turn) => turn.side === side).length;
    return minutes
      ? Math.max(0, 1000 * (60 * minutes + bonus * words) - this.used[side])
      : Infinity;
  }

  /** Set the game going, or take it up where it was left. */
  start() {
    if (this.outcome) this.#end(this.outcome);
    else this.#beginTurn();
  }

  /** Play a legal word for the mover, unless it comes too late. @param {Tile[]} path */
  play(path) {
    if (this.timeLeft(this.position.mover) === 0) return;
    this.#stopClocks();
    this.position.play(path);
    this.#listeners.onWord();
    this.#beginTurn();
  }

  /** Resigning loses, even to a side with no path. @param {Side} side */
  resign(side) {
    if (!this.outcome) this.#end({ winner: opponent(side), by: "resigned" });
  }

  async #beginTurn() {
    const { position, terms } = this;
    const { mover, winner } = position;
    if (winner) return this.#end({ winner, by: "joined" });
    if (terms.minutes) this.#clocks[mover].start();
    const isComputer = terms.mode === "computer" && mover !== this.you;
    const rested = isComputer && beat();

    // A player need not wait for the draw test. A drawn board stays drawn, so the next test will tell.
    const isCurrent = this.#watch();
    const prospects = await this.#thinker.prospects(position.owners);
    if (!isCurrent()) return;
    this.prospects = prospects;
    const outcome = outcomeOnBoard(position, prospects);
    if (outcome) return this.#end(outcome);
    this.#listeners.onProspects();
    if (!isComputer) return;

    const path = await this.#thinker.move(position.owners, mover, terms.level);
    await rested;
    if (!isCurrent()) return;
    if (path) this.play(path);
    else this.#end({ winner: winnerOnTime(mover, prospects), by: "stumped" });
  }

  async #tick() {
    const { mover, owners } = this.position;
    this.#listeners.onTick();
    if (this.timeLeft(mover) > 0) return;
    this.#stopClocks();
    const isCurrent = this.#watch();
    const prospects = await this.#thinker.prospects(owners);
    if (isCurrent()) this.#end({ winner: winnerOnTime(mover, prospects), by: "time" });
  }

  /** A test of whether the game still stands as it does now. */
  #watch() {
    const words = this.position.turns.length;
    return () => !this.outcome && !this.#signal.aborted && this.position.turns.length === words;
  }

  #stopClocks() {
    for (const side of SIDES) this.#clocks[side].stop();
  }

  /** @param {Outcome} outcome */
  #end(outcome) {
    this.outcome = outcome;
    this.#stopClocks();
    this.#thinker.stop();
    this.#listeners.onEnd();
  }
}

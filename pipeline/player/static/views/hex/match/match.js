/** @file A game of two sides as its screen sees it, whether this device or a server referees it. */

/** @import { Side, Tile } from "../rules/board.js" */
/** @import { Outcome, Position, Prospects } from "../rules/position.js" */
/** @import { Terms } from "./terms.js" */

/**
 * @typedef {object} Game All that there is to keep of a game.
 * @property {Terms} terms
 * @property {Side | null} you With two players on one device, Player 1. Null for a watcher.
 * @property {Position} position
 * @property {Record<Side, number>} used Milliseconds taken.
 * @property {Outcome | null} outcome
 */
/**
 * @typedef {object} Listeners
 * @property {() => void} onTick
 * @property {() => void} onWord
 * @property {() => void} onChange Of anything else that the screen shows.
 * @property {() => void} onEnd
 */
/**
 * @typedef {object} Refereeing What each kind of match adds.
 * @property {(listeners: Listeners) => void} start Set the game going, or take it up again.
 * @property {(path: Tile[]) => void} play Play a legal word for the mover.
 * @property {(side: Side) => void} resign
 */
/** @typedef {{heading: string, detail: string, retry?: () => void}} Trouble */

export class Match {
  /** As of the last draw test. @type {Prospects} */
  prospects = { blue: true, red: true };
  /** What is holding the game up. It stops play if it has a `retry`. @type {Trouble | null} */
  trouble = null;
  /** Whether each side is connected, where that is known. @type {Partial<Record<Side, boolean>>} */
  connected = {};

  /** @param {Omit<Game, "used">} game @param {Record<Side, import("../../../shell/clock.js").Clock>} clocks */
  constructor({ terms, you, position, outcome }, clocks) {
    this.terms = terms;
    this.you = you;
    this.position = position;
    this.outcome = outcome;
    this.clocks = clocks;
  }

  get used() {
    return { blue: this.clocks.blue.elapsed, red: this.clocks.red.elapsed };
  }

  /** Whether somebody at this device may play a word now. */
  get canPlay() {
    const isHere = this.terms.mode === "device" || this.position.mover === this.you;
    const isGoing = !this.outcome && !this.trouble?.retry;
    return isHere && isGoing && this.timeLeft(this.position.mover) > 0;
  }

  /** In milliseconds. @param {Side} side */
  timeLeft(side) {
    const { minutes, bonus } = this.terms;
    const words = this.position.turns.filter((turn) => turn.side === side).length;
    return minutes
      ? Math.max(0, 1000 * (60 * minutes + bonus * words) - this.used[side])
      : Infinity;
  }

  stopClocks() {
    for (const clock of Object.values(this.clocks)) clock.stop();
  }
}

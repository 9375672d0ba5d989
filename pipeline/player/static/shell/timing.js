/** @file A game's clocks, pausing them, and the time spent on a game that has none. */

import { announce } from "./announcer.js";
import { Clock } from "./clock.js";
import { isAwaitingReader, READER_CAME } from "./embed.js";

/**
 * @typedef {object} TimingHooks
 * @property {() => void} save
 * @property {(timed: boolean, paused: boolean) => void} showPause
 */

const AUTOSAVE_MS = 1000;
/** A longer wait between two moves is a break, and counts only as this. */
const LONGEST_THINK_MS = 300_000;

export class Timing {
  /** Whether the board is covered and the clocks are held. */
  paused = false;
  /** @type {Clock[]} */
  #clocks = [];
  /** @type {(() => void)[]} */
  #pauseListeners = [];
  #lastSeen = performance.now();
  #hooks;
  #signal;

  /** @param {TimingHooks} hooks @param {AbortSignal} signal Stops every clock for good. */
  constructor(hooks, signal) {
    this.#hooks = hooks;
    this.#signal = signal;
    const autosave = setInterval(() => this.#isTimed && !this.paused && hooks.save(), AUTOSAVE_MS);
    signal.addEventListener("abort", () => {
      clearInterval(autosave);
      this.paused = true;
      for (const clock of this.#clocks) clock.hold(true);
    });
    addEventListener(READER_CAME, () => this.#hold(this.paused), { signal });
    addEventListener("pagehide", () => this.pause(), { signal });
    document.addEventListener("visibilitychange", () => this.#followVisibility(), { signal });
  }

  /**
   * A clock that stops whenever the board is covered.
   * @param {number} elapsed
   * @param {(elapsed: number) => void} onTick
   */
  clock(elapsed, onTick) {
    const clock = new Clock(elapsed, onTick, () => this.#followClocks());
    clock.hold(this.paused || isAwaitingReader);
    this.#clocks.push(clock);
    return clock;
  }

  /** The milliseconds on all the clocks together, or null if the game has no clock. */
  get onClocks() {
    // A clock is below zero during a countdown.
    const sum = this.#clocks.reduce((sum, clock) => sum + Math.max(clock.elapsed, 0), 0);
    return this.#clocks.length ? sum : null;
  }

  /** The milliseconds that the page has been in view since this was last called. */
  lap() {
    const wait = Math.min(performance.now() - this.#lastSeen, LONGEST_THINK_MS);
    this.#lastSeen = performance.now();
    return wait;
  }

  /** Save, and if the game is against the clock, hold it and cover the board. */
  pause() {
    if (this.#isTimed && !this.paused) {
      this.#hold(true);
      for (const listener of this.#pauseListeners) listener();
      announce("Paused.");
    }
    this.#hooks.save();
  }

  resume() {
    if (this.paused && !this.#signal.aborted) this.#hold(false);
  }

  /** @param {{closed: Promise<void>}} dialog */
  async pauseDuring(dialog) {
    if (this.paused) return;
    this.pause();
    await dialog.closed;
    if (!document.hidden) this.resume();
  }

  /** @param {() => void} listener */
  onPause(listener) {
    this.#pauseListeners.push(listener);
  }

  /** Whether any clock is running, or would be but for a pause. */
  get #isTimed() {
    return this.#clocks.some((clock) => clock.running);
  }

  /** @param {boolean} held */
  #hold(held) {
    this.paused = held;
    for (const clock of this.#clocks) clock.hold(held || isAwaitingReader);
    this.#hooks.showPause(this.#isTimed, held);
  }

  #followClocks() {
    if (this.#signal.aborted) return;
    this.#hooks.showPause(this.#isTimed, this.paused);
    if (document.hidden) this.pause();
  }

  #followVisibility() {
    if (document.hidden) this.pause();
    else this.#lastSeen = performance.now();
  }
}

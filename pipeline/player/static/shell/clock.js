/** @file A stopwatch that the shell can hold while the board is covered. */

const TICK_MS = 100;

export class Clock {
  /** Whether the game wants time to pass. It stays true while the clock is held. */
  running = false;
  #held = false;
  #banked;
  /** When the present stretch began. @type {number | null} */
  #since = null;
  #timer = 0;
  #onTick;
  #onChange;

  /**
   * @param {number} elapsed Milliseconds already used.
   * @param {(elapsed: number) => void} onTick Called ten times a second while time passes.
   * @param {() => void} onChange Called on each start and stop.
   */
  constructor(elapsed, onTick, onChange) {
    this.#banked = elapsed;
    this.#onTick = onTick;
    this.#onChange = onChange;
  }

  /** Milliseconds used. */
  get elapsed() {
    return Math.round(this.#banked + (this.#since === null ? 0 : performance.now() - this.#since));
  }

  set elapsed(milliseconds) {
    this.#banked = milliseconds;
    if (this.#since !== null) this.#since = performance.now();
  }

  start() {
    this.running = true;
    this.#settle();
    this.#onChange();
  }

  stop() {
    this.running = false;
    this.#settle();
    this.#onChange();
  }

  /** @param {boolean} held */
  hold(held) {
    this.#held = held;
    this.#settle();
  }

  #settle() {
    this.#banked = this.elapsed;
    clearInterval(this.#timer);
    this.#since = this.running && !this.#held ? performance.now() : null;
    if (this.#since !== null) this.#timer = setInterval(() => this.#onTick(this.elapsed), TICK_MS);
  }
}

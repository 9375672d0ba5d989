/** @file The table: all that a view is given to play one board on. */

import { announce } from "./announcer.js";
import { Clock } from "./clock.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { address } from "./links.js";
import { shareResult, streakBadge } from "./results.js";
import { deal, shelfOf, shelfPicker, shelvesOf } from "./shelves.js";
import { noteFinished, outcomeOf } from "./streaks.js";

/** @typedef {import("./data.js").Board} Board */
/** @typedef {import("./data.js").Shelf} Shelf */
/** @typedef {import("./streaks.js").Outcome} Outcome */
/**
 * @typedef {object} View What a game's `view.js` exports, with whatever its `load(board)` gives.
 * @property {number} saveVersion
 * @property {import("./dialogs.js").Slide[]} help
 * @property {(stage: HTMLElement, table: Table) => void} mount
 * @property {(table: Table) => import("./dom.js").Child} [settings]
 */
/**
 * @typedef {object} Seat A board, and how the player came to it.
 * @property {import("./data.js").Site} site
 * @property {Board} board
 * @property {import("./streaks.js").Daily | null} daily
 * @property {string} link
 * @property {URLSearchParams} state
 */
/**
 * @typedef {object} Frame What the table needs of the page round it.
 * @property {(timed: boolean, paused: boolean) => void} showPause
 * @property {() => void} remount
 * @property {(shelf: Shelf) => void} dealFrom
 * @property {(finished: boolean) => void} bookmark
 */

const AUTOSAVE_MS = 1000;

export class Table {
  /** Whether the board is covered and the clocks are held. */
  paused = false;
  #seat;
  #save;
  #frame;
  #leaving = new AbortController();
  /** @type {Clock[]} */
  #clocks = [];
  /** @type {(() => unknown) | null} */
  #snapshot = null;
  /** @type {(() => void)[]} */
  #pauseListeners = [];
  /** @type {Outcome | null} */
  #outcome = null;

  /** @param {Seat} seat @param {import("./saves.js").Save} save @param {Frame} frame */
  constructor(seat, save, frame) {
    this.#seat = seat;
    this.#save = save;
    this.#frame = frame;
    this.board = seat.board;
    this.daily = seat.daily;
    /** The practice boards like this one, if there are any. */
    this.shelf = shelfOf(seat.site, seat.board);
    /** The state that the view last saved for this board, or null. */
    this.saved = save.read();
    /** Aborted when the player leaves. */
    this.signal = this.#leaving.signal;

    const { signal } = this;
    const autosave = setInterval(() => this.timed && !this.paused && this.save(), AUTOSAVE_MS);
    signal.addEventListener("abort", () => clearInterval(autosave));
    addEventListener("pagehide", () => this.pause(), { signal });
    document.addEventListener("visibilitychange", () => this.#followVisibility(), { signal });
  }

  /** The view's own part of the link. Anybody may have written it. */
  get link() {
    return this.#seat.state;
  }

  /** Put the view's state in the address bar. @param {Record<string, string>} state */
  setLink(state) {
    if (this.signal.aborted) return;
    this.#seat.state = new URLSearchParams(state);
    history.replaceState(null, "", this.address(state));
    this.#frame.bookmark(this.#outcome !== null);
  }

  /** This board's whole address. @param {Record<string, string>} [state] */
  address(state) {
    return address(this.#seat.link, state);
  }

  /**
   * Say how to get the state to save: any JSON, or null for none.
   * @param {() => unknown} snapshot
   */
  keep(snapshot) {
    this.#snapshot = snapshot;
  }

  save() {
    if (this.#snapshot && !this.signal.aborted) this.#save.write(this.#snapshot());
  }

  /** Drop the saved game, and mount the view afresh. */
  restart() {
    this.#snapshot = null;
    this.#save.write(null);
    this.#frame.remount();
  }

  /**
   * A clock that stops whenever the board is covered.
   * @param {number} elapsed
   * @param {(elapsed: number) => void} onTick
   */
  clock(elapsed, onTick) {
    const clock = new Clock(elapsed, onTick, () => this.#followClocks());
    clock.hold(this.paused);
    this.#clocks.push(clock);
    return clock;
  }

  /** Whether any clock is running, or would be but for a pause. */
  get timed() {
    return this.#clocks.some((clock) => clock.running);
  }

  /** Save, and if the game is against the clock, hold it and cover the board. */
  pause() {
    if (this.timed && !this.paused) {
      this.#hold(true);
      for (const listener of this.#pauseListeners) listener();
      announce("Paused.");
    }
    this.save();
  }

  resume() {
    if (this.paused && !this.signal.aborted) this.#hold(false);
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

  /** Hear the keys that are meant for the game. @param {(event: KeyboardEvent) => void} listener */
  onKey(listener) {
    const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
      const isShortcut = event.ctrlKey || event.altKey || event.metaKey;
      if (!isShortcut && !this.paused && !document.querySelector("dialog[open]")) listener(event);
    };
    document.addEventListener("keydown", onKeyDown, { signal: this.signal });
  }

  /** Report a finished game, in words that spoil nothing. @param {Outcome} outcome */
  finish(outcome) {
    const { site, daily, board } = this.#seat;
    if (daily) noteFinished(site, daily, board.board, outcome);
    this.#outcome = (daily && outcomeOf(daily, board.board)) ?? outcome;
    this.#frame.bookmark(true);
    this.save();
  }

  /** What to offer once the game is finished. */
  endActions() {
    const { site, daily, board, link } = this.#seat;
    const { shelf } = this;
    const share = () => this.#outcome && shareResult(board, daily, link, this.#outcome);
    const onward =
      shelf && !daily
        ? button("Next board", () => this.#frame.dealFrom(shelf), "primary")
        : h("a", { class: "button primary", href: "#/" }, "More games");
    return h(
      "div",
      { class: "actions" },
      daily && streakBadge(site, daily.slot),
      button([icon("share"), "Share"], share),
      onward,
    );
  }

  /** Radio buttons that deal a board of another size or kind, if there are any. */
  shelfPicker() {
    const shelves = shelvesOf(this.#seat.site, this.board.game);
    if (this.daily || !this.shelf || shelves.length < 2) return null;
    return shelfPicker(shelves, this.shelf, this.#frame.dealFrom);
  }

  /** More boards like this one, for a game of several rounds. @param {number} count */
  async draw(count) {
    const boards = [];
    while (this.shelf && boards.length < count) {
      const board = await deal(this.shelf);
      boards.push(board.id === this.board.id ? await deal(this.shelf) : board);
    }
    return boards;
  }

  /** Save, and stop everything. */
  leave() {
    this.save();
    this.#leaving.abort();
    this.paused = true;
    for (const clock of this.#clocks) clock.hold(true);
  }

  /** @param {boolean} held */
  #hold(held) {
    this.paused = held;
    for (const clock of this.#clocks) clock.hold(held);
    this.#frame.showPause(this.timed, held);
  }

  #followClocks() {
    if (this.signal.aborted) return;
    this.#frame.showPause(this.timed, this.paused);
    if (document.hidden) this.pause();
  }

  #followVisibility() {
    if (document.hidden) this.pause();
    else if (this.#save.overtaken) {
      this.#snapshot = null;
      this.#frame.remount();
    }
  }
}

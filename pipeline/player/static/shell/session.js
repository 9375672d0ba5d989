/** @file All that a view is given while one board is open: saving, clocks, keys and its link. */

import { announce } from "./announcer.js";
import { Clock } from "./clock.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { address } from "./links.js";
import { shareResult, streakBadge } from "./results.js";
import { deal, practiceSetOf, practicePicker, practiceSetsOf } from "./practice.js";
import { noteFinished, outcomeOf } from "./streaks.js";

/** @typedef {import("./data.js").PracticeSet} PracticeSet */
/** @typedef {import("./streaks.js").Outcome} Outcome */
/**
 * @typedef {object} View What a game's `view.js` exports, with whatever its `load(board)` gives.
 * @property {number} saveVersion
 * @property {import("./dialogs.js").Slide[]} help
 * @property {(stage: HTMLElement, session: Session) => void} mount
 * @property {(session: Session) => import("./dom.js").Child} [settings]
 */
/**
 * @typedef {object} Visit A board, and how the player came to it.
 * @property {import("./data.js").Site} site
 * @property {import("./data.js").Board} board
 * @property {import("./streaks.js").Daily | null} daily
 * @property {string} link
 * @property {URLSearchParams} state
 */
/**
 * @typedef {object} PageHooks What the session needs of the page round it.
 * @property {(timed: boolean, paused: boolean) => void} showPause
 * @property {() => void} remount
 * @property {(practiceSet: PracticeSet) => void} dealFrom
 * @property {(finished: boolean) => void} bookmark
 */

const AUTOSAVE_MS = 1000;

/** @template {import("records").Play} [P=import("records").Play] The game's own board data. */
export class Session {
  /** Whether the board is covered and the clocks are held. */
  paused = false;
  #visit;
  #save;
  #page;
  #leaving = new AbortController();
  /** @type {Clock[]} */
  #clocks = [];
  /** @type {(() => unknown) | null} */
  #snapshot = null;
  /** @type {(() => void)[]} */
  #pauseListeners = [];
  /** @type {Outcome | null} */
  #outcome = null;

  /** @param {Visit} visit @param {import("./saves.js").Save} save @param {PageHooks} page */
  constructor(visit, save, page) {
    this.#visit = visit;
    this.#save = save;
    this.#page = page;
    this.board = /** @type {import("./data.js").Board<P>} */ (visit.board);
    this.daily = visit.daily;
    /** The practice boards like this one, if there are any. */
    this.practiceSet = practiceSetOf(visit.site, visit.board);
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
    return this.#visit.state;
  }

  /** Put the view's state in the address bar. @param {Record<string, string>} state */
  setLink(state) {
    if (this.signal.aborted) return;
    this.#visit.state = new URLSearchParams(state);
    history.replaceState(null, "", this.address(state));
    this.#page.bookmark(this.#outcome !== null);
  }

  /** This board's whole address. @param {Record<string, string>} [state] */
  address(state) {
    return address(this.#visit.link, state);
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
    this.#page.remount();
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
    const { site, daily, board } = this.#visit;
    if (daily) noteFinished(site, daily, board.board, outcome);
    this.#outcome = (daily && outcomeOf(daily, board.board)) ?? outcome;
    this.#page.bookmark(true);
    this.save();
  }

  /** What to offer once the game is finished. */
  endActions() {
    const { site, daily, board, link } = this.#visit;
    const { practiceSet } = this;
    const share = () => this.#outcome && shareResult(board, daily, link, this.#outcome);
    const onward =
      practiceSet && !daily
        ? button("Next board", () => this.#page.dealFrom(practiceSet), "primary")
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
  practicePicker() {
    const sets = practiceSetsOf(this.#visit.site, this.board.game);
    if (this.daily || !this.practiceSet || sets.length < 2) return null;
    return practicePicker(sets, this.practiceSet, this.#page.dealFrom);
  }

  /** More boards like this one, for a game of several rounds. @param {number} count */
  async draw(count) {
    const boards = [];
    while (this.practiceSet && boards.length < count) {
      const board = await deal(this.practiceSet);
      boards.push(board.id === this.board.id ? await deal(this.practiceSet) : board);
    }
    return /** @type {(typeof this.board)[]} */ (boards);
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
    this.#page.showPause(this.timed, held);
  }

  #followClocks() {
    if (this.signal.aborted) return;
    this.#page.showPause(this.timed, this.paused);
    if (document.hidden) this.pause();
  }

  #followVisibility() {
    if (document.hidden) this.pause();
    else if (this.#save.overtaken) {
      this.#snapshot = null;
      this.#page.remount();
    }
  }
}

/** @file All that a view is given while one board is open: saving, clocks, keys and its link. */

import { alphabetOf, Keyboard, useCapitalsOf } from "./alphabet.js";
import { announce } from "./announcer.js";
import { Clock } from "./clock.js";
import { button } from "./controls.js";
import { fill, h } from "./dom.js";
import { isAwaitingReader, READER_CAME, report, reportLoad } from "./embed.js";
import { icon } from "./icons.js";
import { address, withState } from "./links.js";
import { shareResult, streakBadge } from "./results.js";
import { deal, practiceSetOf, practicePicker, practiceSetsOf } from "./practice.js";
import { forgetGame } from "./saves.js";
import { resultOf } from "./streaks.js";
import { claim, whenTaken } from "./tabs.js";

/** @typedef {import("./data.js").PracticeSet} PracticeSet */
/** @typedef {import("./saves.js").Outcome} Outcome */
/**
 * @typedef {object} View What a game's `view.js` exports, with whatever its `load(board)` gives.
 * @property {number} saveVersion
 * @property {import("./dialogs.js").Slide[]} help
 * @property {(stage: HTMLElement, session: Session) => void | Promise<void>} mount
 * @property {(link: URLSearchParams, daily: boolean, own: any) => string} [gameIn] The name of the
 *   game that a link carries, if that is not the board's own, whose state is `own`.
 * @property {(session: Session) => import("./dom.js").Child} [settings]
 */
/**
 * @typedef {object} Visit A board, and how the player came to it.
 * @property {import("./data.js").Site} site
 * @property {import("./data.js").Board} board
 * @property {import("./data.js").Dated | null} daily
 * @property {string} link
 * @property {URLSearchParams} state
 */
/**
 * @typedef {object} PageHooks What the session needs of the page round it.
 * @property {(timed: boolean, paused: boolean) => void} showPause
 * @property {() => import("./saves.js").SavedGame} openGame The one that the visit's link names.
 * @property {() => void} restart
 * @property {() => void} showTaken
 * @property {(practiceSet: PracticeSet) => Promise<boolean>} dealFrom False if it failed.
 */

const AUTOSAVE_MS = 1000;
/** A longer wait between two moves is a break, and counts only as this. */
const LONGEST_THINK_MS = 300_000;

/** @template {import("records").Play} [P=import("records").Play] The game's own board data. */
export class Session {
  /** Whether the board is covered and the clocks are held. */
  paused = false;
  /** Whether another board is on its way to replace this one. */
  dealing = false;
  #visit;
  #game;
  #page;
  #leaving = new AbortController();
  /** @type {Clock[]} */
  #clocks = [];
  /** @type {(() => unknown) | null} */
  #snapshot = null;
  /** @type {(() => string) | undefined} */
  #progress;
  /** @type {(() => void)[]} */
  #pauseListeners = [];
  /** @type {Outcome | null} */
  #outcome = null;
  #lastSeen = performance.now();
  #isForgotten = false;

  /** @param {Visit} visit @param {PageHooks} page */
  constructor(visit, page) {
    this.#visit = visit;
    this.#game = page.openGame();
    this.#page = page;
    this.board = /** @type {import("./data.js").Board<P>} */ (visit.board);
    this.site = visit.site;
    this.daily = visit.daily;
    /** The practice boards like this one, if there are any. */
    this.practiceSet = practiceSetOf(visit.site, visit.board);
    /** The state that the view last saved for this board, or null. */
    this.saved = this.#game.state;
    /** The first result of this game, if it had one when it was opened. */
    this.result = this.#game.record.result;
    /** Aborted when the player leaves. */
    this.signal = this.#leaving.signal;

    useCapitalsOf(alphabetOf(visit.board));
    const { signal } = this;
    const autosave = setInterval(() => this.timed && !this.paused && this.#store(), AUTOSAVE_MS);
    signal.addEventListener("abort", () => clearInterval(autosave));
    addEventListener(READER_CAME, () => this.#hold(this.paused), { signal });
    addEventListener("pagehide", () => this.pause(), { signal });
    document.addEventListener("visibilitychange", () => this.#followVisibility(), { signal });
    claim(this.#game.id);
    whenTaken(
      () => this.#game,
      () => this.#giveWay(),
      signal,
    );
    const { slot = null, date = null } = visit.daily ?? {};
    reportLoad({ game: visit.board.game, board: visit.board.id, slot, date }, Boolean(this.result));
  }

  /** The view's own part of the link that last led to this game. Anybody may have written it. */
  get link() {
    const { state } = this.#visit;
    return `${state}` ? state : new URLSearchParams(this.#game.record.query);
  }

  /** Put the view's state in the address bar. @param {Record<string, string>} state */
  setLink(state) {
    if (this.signal.aborted) return;
    this.#visit.state = new URLSearchParams(state);
    history.replaceState(null, "", withState(this.#visit.link, this.#visit.state));
    this.#game = this.#page.openGame();
    this.#noteStanding();
  }

  /** Go to another game on this board. @param {Record<string, string>} [state] */
  open(state) {
    location.hash = withState(this.#visit.link, new URLSearchParams(state));
  }

  /** This board's whole address. @param {Record<string, string>} [state] */
  address(state) {
    return address(this.#visit.link, state);
  }

  /**
   * Say how to get the state to save: any JSON, or null for none.
   * @param {() => unknown} snapshot
   * @param {() => string} [progress] A few words for Home on how far the player has got.
   */
  keep(snapshot, progress) {
    this.#snapshot = snapshot;
    this.#progress = progress;
  }

  /** Call it after each move. */
  save() {
    const before = this.#game.text;
    this.#store();
    if (!this.#outcome && this.#game.text !== before)
      report("progress", { seconds: this.#secondsPlayed });
  }

  /** Keep no record of a game that was only watched, or never began. One with a result stays. */
  forget() {
    if (this.#game.record.result || this.#isForgotten) return;
    this.#isForgotten = true;
    forgetGame(this.#game.record);
  }

  /** Drop the saved game, and mount the view afresh. Its first result stays on record. */
  restart() {
    if (this.signal.aborted) return;
    this.stop();
    this.#game.write(null);
    this.#page.restart();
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

  /** The time spent on a game that has no clock. */
  get seconds() {
    this.#countTime();
    return Math.round((this.#game.record.spent ?? 0) / 1000);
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
    this.#store();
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

  /**
   * Hear the keys that are meant for the game, each with the board's letters that it types.
   * @param {(event: KeyboardEvent, letters: string) => void} listener
   */
  onKey(listener) {
    const keyboard = new Keyboard(this.board);
    const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
      const letters = keyboard.lettersOf(event);
      if (letters !== null && !this.paused && !document.querySelector("dialog[open]"))
        listener(event, letters);
    };
    document.addEventListener("keydown", onKeyDown, { signal: this.signal });
  }

  /** Report a finished game, in words that spoil nothing. @param {Outcome} outcome */
  finish(outcome) {
    if (this.signal.aborted) return;
    const { record } = this.#game;
    const result = record.result ?? resultOf(this.#visit.site, record, outcome);
    this.#outcome = record.date ? result : outcome;
    if (!record.result) {
      const {
        finished = true,
        seconds = this.#secondsPlayed,
        hints = null,
        score = null,
        mode = null,
      } = outcome;
      report("complete", { finished, seconds, hints, score, mode });
    }
    this.#game.note({ result });
    this.#store();
  }

  /** Offer a result, or a game's progress, to a friend. @param {Outcome} outcome */
  share(outcome) {
    const { daily, board, link } = this.#visit;
    shareResult(board, daily, link, outcome);
  }

  /** What to offer once the game is finished. */
  endActions() {
    const { site, daily } = this.#visit;
    const { practiceSet } = this;
    const share = () => this.#outcome && this.share(this.#outcome);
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
    const { practiceSet } = this;
    if (this.daily || !practiceSet || sets.length < 2) return null;
    const holder = h("div");
    const show = () => fill(holder, practicePicker(sets, practiceSet, choose));
    /** @param {PracticeSet} chosen */
    const choose = async (chosen) => (await this.#page.dealFrom(chosen)) || show();
    show();
    return holder;
  }

  /** More boards like this one, for a game of several rounds. @param {number} count */
  async draw(count) {
    const boards = [];
    const also = [];
    while (this.practiceSet && boards.length < count) {
      const board = await deal(this.practiceSet, also);
      boards.push(board);
      also.push(board.board);
    }
    if (count && !this.signal.aborted) this.#game.note({ also });
    return /** @type {(typeof this.board)[]} */ (boards);
  }

  /** Stop everything, and save nothing more. */
  stop() {
    this.#leaving.abort();
    this.paused = true;
    for (const clock of this.#clocks) clock.hold(true);
  }

  #store() {
    if (this.signal.aborted || this.#isForgotten) return;
    if (this.#game.overtaken) return this.#giveWay();
    if (this.#snapshot) this.#game.write(this.#snapshot());
    this.#countTime();
    this.#noteStanding();
  }

  get #secondsPlayed() {
    // A clock is below zero during a countdown.
    const onClocks = this.#clocks.reduce((sum, clock) => sum + Math.max(clock.elapsed, 0), 0);
    return this.#clocks.length ? Math.round(onClocks / 1000) : this.seconds;
  }

  #countTime() {
    const wait = Math.min(performance.now() - this.#lastSeen, LONGEST_THINK_MS);
    this.#lastSeen = performance.now();
    if (!this.#clocks.length && !this.#game.record.result)
      this.#game.note({ spent: Math.round((this.#game.record.spent ?? 0) + wait) });
  }

  #followVisibility() {
    if (document.hidden) this.pause();
    else this.#lastSeen = performance.now();
  }

  #giveWay() {
    this.stop();
    this.#page.showTaken();
  }

  #noteStanding() {
    const { record, hasState } = this.#game;
    const isBegun = hasState || record.name;
    const status = this.#outcome ? "over" : isBegun ? "playing" : record.status;
    const [query, progress] = [`${this.link}` || undefined, this.#progress?.()];
    if (status !== record.status || query !== record.query || progress !== record.progress)
      this.#game.note({ status, query, progress });
  }

  /** @param {boolean} held */
  #hold(held) {
    this.paused = held;
    for (const clock of this.#clocks) clock.hold(held || isAwaitingReader);
    this.#page.showPause(this.timed, held);
  }

  #followClocks() {
    if (this.signal.aborted) return;
    this.#page.showPause(this.timed, this.paused);
    if (document.hidden) this.pause();
  }
}

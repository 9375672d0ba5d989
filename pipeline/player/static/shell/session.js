/** @file Joins a view to its saved game, its clocks and its link, while one board is open. */

import { alphabetOf, Keyboard, useCapitalsOf } from "./alphabet.js";
import { report, reportLoad } from "./embed.js";
import { address, withState } from "./links.js";
import { withLookupFor } from "./lookup.js";
import { practiceSetOf } from "./practice.js";
import { shareResult } from "./results.js";
import { forgetGame } from "./saves.js";
import { resultOf } from "./streaks.js";
import { claim, whenTaken } from "./tabs.js";
import { Timing } from "./timing.js";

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

/** @template {import("records").Play} [P=import("records").Play] The game's own board data. */
export class Session {
  /** Whether another board is on its way to replace this one. */
  dealing = false;
  /** How the game ended, once it has. @type {Outcome | null} */
  outcome = null;
  #visit;
  #game;
  #page;
  #leaving = new AbortController();
  /** @type {(() => unknown) | null} */
  #snapshot = null;
  /** @type {(() => string) | undefined} */
  #progress;
  #isForgotten = false;

  /** @param {Visit} visit @param {PageHooks} page */
  constructor(visit, page) {
    this.#visit = visit;
    this.#game = page.openGame();
    this.#page = page;
    this.board = /** @type {import("./data.js").Board<P>} */ (visit.board);
    this.site = withLookupFor(visit.site, visit.board);
    this.daily = visit.daily;
    /** The practice boards like this one, if there are any. */
    this.practiceSet = practiceSetOf(visit.site, visit.board);
    /** The state that the view last saved for this board, or null. */
    this.saved = this.#game.state;
    /** The first result of this game, if it had one when it was opened. */
    this.result = this.#game.record.result;
    /** Aborted when the player leaves. */
    this.signal = this.#leaving.signal;
    this.timing = new Timing({ save: () => this.#store(), showPause: page.showPause }, this.signal);
    /** Go to a new board of a practice set. */
    this.dealFrom = page.dealFrom;

    useCapitalsOf(alphabetOf(visit.board));
    claim(this.#game.id);
    whenTaken(
      () => this.#game,
      () => this.#giveWay(),
      this.signal,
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
    if (!this.outcome && this.#game.text !== before) report("progress", { seconds: this.seconds });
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

  /** The time played so far: what the clocks show, or with none, how long the game was in view. */
  get seconds() {
    this.#countTime();
    return Math.round((this.timing.onClocks ?? this.#game.record.spent ?? 0) / 1000);
  }

  /**
   * Hear the keys that are meant for the game, each with the board's letters that it types.
   * @param {(event: KeyboardEvent, letters: string) => void} listener
   */
  onKey(listener) {
    const keyboard = new Keyboard(this.board);
    const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
      const letters = keyboard.lettersOf(event);
      if (letters !== null && !this.timing.paused && !document.querySelector("dialog[open]"))
        listener(event, letters);
    };
    document.addEventListener("keydown", onKeyDown, { signal: this.signal });
  }

  /** Report a finished game, in words that spoil nothing. @param {Outcome} outcome */
  finish(outcome) {
    if (this.signal.aborted) return;
    const { record } = this.#game;
    const result = record.result ?? resultOf(this.#visit.site, record, outcome);
    this.outcome = record.date ? result : outcome;
    if (!record.result) {
      const {
        finished = true,
        seconds = this.seconds,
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

  /** Keep other boards from being dealt, since this game's later rounds use them. @param {string[]} boards */
  reserve(boards) {
    if (boards.length && !this.signal.aborted) this.#game.note({ also: boards });
  }

  /** Stop everything, and save nothing more. */
  stop() {
    this.#leaving.abort();
  }

  #store() {
    if (this.signal.aborted || this.#isForgotten) return;
    if (this.#game.overtaken) return this.#giveWay();
    if (this.#snapshot) this.#game.write(this.#snapshot());
    this.#countTime();
    this.#noteStanding();
  }

  #countTime() {
    const lap = this.timing.lap();
    if (this.timing.onClocks === null && !this.#game.record.result)
      this.#game.note({ spent: Math.round((this.#game.record.spent ?? 0) + lap) });
  }

  #giveWay() {
    this.stop();
    this.#page.showTaken();
  }

  #noteStanding() {
    const { record, hasState } = this.#game;
    const isBegun = hasState || record.name;
    const status = this.outcome ? "over" : isBegun ? "playing" : record.status;
    const [query, progress] = [`${this.link}` || undefined, this.#progress?.()];
    if (status !== record.status || query !== record.query || progress !== record.progress)
      this.#game.note({ status, query, progress });
  }
}

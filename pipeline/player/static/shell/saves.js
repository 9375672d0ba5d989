/**
 * @file The player's games. Each has a small record, from which Home, streaks and results all
 * follow, and the state that its view saves. Every read goes to the store, so tabs agree.
 */

import { toast } from "./announcer.js";
import { boardLink, dayLink, isDate, withState } from "./links.js";
import { forget, keysFrom, recall, remember } from "./storage.js";

/**
 * @typedef {object} Outcome How a game ended, in words and numbers that spoil nothing.
 * @property {string} summary
 * @property {string[]} [lines]
 * @property {boolean} [finished] False if the player gave up.
 * @property {number} [seconds]
 * @property {number} [hints]
 * @property {number} [score]
 * @property {boolean} [won]
 * @property {string} [mode] How it was played, if not in the game's usual way.
 * @property {Record<string, string>} [challenge] What a shared link carries: a mode, or a result to beat.
 */
/** @typedef {Outcome & {on: string, onTheDay: boolean}} Result */
/**
 * @typedef {object} Identity
 * @property {string} game
 * @property {string} board
 * @property {string} [date] The day of a daily board.
 * @property {string} [name] Tells a game that came in a link from the board's own.
 */
/**
 * @typedef {object} Facts
 * @property {number} size
 * @property {string} kind
 * @property {number} version Of the view's state.
 * @property {string} [slot]
 * @property {string} [query] The view's part of the link.
 * @property {"opened" | "playing" | "over"} status
 * @property {string} opened The date on which it was first opened.
 * @property {number} touched When it was last opened.
 * @property {boolean} [hidden] Whether Home leaves it out until it is next opened.
 * @property {number} [spent] Milliseconds of play with no clock running.
 * @property {string} [progress] A few words for Home.
 * @property {string[]} [also] The boards of its later rounds.
 * @property {Result} [result] The first. Playing again does not change it.
 */
/** @typedef {Identity & Facts} GameRecord */

const RECORD = "game:";
const STATE = "save:";
const MAX_FINISHED_STATES = 200;
const MAX_PRACTICE = { playing: 200, over: 2000 };

let warned = false;

/** @param {Identity} identity */
export const idOf = ({ game, board, date = "", name }) =>
  `${date}:${game}:${board}${name ? `#${name}` : ""}`;

/** @param {Identity} identity */
export const stateKey = (identity) => STATE + idOf(identity);

/** @param {Identity} identity @param {number} version */
export const stateOf = (identity, version) => recall(stateKey(identity), version);

/** Whether a stored key is a record's. @param {string} key */
export const isRecordKey = (key) => key.startsWith(RECORD);

/** @param {any} record @returns {record is GameRecord} */
export function isRecord(record) {
  if (!record) return false;
  const { date, slot, name, query, progress, spent, also, result } = record;
  const { mode, seconds, hints, score, lines } = result ?? {};
  const needed = [record.game, record.board, record.kind, record.opened];
  const texts = [date, slot, name, query, progress, mode].map((text) => text ?? "");
  const numbers = [spent, seconds, hints, score].map((number) => number ?? 0);
  return (
    [...needed, ...texts, ...(result ? [result.summary, result.on] : [])].every(isText) &&
    [record.size, record.version, record.touched, ...numbers].every(Number.isFinite) &&
    [also, lines].every((list) => Array.isArray(list ?? [])) &&
    ["opened", "playing", "over"].includes(record.status) &&
    (!date || isDate(date))
  );
}

/** @param {unknown} value */
const isText = (value) => typeof value === "string";

/** @param {string} key */
function recordAt(key) {
  const record = recall(key);
  return isRecord(record) ? record : null;
}

/** @param {Identity} identity */
export const recordOf = (identity) => recordAt(RECORD + idOf(identity));

/** @param {GameRecord} record */
export const keepRecord = (record) => remember(RECORD + idOf(record), record);

/**
 * @param {GameRecord} record @param {unknown} state Null for none.
 * @returns {boolean} Whether both will outlast the page.
 */
export function keepGame(record, state) {
  forget(stateKey(record));
  const isKept = (state ?? null) === null || remember(stateKey(record), state, record.version);
  return keepRecord(record) && isKept;
}

/** Every game, the latest first. */
export const allGames = () =>
  keysFrom(RECORD)
    .flatMap((key) => recordAt(key) ?? [])
    .sort((a, b) => b.touched - a.touched);

export const unfinishedGames = () =>
  allGames().filter(({ status, hidden }) => status === "playing" && !hidden);

/** @param {GameRecord} record */
export const hideGame = (record) => keepRecord({ ...(recordOf(record) ?? record), hidden: true });

/** @param {GameRecord} record */
export const linkTo = ({ game, board, date, slot, query }) =>
  withState(date ? dayLink(date, slot) : boardLink(game, board), query);

/** @param {Identity} identity */
export function forgetGame(identity) {
  forget(RECORD + idOf(identity));
  forget(stateKey(identity));
}

/**
 * A game begun by a daily board's own link, on its day or later, is that daily's game.
 * @param {Identity} named @param {import("./streaks.js").Daily} daily
 */
export function moveToDaily({ game, board }, { date, slot }) {
  const record = recordOf({ game, board });
  if (!record || record.opened < date || recordOf({ game, board, date })) return;
  keepGame({ ...record, date, slot }, stateOf(record, record.version));
  forgetGame(record);
}

/** One game, as the tab that is playing it sees it. */
export class SavedGame {
  /** @type {GameRecord} */
  #record;
  /** The state as this tab last read or wrote it. */
  #known;

  /**
   * Opens the game, and so makes it the latest.
   * @param {Omit<GameRecord, "status" | "touched">} facts
   */
  constructor(facts) {
    const others = allGames().filter((record) => idOf(record) !== idOf(facts));
    const touched = Math.max(Date.now(), (others[0]?.touched ?? 0) + 1);
    const earlier = recordOf(facts);
    const opened = earlier?.opened ?? facts.opened;
    // A game stays what it was when it was begun, though its slot's mode may have changed since.
    const kind = (earlier?.status !== "opened" && earlier?.kind) || facts.kind;
    const latest = { kind, opened, touched, hidden: undefined };
    this.id = idOf(facts);
    this.#record = { status: "opened", ...earlier, ...facts, ...latest };
    /** What the view had saved when the game was opened, or null. */
    this.state = stateOf(facts, facts.version);
    this.#known = JSON.stringify(this.state);
    if (this.state !== null && this.#record.status === "opened") this.#record.status = "playing";
    keepRecord(this.#record);
    makeRoom(others, facts.game);
  }

  get record() {
    return recordOf(this.#record) ?? this.#record;
  }

  /** The state as JSON, to tell whether it has changed. */
  get text() {
    return this.#known;
  }

  get hasState() {
    return this.#known !== "null";
  }

  /** Whether another tab has played this game since. */
  get overtaken() {
    return JSON.stringify(stateOf(this.#record, this.#record.version)) !== this.#known;
  }

  /** @param {Partial<Facts>} changes */
  note(changes) {
    this.#record = { ...this.record, ...changes };
    keepRecord(this.#record);
  }

  /** @param {unknown} state Null for none. */
  write(state) {
    const text = JSON.stringify(state ?? null);
    if (text === this.#known) return;
    this.#known = text;
    if (text === "null") {
      forget(stateKey(this.#record));
      this.note({ status: this.record.result ? "over" : "opened", progress: undefined });
      return;
    }
    if (!remember(stateKey(this.#record), state, this.#record.version) && !warned) {
      warned = true;
      toast("This browser is not saving, so a reload would lose your game.");
    }
  }
}

/**
 * Drop what is oldest. A daily's record is never dropped, nor its state before it has a result,
 * since that would give a second go.
 * @param {GameRecord[]} records The latest first. @param {string} game The one being opened.
 */
function makeRoom(records, game) {
  const practice = (/** @type {string} */ status) =>
    records.filter((record) => !record.date && record.status === status);
  const dropped = [
    ...practice("opened").filter((record) => record.game === game),
    ...practice("playing").slice(MAX_PRACTICE.playing),
    ...practice("over").slice(MAX_PRACTICE.over),
  ];
  dropped.forEach(forgetGame);
  const over = records.filter(({ status }) => status === "over");
  for (const record of over.slice(MAX_FINISHED_STATES)) forget(stateKey(record));
}

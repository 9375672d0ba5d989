/** @file Saved games: one for each board, for the boards most lately played. */

import { toast } from "./announcer.js";
import { forget, recall, recallList, remember } from "./storage.js";

/** @typedef {{game: string, board: string}} Named */

const MAX_SAVES = 200;

let warned = false;

/** The keys of the saves, newest first. @returns {string[]} */
const savedKeys = () => recallList("saves", (key) => typeof key === "string");

/** @param {Named} named @param {string} [date] The day of a daily board. */
const keyOf = ({ game, board }, date = "") => `save:${date}:${game}:${board}`;

/** @param {Named} named @param {string} [date] */
export const hasSave = (named, date) => savedKeys().includes(keyOf(named, date));

export class Save {
  #key;
  #version;
  /** The state as this tab last read or wrote it. */
  #known = "null";

  /** @param {Named} named @param {string | undefined} date @param {number} version */
  constructor(named, date, version) {
    this.#key = keyOf(named, date);
    this.#version = version;
  }

  read() {
    const state = recall(this.#key, this.#version);
    this.#known = JSON.stringify(state);
    return state;
  }

  /** Whether another tab has played this board since. */
  get overtaken() {
    return JSON.stringify(recall(this.#key, this.#version)) !== this.#known;
  }

  /** @param {unknown} state Null for none. */
  write(state) {
    const text = JSON.stringify(state ?? null);
    if (text === this.#known) return;
    this.#known = text;
    const others = savedKeys().filter((key) => key !== this.#key);
    if (text === "null") {
      forget(this.#key);
      remember("saves", others);
      return;
    }
    others.splice(MAX_SAVES - 1).forEach(forget);
    remember("saves", [this.#key, ...others]);
    if (!remember(this.#key, state, this.#version) && !warned) {
      warned = true;
      toast("This browser is not saving, so a reload would lose your game.");
    }
  }
}

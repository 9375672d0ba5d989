/** @file A game of Find them all: the words that are found and left, and the hints taken. */

import { counted } from "../../../shell/text.js";
import { themeLines } from "../../../shell/theme.js";
import { pathsOf, pointsForAll } from "../rules.js";

/** @import { GridPlay } from "records" */
/**
 * @typedef {object} SavedSearch
 * @property {"find-all"} mode
 * @property {string[]} found In the order found, with the bonus words.
 * @property {number} hints
 * @property {{word: string, isWhole: boolean} | null} hint The last one given.
 * @property {number} turns Quarter turns of the board.
 * @property {boolean} revealed
 */

/** The share of the words from which tiles show how many start on them. */
const COUNTS_FROM = 0.25;
const METER_STEPS = 5;

/** @returns {SavedSearch} */
const newSearch = () => ({
  mode: "find-all",
  found: [],
  hints: 0,
  hint: null,
  turns: 0,
  revealed: false,
});

export class Search {
  #goal;
  #theme;

  /** Throws if the save is damaged. @param {GridPlay & {theme?: string[]}} grid @param {SavedSearch | null} saved */
  constructor(grid, saved) {
    const state = saved ?? newSearch();
    if (!Number.isInteger(state.hints) || ![0, 1, 2, 3].includes(state.turns))
      throw new TypeError("The saved search is damaged.");
    this.#goal = grid.everyday;
    this.#theme = grid.theme;
    this.state = { ...state, found: state.found.filter((word) => grid.words.includes(word)) };
  }

  get total() {
    return this.#goal.length;
  }

  get left() {
    return this.#goal.filter((word) => !this.state.found.includes(word));
  }

  get count() {
    return this.total - this.left.length;
  }

  get bonusWords() {
    return this.state.found.filter((word) => this.isBonus(word));
  }

  get isOver() {
    return this.state.revealed || !this.left.length;
  }

  get progress() {
    return `${this.count} of ${this.total} words`;
  }

  /** How many more words bring the tiles' counts. */
  get untilCounts() {
    return Math.max(Math.ceil(COUNTS_FROM * this.total) - this.count, 0);
  }

  /** A hint stands until its word is found. */
  get hint() {
    const { hint } = this.state;
    return hint && this.left.includes(hint.word) ? hint : null;
  }

  /** @param {string} word */
  isBonus(word) {
    return !this.#goal.includes(word);
  }

  /** For each length that the board has, how many words are left. */
  leftByLength() {
    const { left } = this;
    const lengths = [...new Set(this.#goal.map(({ length }) => length))].sort((a, b) => a - b);
    return lengths.map((length) => [length, left.filter((word) => word.length === length).length]);
  }

  /**
   * For each tile, how many of the words left can start on it, and whether any can use it.
   * @param {import("../rules.js").Tiles} tiles
   */
  tileNotes(tiles) {
    const words = this.left.map((word) => [...pathsOf(tiles, word)]);
    return tiles.map((_, cell) => ({
      starts: words.filter((paths) => paths.some((path) => path[0] === cell)).length,
      isNeeded: words.flat().some((path) => path.includes(cell)),
    }));
  }

  /** The first letter of the shortest word left, and then that word. */
  takeHint() {
    const { hint, state } = this;
    if (hint?.isWhole) return;
    const [shortest] = this.left.sort((a, b) => a.length - b.length);
    state.hint = { word: hint?.word ?? shortest, isWhole: hint !== null };
    state.hints++;
  }

  /** How things stand, with no word or letter. @returns {import("../../../shell/saves.js").Outcome} */
  outcome() {
    const { hints } = this.state;
    const finished = !this.left.length;
    const steps = Math.floor((METER_STEPS * this.count) / Math.max(this.total, 1));
    const meter = "🟨".repeat(steps) + "⬜".repeat(METER_STEPS - steps);
    return {
      summary: finished ? `Found all ${this.total} words` : `Found ${this.progress}`,
      lines: [`${meter} ${this.extras}`, ...themeLines(this.#theme, this.state.found)],
      finished,
      hints,
      score: pointsForAll(this.state.found),
      mode: "Find them all",
    };
  }

  get extras() {
    const { hints } = this.state;
    const help = hints ? counted(hints, "hint") : "no hints";
    return `${counted(this.bonusWords.length, "bonus word")} · ${help}`;
  }
}

/** @file A board in the making: its cells, which of them are locked, and its history. */

export const EMPTY = "?";
const MOST_UNDOS = 500;

/**
 * @typedef {object} State
 * @property {string[]} text Board text, a character at a time, with `?` in each empty cell or clue.
 * @property {number[]} locked The places in `text` that a fill must leave alone.
 */

/** @param {string} character */
export const isSeparator = (character) => character === "/" || character === ":";

/** @param {string[]} text */
export const shapeOf = (text) => text.map((each) => (isSeparator(each) ? each : EMPTY)).join("");

export class Draft {
  /** @type {State[]} */
  #undone = [];
  /** @type {State[]} */
  #past = [];
  #onChange;

  /** @param {State} state @param {() => void} onChange */
  constructor(state, onChange) {
    this.state = state;
    this.#onChange = onChange;
  }

  get text() {
    return this.state.text.join("");
  }

  /** What a fill starts from: the locked cells alone. */
  get pattern() {
    const { text, locked } = this.state;
    return text
      .map((each, at) => (isSeparator(each) || locked.includes(at) ? each : EMPTY))
      .join("");
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  /** What the editor types is locked. @param {number} at @param {string} character */
  put(at, character) {
    const others = this.state.locked.filter((each) => each !== at);
    this.#change({
      text: this.state.text.with(at, character),
      locked: character === EMPTY ? others : [...others, at],
    });
  }

  /** Lock these cells, or unlock them if they all are locked. @param {number[]} places */
  toggleLock(places) {
    const { text, locked } = this.state;
    const filled = places.filter((at) => text[at] !== EMPTY);
    const others = locked.filter((at) => !filled.includes(at));
    const unlocks = filled.every((at) => locked.includes(at));
    this.#change({ text, locked: unlocks ? others : [...others, ...filled] });
  }

  /** Take a fill. The locks stay. @param {string} board */
  complete(board) {
    this.#change({ ...this.state, text: [...board] });
  }

  /** Start again from other text, of any size. @param {string} board */
  load(board) {
    this.#change({ text: [...board], locked: [] });
  }

  undo() {
    this.#step(this.#past, this.#undone);
  }

  redo() {
    this.#step(this.#undone, this.#past);
  }

  /** @param {State[]} from @param {State[]} to */
  #step(from, to) {
    const state = from.pop();
    if (!state) return;
    to.push(this.state);
    this.state = state;
    this.#onChange();
  }

  /** @param {State} state */
  #change({ text, locked }) {
    const state = { text, locked: locked.toSorted((one, other) => one - other) };
    if (JSON.stringify(state) !== JSON.stringify(this.state)) {
      this.#past = [...this.#past.slice(1 - MOST_UNDOS), this.state];
      this.#undone = [];
      this.state = state;
    }
    this.#onChange();
  }
}

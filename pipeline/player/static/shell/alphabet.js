/** @file The letters of the open board: what a key types in them, and their capitals. */

/** @typedef {Pick<import("records").Alphabet, "letters" | "qu" | "folds">} Alphabet */

/** @type {Alphabet} */
const ENGLISH = { letters: "abcdefghijklmnopqrstuvwxyz", qu: true };
/** Letters that Unicode does not split into a plain letter and an accent. @type {Record<string, string>} */
const PLAIN = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d" };
const DOTLESS_I = "ı";

let hasDotlessI = false;

/** An English board's data names no alphabet. @param {{alphabet?: Alphabet}} board */
export const alphabetOf = (board) => board.alphabet ?? ENGLISH;

/** Capitals follow the open board, since Turkish has its own for i. @param {Alphabet} alphabet */
export function useCapitalsOf(alphabet) {
  hasDotlessI = alphabet.letters.includes(DOTLESS_I);
}

/** Text that is safe for CSS to put in capitals, which would make two letters of ß. @param {string} text */
export const withOwnCapitals = (text) =>
  (hasDotlessI ? text.replaceAll("i", "İ") : text).replaceAll("ß", "ẞ");

/** One capital for each letter. @param {string} text */
export const capitals = (text) =>
  Array.from(withOwnCapitals(text), (letter) =>
    letter.toUpperCase().length === letter.length ? letter.toUpperCase() : letter,
  ).join("");

/** A word as it is written. Tiles have only one sigma. @param {string} word */
export const written = (word) => word.replace(/σ$/, "ς");

/**
 * The letters of the alphabet that a character stands for, which may be two or none.
 * @param {string} character @param {Alphabet} alphabet @returns {string}
 */
export function folded(character, alphabet) {
  const { letters, folds } = alphabet;
  const typed = character.normalize("NFKC");
  if (!/^\p{L}$/u.test(typed)) return "";
  const [lower] = typed.toLocaleLowerCase(letters.includes(DOTLESS_I) ? "tr" : "en");
  const small = lower.replace("ς", "σ");
  if (letters.includes(small)) return small;
  const parts = small.normalize("NFD");
  const plain = folds?.[small] ?? PLAIN[small] ?? "";
  if (plain || parts.length === 1) return [...plain].every((c) => letters.includes(c)) ? plain : "";
  return folded(parts.slice(0, -1), alphabet);
}

/** Turns key presses into letters. */
export class Keyboard {
  #alphabet;
  #board;
  #followsDeadKey = false;

  /** @param {{board: string, alphabet?: Alphabet}} board */
  constructor(board) {
    this.#alphabet = alphabetOf(board);
    this.#board = board.board;
  }

  /**
   * What a key types: nothing if it is no letter, and null if it is a shortcut.
   * @param {KeyboardEvent} event
   */
  lettersOf(event) {
    const { key = "", ctrlKey, altKey, metaKey } = event;
    if (["Shift", "CapsLock", "Alt", "AltGraph", "Control"].includes(key)) return null;
    const followsDeadKey = this.#followsDeadKey;
    this.#followsDeadKey = key === "Dead";
    // AltGr comes as Ctrl and Alt on Windows, and a Mac has Option in its place.
    const isAltLetter = altKey && /^(?![a-z])\p{Script=Latin}$/iu.test(key);
    if (metaKey || ((ctrlKey || altKey) && !isAltLetter)) return null;
    const letters = folded(key, this.#alphabet);
    return followsDeadKey && letters === key.toLowerCase() ? this.#accented(letters) : letters;
  }

  /**
   * Outside a text field, some systems report a dead key and then the bare letter, and never say
   * which accent it was. A letter on the board is the likeliest.
   * @param {string} bare
   */
  #accented(bare) {
    const kin = [...this.#alphabet.letters].filter(
      (letter) => letter !== bare && letter.normalize("NFD").startsWith(bare),
    );
    return kin.find((letter) => this.#board.includes(letter)) ?? kin[0] ?? bare;
  }
}

/**
 * A key's name in lower case. A Cyrillic or Greek keyboard has the commands where an English one has.
 * @param {KeyboardEvent} event
 */
export const commandKey = ({ key, code }) =>
  (/^[^\P{L}\p{Script=Latin}]$/u.test(key) ? code.replace("Key", "") : key).toLowerCase();

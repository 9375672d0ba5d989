/** @file One player's side of a round: the scores, the word being made, the board, their words. */

import { capitals, withOwnCapitals, written } from "../../shell/alphabet.js";
import { announce } from "../../shell/announcer.js";
import { iconButton } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { icon } from "../../shell/icons.js";
import { animate } from "../../shell/motion.js";
import { chime } from "../../shell/sound.js";
import { counted } from "../../shell/text.js";
import { themeCounter, themeMark, themeTally } from "../../shell/theme.js";
import { Board } from "./board.js";
import { Draft } from "./draft.js";
import { followGestures } from "./gestures.js";
import { refusalOf, sizeOf } from "./rules.js";

/**
 * @typedef {object} Terms
 * @property {import("./rules.js").Tiles} tiles
 * @property {string[]} listed The words that score.
 * @property {string[]} theme
 * @property {string[]} found The player's words, which the hunt adds to.
 * @property {string} speaker Whose words to say they are, if two players share the screen.
 * @property {(word: string) => {mark: string | number, said: string}} worthOf
 * @property {() => boolean} inTime
 * @property {() => void} onScore
 */

const VERDICT_MS = 1600;
const GREAT_LENGTH = 6;

export class Hunt {
  #terms;
  #draft;
  #themeCounter;
  #letGo = () => {};
  #line = h("div", { class: "grid-word" });
  #lineTimer = 0;
  #clearButton = iconButton("close", "Clear the word", () =>
    this.#byButton(() => this.#draft.clear()),
  );
  #tryButton = iconButton("check", "Try the word", () =>
    this.#byButton(() => this.#draft.submit()),
  );
  #count = h("h2", { class: "eyebrow" });
  #words = h("ul", { class: "grid-found", tabindex: 0, "aria-label": "Words found" });
  #countdown = h("p", { class: "grid-countdown", "aria-hidden": true });

  /**
   * @param {Terms} terms
   * @param {HTMLElement} scoreboard
   * @param {import("../../shell/dom.js").Child} aside
   */
  constructor(terms, scoreboard, aside) {
    this.#terms = terms;
    this.#themeCounter = themeCounter(terms.theme);
    this.board = new Board(sizeOf(terms.tiles), true);
    this.#draft = new Draft(
      terms.tiles,
      () => this.#showDraft(),
      (word, path) => this.#try(word, path),
    );
    this.board.element.append(this.#countdown);
    if (terms.speaker) this.board.element.ariaLabel = `${terms.speaker}’s letters`;
    else this.#words.dataset.hint = "Slide, tap or type to join letters that touch.";
    const layout = h(
      "div",
      { class: "grid-hunt" },
      scoreboard,
      h("div", { class: "grid-line" }, this.#clearButton, this.#line, this.#tryButton),
      this.board.element,
      h(
        "div",
        { class: "grid-tray" },
        h("div", { class: "grid-tray-head" }, this.#count, this.#themeCounter.element, aside),
        this.#words,
      ),
    );
    this.element = h("div", { class: "grid-side" }, layout);
    terms.found.forEach((word) => this.#list(word));
    this.#showCount();
    this.#showDraft();
  }

  focus() {
    this.board.element.focus();
  }

  /** Shake the cubes, under a number. @param {number} seconds */
  countDown(seconds) {
    this.board.element.classList.add("shaking");
    this.#countdown.textContent = `${seconds}`;
    animate(this.#countdown, { scale: [1.4, 1] });
  }

  /** Turn the tiles up, and take words. @param {string} [call] */
  open(call) {
    const draft = this.#draft;
    this.#countdown.remove();
    this.board.element.classList.remove("shaking");
    this.board.turnUp(this.#terms.tiles);
    if (call) this.#say("go", call);
    this.#letGo = followGestures(this.board, {
      press: (cell) => this.board.light(draft.pathWith(cell)),
      tap: (cell) => {
        draft.tap(cell);
        if (draft.letters) announce([...capitals(draft.letters)].join(" "));
      },
      startSlide: (cell) => draft.startSlide(cell),
      slideTo: (cell) => draft.slideTo(cell),
      endSlide: () => draft.endSlide(),
      cancel: () => draft.clear(),
    });
  }

  /** Let go of the pointer. The word being made stays, as if it had been tapped. */
  hold() {
    this.#letGo();
    this.#draft.sliding = false;
    this.#showDraft();
  }

  /** Give up the word being made. */
  drop() {
    this.#letGo();
    this.#draft.clear();
  }

  /** @param {KeyboardEvent} event @param {string} letters What it types. */
  onKey(event, letters) {
    const draft = this.#draft;
    // Enter on Pause or Help presses it, and leaves the word. Typing comes back to the board.
    if (event.target instanceof Element && event.target.closest(".play-bar :is(button, a)")) {
      if (event.key === "Enter") return;
      if (letters) this.focus();
    }
    const isOnClear = event.target === this.#clearButton;
    if (event.key === "Escape") this.drop();
    else if (draft.sliding) return;
    else if (letters) draft.type(letters);
    else if (event.key === "Backspace") draft.backspace();
    else if (
      event.key === "Enter" &&
      draft.letters &&
      !isOnClear &&
      event.target !== this.#tryButton
    )
      draft.submit();
    else return;
    event.preventDefault();
  }

  /**
   * The buttons go with the word, so the focus needs somewhere else to be.
   * @param {() => void} action
   */
  #byButton(action) {
    action();
    this.focus();
  }

  #showDraft() {
    const { letters, path, sliding } = this.#draft;
    const isStray = letters !== "" && !path.length;
    clearTimeout(this.#lineTimer);
    this.board.light(path);
    this.#clearButton.hidden = this.#tryButton.hidden = sliding || !letters;
    if (letters && withOwnCapitals(letters) !== this.#line.textContent)
      chime("tap", letters.length - 1);
    this.#line.dataset.tone = isStray ? "stray" : letters && "draft";
    this.#fillLine(letters && h("b", {}, withOwnCapitals(letters)));
  }

  /** @param {string} word @param {import("./rules.js").Path} path */
  #try(word, path) {
    const { tiles, listed, theme, found, speaker, worthOf, inTime, onScore } = this.#terms;
    if (!inTime()) return;
    const refusal = refusalOf(word, tiles, listed, found);
    const tone = !refusal ? "good" : found.includes(word) ? "again" : "bad";
    const { mark, said } = worthOf(word);
    this.board.flash(path, tone);
    this.#say(
      tone,
      icon(refusal ? "close" : "check"),
      h("b", {}, withOwnCapitals(word)),
      h("span", {}, refusal ?? (typeof mark === "number" ? `+${mark}` : mark)),
    );
    const verdict = refusal?.toLowerCase() ?? said;
    announce(speaker ? `${speaker}: ${word}, ${verdict}.` : `${word}, ${verdict}.`);
    chime(refusal ? "bad" : word.length < GREAT_LENGTH ? "good" : "great");
    if (refusal) return;
    found.push(word);
    if (theme.includes(word)) announce(`${themeTally(theme, found)}.`);
    this.#list(word);
    this.#showCount();
    onScore();
  }

  /**
   * Put something in the word line for a moment.
   * @param {string} tone
   * @param {...import("../../shell/dom.js").Child} content
   */
  #say(tone, ...content) {
    this.#line.dataset.tone = tone;
    this.#fillLine(...content);
    animate(this.#line, { scale: [0.85, 1.04, 1] }, { duration: 240 });
    this.#lineTimer = setTimeout(() => {
      this.#line.dataset.tone = "";
      fill(this.#line);
    }, VERDICT_MS);
  }

  /**
   * The styles shrink a long line to fit.
   * @param {...import("../../shell/dom.js").Child} content
   */
  #fillLine(...content) {
    fill(this.#line, ...content);
    const letters = this.#line.querySelector("b")?.textContent?.length ?? 0;
    const others = (this.#line.textContent?.length ?? 0) - letters;
    this.#line.style.setProperty("--ems", `${0.85 * letters + 0.55 * others + 1}`);
  }

  /** @param {string} word */
  #list(word) {
    const { theme, worthOf } = this.#terms;
    this.#words.prepend(
      h(
        "li",
        { class: "grid-chip" },
        theme.includes(word) && themeMark(),
        written(word),
        " ",
        h("small", {}, worthOf(word).mark),
      ),
    );
    this.#words.scrollTop = 0;
  }

  #showCount() {
    this.#count.textContent = counted(this.#terms.found.length, "word");
    this.#themeCounter.show(this.#terms.found);
  }
}

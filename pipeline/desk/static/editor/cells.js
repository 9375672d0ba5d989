/** @file The editor's cells: one text box each, with any clues to the right and below. */

import { announce } from "../../../player/static/shell/announcer.js";
import { fill, h } from "../../../player/static/shell/dom.js";
import { EMPTY, isSeparator, shapeOf } from "./draft.js";

/** @typedef {{look: string, meaning: string, cells: number[], lines: string[]}} Mark */
/** @typedef {{at: number, row: number, column: number, isClue: boolean, input: HTMLInputElement}} Box */

/** @type {Record<string, [rows: number, columns: number]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Cells {
  element = h("div", { class: "cells", role: "group", "aria-label": "Cells" });
  /** In the order of board text: the letters, then the clues. @type {Box[]} */
  #boxes = [];
  /** @type {Mark[]} */
  #marks = [];
  #shape = "";
  #size = 0;
  #current = 0;
  #goesDown = false;
  #followsQ = false;
  #draft;
  #hasQuTile;

  /** @param {import("./draft.js").Draft} draft @param {boolean} hasQuTile */
  constructor(draft, hasQuTile) {
    this.#draft = draft;
    this.#hasQuTile = hasQuTile;
  }

  focus() {
    this.#boxes[this.#current].input.focus();
  }

  /** @param {Mark[]} [marks] */
  draw(marks = this.#marks) {
    const { text, locked } = this.#draft.state;
    this.#marks = marks;
    if (shapeOf(text) !== this.#shape) this.#build(text);
    this.element.dataset.direction = this.#goesDown ? "down" : "across";
    this.#boxes.forEach((box, index) => {
      const character = text[box.at];
      const own = box.isClue ? [] : this.#marks.filter((mark) => mark.cells.includes(index));
      const looks = [box.isClue && "clue", locked.includes(box.at) && "locked"].filter(Boolean);
      const states = [locked.includes(box.at) && "locked", ...own.map((mark) => mark.meaning)];
      box.input.value = this.#label(character);
      box.input.className = [...looks, ...own.map((mark) => mark.look)].join(" ");
      box.input.ariaLabel = [this.#name(box), ...states].filter(Boolean).join(", ");
      box.input.tabIndex = index === this.#current ? 0 : -1;
    });
  }

  /** Lock or unlock the chosen cell, or the whole line that typing follows. */
  toggleLock(wholeLine = false) {
    const chosen = this.#boxes[this.#current];
    const way = this.#goesDown ? "column" : "row";
    const boxes = wholeLine ? this.#boxes.filter((box) => box[way] === chosen[way]) : [chosen];
    this.#draft.toggleLock(boxes.map((box) => box.at));
    announce(this.#draft.state.locked.includes(chosen.at) ? "Locked." : "Not locked.");
  }

  turn() {
    this.#goesDown = !this.#goesDown;
    announce(this.#goesDown ? "Typing down." : "Typing across.");
    this.draw();
  }

  /** @param {string} character */
  #label(character) {
    if (character === EMPTY) return "";
    if (character === "q" && this.#hasQuTile) return "Qu";
    const capital = character.toUpperCase();
    return capital.length === character.length ? capital : character;
  }

  /** @param {Box} box */
  #name({ row, column, isClue }) {
    if (!isClue) return `Row ${row + 1}, column ${column + 1}`;
    return row < this.#size ? `Clue for row ${row + 1}` : `Clue for column ${column + 1}`;
  }

  /** @param {string[]} text */
  #build(text) {
    const hadFocus = this.element.contains(document.activeElement);
    const size = text.indexOf("/");
    const places = [...text.keys()].filter((at) => !isSeparator(text[at]));
    [this.#shape, this.#size, this.#current, this.#marks] = [shapeOf(text), size, 0, []];
    this.#boxes = places.map((at, index) => {
      const [line, along] = [Math.floor(index / size), index % size];
      const [row, column] = line === size ? [along, size] : [Math.min(line, size), along];
      const isClue = line >= size;
      const input = h("input", {
        autocomplete: "off",
        autocapitalize: "none",
        spellcheck: "false",
        inputmode: isClue ? "numeric" : "text",
        style: { "grid-area": `${row + 1} / ${column + 1}` },
        onfocus: () => this.#choose(index),
        onclick: () => input.select(),
        onkeydown: (/** @type {KeyboardEvent} */ event) => this.#onKey(event),
        oninput: (/** @type {InputEvent} */ event) =>
          event.isComposing || this.#type(event.data ?? ""),
        oncompositionend: (/** @type {CompositionEvent} */ event) => this.#type(event.data),
      });
      return { at, row, column, isClue, input };
    });
    this.element.style.setProperty("--side", `${size + Number(places.length > size * size)}`);
    fill(
      this.element,
      this.#boxes.map((box) => box.input),
    );
    if (hadFocus) this.focus();
  }

  /** @param {number} index */
  #choose(index) {
    this.#current = index;
    this.draw();
    this.#boxes[index].input.select();
  }

  /** @param {string} typed */
  #type(typed) {
    if (!typed) this.#draft.put(this.#boxes[this.#current].at, EMPTY);
    for (const character of typed.normalize("NFC").toLowerCase()) {
      const { at, isClue } = this.#boxes[this.#current];
      const isOnTheQTile = this.#followsQ && character === "u";
      this.#followsQ = this.#hasQuTile && character === "q";
      const fits = isClue ? /[1-9]/.test(character) : /\p{L}/u.test(character);
      if (isOnTheQTile || !(fits || character === EMPTY)) continue;
      this.#draft.put(at, character);
      this.#advance(1);
    }
    this.#choose(this.#current);
  }

  /** On through the letters, or through the clues. @param {1 | -1} way */
  #advance(way) {
    const chosen = this.#boxes[this.#current];
    const alike = this.#boxes.filter((box) => box.isClue === chosen.isClue);
    if (this.#goesDown && !chosen.isClue) alike.sort((one, other) => one.column - other.column);
    alike[alike.indexOf(chosen) + way]?.input.focus();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const { at, row, column } = this.#boxes[this.#current];
    if (event.key in STEPS) {
      const [rows, columns] = STEPS[event.key];
      this.#boxes
        .find((box) => box.row === row + rows && box.column === column + columns)
        ?.input.focus();
    } else if (event.key === " ") this.toggleLock(event.shiftKey);
    else if (event.key === ".") this.turn();
    else if (event.key === "Backspace" || event.key === "Delete") {
      if (event.key === "Backspace" && this.#draft.state.text[at] === EMPTY) this.#advance(-1);
      this.#type("");
    } else return;
    this.#followsQ = false;
    event.preventDefault();
  }
}

/** @file Draws a grid of tiles, and a path across it. */

import { capitals } from "../../shell/alphabet.js";
import { h, svg } from "../../shell/dom.js";
import { animate, bounce, shake } from "../../shell/motion.js";

/** @typedef {import("./rules.js").Path} Path */

const FLASH_MS = 450;

export class Board {
  #trail = svg("polyline");
  #start = svg("circle", { r: 0 });
  #flashTimer = 0;

  /**
   * It starts face down.
   * @param {number} size
   * @param {boolean} [playable] Whether tiles are buttons.
   */
  constructor(size, playable = false) {
    this.size = size;
    /** @type {HTMLElement[]} */
    this.cells = Array.from({ length: size * size }, (_, cell) => {
      const parts = [h("span", { class: "grid-face" }), h("span", { class: "grid-letter" })];
      const attributes = { class: "grid-tile", style: { "--turn": `${((cell * 7) % 5) - 2}` } };
      if (!playable) return h("span", attributes, parts);
      const state = { tabindex: cell ? -1 : 0, disabled: true, "aria-label": "Face down" };
      return h("button", { type: "button", ...attributes, ...state }, parts);
    });
    const trail = svg(
      "svg",
      { class: "grid-trail", viewBox: `0 0 ${size} ${size}`, "aria-hidden": true },
      this.#trail,
      this.#start,
    );
    const role = playable
      ? { role: "group", tabindex: -1, "aria-label": "Letters" }
      : { "aria-hidden": true };
    this.element = h(
      "div",
      { class: "grid-board face-down", style: { "--size": size }, ...role },
      h("div", { class: "grid-tiles" }, this.cells, trail),
    );
  }

  /** The letters reach the page only now. @param {import("./rules.js").Tiles} tiles */
  turnUp(tiles) {
    this.element.classList.remove("face-down");
    this.cells.forEach((tile, cell) => {
      const letter = capitals(tiles[cell][0]) + tiles[cell].slice(1);
      tile.children[1].textContent = letter;
      tile.classList.toggle("wide", letter.length > 1);
      if (tile instanceof HTMLButtonElement) {
        const [column, row] = this.#place(cell);
        tile.disabled = false;
        tile.ariaLabel = this.#nameOf(cell);
        tile.ariaPressed = "false";
        animate(
          tile,
          { transform: ["scaleX(0)", "none"] },
          { duration: 220, delay: 25 * (row + column), fill: "backwards" },
        );
      }
    });
    return this;
  }

  /** @param {Path} path @param {string} [tone] `good`, `bad` or `again`. */
  light(path, tone = "") {
    clearTimeout(this.#flashTimer);
    this.element.dataset.tone = tone;
    this.cells.forEach((tile, cell) => {
      tile.classList.toggle("lit", path.includes(cell));
      if (tile.ariaPressed) tile.ariaPressed = `${!tone && path.includes(cell)}`;
    });
    const points = path.map((cell) => this.#place(cell).map((index) => index + 0.5));
    this.#trail.setAttribute("points", points.join(" "));
    this.#start.setAttribute("r", path.length ? "0.3" : "0");
    this.#start.setAttribute("transform", `translate(${points[0] ?? 0})`);
    return this;
  }

  /**
   * Light a path for a moment, to show how a word was taken.
   * @param {Path} path
   * @param {string} tone
   */
  flash(path, tone) {
    this.light(path, tone);
    path.forEach((cell, step) => {
      for (const part of this.cells[cell].children) {
        if (tone === "good") bounce(part, 35 * step);
        else shake(part);
      }
    });
    this.#flashTimer = setTimeout(() => this.light([]), FLASH_MS);
  }

  /** @param {number} cell @param {{count: number, isFaded: boolean, said: string}} note */
  annotate(cell, { count, isFaded, said }) {
    const tile = this.cells[cell];
    if (count) tile.dataset.count = `${count}`;
    else delete tile.dataset.count;
    tile.classList.toggle("faded", isFaded);
    tile.ariaLabel = said ? `${this.#nameOf(cell)}, ${said}` : this.#nameOf(cell);
  }

  /** @param {number} cell */
  #nameOf(cell) {
    const [column, row] = this.#place(cell);
    return `${this.cells[cell].textContent}, row ${row + 1}, column ${column + 1}`;
  }

  /** @param {number} cell */
  #place(cell) {
    return [cell % this.size, Math.floor(cell / this.size)];
  }
}

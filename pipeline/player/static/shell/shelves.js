/** @file Practice boards: choosing a shelf, and dealing its boards in turn. */

import { choice } from "./controls.js";
import { loadBoard, loadShelfPage, Missing } from "./data.js";
import { fill, h } from "./dom.js";
import { Problem } from "./problem.js";
import { recall, remember } from "./storage.js";
import { capitalised } from "./text.js";

/** @typedef {import("./data.js").Site} Site */
/** @typedef {import("./data.js").Shelf} Shelf */
/** @typedef {import("./data.js").Board} Board */

/** How many withdrawn boards and empty pages a deal steps over before it gives up. */
const MAX_SKIPS = 100;

/**
 * "5×5 Medium".
 * @param {number} size
 * @param {string | null} kind
 */
export const kindLabel = (size, kind) => `${size}×${size} ${capitalised(kind ?? "")}`.trim();

/** @param {Site} site @param {string} game */
export const shelvesOf = (site, game) => site.shelves.filter((shelf) => shelf.game === game);

/** @param {Shelf[]} shelves */
export const sizesOf = (shelves) =>
  [...new Set(shelves.map(({ size }) => size))].sort((a, b) => a - b);

/**
 * The shelf that a board came from, or else one with boards like it.
 * @param {Site} site
 * @param {Board} board
 */
export function shelfOf(site, board) {
  const shelves = shelvesOf(site, board.game);
  const isAlike = (/** @type {Shelf} */ { size, kind }) =>
    size === board.size && kind === (board.difficulty ?? "");
  return shelves.find(({ name }) => name === board.shelf) ?? shelves.find(isAlike);
}

/**
 * The shelf last dealt from, or else the gentlest.
 * @param {Site} site
 * @param {string} game
 * @returns {Shelf | undefined}
 */
export function usualShelf(site, game) {
  const shelves = shelvesOf(site, game);
  return shelves.find(({ name }) => name === recall(`shelf:${game}`)) ?? shelves[0];
}

/** The next board of a shelf, which starts again once all have been dealt. @param {Shelf} shelf */
export async function deal(shelf) {
  const key = `dealt:${shelf.name}`;
  const stored = recall(key);
  const isPlace =
    Array.isArray(stored) &&
    stored.length === 2 &&
    stored.every((n) => Number.isInteger(n) && n >= 0);
  let [page, index] = isPlace && stored[0] < shelf.pages ? stored : [0, 0];
  let boards = await loadShelfPage(shelf, page);
  for (let skips = 0; skips < MAX_SKIPS; skips++) {
    if (index >= boards.length) {
      [page, index] = [(page + 1) % shelf.pages, 0];
      boards = await loadShelfPage(shelf, page);
      if (!boards.length) continue;
    }
    remember(key, [page, ++index]);
    try {
      const board = await loadBoard(shelf.game, boards[index - 1]);
      remember(`shelf:${shelf.game}`, shelf.name);
      return board;
    } catch (error) {
      if (!(error instanceof Missing)) throw error;
    }
  }
  throw new Problem(
    "No boards left",
    "The boards of this kind have been withdrawn. Try another kind.",
  );
}

/**
 * Radio buttons for the sizes and kinds of one game's shelves.
 * @param {Shelf[]} shelves @param {Shelf} chosen @param {(shelf: Shelf) => void} onChoose
 */
export function shelfPicker(shelves, chosen, onChoose) {
  const kinds = h("div");
  const sizes = sizesOf(shelves);

  /** @param {Shelf} shelf */
  function choose(shelf) {
    chosen = shelf;
    onChoose(shelf);
  }

  function showKinds() {
    const ofSize = shelves.filter(({ size }) => size === chosen.size);
    const legend = ofSize.every(({ kind }) => /^(easy|medium|hard)$/.test(kind)) ? "Level" : "Kind";
    fill(
      kinds,
      choice(
        legend,
        ofSize.map((shelf) => [shelf, capitalised(shelf.kind || "standard")]),
        chosen,
        choose,
      ),
    );
  }

  const sizePicker = choice(
    "Size",
    sizes.map((size) => [size, kindLabel(size, null)]),
    chosen.size,
    (size) => {
      const ofSize = shelves.filter((shelf) => shelf.size === size);
      choose(ofSize.find(({ kind }) => kind === chosen.kind) ?? ofSize[0]);
      showKinds();
    },
  );
  showKinds();
  return h("div", { class: "stack" }, sizePicker, shelves.some(({ kind }) => kind) && kinds);
}

/** @file Words to look over once a game is finished: each lights its path, and links to its meaning. */

import { written } from "../../shell/alphabet.js";
import { announce } from "../../shell/announcer.js";
import { button } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { icon } from "../../shell/icons.js";
import { lookupLink } from "../../shell/lookup.js";
import { themeMark, themeTally } from "../../shell/theme.js";
import { Board } from "./board.js";
import { pathOf, tilesOf } from "./rules.js";

/** @import { Child } from "../../shell/dom.js" */
/** @typedef {(word: string, about?: {said: string, before?: Child, after?: Child}) => HTMLElement} MakeChip */

const SHOWN_AT_FIRST = 12;
const LOOKUP_ICON = "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5L20 20";

/**
 * A board, and word buttons that light their paths on it. The first starts lit.
 * @param {import("../../shell/data.js").Site} site @param {import("../../shell/data.js").Board<import("records").GridPlay>} grid
 */
export function pathFinder(site, grid) {
  const { theme = [] } = grid;
  const tiles = tilesOf(grid.board, grid.alphabet);
  const board = new Board(grid.size).turnUp(tiles);
  /** @type {HTMLElement | undefined} */
  let pressed;
  const place = (/** @type {number} */ cell) =>
    `row ${Math.floor(cell / grid.size) + 1} column ${(cell % grid.size) + 1}`;

  /** @type {MakeChip} */
  function chip(word, about) {
    const path = pathOf(tiles, word) ?? [];
    const light = () => {
      if (pressed) pressed.ariaPressed = "false";
      pressed = element;
      element.ariaPressed = "true";
      board.light(path);
    };
    const onclick = () => {
      light();
      announce(`${word}: ${path.map(place).join(", ")}.`);
    };
    const isTheme = theme.includes(word);
    const attributes = {
      type: "button",
      class: "grid-chip",
      "aria-label": about && `${word}, ${about.said}${isTheme ? ", theme word" : ""}`,
      "aria-pressed": false,
      onclick,
    };
    const element = h(
      "button",
      attributes,
      about?.before,
      isTheme && themeMark(),
      written(word),
      " ",
      about?.after,
    );
    if (!pressed) light();
    return h("li", {}, element, lookupLink(site, word, icon({ path: LOOKUP_ICON })));
  }

  const key = `Tap a word to see its path${site.lookup ? ", or its lens to look it up" : ""}.`;
  const themeSection = (/** @type {string[]} */ found) =>
    wordSection(`You found ${themeTally(theme, found)}`, theme, chip);
  return { board, chip, key, themeSection };
}

/**
 * The first few of some words, and a button for the rest.
 * @param {string} title @param {string[]} words @param {(word: string) => HTMLElement} chip
 */
export function wordSection(title, words, chip) {
  if (!words.length) return null;
  const chips = (/** @type {string[]} */ some) => some.map((word) => chip(word));
  const list = h("ul", { class: "grid-chips" }, chips(words.slice(0, SHOWN_AT_FIRST)));
  const showAll = () => {
    fill(list, [...list.children], chips(words.slice(SHOWN_AT_FIRST)));
    list.querySelectorAll("button")[SHOWN_AT_FIRST].focus();
    more.remove();
  };
  const more = button(`Show all ${words.length}`, showAll, "small");
  return h(
    "section",
    { class: "grid-missed" },
    h("h3", {}, title),
    list,
    words.length > SHOWN_AT_FIRST && more,
  );
}

/**
 * The screen after a game.
 * @param {{eyebrow: string, headline: string, detail: string, meter?: Child}} summary
 * @param {Board} board @param {Child} lists @param {HTMLElement} actions
 */
export function resultsScreen({ eyebrow, headline, detail, meter }, board, lists, actions) {
  return h(
    "div",
    { class: "grid-results" },
    h(
      "div",
      { class: "grid-summary" },
      h("p", { class: "eyebrow" }, eyebrow),
      h("h2", { tabindex: -1 }, headline),
      // A line must not end between a count and its noun.
      h("p", { class: "soft" }, detail.replace(/\b(\d+|no) /g, "$1\u00a0")),
      meter,
    ),
    board.element,
    h("div", { class: "grid-lists stack" }, lists),
    h("div", { class: "grid-actions" }, actions),
  );
}

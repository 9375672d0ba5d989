/**
 * @file The results of a round: everyone's words, those that nobody found, and where each one lay.
 */

import { announce } from "../../shell/announcer.js";
import { button } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { counted } from "../../shell/text.js";
import { Board } from "./board.js";
import {
  bonuses,
  longestFirst,
  missedWords,
  namesOf,
  roundLabel,
  roundScores,
  roundsPlayed,
  totals,
} from "./match.js";
import { pathOf, pointsFor, tilesOf } from "./rules.js";
import { RANKS, roundsJudged, soloStanding, verdictOf } from "./verdict.js";

/** @import { GridPlay } from "records" */
/** @typedef {import("./match.js").Match} Match */
/** @typedef {(word: string, isShared?: boolean) => HTMLElement} MakeChip */

const MISSED_AT_FIRST = 12;

/** @param {Match} match @param {HTMLElement} actions */
export function results(match, actions) {
  const { board, chip } = pathFinder(match.grids[match.round]);
  const { headline, detail } = verdictOf(match);
  const summary = h(
    "div",
    { class: "grid-summary" },
    h("p", { class: "eyebrow" }, roundLabel(match) || "Time’s up"),
    h("h2", { tabindex: -1 }, headline),
    h("p", { class: "soft" }, detail),
    match.mode === "solo" && meter(match),
  );
  const [mine, theirs = []] = match.found[match.round];
  const shared = mine.filter((word) => theirs.includes(word));
  const lists = h(
    "div",
    { class: "grid-lists stack" },
    match.grids.length > 1 && roundsTable(match),
    h(
      "div",
      { class: "grid-players" },
      namesOf(match).map((_, player) => playerWords(match, player, shared, chip)),
    ),
    h(
      "p",
      { class: "soft grid-key" },
      "Tap a word to see its path.",
      shared.length > 0 && [" ", dot(), " Found by both."],
    ),
    missed(match, chip),
  );
  return h(
    "div",
    { class: "grid-results" },
    summary,
    board.element,
    lists,
    h("div", { class: "grid-actions" }, actions),
  );
}

/**
 * A board, and word buttons that light their paths on it. The first starts lit.
 * @param {GridPlay} grid
 */
function pathFinder(grid) {
  const tiles = tilesOf(grid.board);
  const board = new Board(grid.size).turnUp(tiles);
  /** @type {HTMLElement | undefined} */
  let pressed;
  const place = (/** @type {number} */ cell) =>
    `row ${Math.floor(cell / grid.size) + 1} column ${(cell % grid.size) + 1}`;

  /** @type {MakeChip} */
  function chip(word, isShared = false) {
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
    const worth = counted(pointsFor(word), "point");
    const name = `${word}, ${worth}${isShared ? ", found by both" : ""}`;
    const attributes = {
      type: "button",
      class: "grid-chip",
      "aria-label": name,
      "aria-pressed": false,
      onclick,
    };
    const element = h(
      "button",
      attributes,
      isShared && dot(),
      word,
      " ",
      h("small", {}, pointsFor(word)),
    );
    if (!pressed) light();
    return h("li", {}, element);
  }

  return { board, chip };
}

const dot = () => h("i", { class: "grid-dot" });

/** @param {Match} match */
function meter(match) {
  const { rank } = soloStanding(match, roundsJudged(match));
  const steps = RANKS.slice(1).map((_, step) =>
    h("i", { class: step < rank ? "reached" : null, style: { "--step": step } }),
  );
  return h(
    "div",
    { class: "grid-meter", role: "img", "aria-label": `Rank ${rank} of ${steps.length}` },
    steps,
  );
}

/** @param {Match} match @param {number} player @param {string[]} shared @param {MakeChip} chip */
function playerWords(match, player, shared, chip) {
  const words = longestFirst(match.found[match.round][player]);
  const bonus = bonuses(match, match.round)[player];
  const score = h("b", { class: "numeral" }, roundScores(match, match.round)[player]);
  return h(
    "section",
    { class: "card grid-player" },
    h("h3", {}, namesOf(match)[player], " ", score),
    h("p", { class: "soft" }, counted(words.length, "word")),
    bonus > 0 && h("p", { class: "grid-bonus" }, `+${bonus} longest word`),
    h(
      "ul",
      { class: "grid-chips" },
      words.map((word) => chip(word, shared.includes(word))),
    ),
  );
}

/** @param {Match} match @param {MakeChip} chip */
function missed(match, chip) {
  const words = missedWords(match);
  if (!words.length) return null;
  const list = h(
    "ul",
    { class: "grid-chips" },
    words.slice(0, MISSED_AT_FIRST).map((word) => chip(word)),
  );
  const showAll = () => {
    fill(
      list,
      [...list.children],
      words.slice(MISSED_AT_FIRST).map((word) => chip(word)),
    );
    list.querySelectorAll("button")[MISSED_AT_FIRST].focus();
    more.remove();
  };
  const more = button(`Show all ${words.length}`, showAll, "small");
  const title = h("h3", {}, match.mode === "solo" ? "Words you missed" : "Words nobody found");
  return h(
    "section",
    { class: "grid-missed" },
    title,
    list,
    words.length > MISSED_AT_FIRST && more,
  );
}

/** @param {Match} match */
function roundsTable(match) {
  const rounds = roundsPlayed(match);
  const titles = ["Player", ...rounds.map((round) => `Round ${round + 1}`), "Total"];
  const rows = namesOf(match).map((name, player) => {
    const scores = [
      ...rounds.map((round) => roundScores(match, round)[player]),
      totals(match)[player],
    ];
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      scores.map((score) => h("td", {}, score)),
    );
  });
  const head = h(
    "tr",
    {},
    titles.map((title) => h("th", { scope: "col" }, title)),
  );
  return h("table", { class: "grid-rounds" }, h("thead", {}, head), h("tbody", {}, rows));
}

/**
 * @file The results of a round: everyone's words, those that nobody found, and where each one lay.
 */

import { h } from "../../shell/dom.js";
import { counted } from "../../shell/text.js";
import {
  bonuses,
  longestFirst,
  missedWords,
  namesOf,
  roundLabel,
  roundScores,
  roundsPlayed,
  totals,
  worthOf,
} from "./match.js";
import { pathFinder, resultsScreen, wordSection } from "./paths.js";
import { RANKS, roundsJudged, soloStanding, verdictOf } from "./verdict.js";

/** @typedef {import("./match.js").Match} Match */
/** @typedef {(word: string, isShared?: boolean) => HTMLElement} MakeChip */

/** @param {import("../../shell/data.js").Site} site @param {Match} match @param {HTMLElement} actions */
export function results(site, match, actions) {
  const finder = pathFinder(site, match.grids[match.round]);
  /** @type {MakeChip} */
  const chip = (word, isShared = false) => {
    const { mark, said } = worthOf(word);
    const about = { before: isShared && dot(), after: h("small", {}, mark) };
    return finder.chip(word, { ...about, said: isShared ? `${said}, found by both` : said });
  };
  const summary = {
    ...verdictOf(match),
    eyebrow: roundLabel(match) || "Time’s up",
    meter: match.mode === "solo" && meter(match),
  };
  const [mine, theirs = []] = match.found[match.round];
  const shared = mine.filter((word) => theirs.includes(word));
  const missed = match.mode === "solo" ? "Words you missed" : "Words nobody found";
  const lists = [
    match.grids.length > 1 && roundsTable(match),
    finder.themeSection(["turns", "together"].includes(match.mode) ? [...mine, ...theirs] : mine),
    h(
      "div",
      { class: "grid-players" },
      namesOf(match).map((_, player) => playerWords(match, player, shared, chip)),
    ),
    h(
      "p",
      { class: "soft grid-key" },
      finder.key,
      shared.length > 0 && [" ", dot(), " Found by both."],
    ),
    wordSection(missed, missedWords(match), chip),
  ];
  return resultsScreen(summary, finder.board, lists, actions);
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

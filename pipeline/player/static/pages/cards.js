/** @file The cards that lead to games. */

import { iconButton } from "../shell/controls.js";
import { shortDate } from "../shell/dates.js";
import { keepFocus } from "../shell/dialogs.js";
import { h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { dayLink } from "../shell/links.js";
import { shareResult, streakBadge } from "../shell/results.js";
import { hideGame, linkTo, recordOf, unfinishedGames } from "../shell/saves.js";
import { isOther, kindLabel, practiceSetsOf, sizesOf, usualOf } from "../shell/practice.js";
import { GAMES, gameNamed, viewFile } from "../views/index.js";

/** @typedef {import("../shell/data.js").Site} Site */
/** @typedef {import("../shell/data.js").PracticeSet} PracticeSet */
/** @typedef {import("../shell/dom.js").Child} Child */

/** @param {Site} site @param {string} date @param {import("../shell/data.js").Entry[]} entries */
export function dailyCards(site, date, entries) {
  const cards = entries.map((entry) => {
    const game = gameNamed(entry.game);
    if (!game) return null;
    const daily = { ...entry, date };
    const link = dayLink(date, entry.slot);
    const { result: outcome, status, progress } = recordOf({ ...entry, date }) ?? {};
    const { title } = entry;
    const kind = kindLabel(entry.size, entry.kind);
    return card(game, link, title, title === game.title ? kind : `${game.title} · ${kind}`, {
      headline: entry.headline,
      blurb: entry.blurb,
      text: outcome ? outcomeLine(outcome) : progress && h("p", { class: "soft" }, progress),
      verb: outcome ? "Result" : status === "playing" ? "Continue" : "Play",
      more: [
        streakBadge(site, entry.slot),
        outcome &&
          iconButton("share", `Share your ${title} result`, () =>
            shareResult(entry, daily, link, outcome),
          ),
      ],
    });
  });
  return h("ul", { class: "game-cards" }, cards);
}

/** @param {import("../shell/saves.js").Outcome} outcome */
const outcomeLine = ({ summary, finished = true }) =>
  h("p", { class: finished ? "outcome" : "soft" }, finished && icon("check"), summary);

/** Every game that is under way, but for those of a day whose cards are on the page. @param {string} [shownDate] */
export function unfinishedList(shownDate) {
  /** @type {HTMLElement[]} */
  const cards = unfinishedGames().flatMap((record) => {
    const game = gameNamed(record.game);
    if (!game || (record.date && record.date === shownDate)) return [];
    const origin = record.date ? shortDate(record.date) : record.name && "With a friend";
    const facts = [kindLabel(record.size, record.kind), origin, record.progress].filter(Boolean);
    const about = facts.join(" · ");
    const hide = () => {
      hideGame(record);
      element.remove();
      if (!list.children.length) section.remove();
      keepFocus();
    };
    const more = iconButton("close", `Hide ${game.title}, ${about}`, hide);
    const element = card(game, linkTo(record), game.title, about, { verb: "Continue", more });
    return element;
  });
  const list = h("ul", { class: "game-cards compact unfinished" }, cards);
  /** @type {HTMLElement} */
  const section = h("div", {}, h("div", { class: "heading" }, h("h2", {}, "Unfinished")), list);
  return cards.length > 0 && section;
}

/** A card for each game that has practice boards. @param {Site} site */
export function practiceCards(site) {
  const cards = GAMES.flatMap((game) => {
    const sets = practiceSetsOf(site, game.name);
    const { other } = game;
    const others = sets.filter(isOther);
    const own = sets.filter((practiceSet) => !others.includes(practiceSet));
    if (other && own.length && others.length) {
      const wish = (/** @type {PracticeSet[]} */ some) =>
        `?set=${encodeURIComponent(usualOf(some).name)}`;
      const second = { ...game, ...other };
      return [practiceCard(game, own, wish(own)), practiceCard(second, others, wish(others))];
    }
    const isBegun = unfinishedGames().some((record) => record.game === game.name && !record.date);
    return sets.length ? practiceCard(game, sets, isBegun ? "?new" : "") : [];
  });
  const live = GAMES.filter(({ name }) => site.live_sizes?.[name]).map((game) => {
    const tagline = "Invite a friend, or play anyone.";
    const link = `#/${game.name}?live=`;
    return card({ ...game, tagline }, link, `Live ${game.title}`, "Two devices", { verb: "Play" });
  });
  return [...cards, ...live];
}

/** @param {import("records").GameCard} game @param {PracticeSet[]} sets @param {string} wish */
function practiceCard(game, sets, wish) {
  const sizes = sizesOf(sets).map((size) => kindLabel(size, null));
  const range = sizes.length > 2 ? `${sizes[0]} to ${sizes.at(-1)}` : sizes.join(" and ");
  return card(game, `#/${game.name}${wish}`, game.title, range, { verb: "Play" });
}

/**
 * @param {import("records").GameCard} game @param {string} href
 * @param {string} title @param {string} kind
 * @param {{verb: string, headline?: string, blurb?: string, text?: Child, more?: Child}} parts
 */
function card(game, href, title, kind, { verb, headline, blurb, text, more }) {
  const look = verb === "Result" ? "" : "primary";
  const link = h(
    "a",
    { class: `button small ${look}`, href, "aria-label": `${verb}: ${title}, ${kind}` },
    verb,
  );
  return h(
    "li",
    { class: "card game-card", "data-hue": game.hue },
    h("div", { class: "game-art" }, h("img", { src: viewFile(game.name, "icon.svg"), alt: "" })),
    h(
      "div",
      { class: "game-words" },
      h("p", { class: "game-kind" }, kind),
      h("h2", {}, title),
      headline && h("p", { class: "game-headline", dir: "auto" }, headline),
      blurb && h("p", { class: "soft game-blurb", dir: "auto" }, blurb),
      text || (!blurb && h("p", { class: "soft game-tagline" }, game.tagline)),
      h("div", { class: "game-actions" }, link, more),
    ),
  );
}

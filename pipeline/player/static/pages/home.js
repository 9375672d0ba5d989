/** @file The home page, and the page of one day. */

import { loadDay } from "../shell/data.js";
import { dateIn, longDate, shortDate, spelled } from "../shell/dates.js";
import { h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { Problem } from "../shell/problem.js";
import { dailyCards, practiceCards, unfinishedList } from "./cards.js";
import { heading, page } from "./layout.js";

/** @typedef {import("../shell/data.js").Site} Site */

/** @param {Site} site */
export async function homePage(site) {
  const practice = practiceCards(site);
  if (!site.daily) {
    if (!practice.length) return noBoardsPage();
    const unfinished = unfinishedList();
    return page(
      "Word games",
      heading("Pick one and play", "Word games"),
      unfinished,
      unfinished && h("div", { class: "heading" }, h("h2", {}, "New game")),
      h("ul", { class: "game-cards" }, practice),
    );
  }
  const today = dateIn(site.timezone);
  const entries = today in site.days ? await loadDay(today) : [];
  const notOut = h(
    "p",
    { class: "card not-out" },
    "Today’s boards are not out yet. Look in again soon.",
  );
  return page(
    "Today",
    heading(longDate(today), "Today’s boards", archiveLink()),
    entries.length ? dailyCards(site, today, entries) : notOut,
    unfinishedList(today),
    practice.length > 0 && [
      h(
        "div",
        { class: "heading" },
        h("h2", {}, "Practice"),
        h("p", { class: "soft" }, "Play as many as you like."),
      ),
      h("ul", { class: "game-cards compact" }, practice),
    ],
  );
}

/** @param {Site} site @param {string} date */
export async function dayPage(site, date) {
  const cards = dailyCards(site, date, await entriesOf(site, date));
  return page(
    longDate(date),
    heading(spelled(date, { weekday: "long" }), shortDate(date), archiveLink()),
    cards,
  );
}

/**
 * A day's boards. A site may hold later days, but shows none before its time.
 * @param {Site} site
 * @param {string} date
 */
export function entriesOf(site, date) {
  const today = dateIn(site.timezone);
  if (date <= today && date in site.days) return loadDay(date);
  if (date < today || !site.daily)
    throw new Problem("No boards that day", `There are none for ${longDate(date)}.`);
  throw new Problem("Not out yet", `The boards for ${longDate(date)} are not out yet.`);
}

const archiveLink = () =>
  h("a", { class: "button small", href: "#/archive" }, icon("calendar"), "Archive");

function noBoardsPage() {
  const advice = h(
    "p",
    { class: "soft" },
    "Make some with ",
    h("code", {}, "puzzlemill build"),
    ", then reload this page.",
  );
  return page(
    "No boards yet",
    h("div", { class: "notice stack" }, h("h1", { tabindex: -1 }, "No boards yet"), advice),
  );
}

/** @file The page for each kind of link. */

import { bookmarkOf, setBookmark } from "../shell/bookmarks.js";
import { loadBoard, loadSite, Missing } from "../shell/data.js";
import { boardLink, dayLink } from "../shell/links.js";
import { dealAny } from "../shell/practice.js";
import { noteWithheld } from "../shell/streaks.js";
import { gameNamed } from "../views/index.js";
import { entriesOf, dayPage, homePage } from "./home.js";
import { playPage } from "./play.js";

/** @typedef {import("../shell/data.js").Site} Site */

/**
 * @param {import("../shell/links.js").Route} route
 * @returns {Promise<{page: import("./layout.js").Page, site: Site, link?: string}>}
 *   With the link to show in place of the one that was followed, if they differ.
 */
export async function resolve(route) {
  if (route.page === "unknown" || ("game" in route && !gameNamed(route.game))) {
    throw new Missing("No such page", "The link may have been cut short or mistyped.");
  }
  const site = await loadSite();
  await noteWithheld(site).catch(() => {}); // the next page asks again
  switch (route.page) {
    case "archive":
      return { site, page: await (await import("./archive.js")).archivePage(site) };
    case "day":
      return { site, page: await dayPage(site, route.date) };
    case "daily":
      return { site, page: await dailyPage(site, route) };
    case "board":
      return practice(site, await loadBoard(route.game, route.board), route.state);
    case "deal":
      return resumeOrDeal(site, route.game);
    default:
      return { site, page: await homePage(site) };
  }
}

/** @param {Site} site @param {{date: string, slot: string, state: URLSearchParams}} route */
async function dailyPage(site, { date, slot, state }) {
  const entry = (await entriesOf(site, date)).find((entry) => entry.slot === slot);
  if (!entry) throw new Missing("No such board", "That day has no board of that name.");
  const board = await loadBoard(entry.game, entry.board);
  return playPage({ site, board, daily: { date, slot }, link: dayLink(date, slot), state });
}

/**
 * @param {Site} site
 * @param {import("../shell/data.js").Board} board
 * @param {URLSearchParams} state
 */
async function practice(site, board, state) {
  const link = boardLink(board.game, board.board);
  const page = await playPage({ site, board, daily: null, link, state });
  return { site, page, link: `${state}` ? `${link}?${state}` : link };
}

/** @param {Site} site @param {string} game */
async function resumeOrDeal(site, game) {
  const bookmark = bookmarkOf(game);
  try {
    if (bookmark)
      return await practice(site, await loadBoard(game, bookmark.board), bookmark.state);
  } catch (error) {
    if (!(error instanceof Missing)) throw error;
    setBookmark(game, null);
  }
  return practice(site, await dealAny(site, game), new URLSearchParams());
}

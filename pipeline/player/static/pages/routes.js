/** @file The page for each kind of link. */

import { loadBoard, loadDay, loadSite, Missing } from "../shell/data.js";
import { dateIn } from "../shell/dates.js";
import { boardLink, dayLink, withState } from "../shell/links.js";
import { dealAny, nextBoard, practiceSetsOf } from "../shell/practice.js";
import { allGames, hideGame, moveToDaily } from "../shell/saves.js";
import { keysFrom } from "../shell/storage.js";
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
  if (["saves", "open:", "daily:"].flatMap(keysFrom).length)
    (await import("../shell/first-release.js")).adoptGames();
  await noteWithheld(site).catch(() => {}); // the next page asks again
  switch (route.page) {
    case "archive":
      return { site, page: await (await import("./archive.js")).archivePage(site) };
    case "record":
      return { site, page: await (await import("./record/page.js")).recordPage(site) };
    case "day":
      return { site, page: await dayPage(site, route.date) };
    case "daily":
      return { site, page: await dailyPage(site, route) };
    case "today":
      return { site, page: await latestPage(site, route) };
    case "board":
      return linked(site, await loadBoard(route.game, route.board), route.state);
    case "deal":
      return resumeOrDeal(site, route.game, route.state);
    default:
      return { site, page: await homePage(site) };
  }
}

/** @param {Site} site @param {{date: string, slot: string, state: URLSearchParams}} route */
async function dailyPage(site, { date, slot, state }) {
  const entry = (await entriesOf(site, date)).find((entry) => entry.slot === slot);
  if (!entry) throw new Missing("No such board", "That day has no board of that name.");
  const board = await loadBoard(entry.game, entry.board);
  const daily = { ...entry, date };
  moveToDaily(board, daily);
  return playPage({ site, board, daily, link: dayLink(date, slot), state });
}

/** A slot that has no board today gives its last one. @param {Site} site @param {{slot: string, state: URLSearchParams}} route */
async function latestPage(site, { slot, state }) {
  const today = dateIn(site.timezone);
  const dates = Object.keys(site.days).filter(
    (day) => day <= today && site.days[day].includes(slot),
  );
  for (const date of dates.sort().reverse()) {
    // A server's index names boards that may yet fail their recheck.
    if ((await loadDay(date)).some((entry) => entry.slot === slot))
      return dailyPage(site, { date, slot, state });
  }
  throw new Missing("No board yet", "This puzzle has no board out yet. Look in again soon.");
}

/**
 * A daily's board is the daily by any link, so that no link gives a second go.
 * @param {Site} site @param {import("../shell/data.js").Board} board @param {URLSearchParams} state
 */
async function linked(site, board, state) {
  const today = dateIn(site.timezone);
  const days = allGames().flatMap((game) => (game.board === board.board && game.date) || []);
  // A board that is on the calendar is in no practice set.
  for (const date of board.shelf ? [] : [today, ...days].filter((date) => date in site.days)) {
    const entry = (await loadDay(date)).find((entry) => entry.board === board.board);
    if (!entry || date > today) continue;
    const page = await dailyPage(site, { date, slot: entry.slot, state });
    return { site, page, link: withState(dayLink(date, entry.slot), state) };
  }
  return practice(site, board, state);
}

/**
 * @param {Site} site
 * @param {import("../shell/data.js").Board} board
 * @param {URLSearchParams} state
 */
async function practice(site, board, state) {
  const link = boardLink(board.game, board.board);
  const page = await playPage({ site, board, daily: null, link, state });
  return { site, page, link: withState(link, state) };
}

/** @param {Site} site @param {string} game @param {URLSearchParams} wish */
async function resumeOrDeal(site, game, wish) {
  const sets = practiceSetsOf(site, game);
  const liveSet = sets.find(({ size }) => site.live_sizes?.[game]?.includes(size));
  // The live lobby needs a page to open on, and any board gives it one.
  if (wish.has("live") && liveSet) return practice(site, await nextBoard(liveSet), wish);
  const latest = allGames().find(
    (record) => record.game === game && !record.date && !record.hidden,
  );
  try {
    if (latest && latest.status !== "over" && !wish.has("new") && !wish.has("set"))
      return await linked(
        site,
        await loadBoard(game, latest.board),
        new URLSearchParams(latest.query),
      );
  } catch (error) {
    if (!(error instanceof Missing && latest)) throw error;
    hideGame(latest);
  }
  const chosen = sets.find(({ name }) => name === wish.get("set"));
  const alike = sets.filter(({ kind }) => !chosen || kind === chosen.kind);
  return practice(site, await dealAny(alike, chosen), new URLSearchParams());
}

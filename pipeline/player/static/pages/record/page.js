/** @file The player's own record: streaks, best and typical results, and the files that hold them. */

import { announce } from "../../shell/announcer.js";
import { button } from "../../shell/controls.js";
import { loadDay } from "../../shell/data.js";
import { dateIn, shortDate } from "../../shell/dates.js";
import { fill, h } from "../../shell/dom.js";
import { kindLabel } from "../../shell/practice.js";
import { Problem } from "../../shell/problem.js";
import { allGames, linkTo } from "../../shell/saves.js";
import { followTheme } from "../../shell/settings.js";
import { noteWithheld, streaksOf } from "../../shell/streaks.js";
import { capitalised, counted } from "../../shell/text.js";
import { GAMES, gameNamed } from "../../views/index.js";
import { heading, loadStyles, page } from "../layout.js";
import { backupText, restore } from "./backup.js";
import { resultsCsv } from "./results-csv.js";
import { standingsOf } from "./standings.js";

/** @import { Site } from "../../shell/data.js" */
/** @import { Child } from "../../shell/dom.js" */
/** @import { Played } from "./standings.js" */

const LATEST = 10;

/** @returns {Played[]} */
const playedGames = () =>
  allGames().flatMap(({ result, ...game }) => (result ? { ...game, result } : []));

/** @param {Site} site */
export async function recordPage(site) {
  await loadStyles(new URL("../../styles/record.css", import.meta.url).href);
  const titles = await slotTitles(site);
  const figures = h("div", { class: "record" });
  const show = () => fill(figures, sections(site, titles));
  show();
  const title = "Your record";
  const content = [heading("Kept on this device", title), figures, filesCard(site, show)];
  // With a `leave` it is not made again when a phone comes back from its file picker.
  return { ...page(title, content), leave: () => {} };
}

/** Every slot, with the title that it has on the latest day, if it ran then. @param {Site} site */
async function slotTitles(site) {
  const days = Object.keys(site.days).filter((date) => date <= dateIn(site.timezone));
  const latest = days.sort().at(-1);
  const entries = latest ? await loadDay(latest).catch(() => []) : [];
  const titleOf = (/** @type {string} */ slot) =>
    (entries.find((entry) => entry.slot === slot) ?? gameNamed(slot))?.title ?? capitalised(slot);
  return new Map(days.flatMap((date) => site.days[date]).map((slot) => [slot, titleOf(slot)]));
}

/** @param {Site} site @param {Map<string, string>} titles */
function sections(site, titles) {
  const games = playedGames();
  if (!games.length)
    return h("p", { class: "card not-out" }, "Finish a game, and it will show here.");
  const streaks = [...titles].map(([slot, title]) => {
    const runs = streaksOf(site, slot);
    const played = games.filter((game) => game.slot === slot).length;
    return [title, played, runs[0], Math.max(...runs)];
  });
  const results = GAMES.map(({ name, title }) => {
    const rows = standingsOf(games.filter(({ game }) => game === name));
    return table(title, ["Kind", "Played", "Best", "Typical"], rows);
  });
  return [
    table("Streaks", ["Daily", "Played", "Now", "Longest"], streaks),
    ...results,
    latest(games),
  ];
}

/** @param {string} title @param {string[]} columns @param {(string | number)[][]} rows */
function table(title, columns, rows) {
  if (!rows.length) return null;
  const head = columns.map((column) => h("th", { scope: "col", class: "eyebrow" }, column));
  const body = rows.map(([name, ...cells]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      cells.map((cell) => h("td", {}, cell)),
    ),
  );
  const parts = [h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)];
  return section(title, h("table", { "aria-label": title }, parts));
}

/** @param {Played[]} games */
function latest(games) {
  const items = games.slice(0, LATEST).map((game) => {
    const what = game.date ? shortDate(game.date) : kindLabel(game.size, game.kind);
    const name = `${gameNamed(game.game)?.title ?? game.game} · ${what}`;
    const summary = h("span", { class: "soft" }, game.result.summary);
    return h("li", {}, h("a", { href: linkTo(game) }, name), " ", summary);
  });
  return section("Latest", h("ul", {}, items));
}

/** @param {string} title @param {...Child} content */
const section = (title, ...content) =>
  h("section", { class: "card stack record-card" }, h("h2", {}, title), ...content);

/** @param {Site} site @param {() => void} onLoad */
function filesCard(site, onLoad) {
  const today = dateIn(site.timezone);
  const report = h("p", { class: "record-report", hidden: true });
  /** @param {string} text @param {boolean} isGood */
  const say = (text, isGood) => {
    Object.assign(report, { textContent: text, hidden: false });
    report.classList.toggle("bad", !isGood);
    announce(text);
  };
  const picker = h("input", { type: "file", accept: ".json,application/json", hidden: true });
  picker.onchange = async () => {
    const file = picker.files?.[0];
    try {
      if (!file) return;
      const { added, kept } = await restore(file);
      await noteWithheld(site).catch(() => {});
      followTheme();
      onLoad();
      const rest = kept ? ` This device already had ${kept} of the file’s games.` : "";
      say(`Loaded ${counted(added, "game")}.${rest}`, true);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      say(`${error.title}. ${error.message}`, false);
    } finally {
      picker.value = "";
    }
  };
  const saveResults = () => {
    const text = resultsCsv(playedGames());
    if (text) download(`results-${today}.csv`, text, "text/csv");
    else say("There are no results to download yet.", false);
  };
  const save = () => download(`games-${today}.json`, backupText(), "application/json");
  const note = "Save your games, streaks and settings to a file, and load it on another device.";
  return section(
    "Take it with you",
    h("p", { class: "soft" }, note),
    h(
      "div",
      { class: "actions" },
      button("Save to a file", save, "small"),
      button("Load a file", () => picker.click(), "small"),
      button("Download results (CSV)", saveResults, "small"),
    ),
    picker,
    report,
  );
}

/** @param {string} name @param {string} text @param {string} type */
function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

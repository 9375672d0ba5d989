/** @file The archive: every day that is out, a month at a time, newest first. */

import { loadDay } from "../shell/data.js";
import { dateIn, longDate, spelled } from "../shell/dates.js";
import { fill, h } from "../shell/dom.js";
import { dayLink } from "../shell/links.js";
import { allGames } from "../shell/saves.js";
import { heading, loadStyles, page } from "./layout.js";

/** @typedef {import("../shell/data.js").Site} Site */

/** @param {Site} site */
export async function archivePage(site) {
  await loadStyles(new URL("../styles/archive.css", import.meta.url).href);
  const today = dateIn(site.timezone);
  const dates = Object.keys(site.days).filter((date) => date <= today);
  const months = [...new Set(dates.map((date) => date.slice(0, 7)))].sort().reverse();
  const games = allGames().filter(({ result }) => result && result.finished !== false);
  const done = new Set(games.map(({ date, slot }) => `${date}/${slot}`));
  const note = months.length
    ? "A filled dot is a board that you have finished."
    : "No day is out yet.";
  return page(
    "Archive",
    heading("Every day so far", "Archive"),
    h("p", { class: "soft archive-note" }, note),
    h(
      "div",
      { class: "months" },
      months.map((month) => monthCard(site, month, today, done)),
    ),
  );
}

/** @param {Site} site @param {string} month @param {string} today @param {Set<string>} done */
function monthCard(site, month, today, done) {
  const first = new Date(`${month}-01`);
  const length = new Date(
    Date.UTC(first.getUTCFullYear(), first.getUTCMonth() + 1, 0),
  ).getUTCDate();
  const days = Array.from({ length }, (_, index) =>
    dayCell(site, `${month}-${`${index + 1}`.padStart(2, "0")}`, today, done),
  );
  days[0].style.gridColumnStart = `${first.getUTCDay() || 7}`;
  const initials = [..."MTWTFSS"].map((initial) =>
    h("span", { class: "eyebrow", "aria-hidden": true }, initial),
  );
  const title = h("h2", {}, spelled(`${month}-01`, { month: "long", year: "numeric" }));
  return h(
    "section",
    { class: "card month stack" },
    title,
    h("div", { class: "month-days" }, initials, days),
    titledBoards(site.titled.filter((date) => date.startsWith(month) && date <= today)),
  );
}

/** Their days are fetched once the list is nearly in view. @param {string[]} dates */
function titledBoards(dates) {
  if (!dates.length) return null;
  const list = h("ul", { class: "month-titles" });
  const load = async () => fill(list, (await Promise.all(dates.map(titlesOn))).flat());
  const observer = new IntersectionObserver(
    (changes) => {
      if (!changes.some((change) => change.isIntersecting)) return;
      observer.disconnect();
      load();
    },
    { rootMargin: "100%" },
  );
  observer.observe(list);
  return list;
}

/** @param {string} date */
async function titlesOn(date) {
  const entries = await loadDay(date).catch(() => []); // the day's own link still says what is wrong
  return entries
    .filter(({ headline, blurb }) => headline || blurb)
    .map(({ slot, title, headline, blurb }) =>
      h(
        "li",
        {},
        h(
          "p",
          { class: "eyebrow" },
          `${spelled(date, { day: "numeric", month: "short" })} · ${title}`,
        ),
        h("a", { href: dayLink(date, slot), dir: "auto" }, headline || title),
        blurb && h("p", { class: "soft", dir: "auto" }, blurb),
      ),
    );
}

/** @param {Site} site @param {string} date @param {string} today @param {Set<string>} done */
function dayCell(site, date, today, done) {
  const number = Number(date.slice(8));
  if (date > today || !(date in site.days))
    return h("span", { class: "day soft", "aria-hidden": true }, number);
  const finished = site.days[date].map((slot) => done.has(`${date}/${slot}`));
  const count = finished.filter(Boolean).length;
  const name = `${longDate(date)}: ${count} of ${finished.length} finished`;
  const dots = finished.map((isDone) => h("i", { class: isDone ? "done" : null }));
  const attributes = {
    class: "day",
    href: dayLink(date),
    "aria-label": name,
    "aria-current": date === today ? "date" : null,
  };
  return h("a", attributes, number, h("span", { class: "day-dots" }, dots));
}

/** @file Shows the page that the address names, and keeps it up to date. */

import { problemPage } from "./pages/layout.js";
import { resolve } from "./pages/routes.js";
import { whileBusy } from "./shell/busy.js";
import { dateIn } from "./shell/dates.js";
import { closeDialogs } from "./shell/dialogs.js";
import { startEmbed } from "./shell/embed.js";
import { parseLink } from "./shell/links.js";
import { keepOfflineCopy } from "./shell/offline.js";
import { isRecordKey } from "./shell/saves.js";
import { followTheme } from "./shell/settings.js";
import { onChange } from "./shell/storage.js";
import { watchTaps } from "./shell/taps.js";

/** @typedef {import("./pages/layout.js").Page} Page */

const WATCH_MS = 30_000;
const SITE_NAME = document.title;

/** @type {Page | null} */
let current = null;
/** Whether the page would differ if it were made again now. */
let isOutOfDate = () => false;
/** Counts visits, so that a slow page cannot replace a later one. */
let visits = 0;

async function visit() {
  const visitNumber = ++visits;
  try {
    const { page, site, link } = await whileBusy(resolve(parseLink(location.hash)));
    if (visitNumber !== visits) return;
    if (link) history.replaceState(null, "", link);
    const today = dateIn(site.timezone);
    const isAwaited = site.daily && !(today in site.days);
    isOutOfDate = () => !page.leave && (isAwaited || dateIn(site.timezone) !== today);
    show(page);
    if (site.daily || site.shelves.length) keepOfflineCopy();
  } catch (error) {
    if (visitNumber !== visits) return;
    isOutOfDate = () => false;
    show(problemPage(error, visit));
  }
}

/** @param {Page} page */
function show(page) {
  const isFirst = current === null;
  const isRefresh = current?.title === page.title && !page.enter;
  if (isRefresh && mainOf(page)?.isEqualNode(current && mainOf(current))) return;
  current?.leave?.();
  current = page;
  closeDialogs();
  document.title = `${page.title} · ${SITE_NAME}`;
  document.body.dataset.hue = page.hue ?? "marigold";
  document.querySelector("#app")?.replaceChildren(page.element);
  page.element.classList.toggle("arriving", !isRefresh);
  if (!isRefresh) scrollTo(0, 0);
  if (!isFirst) page.element.querySelector("h1")?.focus({ preventScroll: true });
  page.enter?.();
}

/** @param {Page} page */
const mainOf = (page) => page.element.querySelector("main");

/** Make the page again, but never from under a game or a dialog. */
function refresh() {
  if (!document.hidden && current && !current.leave && !document.querySelector("dialog[open]"))
    visit();
}

followTheme();
startEmbed();
watchTaps();
visit();
addEventListener("hashchange", visit);
addEventListener("online", refresh);
document.addEventListener("visibilitychange", refresh);
onChange((key) => isRecordKey(key) && refresh());
setInterval(() => isOutOfDate() && refresh(), WATCH_MS);

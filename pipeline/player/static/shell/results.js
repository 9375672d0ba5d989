/** @file What follows a game: a streak's badge, a result to share, and the way to the next. */

import { gameNamed } from "../views/index.js";
import { button } from "./controls.js";
import { shortDate } from "./dates.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { address } from "./links.js";
import { shareText } from "./share.js";
import { kindLabel } from "./practice.js";
import { streaksOf } from "./streaks.js";

/** @param {import("./data.js").Site} site @param {string} slot */
export function streakBadge(site, slot) {
  const [streak] = streaksOf(site, slot);
  return streak > 0 && h("p", { class: "streak" }, icon("flame"), `${streak}-day streak`);
}

/**
 * @param {import("./data.js").Preview} preview @param {import("./data.js").Dated | null} daily
 * @param {string} link @param {import("./saves.js").Outcome} outcome
 */
export function shareResult(preview, daily, link, { summary, lines = [], mode, challenge }) {
  const title = `${gameNamed(preview.game)?.title} ${kindLabel(preview.size, mode || preview.difficulty)}`;
  const heading = daily ? `${title} · ${shortDate(daily.date)}` : title;
  const told = [daily?.headline, daily?.blurb].filter(Boolean);
  return shareText([heading, ...told, summary, ...lines, address(link, challenge)].join("\n"));
}

/** What to offer once a game is finished. @param {import("./session.js").Session} session */
export function endActions(session) {
  const { site, daily, practiceSet } = session;
  const share = () => session.outcome && session.share(session.outcome);
  const onward =
    practiceSet && !daily
      ? button("Next board", () => session.dealFrom(practiceSet), "primary")
      : h("a", { class: "button primary", href: "#/" }, "More games");
  return h(
    "div",
    { class: "actions" },
    daily && streakBadge(site, daily.slot),
    button([icon("share"), "Share"], share),
    onward,
  );
}

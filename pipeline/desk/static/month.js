/** @file The month at a glance, and the bar above it. */

import { button, iconButton } from "../../player/static/shell/controls.js";
import { h } from "../../player/static/shell/dom.js";
import { icon } from "../../player/static/shell/icons.js";
import { capitalised, counted } from "../../player/static/shell/text.js";
import { dayName, daysOf, monthName, weekdayOf } from "./days.js";
import { FLAG, LOCK, PIN, hueOf, isNotable, standing } from "./marks.js";
import { keyOf } from "./server.js";

/** @typedef {import("./server.js").Place} Place */
/** @typedef {import("./server.js").Month} Month */
/** @typedef {import("./desk.js").Desk} Desk */

const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

/** @param {Month} month @param {(name: string) => void} run Runs a command by its name. */
export function bar({ month, status, places }, run) {
  const hasGaps = places.some((place) => !place.entry && place.date >= status.today);
  const left = `${counted(status.days_left, "day")} left`;
  return [
    h(
      "div",
      { class: "month-picker" },
      iconButton("back", "Previous month", () => run("earlier")),
      h("h1", {}, monthName(month)),
      iconButton("forward", "Next month", () => run("later")),
    ),
    h(
      "p",
      { class: "days-left", title: `Today is ${status.today} in ${status.timezone}` },
      h("strong", { class: status.low ? "low" : "" }, status.low ? `Running low: ${left}` : left),
      h("span", { class: "soft" }, counted(status.drafts, "draft")),
    ),
    h(
      "div",
      { class: "actions" },
      hasGaps && button("Fill month", () => run("fill"), "small primary"),
      button("Today", () => run("today"), "small"),
      button("Bans", () => run("bans"), "small"),
      button("Embed", () => run("embed"), "small"),
      button("Keys", () => run("keys"), "small"),
    ),
  ];
}

/** @param {Month} month @param {Desk} desk */
export function monthGrid({ month, status, places }, desk) {
  const days = daysOf(month).map((date) => {
    const own = places.filter((place) => place.date === date);
    const attributes = {
      class: date < status.today ? "day past" : "day",
      "aria-current": date === status.today ? "date" : null,
      style: { "grid-column": weekdayOf(date) + 1 },
    };
    const locked = own.some((place) => place.entry?.locked);
    const head = h(
      "p",
      { class: "numeral", "aria-hidden": true },
      h("b", {}, Number(date.slice(8))),
      locked && icon(LOCK),
    );
    return h(
      "li",
      attributes,
      head,
      own.map((place) => chip(place, desk)),
    );
  });
  const names = WEEKDAYS.map((name) => h("span", { class: "eyebrow" }, name));
  return [
    h("p", { class: "weekdays", "aria-hidden": true }, names),
    h("ol", { class: "days" }, days),
    legend(places),
  ];
}

/** @param {Place} place @param {Desk} desk */
function chip(place, desk) {
  const flags = (desk.flags.get(keyOf(place)) ?? []).filter(isNotable);
  const state = standing(place, flags);
  const isChosen = place === desk.place;
  const more = [
    place.entry?.difficulty,
    flags.length && "flagged",
    place.entry?.locked && "locked",
  ];
  const name = [dayName(place.date), place.label, state, ...more].filter(Boolean).join(", ");
  return h(
    "button",
    {
      type: "button",
      class: `chip ${state}`,
      "data-hue": hueOf(place),
      "data-place": keyOf(place),
      "aria-label": name,
      "aria-pressed": isChosen,
      title: name,
      tabindex: isChosen ? 0 : -1,
      onclick: () => desk.go(place.date, place.slot),
    },
    h("span", {}, desk.showsAnswer ? headline(place) : capitalised(place.slot)),
    place.entry?.source === "pinned" && icon(PIN),
    flags.length > 0 && icon(FLAG),
    state === "approved" && icon("check"),
  );
}

/** The word that best tells one board from another. @param {Place} place */
function headline({ entry, label }) {
  const [longest = ""] = entry?.featured.toSorted((one, other) => other.length - one.length) ?? [];
  return longest.toUpperCase() || label;
}

/** @param {Place[]} places */
function legend(places) {
  // The slots of one game share its colour.
  const hues = [...new Set(places.map(hueOf))].map((hue) => {
    const labels = places.filter((place) => hueOf(place) === hue).map((place) => place.label);
    return h("span", { class: "hue", "data-hue": hue }, [...new Set(labels)].join(", "));
  });
  /** @param {string} look @param {string} text @param {Parameters<typeof icon>[0]} [shape] */
  const sample = (look, text, shape) =>
    h("span", { class: `chip ${look}` }, h("span", {}, text), shape && icon(shape));
  const samples = [
    sample("draft", "Draft"),
    sample("approved", "Approved", "check"),
    sample("draft", "Pinned", PIN),
    sample("draft", "Flagged", FLAG),
    sample("withheld", "Withheld", FLAG),
  ];
  return h(
    "p",
    { class: "legend", "aria-hidden": true },
    hues,
    h("span", { class: "samples" }, samples),
  );
}

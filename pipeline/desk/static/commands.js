/** @file Everything that an editor can do, with its keys. The buttons and the help come from here too. */

import { toast } from "../../player/static/shell/announcer.js";
import { openDialog } from "../../player/static/shell/dialogs.js";
import { h } from "../../player/static/shell/dom.js";
import { openEmbedCode } from "./embed.js";
import { openBanForm, openBanList } from "./bans.js";
import { daysAfter, daysOf, monthOf, monthsAfter } from "./days.js";
import { openEditor } from "./editor/editor.js";
import { openNoteForm, openPinForm, openRejectForm, openTitleForm } from "./forms.js";
import { playAddress } from "./server.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {import("./server.js").Place} Place */
/** @typedef {{label: string, help?: string, key: string, run: (desk: Desk, word?: string) => unknown}} Command */

/** @param {(desk: Desk, place: Place) => unknown} run @returns {Command["run"]} */
const onPlace = (run) => (desk) => desk.place && run(desk, desk.place);
/** @param {(desk: Desk, place: Place) => unknown} run */
const onBoard = (run) => onPlace((desk, place) => place.entry && run(desk, place));

/** @type {Record<string, Command>} */
export const COMMANDS = {
  approve: {
    label: "Approve",
    help: "Approve, and go to the next draft",
    key: "a",
    run: onBoard(approve),
  },
  unapprove: {
    label: "Unapprove",
    help: "Make it a draft again",
    key: "u",
    run: onBoard((desk, place) => place.entry?.approved && desk.change("unapprove")),
  },
  reject: {
    label: "Reject",
    help: "Reject it for good, with a note",
    key: "r",
    run: onBoard(openRejectForm),
  },
  replace: {
    label: "Replace",
    help: "Replace it; the notes can bring it back",
    key: "x",
    run: onBoard((desk) => desk.change("replace")),
  },
  play: {
    label: "Play-test",
    help: "Play it in a new tab",
    key: "p",
    run: onBoard((_, place) => open(playAddress(place), "_blank", "noopener")),
  },
  answer: {
    label: "Answer",
    help: "Show or hide all answers",
    key: "s",
    run: (desk) => desk.toggleAnswer(),
  },
  ban: {
    label: "Ban",
    help: "Ban or allow a word",
    key: "b",
    run: (desk, word) => openBanForm(desk, word),
  },
  bans: { label: "List your bans", key: "l", run: openBanList },
  note: { label: "Note", help: "Write a note", key: "c", run: onBoard(openNoteForm) },
  pin: { label: "Pin", help: "Pin a typed or themed board", key: "i", run: onPlace(openPinForm) },
  edit: {
    label: "Edit",
    help: "Build or change a board, cell by cell",
    key: "e",
    run: onPlace((desk, place) =>
      place.editable ? openEditor(desk, place) : toast(`${place.label} has no board editor.`),
    ),
  },
  title: {
    label: "Title",
    help: "Give it a title and a blurb",
    key: "h",
    run: onBoard(openTitleForm),
  },
  make: {
    label: "Make a board",
    help: "Fill an empty place",
    key: "m",
    run: onPlace((desk, place) => desk.change("fill", { days: place.date })),
  },
  fill: { label: "Fill the rest of the month", key: "f", run: fillMonth },
  draft: { label: "Next draft", key: "n", run: onPlace(nextDraft) },
  next: { label: "Next board", key: "j", run: onPlace((desk, place) => step(desk, place, 1)) },
  previous: {
    label: "Previous board",
    key: "k",
    run: onPlace((desk, place) => step(desk, place, -1)),
  },
  left: {
    label: "Previous day",
    key: "ArrowLeft",
    run: onPlace((desk, place) => across(desk, place, -1)),
  },
  right: {
    label: "Next day",
    key: "ArrowRight",
    run: onPlace((desk, place) => across(desk, place, 1)),
  },
  up: {
    label: "Board above",
    key: "ArrowUp",
    run: onPlace((desk, place) => down(desk, place, -1)),
  },
  down: {
    label: "Board below",
    key: "ArrowDown",
    run: onPlace((desk, place) => down(desk, place, 1)),
  },
  earlier: { label: "Previous month", key: "[", run: (desk) => turn(desk, -1) },
  later: { label: "Next month", key: "]", run: (desk) => turn(desk, 1) },
  today: { label: "Today", key: "t", run: (desk) => desk.go("", "") },
  embed: { label: "Put a game in your page", key: "w", run: openEmbedCode },
  keys: { label: "These keys", key: "?", run: openKeys },
};

/** @param {Desk} desk @param {Place} place */
async function approve(desk, place) {
  if (
    (await desk.change("approve")) &&
    desk.place?.date === place.date &&
    desk.place.slot === place.slot
  ) {
    await nextDraft(desk, desk.place);
  }
}

/** The next in this month, or the first of a later month's. @param {Desk} desk @param {Place} place */
async function nextDraft(desk, place) {
  const places = desk.month?.places ?? [];
  const found = places
    .slice(places.indexOf(place) + 1)
    .find((each) => each.entry && !each.entry.approved);
  const target = found ?? desk.month?.later_draft;
  if (target) await desk.go(target.date, target.slot);
  else toast("No later board is a draft.");
}

/** @param {Desk} desk */
function fillMonth(desk) {
  if (!desk.month) return;
  const { month, status } = desk.month;
  if (month < monthOf(status.today)) toast("This month is over.");
  else
    desk.change("fill", {
      date: "",
      slot: "",
      board: "",
      days: month === monthOf(status.today) ? `${status.today}..${daysOf(month).at(-1)}` : month,
    });
}

/** @param {Desk} desk @param {Place} place @param {1 | -1} way */
function step(desk, place, way) {
  const places = desk.month?.places ?? [];
  const target = places[places.indexOf(place) + way];
  return target
    ? desk.go(target.date, target.slot)
    : across(desk, place, way, edgeSlot(desk, place, way));
}

/** @param {Desk} desk @param {Place} place @param {1 | -1} way */
function across(desk, place, way, slot = place.slot) {
  const days = [...new Set(desk.month?.places.map((each) => each.date))];
  const beyond = way > 0 ? monthsAfter(place.date, 1) : daysAfter(monthsAfter(place.date, 0), -1);
  return desk.go(days[days.indexOf(place.date) + way] ?? beyond, slot);
}

/** Through the day's boards, then on to the next week. @param {Desk} desk @param {Place} place @param {1 | -1} way */
function down(desk, place, way) {
  const own = placesOn(desk, place.date);
  const target = own[own.indexOf(place) + way];
  return target
    ? desk.go(target.date, target.slot)
    : desk.go(daysAfter(place.date, 7 * way), edgeSlot(desk, place, way));
}

/** The slot by which to enter another day. @param {Desk} desk @param {Place} place @param {1 | -1} way */
const edgeSlot = (desk, place, way) => placesOn(desk, place.date).at(way > 0 ? 0 : -1)?.slot ?? "";

/** @param {Desk} desk @param {string} date */
const placesOn = (desk, date) => desk.month?.places.filter((place) => place.date === date) ?? [];

/** @param {Desk} desk @param {number} months */
const turn = (desk, months) =>
  desk.month && desk.go(monthsAfter(desk.month.month, months), desk.place?.slot ?? "");

function openKeys() {
  const rows = Object.values(COMMANDS).map(({ label, help, key }) => {
    const name = key.replace("Arrow", "");
    return h("li", {}, h("kbd", {}, name.length > 1 ? name : name.toUpperCase()), help ?? label);
  });
  openDialog("Keys", h("ul", { class: "keys" }, rows));
}

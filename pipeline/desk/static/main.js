/** @file Starts the desk: draws its state, and passes keys to its commands. */

import { button } from "../../player/static/shell/controls.js";
import { fill, h } from "../../player/static/shell/dom.js";
import { followTheme } from "../../player/static/shell/settings.js";
import { boardPanel } from "./board.js";
import { COMMANDS } from "./commands.js";
import { Desk } from "./desk.js";
import { bar, monthGrid } from "./month.js";
import { watchPointer } from "./pointer.js";
import { tray } from "./tray.js";

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** Redraw a part of the page if it has changed, leaving the focus on what stands where it was. @param {HTMLElement} part @param {Parameters<typeof fill>[1]} content */
function redraw(part, content) {
  const fresh = /** @type {HTMLElement} */ (part.cloneNode());
  fill(fresh, content);
  if (fresh.isEqualNode(part)) return;
  const stops = () =>
    /** @type {HTMLElement[]} */ ([
      ...part.querySelectorAll("button:not([tabindex='-1']), summary"),
    ]);
  const place = stops().findIndex((stop) => stop === document.activeElement);
  part.replaceChildren(...fresh.childNodes);
  stops()[place]?.focus({ preventScroll: true });
}

const PARTS = {
  month() {
    if (!desk.month) return;
    const isInMonth =
      find("#month").contains(document.activeElement) || document.activeElement === document.body;
    redraw(
      find("#bar"),
      bar(desk.month, (name) => COMMANDS[name].run(desk)),
    );
    redraw(find("#month"), monthGrid(desk.month, desk));
    if (isInMonth) find("#month [aria-pressed=true]")?.focus({ preventScroll: true });
  },
  board() {
    redraw(find("#board"), desk.place && boardPanel(desk.place, desk));
  },
  scroll() {
    find("#month [aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
    find("#board").scrollTop = 0;
  },
  notices() {
    const retry = button("Reload", () => location.reload(), "small");
    redraw(find("#trouble"), desk.trouble && [h("p", {}, desk.trouble), retry]);
    redraw(find("#jobs"), tray(desk));
  },
};

const desk = new Desk((part) => PARTS[part]());

/** @param {KeyboardEvent} event */
function onKey(event) {
  // Held down, Enter would press a button again and again.
  if (event.key === "Enter" && event.repeat) event.preventDefault();
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]"))
    return;
  const isArrow = event.key.startsWith("Arrow");
  // Arrows scroll the board's panel, and a held key must not approve a month unseen.
  if (isArrow ? find("#board").contains(document.activeElement) : event.repeat) return;
  const command = Object.values(COMMANDS).find(
    ({ key }) => key.toLowerCase() === event.key.toLowerCase(),
  );
  if (!command) return;
  event.preventDefault();
  command.run(desk);
}

function followLink() {
  const [, date = "", slot = ""] = /^#(\d{4}-\d\d-\d\d)\/?(.*)/.exec(location.hash) ?? [];
  desk.go(date, slot);
}

followTheme();
watchPointer();
followLink();
desk.jobs.follow();
addEventListener("keydown", onKey);
addEventListener("hashchange", followLink);
// A command, a spreadsheet or another tab may have changed the files meanwhile.
addEventListener("focus", () => {
  desk.jobs.follow();
  if (!document.querySelector("dialog[open]")) desk.load();
});

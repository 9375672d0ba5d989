/** @file A board's theme words: counting those that are found, and marking them. */

import { h } from "./dom.js";

const THEME_MARK = "★";

/** @param {string[]} theme @param {string[]} found */
const themeCount = (theme, found) => theme.filter((word) => found.includes(word)).length;

/** Such as `1 of 3 theme words`. It names none. @param {string[]} theme @param {string[]} found */
export const themeTally = (theme, found) =>
  `${themeCount(theme, found)} of ${theme.length} theme word${theme.length === 1 ? "" : "s"}`;

/** A line for a shared result, if there is a theme. @param {string[] | undefined} theme @param {string[]} found */
export const themeLines = (theme, found) =>
  theme?.length ? [`${THEME_MARK} ${themeTally(theme, found)}`] : [];

/** Goes before a theme word. */
export const themeMark = () =>
  h("span", { class: "theme-mark", role: "img", "aria-label": "Theme word" }, THEME_MARK);

/** The running count, which is hidden on a board with no theme. @param {string[]} theme */
export function themeCounter(theme) {
  const element = h("span", { class: "theme-count", role: "img", hidden: !theme.length });
  /** @param {string[]} found */
  function show(found) {
    element.textContent = `${THEME_MARK} ${themeCount(theme, found)} of ${theme.length}`;
    element.ariaLabel = element.title = themeTally(theme, found);
  }
  return { element, show };
}

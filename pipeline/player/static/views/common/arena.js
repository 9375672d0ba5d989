/** @file The screen of a board game: a strip of facts, the board, a panel and a row of tools. */

import { h } from "../../shell/dom.js";
import { icon } from "../../shell/icons.js";

/** @import { Child } from "../../shell/dom.js" */

/** @param {{strip: Child, board: Child, panel: Child, tools: Child}} parts */
export function arena({ strip, board, panel, tools }) {
  return h(
    "div",
    { class: "arena" },
    h("div", { class: "arena-strip" }, strip),
    h("div", { class: "arena-board" }, board),
    h("div", { class: "arena-panel" }, panel),
    h("div", { class: "arena-tools" }, tools),
  );
}

/** @param {string} path An icon's outline. @param {string} label @param {() => void} action */
export function tool(path, label, action) {
  const onclick = () => element.ariaDisabled !== "true" && action();
  const element = h("button", { type: "button", class: "tool", onclick }, icon({ path }), label);
  return element;
}

/** For a hint whose second step is the answer, which a double tap must not show. @param {() => void} action */
export function hintTool(action) {
  const element = tool(HINT_ICON, "Hint", action);
  element.dataset.singleTap = "";
  return element;
}

/** Unlike `disabled`, this lets a tool keep the focus. @param {Element} element @param {boolean} on */
export function enable(element, on) {
  element.ariaDisabled = `${!on}`;
}

/** How a game ended. @param {string} title @param {...Child} content */
export function resultCard(title, ...content) {
  return h("section", { class: "result" }, h("h2", { tabindex: -1 }, title), ...content);
}

export const HINT_ICON =
  "M9.5 21h5M9 17.5c0-2.5-3.5-3.7-3.5-8a6.5 6.5 0 0 1 13 0c0 4.3-3.5 5.5-3.5 8z";
export const AGAIN_ICON = "M4 4v5h5M4.5 9A8.2 8.2 0 1 1 4 14";

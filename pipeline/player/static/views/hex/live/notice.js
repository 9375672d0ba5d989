/** @file What stands in place of the board until a live game has begun, or if it cannot. */

import { announce } from "../../../shell/announcer.js";
import { fill, h } from "../../../shell/dom.js";
import { coverPicture } from "../help.js";

/** @import { Child } from "../../../shell/dom.js" */

/**
 * The server often repeats itself, so a notice that is already showing is left alone.
 * @param {HTMLElement} stage @param {string} title @param {string} text @param {...Child} content
 */
export function showNotice(stage, title, text, ...content) {
  const said = `${title}. ${text}`;
  if (stage.querySelector(".hex-notice")?.getAttribute("data-said") === said) return;
  const heading = h("h2", { tabindex: -1 }, title);
  const hadFocus = stage.contains(document.activeElement);
  fill(
    stage,
    h(
      "div",
      { class: "hex-lobby hex-notice", "data-said": said },
      h("header", {}, coverPicture(), heading),
      h("div", { class: "stack" }, h("p", { class: "soft" }, text), ...content),
    ),
  );
  if (hadFocus) heading.focus();
  announce(said);
}

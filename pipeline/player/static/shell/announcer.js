/** @file Messages for a screen reader, and short ones for everybody. */

import { h } from "./dom.js";

const LINGER_MS = 3000;

/** Say something to a screen reader. @param {string} message */
export function announce(message) {
  // An open dialog makes the rest of the page inert, so it carries a live region of its own.
  const region =
    document.querySelector("dialog[open] [aria-live]") ?? document.querySelector("#announcer");
  const line = h("p", {}, message);
  region?.append(line);
  while (region && region.children.length > 3) region.firstElementChild?.remove();
}

/** Show a message for a moment, and announce it. @param {string} message */
export function toast(message) {
  const element = h("p", { class: "toast", "aria-hidden": true }, message);
  document.querySelector(".toast")?.remove();
  (document.querySelector("dialog[open]") ?? document.body).append(element);
  setTimeout(() => element.remove(), LINGER_MS);
  announce(message);
}

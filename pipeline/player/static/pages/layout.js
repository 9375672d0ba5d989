/** @file What the pages share. */

import { button, iconButton } from "../shell/controls.js";
import { Missing } from "../shell/data.js";
import { h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { Problem } from "../shell/problem.js";
import { openSettings } from "../shell/settings.js";

/**
 * @typedef {object} Page
 * @property {string} title
 * @property {HTMLElement} element
 * @property {string} [hue]
 * @property {() => void} [enter] Called once the element is in the document.
 * @property {() => void} [leave]
 */

/** @param {string} title @param {...import("../shell/dom.js").Child} content @returns {Page} */
export function page(title, ...content) {
  const element = h(
    "div",
    { class: "page" },
    h(
      "header",
      { class: "masthead" },
      copyOf("brand"),
      h(
        "a",
        {
          class: "icon-button record-link",
          href: "#/record",
          "aria-label": "Your record",
          title: "Your record",
        },
        icon("chart"),
      ),
      iconButton("settings", "Settings", () => openSettings()),
    ),
    h("main", {}, ...content),
    h("footer", {}, copyOf("footer"), h("a", { href: "notices.txt" }, "Word lists and fonts")),
  );
  return { title, element };
}

/** What the editor's settings put in the front page. @param {"brand" | "footer"} id */
function copyOf(id) {
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById(id));
  return document.importNode(template.content, true);
}

/** @param {string} href A whole address. */
export async function loadStyles(href) {
  if ([...document.styleSheets].some((sheet) => sheet.href === href)) return;
  const link = h("link", { rel: "stylesheet", href });
  await new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = () => {
      link.remove();
      reject(new Problem("No connection", "The page could not be loaded."));
    };
    // The editor's styles come last, so that they win.
    document.head.insertBefore(link, document.querySelector("link[data-brand]"));
  });
}

/** @param {string} eyebrow @param {string} title @param {Element} [aside] */
export function heading(eyebrow, title, aside) {
  const words = h(
    "div",
    {},
    h("p", { class: "eyebrow" }, eyebrow),
    h("h1", { tabindex: -1 }, title),
  );
  return h("div", { class: "heading" }, words, aside);
}

/** @param {unknown} error @param {() => void} [retry] @returns {Page} */
export function problemPage(error, retry = () => location.reload()) {
  if (!(error instanceof Problem)) {
    console.error(error);
    // A script that failed to load is not fetched again until the page is.
    return problemPage(new Problem("Something went wrong", "Any game in progress is saved."));
  }
  const { title, message, way } = error;
  const onward = way
    ? h("a", { class: "button", href: way.link }, way.label)
    : !(error instanceof Missing) && button("Try again", retry);
  const home = h("a", { class: "button primary", href: "#/" }, "Go to the games");
  const actions = h("div", { class: "actions" }, onward, home);
  return page(
    title,
    h(
      "div",
      { class: "notice stack" },
      h("h1", { tabindex: -1 }, title),
      h("p", { class: "soft" }, message),
      actions,
    ),
  );
}

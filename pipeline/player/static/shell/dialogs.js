/** @file Modal dialogs: a plain one, a question, and help slides. */

import { announce } from "./announcer.js";
import { button, iconButton } from "./controls.js";
import { h } from "./dom.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {{title: string, text: Child, figure?: () => Element}} Slide */

/**
 * Open a dialog. Esc, its cross and a click outside all close it.
 * @param {string} title @param {...Child} content
 * @returns {{close: () => void, closed: Promise<void>}}
 */
export function openDialog(title, ...content) {
  const close = () => dialog.close();
  const header = h("header", {}, h("h2", {}, title), iconButton("close", "Close", close));
  const dialog = h(
    "dialog",
    { "aria-label": title },
    h("div", { class: "dialog-content stack" }, header, ...content),
    h("div", { class: "unseen", "aria-live": "polite" }),
  );
  dialog.addEventListener("click", (event) => event.target === dialog && close());
  document.body.append(dialog);
  dialog.showModal();
  /** @type {HTMLElement | null} */ (dialog.querySelector(".primary"))?.focus();
  const closed = new Promise((resolve) => dialog.addEventListener("close", resolve));
  return { close, closed: closed.then(() => dialog.remove()).then(keepFocus) };
}

/**
 * Ask before something that cannot be undone.
 * @param {string} title @param {string} text @param {string} verb The button that goes ahead.
 */
export async function confirmed(title, text, verb) {
  let agreed = false;
  const agree = () => {
    agreed = true;
    dialog.close();
  };
  const cancel = button("Cancel", () => dialog.close());
  const actions = h("div", { class: "actions" }, cancel, button(verb, agree, "primary"));
  const dialog = openDialog(title, h("p", {}, text), actions);
  cancel.focus();
  await dialog.closed;
  return agreed;
}

/** @param {string} title @param {Slide[]} slides */
export function openSlides(title, slides) {
  let current = 0;
  const pages = slides.map((slide) =>
    h(
      "section",
      { class: "slide" },
      slide.figure && h("figure", { "aria-hidden": true }, slide.figure()),
      h("h3", {}, slide.title),
      h("p", { class: "soft" }, slide.text),
    ),
  );
  const back = button("Back", () => turn(-1));
  const next = button(
    "Next",
    () => (current < slides.length - 1 ? turn(1) : dialog.close()),
    "primary",
  );
  const position = h("span", { class: "eyebrow" });

  function show() {
    pages.forEach((page, index) => (page.inert = index !== current));
    if (current === 0) next.focus();
    back.disabled = current === 0;
    next.textContent = current < slides.length - 1 ? "Next" : "Done";
    position.textContent = `${current + 1} of ${slides.length}`;
  }

  /** @param {number} step */
  function turn(step) {
    current = Math.min(Math.max(current + step, 0), slides.length - 1);
    show();
    announce(pages[current].innerText);
  }

  const onkeydown = (/** @type {KeyboardEvent} */ { key }) =>
    (key === "ArrowLeft" || key === "ArrowRight") && turn(key === "ArrowLeft" ? -1 : 1);
  const controls = h("div", { class: "slide-controls", onkeydown }, back, position, next);
  const dialog = openDialog(title, h("div", { class: "slides" }, pages), controls);
  show();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** If whatever had the focus has gone, give it to the heading of what is on show. */
export function keepFocus() {
  for (const heading of ["main h1, main h2[tabindex]", "h1"]) {
    if (document.activeElement !== document.body) return;
    /** @type {HTMLElement | null} */ (document.querySelector(heading))?.focus({
      preventScroll: true,
    });
  }
}

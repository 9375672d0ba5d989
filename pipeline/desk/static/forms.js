/** @file The dialogs that ask for a few words before acting on a board. */

import { toast } from "../../player/static/shell/announcer.js";
import { button } from "../../player/static/shell/controls.js";
import { openDialog } from "../../player/static/shell/dialogs.js";
import { h } from "../../player/static/shell/dom.js";
import { dayName } from "./days.js";
import { Refusal, seen } from "./server.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {import("./server.js").Place} Place */
/** @typedef {import("../../player/static/shell/dom.js").Child} Child */

/** @param {string} label @param {import("../../player/static/shell/dom.js").Attributes} [attributes] */
export function textField(label, attributes = {}) {
  const input = h("input", { type: "text", autocomplete: "off", maxlength: 1900, ...attributes });
  return {
    input,
    element: h("label", { class: "field" }, h("span", { class: "eyebrow" }, label), input),
  };
}

/**
 * A form in a dialog. It stays open, with all that was typed, until `submit` gives true.
 * @param {Desk} desk @param {string} title @param {string} verb
 * @param {() => Promise<boolean>} submit @param {...Child} content
 */
export function openForm(desk, title, verb, submit, ...content) {
  const refusal = h("p", { class: "refusal", role: "alert" });
  const go = h("button", { type: "submit", class: "button primary" }, verb);

  /** Run a request for the form, and show it if that is refused. @param {() => Promise<boolean>} request */
  async function during(request) {
    refusal.textContent = "";
    form.ariaBusy = "true";
    try {
      if (!(await request())) return;
      dialog.close();
      await dialog.closed;
      toast(desk.said);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal.textContent = error.message;
    } finally {
      form.ariaBusy = "false";
    }
  }

  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (form.ariaBusy !== "true") during(submit);
  };
  const actions = h(
    "div",
    { class: "actions" },
    button("Cancel", () => dialog.close()),
    go,
  );
  const form = h("form", { class: "stack", onsubmit }, ...content, refusal, actions);
  const dialog = openDialog(title, form);
  form.querySelector("input")?.focus();
  return { go, during };
}

/** @param {Place} place */
const subject = (place) => `${place.label}, ${dayName(place.date)}.`;

/** @param {Desk} desk @param {Place} place */
export function openRejectForm(desk, place) {
  const note = textField("Why");
  const text = h(
    "p",
    { class: "soft" },
    `${subject(place)} It will be replaced, and never come back.`,
  );
  const submit = () => desk.attempt("reject", { ...seen(place), note: note.input.value });
  openForm(desk, "Reject this board", "Reject", submit, text, note.element);
}

/** @param {Desk} desk @param {Place} place */
export function openNoteForm(desk, place) {
  const note = textField("Note", { required: true });
  const submit = () => desk.attempt("note", { ...seen(place), note: note.input.value });
  openForm(
    desk,
    "Write a note",
    "Save",
    submit,
    h("p", { class: "soft" }, subject(place)),
    note.element,
  );
}

/** @param {Desk} desk @param {Place} place */
export function openPinForm(desk, place) {
  const typed = textField("Board text or id", {
    spellcheck: "false",
    placeholder: place.entry?.board,
  });
  const theme = textField("Or make one with these words", { spellcheck: "false" });
  const text = h("p", { class: "soft" }, `${subject(place)} The board is verified first.`);
  const submit = () =>
    desk.attempt("pin", { ...seen(place), typed: typed.input.value, theme: theme.input.value });
  openForm(desk, "Pin a board", "Pin", submit, text, typed.element, place.themes && theme.element);
}

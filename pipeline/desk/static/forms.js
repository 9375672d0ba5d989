/** @file The dialogs that ask for a few words before acting on a board. */

import { button } from "../../player/static/shell/controls.js";
import { openDialog } from "../../player/static/shell/dialogs.js";
import { fill, h } from "../../player/static/shell/dom.js";
import { dayName } from "./days.js";
import { seen } from "./server.js";
import { hasSaved, progressText, reason } from "./tray.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {import("./server.js").Place} Place */
/** @typedef {import("./server.js").Job} Job */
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
 * A form in a dialog. It stays open, with all that was typed, until a job that it sends has saved
 * something. Closing it before then cancels the job.
 * @param {Desk} desk @param {string} title @param {string} verb
 * @param {() => unknown} submit @param {...Child} content
 */
export function openForm(desk, title, verb, submit, ...content) {
  const refusal = h("p", { class: "refusal", role: "alert" });
  const progress = h("p", { class: "progress soft", role: "status" });
  const go = h("button", { type: "submit", class: "button primary" }, verb);
  /** The job that closing would cancel. @type {Job | null} */
  let running = null;
  let isClosed = false;
  let isAccepted = false;

  function accept() {
    isAccepted = true;
    dialog.close();
  }

  /** @param {Job} job */
  function watch(job) {
    if (isClosed && !isAccepted && !running) desk.jobs.cancel(job);
    running = job;
    progress.textContent = progressText(job);
    if (!isClosed && hasSaved(job)) accept();
  }

  /** Gives the job if the form is still open at its end. @param {string} action @param {import("./server.js").Fields} fields */
  async function send(action, fields) {
    fill(refusal);
    form.ariaBusy = "true";
    const job = await desk.attempt(action, fields, watch);
    if (job && isClosed && !running) desk.jobs.cancel(job); // it says that this came too late
    running = null;
    form.ariaBusy = "false";
    fill(progress);
    if (!job || isClosed) return null;
    if (job.answer.message || hasSaved(job)) accept();
    else if (job.state === "failed") {
      fill(refusal, reason(job, desk));
      desk.jobs.dismiss(job);
    }
    return job;
  }

  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (!isBusy()) submit();
  };
  const isBusy = () => form.ariaBusy === "true";
  const actions = h(
    "div",
    { class: "actions" },
    button("Cancel", () => dialog.close()),
    go,
  );
  const form = h("form", { class: "stack", onsubmit }, ...content, refusal, progress, actions);
  const dialog = openDialog(title, form);
  form.querySelector("input")?.focus();
  dialog.closed.then(() => {
    isClosed = true;
    if (running && !isAccepted) desk.jobs.cancel(running);
  });
  return { go, send, isBusy, refusal, element: form };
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
  const submit = () => form.send("reject", { ...seen(place), note: note.input.value });
  const form = openForm(desk, "Reject this board", "Reject", submit, text, note.element);
}

/** @param {Desk} desk @param {Place} place */
export function openNoteForm(desk, place) {
  const note = textField("Note", { required: true });
  const submit = () => form.send("note", { ...seen(place), note: note.input.value });
  const form = openForm(
    desk,
    "Write a note",
    "Save",
    submit,
    h("p", { class: "soft" }, subject(place)),
    note.element,
  );
}

/** @param {{title: string, blurb: string} | null} start */
export function titleFields(start) {
  return {
    title: textField("Title", { maxlength: 80, value: start?.title }),
    blurb: textField("Blurb", { maxlength: 500, value: start?.blurb }),
  };
}

/** @param {Desk} desk @param {Place} place */
export function openTitleForm(desk, place) {
  const { title, blurb } = titleFields(place.entry);
  const text = h("p", { class: "soft" }, `${subject(place)} Readers see both before they start.`);
  const submit = () =>
    form.send("title", { ...seen(place), title: title.input.value, blurb: blurb.input.value });
  const form = openForm(
    desk,
    "Title this board",
    "Save",
    submit,
    text,
    title.element,
    blurb.element,
  );
}

/** @param {Desk} desk @param {Place} place */
export function openPinForm(desk, place) {
  const typed = textField("Board text or id", {
    spellcheck: "false",
    placeholder: place.entry?.board,
  });
  const theme = textField("Theme words, to make one or for the board above", {
    spellcheck: "false",
  });
  const text = h("p", { class: "soft" }, `${subject(place)} The board is verified first.`);
  const submit = () =>
    form.send("pin", { ...seen(place), typed: typed.input.value, theme: theme.input.value });
  const form = openForm(
    desk,
    "Pin a board",
    "Pin",
    submit,
    text,
    typed.element,
    place.themes && theme.element,
  );
}

/** @file The board editor: type into cells, lock some, fill the rest, and pin. */

import { button } from "../../../player/static/shell/controls.js";
import { fill, h } from "../../../player/static/shell/dom.js";
import { forget, recall, remember } from "../../../player/static/shell/storage.js";
import { capitalised } from "../../../player/static/shell/text.js";
import { dayName } from "../days.js";
import { openForm, textField, titleFields } from "../forms.js";
import { hueOf } from "../marks.js";
import { keyOf, seen, view } from "../server.js";
import { Cells } from "./cells.js";
import { Draft, shapeOf } from "./draft.js";
import { details, followDraft } from "./feedback.js";

/** @typedef {import("../desk.js").Desk} Desk */
/** @typedef {import("../server.js").Place} Place */
/**
 * @typedef {object} Setup
 * @property {Record<string, string>} blanks An empty board of each size.
 * @property {number} size
 * @property {string[]} difficulties
 * @property {string | null} difficulty
 * @property {boolean} has_qu_tile
 */
/**
 * Work that has not been pinned. `board` is what was in the place when it began.
 * @typedef {{board: string, state: import("./draft.js").State, theme: string, title: string, blurb: string}} Kept
 */

const KEYS = [
  ["Space", "lock"],
  ["Shift Space", "lock the line"],
  [".", "across or down"],
  ["Enter", "fill"],
  ["Shift Enter", "the fill before"],
  ["Ctrl Z", "undo"],
  ["Ctrl Enter", "pin"],
];

/** @param {Desk} desk @param {Place} place */
export async function openEditor(desk, place) {
  const setup = await desk.reporting(view("setup", seen(place)));
  if (setup && !document.querySelector("dialog[open]")) new Editor(desk, place, setup).open();
}

/** @param {string} label @param {[value: string, text: string][]} options @param {string} chosen */
function selectField(label, options, chosen) {
  const input = h(
    "select",
    {},
    options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
  );
  return {
    input,
    element: h("label", { class: "field" }, h("span", { class: "eyebrow" }, label), input),
  };
}

/** Unfinished work, or else the place's own board unless answers are hidden. @param {Desk} desk @param {Place} place @param {Setup} setup @returns {Kept} */
function startOf(desk, place, setup) {
  const { board } = seen(place);
  /** @type {Kept | null} */
  const kept = recall(`draft:${keyOf(place)}`);
  if (kept?.board === board) return kept;
  const fits = Object.values(setup.blanks).includes(shapeOf([...board]));
  const entry = desk.showsAnswer && fits ? place.entry : null;
  return {
    board,
    state: { text: [...(entry?.board ?? setup.blanks[setup.size])], locked: [] },
    theme: entry?.theme.join(", ") ?? "",
    title: place.entry?.title ?? "",
    blurb: place.entry?.blurb ?? "",
  };
}

class Editor {
  #desk;
  #place;
  #setup;
  #draft;
  #cells;
  #fields;
  /** @type {ReturnType<typeof openForm> | undefined} */
  #form;
  /** The fills of one pattern that have been seen, and which of them was last shown. */
  #fills = { request: "", boards: /** @type {string[]} */ ([]), shown: -1 };
  /** Read when the editor leaves its field, since checking under a new theme is slow. */
  #theme;
  #summary = h("p", { class: "summary", role: "status" }, "Checking…");
  #details = h("div", {
    class: "details",
    tabindex: 0,
    role: "region",
    "aria-label": "Words and flags",
  });
  #buttons = {
    fill: button("Fill", () => this.#stepFill(1), "small"),
    earlier: button("Fill before", () => this.#stepFill(-1), "small"),
    lock: button("Lock", () => this.#cells.toggleLock(), "small"),
    undo: button("Undo", () => this.#draft.undo(), "small"),
    redo: button("Redo", () => this.#draft.redo(), "small"),
    clear: button("Clear", () => this.#clear(), "small"),
  };
  #check = followDraft(
    () => ({ ...seen(this.#place), pattern: this.#draft.text, theme: this.#theme }),
    (feedback) => this.#show(feedback),
  );

  /** @param {Desk} desk @param {Place} place @param {Setup} setup */
  constructor(desk, place, setup) {
    const start = startOf(desk, place, setup);
    this.#desk = desk;
    this.#place = place;
    this.#setup = setup;
    this.#theme = start.theme;
    this.#draft = new Draft(start.state, () => this.#changed());
    this.#cells = new Cells(this.#draft, setup.has_qu_tile);
    const sizes = Object.keys(setup.blanks);
    this.#fields = {
      size: selectField(
        "Size",
        sizes.map((size) => [size, `${size}×${size}`]),
        "",
      ),
      level: selectField(
        "Fill at grade",
        ["", ...setup.difficulties].map((level) => [level, capitalised(level || "any")]),
        setup.difficulty ?? "",
      ),
      theme: textField("Theme words", { spellcheck: "false", value: start.theme }),
      ...titleFields(start),
    };
  }

  open() {
    const { size, level, theme, title, blurb } = this.#fields;
    const keys = KEYS.map(([key, meaning]) => h("li", {}, h("kbd", {}, key), ` ${meaning}`));
    const content = h(
      "div",
      { class: "editor", "data-hue": hueOf(this.#place) },
      h(
        "div",
        { class: "stack" },
        this.#cells.element,
        h("div", { class: "commands" }, Object.values(this.#buttons)),
        h("ul", { class: "editor-keys soft" }, keys),
      ),
      h(
        "div",
        { class: "editor-side" },
        h(
          "div",
          { class: "editor-fields" },
          [size, level, theme, title, blurb].map((field) => field.element),
        ),
        this.#summary,
        this.#details,
      ),
    );
    const name = `${this.#place.label}, ${dayName(this.#place.date)}`;
    this.#form = openForm(this.#desk, name, "Pin", () => this.#pin(), content);
    this.#form.element.addEventListener("keydown", (event) => this.#onKey(event));
    this.#cells.element.addEventListener("paste", (event) => this.#onPaste(event));
    size.input.addEventListener("change", () => this.#clear());
    for (const { input } of [level, theme, title, blurb])
      input.addEventListener("change", () => this.#changed());
    this.#draw();
    this.#cells.focus();
    this.#check();
  }

  get #key() {
    return `draft:${keyOf(this.#place)}`;
  }

  get #texts() {
    const { theme, title, blurb } = this.#fields;
    return { theme: theme.input.value, title: title.input.value, blurb: blurb.input.value };
  }

  get #fillRequest() {
    const difficulty = this.#fields.level.input.value;
    return { ...seen(this.#place), pattern: this.#draft.pattern, theme: this.#theme, difficulty };
  }

  #changed() {
    this.#theme = this.#texts.theme;
    remember(this.#key, {
      board: seen(this.#place).board,
      state: this.#draft.state,
      ...this.#texts,
    });
    if (this.#form) fill(this.#form.refusal);
    this.#summary.ariaBusy = "true";
    this.#draw();
    this.#check();
  }

  #draw() {
    const request = JSON.stringify(this.#fillRequest);
    if (request !== this.#fills.request) this.#fills = { request, boards: [], shown: -1 };
    const { fill, earlier, undo, redo } = this.#buttons;
    fill.textContent = this.#fills.shown < 0 ? "Fill" : "Next fill";
    earlier.ariaDisabled = `${this.#fills.shown < 1}`;
    undo.ariaDisabled = `${!this.#draft.canUndo}`;
    redo.ariaDisabled = `${!this.#draft.canRedo}`;
    this.#fields.size.input.value = `${this.#draft.state.text.indexOf("/")}`;
    this.#cells.draw();
  }

  /** @param {import("./feedback.js").Feedback} feedback */
  #show(feedback) {
    this.#summary.textContent = feedback.summary;
    this.#summary.ariaBusy = "false";
    this.#summary.classList.toggle("good", feedback.can_pin);
    fill(this.#details, details(feedback));
    this.#cells.draw(feedback.marks);
  }

  #clear() {
    this.#draft.load(this.#setup.blanks[this.#fields.size.input.value]);
  }

  /** @param {1 | -1} way */
  async #stepFill(way) {
    const fills = this.#fills;
    const number = fills.shown + way;
    if (number < 0 || this.#form?.isBusy()) return;
    if (number === fills.boards.length) {
      const job = await this.#form?.send("complete", { ...this.#fillRequest, number: `${number}` });
      // The editor may have typed on meanwhile.
      if (!job?.answer.board || fills !== this.#fills) return;
      fills.boards.push(job.answer.board);
    }
    fills.shown = number;
    this.#draft.complete(fills.boards[number]);
  }

  async #pin() {
    if (!this.#form) return;
    if (this.#draft.text.includes("?")) return fill(this.#form.refusal, "Fill every cell first.");
    const job = await this.#form.send("pin", {
      ...seen(this.#place),
      typed: this.#draft.text,
      ...this.#texts,
    });
    if (job?.state === "done") forget(this.#key);
  }

  /** Whole board text takes the place of the draft. @param {ClipboardEvent} event */
  #onPaste(event) {
    const text = event.clipboardData?.getData("text").trim().normalize("NFC").toLowerCase() ?? "";
    if (!Object.values(this.#setup.blanks).includes(shapeOf([...text]))) return;
    event.preventDefault();
    this.#draft.load(text);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { target, shiftKey } = event;
    const [key, isShortcut] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey];
    const isInCells = this.#cells.element.contains(/** @type {Node} */ (target));
    const isInText = target instanceof HTMLInputElement && !isInCells;
    if (key === "enter" && isShortcut) this.#form?.element.requestSubmit();
    else if (key === "enter" && isInCells) this.#stepFill(shiftKey ? -1 : 1);
    else if (key === "enter" && !(target instanceof HTMLButtonElement)) this.#cells.focus();
    else if (isShortcut && !isInText && (key === "y" || (key === "z" && shiftKey)))
      this.#draft.redo();
    else if (isShortcut && !isInText && key === "z") this.#draft.undo();
    else return;
    event.preventDefault();
  }
}

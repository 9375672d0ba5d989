/** @file Banning and allowing words: first see what it would do, then apply it. */

import { button } from "../../player/static/shell/controls.js";
import { openDialog } from "../../player/static/shell/dialogs.js";
import { fill, h } from "../../player/static/shell/dom.js";
import { openForm, textField } from "./forms.js";
import { STALE_PREVIEW, view } from "./server.js";

/** @typedef {import("./desk.js").Desk} Desk */
/**
 * @typedef {object} Preview
 * @property {string} title
 * @property {string} token What Apply sends back, so that it does this and nothing else.
 * @property {string[]} warnings
 * @property {string[]} inflections
 * @property {string[]} banks
 * @property {{place: string, marks: string[], effect: string, outcome: string}[]} days
 */

const TIERS = {
  "never-on-a-board": "Never on a board",
  "not-accepted": "Not accepted: it scores nothing",
  "never-shown": "Never shown, but it scores",
  allowed: "Allowed: add it to the dictionaries",
};

/** @param {Desk} desk @param {string} [word] */
export function openBanForm(desk, word = "") {
  const groups = (desk.showsAnswer && desk.review?.words) || [];
  const onBoard = new Set(groups.flatMap((group) => group.words));
  const suggestions = h(
    "datalist",
    { id: "board-words" },
    [...onBoard].map((value) => h("option", { value })),
  );
  const words = textField("Word", {
    value: word,
    required: true,
    list: "board-words",
    spellcheck: "false",
  });
  const reason = textField("Reason");
  const tier = h(
    "select",
    {},
    Object.entries(TIERS).map(([value, text]) => h("option", { value }, text)),
  );
  const tierField = h("label", { class: "field" }, h("span", { class: "eyebrow" }, "Tier"), tier);
  const fields = () => ({ words: words.input.value, tier: tier.value, reason: reason.input.value });
  openRulingForm(desk, "Ban or allow a word", fields, [
    words.element,
    suggestions,
    tierField,
    reason.element,
  ]);
}

/**
 * The first Enter previews. Another applies just what was previewed.
 * @param {Desk} desk @param {string} title
 * @param {() => import("./server.js").Fields} typed @param {Node[]} content
 */
function openRulingForm(desk, title, typed, content) {
  const offers = h("fieldset", {
    class: "offers",
    hidden: true,
    onchange: () => form.isBusy() || preview(),
  });
  const outcome = h("div", { class: "preview", role: "status" });
  const ticked = () =>
    [...offers.querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value);
  const fields = () => ({ ...typed(), inflections: ticked().join(" ") });
  const subject = () => JSON.stringify({ ...fields(), reason: "" });
  let previewed = "";
  let token = "";

  function label() {
    form.go.textContent = subject() === previewed ? "Apply" : "Preview";
    outcome.hidden = subject() !== previewed;
  }

  async function preview() {
    const asked = subject();
    const job = await form.send("preview", fields());
    if (job?.state !== "done") return;
    if (asked !== subject()) return label();
    const found = /** @type {Preview} */ (job.answer);
    offer(offers, found.inflections);
    fill(outcome, describe(found, desk.showsAnswer));
    [previewed, token] = [subject(), found.token];
    label();
  }

  async function apply() {
    const job = await form.send("ban", { ...fields(), token });
    if (job?.status !== STALE_PREVIEW) return;
    previewed = "";
    label();
    await preview();
    form.refusal.append(` ${job.answer.error} Look again before you apply it.`);
  }

  const submit = () => (subject() === previewed ? apply() : preview());
  const form = openForm(
    desk,
    title,
    "Preview",
    submit,
    h("div", { class: "stack", oninput: label }, content),
    offers,
    outcome,
  );
  return { preview };
}

/** @param {HTMLFieldSetElement} offers @param {string[]} words */
function offer(offers, words) {
  if (offers.dataset.words === words.join()) return;
  offers.dataset.words = words.join();
  offers.hidden = !words.length;
  const boxes = words.map((value) =>
    h("label", {}, h("input", { type: "checkbox", value }), value.toUpperCase()),
  );
  fill(offers, h("legend", { class: "eyebrow" }, "Its inflections too?"), boxes);
}

/** An effect names the words on a board. @param {Preview} preview @param {boolean} showsAnswer */
function describe({ title, warnings, days, banks }, showsAnswer) {
  const dayLines = days.map(({ place, marks, effect, outcome }) =>
    h(
      "li",
      {},
      place,
      marks.flatMap((mark) => [" ", h("span", { class: "mark" }, mark)]),
      showsAnswer ? `: ${effect}, ` : ": ",
      h("strong", {}, outcome),
    ),
  );
  return [
    h("h3", {}, title),
    ...warnings.map((warning) => h("p", { class: "warning" }, warning)),
    h("p", { class: "eyebrow" }, `Scheduled boards: ${days.length}`),
    days.length ? h("ul", { tabindex: 0 }, dayLines) : h("p", {}, "None is affected."),
    h("p", { class: "eyebrow" }, "Banked boards"),
    banks.length
      ? h(
          "ul",
          { tabindex: 0 },
          banks.map((line) => h("li", {}, line)),
        )
      : h("p", {}, "None is affected."),
  ];
}

/** @param {Desk} desk */
export async function openBanList(desk) {
  /** @type {{rulings: {word: string, tier: string, reason: string}[]} | null} */
  const found = await desk.reporting(view("bans"));
  if (!found) return;
  /** @param {() => void} open */
  const instead = (open) => () => {
    dialog.close();
    open();
  };
  const rows = found.rulings.map(({ word, tier, reason }) => {
    const lift = button(
      "Lift",
      instead(() => openLiftForm(desk, word)),
      "small",
    );
    lift.ariaLabel = `Lift ${word}`;
    const detail = h("span", { class: "soft" }, [tier, reason].filter(Boolean).join(" · "));
    return h("li", {}, h("p", {}, h("strong", {}, word.toUpperCase()), " ", detail), lift);
  });
  const list = rows.length
    ? h("ul", { class: "rulings" }, rows)
    : h("p", {}, "You have not banned or allowed any word.");
  const add = button(
    "Ban or allow a word",
    instead(() => openBanForm(desk)),
    "primary",
  );
  const dialog = openDialog("Your bans and additions", h("div", { class: "actions" }, add), list);
}

/** @param {Desk} desk @param {string} word */
function openLiftForm(desk, word) {
  openRulingForm(desk, "Lift a ruling", () => ({ words: word, lift: true }), []).preview();
}

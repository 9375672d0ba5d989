/** @file One board under review: its picture, flags, words, steps and notes. */

import { h } from "../../player/static/shell/dom.js";
import { icon } from "../../player/static/shell/icons.js";
import { capitalised } from "../../player/static/shell/text.js";
import { COMMANDS } from "./commands.js";
import { dayName } from "./days.js";
import { FLAG, hueOf, isGrave, labelOf, standing } from "./marks.js";
import { pictureAddress } from "./server.js";

/** @typedef {import("./server.js").Place} Place */
/** @typedef {import("./server.js").Review} Review */
/** @typedef {import("./desk.js").Desk} Desk */

const WORDS_SHOWN_AT_ONCE = 120;
const SECTIONS_SHOWN_AT_ONCE = 4;

/** Folds that the editor has opened or closed, by game and title, which stay so from board to board. */
const folds = new Map();

/** @param {Place} place @param {Desk} desk */
export function boardPanel(place, desk) {
  const { entry } = place;
  const { review } = desk;
  const state = standing(place, review?.flags ?? []);
  const facts = [
    entry?.difficulty,
    entry?.source,
    entry?.published ? "published" : entry?.locked && "locked",
  ];
  const header = h(
    "header",
    { "data-hue": hueOf(place) },
    h("div", {}, h("p", { class: "eyebrow" }, dayName(place.date)), h("h2", {}, place.label)),
    h(
      "p",
      { class: "facts" },
      h(
        "span",
        { class: `chip ${state}` },
        h("span", {}, capitalised(state)),
        state === "approved" && icon("check"),
      ),
      h("span", { class: "soft" }, facts.filter(Boolean).join(" · ")),
    ),
  );
  const editing = place.editable ? ["edit"] : [];
  if (!entry) {
    return [
      header,
      h("p", { class: "soft" }, "This place has no board yet."),
      commands(desk, ["make", "pin", ...editing]),
    ];
  }
  const verdicts = [entry.approved ? "unapprove" : "approve", "reject", "replace", "play"];
  const picture = h("img", {
    src: pictureAddress(place, desk.showsAnswer),
    alt: `${place.label} board ${entry.board}${desk.showsAnswer ? ", with its answer" : ""}`,
  });
  const caption = desk.showsAnswer ? (review?.summary ?? "Solving…") : "Answers are hidden";
  const flags = review?.flags.map((flag) => flagLine(flag, desk.showsAnswer)) ?? [];
  return [
    header,
    (entry.title || entry.blurb) &&
      h(
        "div",
        { class: "board-title" },
        entry.title && h("h3", {}, entry.title),
        h("p", { class: "soft" }, entry.blurb),
      ),
    commands(desk, verdicts),
    h("figure", {}, picture, h("figcaption", {}, caption)),
    flags.length ? h("ul", { class: "flags" }, flags) : null,
    commands(desk, ["answer", "ban", "note"]),
    commands(desk, ["pin", ...editing, "title"]),
    review &&
      h("div", {}, notes(review, place, desk), desk.showsAnswer && answers(review, place, desk)),
    h("p", { class: "identity soft" }, entry.board, h("br"), `id ${entry.id}`),
  ];
}

/** @param {Desk} desk @param {string[]} names */
function commands(desk, names) {
  const buttons = names.map((name) => {
    const { label, key, run } = COMMANDS[name];
    const attributes = {
      type: "button",
      class: `button small ${name === "approve" || name === "make" ? "primary" : ""}`,
      "data-command": name,
      "aria-keyshortcuts": key,
      "aria-pressed": name === "answer" ? desk.showsAnswer : null,
      onclick: () => run(desk),
    };
    return h("button", attributes, label, h("kbd", { "aria-hidden": true }, key.toUpperCase()));
  });
  return h("div", { class: "commands" }, buttons);
}

/** @param {import("./server.js").Flag} flag @param {boolean} showsAnswer */
function flagLine(flag, showsAnswer) {
  const lead = isGrave(flag) && h("strong", {}, "Withheld from players. ");
  return h(
    "li",
    { class: isGrave(flag) ? "grave" : "" },
    icon(FLAG),
    h("span", {}, lead, showsAnswer ? flag.text : labelOf(flag)),
  );
}

/**
 * @param {Place} place @param {string} title @param {boolean} usuallyOpen
 * @param {Node} content @param {number} [count]
 */
function fold(place, title, usuallyOpen, content, count) {
  const key = `${place.game} ${title}`;
  const onclick = () => folds.set(key, !details.open);
  const summary = h(
    "summary",
    { onclick },
    title,
    count ? h("span", { class: "soft" }, ` ${count}`) : null,
  );
  const details = h("details", { open: folds.get(key) ?? usuallyOpen }, summary, content);
  return details;
}

/**
 * The words that matter most, then a puzzle's few steps, then the long lists.
 * @param {Review} review @param {Place} place @param {Desk} desk
 */
function answers({ words: groups, sections }, place, desk) {
  const isBrief = sections.length <= SECTIONS_SHOWN_AT_ONCE;
  const [leading, ...lists] = groups.map(({ title, words }, index) => {
    const buttons = words.map((word) => wordButton(word, desk));
    const content = h("p", { class: index ? "words" : "words leading" }, buttons);
    return fold(place, title, !index || words.length <= WORDS_SHOWN_AT_ONCE, content, words.length);
  });
  const steps = sections
    .filter(({ title }) => groups.every((group) => group.title !== title))
    .map(({ title, lines }) => {
      const paragraphs = lines.map((line) => h("p", {}, line));
      return fold(place, title, isBrief, h("div", { class: "lines" }, paragraphs));
    });
  return isBrief ? [leading, ...steps, ...lists] : [leading, ...lists, ...steps];
}

/** No tab stop: the Ban form offers the same words to the keyboard. @param {string} word @param {Desk} desk */
function wordButton(word, desk) {
  const onclick = () => COMMANDS.ban.run(desk, word);
  return h("button", { type: "button", tabindex: -1, title: "Ban this word", onclick }, word);
}

/** @param {Review} review @param {Place} place @param {Desk} desk */
function notes(review, place, desk) {
  if (!review.notes.length) return null;
  const rejected = new Set(
    review.notes.filter((note) => note.action === "rejected").map((note) => note.id),
  );
  const items = review.notes.map(({ written, action, note, board, id }) => {
    const isEarlier = id !== place.entry?.id;
    const restore = () => desk.change("pin", { typed: board });
    return h(
      "li",
      {},
      h("p", { class: "soft" }, `${written} · ${action}${isEarlier ? ` ${id}` : ""}`),
      note && h("p", {}, desk.showsAnswer ? note : "Hidden with the answers."),
      isEarlier &&
        !rejected.has(id) &&
        h("button", { type: "button", class: "link", onclick: restore }, "Bring it back"),
    );
  });
  return fold(place, "Notes", true, h("ul", { class: "notes" }, items), items.length);
}

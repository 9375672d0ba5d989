/** @file What the server says of a draft: asking for it, and showing it. */

import { h } from "../../../player/static/shell/dom.js";
import { icon } from "../../../player/static/shell/icons.js";
import { FLAG, isGrave } from "../marks.js";
import { Refusal, view } from "../server.js";

/**
 * @typedef {object} Feedback
 * @property {string} summary
 * @property {boolean} can_pin
 * @property {import("../server.js").Flag[]} flags
 * @property {import("./cells.js").Mark[]} marks
 * @property {{title: string, words: string[]}[]} words
 */

/**
 * Gives a function to call on every change. One request is out at a time, so fast typing never
 * queues work, and only an answer about the draft as it stands is shown.
 * @param {() => Record<string, string>} query @param {(feedback: Feedback) => void} show
 */
export function followDraft(query, show) {
  let isAsking = false;
  return async () => {
    if (isAsking) return;
    isAsking = true;
    let asked, feedback;
    do {
      asked = JSON.stringify(query());
      feedback = await view("draft", query()).catch(refused);
    } while (asked !== JSON.stringify(query()));
    isAsking = false;
    show(feedback);
  };
}

/** @param {unknown} error @returns {Feedback} */
function refused(error) {
  if (!(error instanceof Refusal)) throw error;
  const flags = [{ kind: "fails", text: error.message }];
  return { summary: "This cannot be checked", can_pin: false, flags, marks: [], words: [] };
}

/** @param {Feedback} feedback */
export function details({ flags, marks, words }) {
  const lines = flags.map((flag) =>
    h("li", { class: isGrave(flag) ? "grave" : "" }, icon(FLAG), h("span", {}, flag.text)),
  );
  const key = marks.map(({ look, meaning }) => h("li", {}, h("i", { class: look }), meaning));
  const more = marks.flatMap((mark) => mark.lines).map((line) => h("p", {}, line));
  const groups = words.map((group) =>
    h(
      "section",
      {},
      h("h3", { class: "eyebrow" }, `${group.title} · ${group.words.length}`),
      h("p", {}, group.words.join(" ")),
    ),
  );
  return [
    lines.length > 0 && h("ul", { class: "flags", "data-hue": "marigold" }, lines),
    key.length > 0 && h("ul", { class: "mark-key" }, key),
    more.length > 0 && h("div", { class: "lines" }, more),
    ...groups,
  ];
}

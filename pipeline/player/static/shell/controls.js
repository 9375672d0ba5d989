/** @file Buttons and choices. */

import { h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * @param {import("./dom.js").Child} label @param {() => void} onclick
 * @param {string} [look] Any of `primary` and `small`.
 */
export function button(label, onclick, look = "") {
  return h("button", { type: "button", class: `button ${look}`, onclick }, label);
}

/** @param {Parameters<typeof icon>[0]} shape @param {string} name @param {() => void} onclick */
export function iconButton(shape, name, onclick) {
  const attributes = { type: "button", class: "icon-button", "aria-label": name, title: name };
  return h("button", { ...attributes, onclick }, icon(shape));
}

let choices = 0;

/**
 * A row of radio buttons.
 * @template Value
 * @param {string} legend @param {[value: Value, label: string][]} options
 * @param {Value} chosen @param {(value: Value) => void} onChoose
 */
export function choice(legend, options, chosen, onChoose) {
  const name = `choice-${++choices}`;
  const labels = options.map(([value, label]) => {
    const onchange = () => onChoose(value);
    return h(
      "label",
      {},
      h("input", { type: "radio", name, checked: value === chosen, onchange }),
      label,
    );
  });
  return h(
    "fieldset",
    { class: "choice" },
    h("legend", { class: "eyebrow" }, legend),
    h("div", { class: "choice-options" }, labels),
  );
}

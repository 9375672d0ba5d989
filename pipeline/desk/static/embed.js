/** @file The HTML that puts a slot's board in the editor's own page. */

import { button, choice } from "../../player/static/shell/controls.js";
import { openDialog } from "../../player/static/shell/dialogs.js";
import { h } from "../../player/static/shell/dom.js";
import { shareText } from "../../player/static/shell/share.js";
import { view } from "./server.js";

/** @typedef {{has_url: boolean, slots: {name: string, label: string, snippet: string}[]}} Snippets */

/** @param {import("./desk.js").Desk} desk */
export async function openEmbedCode(desk) {
  /** @type {Snippets | null} */
  const snippets = await desk.reporting(view("embed"));
  if (!snippets) return;
  const { slots } = snippets;
  const first = slots.find(({ name }) => name === desk.place?.slot) ?? slots[0];
  const code = h("textarea", { readonly: true, rows: 9, "aria-label": "HTML to paste" });
  /** @param {string} slot */
  const show = (slot) => (code.value = slots.find(({ name }) => name === slot)?.snippet ?? "");
  show(first.name);
  /** @type {[string, string][]} */
  const options = slots.map(({ name, label }) => [name, label]);
  const advice = snippets.has_url
    ? "Paste this into your page. It always shows that day’s board."
    : "Set url under [site] in puzzlemill.toml, and this will hold your site’s address.";
  const copy = button("Copy", () => shareText(code.value), "primary");
  openDialog(
    "Put a game in your page",
    h("p", { class: "soft" }, advice),
    choice("Slot", options, first.name, show),
    code,
    h("div", { class: "actions" }, copy),
  );
}

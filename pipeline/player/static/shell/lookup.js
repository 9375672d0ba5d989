/** @file Links to a word's meaning, at the dictionary that the site's editor chose. */

import { written } from "./alphabet.js";
import { h } from "./dom.js";

const ENGLISH_DICTIONARY = "https://www.wordnik.com/";

/**
 * The site, without the default dictionary if the board is in a language that it lacks.
 * @param {import("./data.js").Site} site @param {{alphabet?: object}} board
 */
export const withLookupFor = (site, board) =>
  board.alphabet && site.lookup?.startsWith(ENGLISH_DICTIONARY) ? { ...site, lookup: "" } : site;

/**
 * Null if the site has no dictionary.
 * @param {import("./data.js").Site} site @param {string} word
 * @param {import("./dom.js").Child} content @param {string} [label] For a screen reader.
 */
export function lookupLink({ lookup }, word, content, label = word) {
  if (!lookup) return null;
  const attributes = {
    class: "lookup",
    href: lookup.replaceAll("{word}", encodeURIComponent(written(word))),
    target: "_blank",
    rel: "noopener noreferrer",
    title: "Look it up",
    "aria-label": `${label}: look it up`,
  };
  return h("a", attributes, content);
}

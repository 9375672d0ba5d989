/** @file The wording of hints. The site serves the engine's `phrases.json` beside this view. */

import { load } from "../../../shell/data.js";
import { viewFile } from "../../index.js";

/** @type {Record<string, string>} */
let phrases;

export async function loadPhrases() {
  phrases ??= await load(viewFile("sieve", "phrases.json"));
}

/** A phrase with its blanks filled. @param {string} name @param {Record<string, string | number>} [values] */
export const say = (name, values = {}) =>
  phrases[name].replace(/\{(\w+)\}/g, (_, blank) => `${values[blank]}`);

/** @file Word Sieve, as the shell sees it. */

import { Solving } from "./solving.js";

export { loadPhrases as load } from "./hints/phrases.js";
export { help } from "./help.js";
export { timerSetting as settings } from "./status.js";

export const saveVersion = 1;

/** @param {HTMLElement} stage @param {import("../../shell/table.js").Table} table */
export function mount(stage, table) {
  stage.append(new Solving(table).element);
}

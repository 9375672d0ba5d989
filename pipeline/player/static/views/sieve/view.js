/** @file Word Sieve, as the shell sees it. */

import { Solving } from "./solving.js";

export { loadPhrases as load } from "./hints/phrases.js";
export { help } from "./help.js";
export { timerSetting as settings } from "./status.js";

/** @import { SievePlay } from "records" */

export const saveVersion = 1;

/** @param {HTMLElement} stage @param {import("../../shell/session.js").Session<SievePlay>} session */
export function mount(stage, session) {
  stage.append(new Solving(session).element);
}

/** @file A bar along the top of the page, for anything that takes more than a moment. */

import { h } from "./dom.js";

/** @template Result @param {Promise<Result>} work */
export function whileBusy(work) {
  const bar = h("div", { class: "busy" });
  document.body.append(bar);
  return work.finally(() => bar.remove());
}

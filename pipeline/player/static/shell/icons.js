/** @file Line icons on a 24-unit square. */

import { svg } from "./dom.js";

const CIRCLE = "M12 2.5a9.5 9.5 0 1 0 0 19 9.5 9.5 0 0 0 0-19z";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  down: "M7 10l5 5 5-5",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l4.5 4.5L19 7",
  help: `${CIRCLE}M9.3 9.5a2.7 2.7 0 1 1 4.2 2.3c-1 .6-1.5 1-1.5 1.9M12 17v.1`,
  settings:
    "M4 7h8m6 0h2M4 17h2m6 0h8M15 4a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM9 14a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  pause: "M9 5v14M15 5v14",
  share: "M12 15V3M8 7l4-4 4 4M5 12v7a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2v-7",
  flame: "M12 2c1 5 7 7 7 13a7 7 0 0 1-14 0c0-2 1-4 2.5-5 .5 1.5 1 2 2 2.5C9 9 10 5 12 2z",
  chart: "M6 20v-8M12 20V4M18 20v-12",
  calendar: "M4 6h16v14H4zM4 11h16M8 3v4M16 3v4",
};

/**
 * One of the icons above, or a view's own.
 * @param {keyof typeof PATHS | {path: string}} shape
 */
export function icon(shape) {
  const d = typeof shape === "string" ? PATHS[shape] : shape.path;
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d }),
  );
}

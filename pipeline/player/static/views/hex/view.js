/** @file Hexwords, as the shell sees it. A board loads only the screens that it needs. */

export { help } from "./help.js";

export const saveVersion = 1;

/** @param {URLSearchParams} link */
export function gameIn(link) {
  if (link.has("live")) return `live:${link.get("live")?.slice(0, 20)}`;
  return link.has("moves") ? link.get("game") || "link" : "";
}

/** @param {import("records").HexPlay} board */
export const load = (board) =>
  board.puzzle ? import("./puzzle/screen.js") : import("./match/mount.js");

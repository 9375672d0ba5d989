/** @file The secrets that hold this browser's seats. They go to the server, and never in a link. */

import { recallAll, recallInTab, rememberFirst } from "../match/memory.js";

const KEY = "hex-seats";
const TOKEN = /^[0-9a-f]{32}$/;

export function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {any[]} seats @param {string} id @returns {string} */
const keptOrNew = (seats, id) =>
  seats.find((seat) => seat.id === id && TOKEN.test(seat.token))?.token ?? newToken();

/** @param {string} id */
export const tokenFor = (id) => keptOrNew(recallAll(KEY), id);

/** Never another tab's token. @param {string} id */
export const tokenInTab = (id) => keptOrNew(recallInTab(KEY), id);

/** @param {string} id @param {string} token */
export const keepToken = (id, token) => rememberFirst(KEY, { id, token }, (seat) => seat.id === id);

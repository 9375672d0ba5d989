/** @file The secrets that hold this browser's seats. They go to the server, and never in a link. */

import { recallAll, rememberFirst } from "../match/memory.js";

const KEY = "hex-seats";
const TOKEN = /^[0-9a-f]{32}$/;

export function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} id @returns {string} */
export const tokenFor = (id) =>
  recallAll(KEY).find((seat) => seat.id === id && TOKEN.test(seat.token))?.token ?? newToken();

/** @param {string} id @param {string} token */
export const keepToken = (id, token) => rememberFirst(KEY, { id, token }, (seat) => seat.id === id);

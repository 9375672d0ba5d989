/** @file A game is played in one tab at a time: the one that opened it last. */

import { onChange, recall, remember } from "./storage.js";

/** @param {string} id */
export const claim = (id) => remember("claim", { id, token: Math.random() });

/**
 * Hear when another tab opens or plays a game.
 * @param {() => import("./saves.js").SavedGame} game @param {() => void} listener
 * @param {AbortSignal} signal
 */
export function whenTaken(game, listener, signal) {
  onChange((key) => {
    const { id, record, hasState, overtaken } = game();
    // A game that lives in its link can be open in two tabs, one for each side.
    const isClaimed = key === "claim" && recall(key)?.id === id && (hasState || !record.name);
    if (overtaken || (isClaimed && record.status !== "over")) listener();
  }, signal);
}

/**
 * @file Short lists about games that span devices, the latest first. A tab keeps its own copy too,
 * so that two tabs of one browser can be two players.
 */

import { recallList, remember } from "../../../shell/storage.js";

const MOST_REMEMBERED = 50;

const isEntry = (/** @type {unknown} */ each) => typeof each === "object" && each !== null;

/** @param {string} key @returns {any[]} */
export function recallInTab(key) {
  try {
    return JSON.parse(sessionStorage.getItem(`puzzlemill:${key}`) ?? "[]").filter(isEntry);
  } catch {
    return [];
  }
}

/** This tab's entries, and then the browser's. @param {string} key @returns {any[]} */
export const recallAll = (key) => [...recallInTab(key), ...recallList(key, isEntry)];

/** @param {string} key @param {object} entry @param {(earlier: any) => boolean} replaces */
export function rememberFirst(key, entry, replaces) {
  const added = (/** @type {any[]} */ list) =>
    [entry, ...list.filter((each) => !replaces(each))].slice(0, MOST_REMEMBERED);
  remember(key, added(recallList(key, isEntry)));
  try {
    sessionStorage.setItem(`puzzlemill:${key}`, JSON.stringify(added(recallInTab(key))));
  } catch {
    // The browser's copy will do.
  }
}

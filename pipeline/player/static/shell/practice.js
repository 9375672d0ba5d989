/** @file Practice boards: choosing a practice set, and dealing its boards in turn. */

import { gameNamed } from "../views/index.js";
import { choice } from "./controls.js";
import { loadBoard, loadPracticePage, Missing } from "./data.js";
import { fill, h } from "./dom.js";
import { Problem } from "./problem.js";
import { allGames, recordOf, stateKey } from "./saves.js";
import { forget, recall, remember } from "./storage.js";
import { capitalised } from "./text.js";

/** @typedef {import("./data.js").Site} Site */
/** @typedef {import("./data.js").PracticeSet} PracticeSet */
/** @typedef {import("./data.js").Board} Board */

/** How many pages with no board to give a deal steps over before it gives up. */
const MAX_PAGES = 100;

export class NoBoardsLeft extends Problem {}
class AllPlayed extends NoBoardsLeft {}

/**
 * "5×5 Medium".
 * @param {number} size
 * @param {string | null} kind
 */
export const kindLabel = (size, kind) => `${size}×${size} ${capitalised(kind ?? "")}`.trim();

/** @param {Site} site @param {string} game */
export const practiceSetsOf = (site, game) =>
  site.shelves.filter((practiceSet) => practiceSet.game === game);

/** @param {PracticeSet[]} sets */
export const sizesOf = (sets) => [...new Set(sets.map(({ size }) => size))].sort((a, b) => a - b);

/**
 * The practice set that a board came from, or else one with boards like it.
 * @param {Site} site
 * @param {Board} board
 */
export function practiceSetOf(site, board) {
  const sets = practiceSetsOf(site, board.game);
  const isAlike = (/** @type {PracticeSet} */ { size, kind }) =>
    size === board.size && kind === (board.difficulty ?? "");
  return sets.find(({ name }) => name === board.shelf) ?? sets.find(isAlike);
}

/** The one of a game's sets that was last dealt from, or else the gentlest. @param {PracticeSet[]} sets */
export const usualOf = (sets) =>
  sets.find(({ name, game }) => name === recall(`shelf:${game}`)) ?? sets[0];

/** Whether a set belongs to its game's second card. @param {PracticeSet} practiceSet */
export function isOther({ game, kind }) {
  const other = gameNamed(game)?.other;
  return Boolean(other && kind.startsWith(other.kind));
}

/**
 * The next board of a practice set that the player has no game on. If there is none and its boards
 * are reusable, the next with no game under way, cleared for a new one.
 * @param {PracticeSet} practiceSet @param {string[]} [taken] Other boards to pass over.
 */
export async function deal(practiceSet, taken = []) {
  // A live game's board is the server's choice, so it uses none up.
  const own = allGames().filter(({ name }) => !name?.startsWith("live:"));
  const played = own.flatMap(({ board, also = [] }) => [board, ...also]);
  try {
    return await nextBoard(practiceSet, [...taken, ...played]);
  } catch (error) {
    const isReusable = gameNamed(practiceSet.game)?.reusable && !isOther(practiceSet);
    if (!(error instanceof AllPlayed && isReusable)) throw error;
  }
  const busy = own.filter(({ name, status }) => !name && status === "playing");
  const next = await nextBoard(practiceSet, [...taken, ...busy.map(({ board }) => board)]);
  if (recordOf(next)?.status === "over") forget(stateKey(next));
  return next;
}

/** @param {PracticeSet} practiceSet @param {string[]} [played] The boards to pass over. */
export async function nextBoard(practiceSet, played = []) {
  let hasPlayed = false;
  const key = `dealt:${practiceSet.name}`;
  const stored = recall(key);
  const isPlace =
    Array.isArray(stored) &&
    stored.length === 2 &&
    stored.every((n) => Number.isInteger(n) && n >= 0);
  let [page, index] = isPlace && stored[0] < practiceSet.pages ? stored : [0, 0];
  // One more than the set has, since the first may be entered partway.
  for (let read = 0; read <= Math.min(practiceSet.pages, MAX_PAGES); read++) {
    const boards = await unlessMissing(loadPracticePage(practiceSet, page));
    while (boards && index < boards.length) {
      const text = boards[index++];
      if (played.includes(text)) {
        hasPlayed = true;
        continue;
      }
      const board = await unlessMissing(loadBoard(practiceSet.game, text));
      remember(key, [page, index]);
      if (!board) continue;
      remember(`shelf:${practiceSet.game}`, practiceSet.name);
      return board;
    }
    // A missing page is past the end of a set that has shrunk since the index was read.
    if (!boards && page === 0) break;
    [page, index] = [boards ? (page + 1) % practiceSet.pages : 0, 0];
    remember(key, [page, index]);
  }
  if (hasPlayed) {
    const advice = "There is no new board of this kind. Try another kind, or look in again later.";
    throw new AllPlayed("You have played them all", advice);
  }
  throw new NoBoardsLeft(
    "No boards left",
    "The boards of this kind have been withdrawn. Try another kind.",
  );
}

/**
 * A board of the usual one of a game's practice sets, or else of the first other that has one.
 * @param {PracticeSet[]} sets @param {PracticeSet} [usual]
 */
export async function dealAny(sets, usual = usualOf(sets)) {
  let problem = new Problem("No boards yet", "This site has no practice boards for that game.");
  for (const practiceSet of usual ? new Set([usual, ...sets]) : []) {
    try {
      return await deal(practiceSet);
    } catch (error) {
      if (!(error instanceof NoBoardsLeft)) throw error;
      if (error instanceof AllPlayed) problem = error;
    }
  }
  throw problem;
}

/** @template T @param {Promise<T>} loading */
const unlessMissing = (loading) =>
  loading.catch((error) => {
    if (error instanceof Missing) return null;
    throw error;
  });

/**
 * Radio buttons for the sizes and kinds of one game's practice sets.
 * @param {PracticeSet[]} sets @param {PracticeSet} chosen @param {(practiceSet: PracticeSet) => void} onChoose
 */
export function practicePicker(sets, chosen, onChoose) {
  const kinds = h("div");
  const sizes = sizesOf(sets);

  /** @param {PracticeSet} practiceSet */
  function choose(practiceSet) {
    chosen = practiceSet;
    onChoose(practiceSet);
  }

  function showKinds() {
    const ofSize = sets.filter(({ size }) => size === chosen.size);
    kinds.hidden = !ofSize.some(({ kind }) => kind);
    const legend = ofSize.every(({ kind }) => /^(easy|medium|hard)$/.test(kind)) ? "Level" : "Kind";
    fill(
      kinds,
      choice(
        legend,
        ofSize.map((practiceSet) => [practiceSet, capitalised(practiceSet.kind || "standard")]),
        chosen,
        choose,
      ),
    );
  }

  const sizePicker = choice(
    "Size",
    sizes.map((size) => [size, kindLabel(size, null)]),
    chosen.size,
    (size) => {
      const ofSize = sets.filter((practiceSet) => practiceSet.size === size);
      choose(ofSize.find(({ kind }) => kind === chosen.kind) ?? ofSize[0]);
      showKinds();
    },
  );
  showKinds();
  return h("div", { class: "stack" }, sizePicker, kinds);
}

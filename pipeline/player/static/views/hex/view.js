/** @file Hexwords, as the shell sees it: a puzzle, a game in a link, a saved game or the lobby. */

import { toast } from "../../shell/announcer.js";
import { fill } from "../../shell/dom.js";
import { lobby } from "./match/lobby.js";
import { Post } from "./match/post.js";
import { fromSave, toSave } from "./match/saving.js";
import { MatchScreen } from "./match/screen.js";
import { randomSide } from "./match/terms.js";
import { Position } from "./rules/position.js";

/** @import { Table } from "../../shell/table.js" */
/** @import { Game } from "./match/match.js" */
/** @import { Terms } from "./match/terms.js" */

export { help } from "./help.js";

export const saveVersion = 1;

/** @param {HTMLElement} stage @param {Table} table */
export function mount(stage, table) {
  /** @param {Terms} terms */
  function start(terms) {
    const screen =
      terms.mode === "link"
        ? byLink(table, { you: randomSide() })
        : atDevice(table, newGame(table, terms));
    fill(stage, screen.element);
    screen.focus();
  }

  if (table.board.puzzle) mountPuzzle(stage, table);
  else if (table.link.has("moves")) fill(stage, byLink(table).element);
  else if (table.saved) fill(stage, atDevice(table, fromSave(table)).element);
  else fill(stage, lobby(start));
}

/**
 * The puzzle screen is fetched only when it is needed, to keep a first game small. By then `mount`
 * has returned, so a bad save is dealt with here and not by the shell.
 * @param {HTMLElement} stage @param {Table} table
 */
async function mountPuzzle(stage, table) {
  const loaded = await import("./puzzle/screen.js").catch(() => null);
  if (table.signal.aborted) return;
  if (!loaded) return toast("The puzzle could not be loaded. Check the connection, then reload.");
  try {
    fill(stage, new loaded.PuzzleScreen(table).element);
  } catch (error) {
    if (table.saved === null) throw error;
    toast("The saved game could not be read, so this board starts afresh.");
    table.restart();
  }
}

/** @param {Table} table @param {Terms} terms @returns {Game} */
function newGame(table, terms) {
  const position = new Position(/** @type {any} */ (table.board));
  return { terms, you: randomSide(), position, used: { blue: 0, red: 0 }, outcome: null };
}

/** @param {Table} table @param {Game} game */
function atDevice(table, game) {
  return new MatchScreen(table, game, (changed) => {
    table.keep(() => toSave(changed));
    table.save();
  });
}

/** A game in a link leaves alone any game that is saved for its board. @param {Table} table @param {Partial<Game>} [seat] */
function byLink(table, seat) {
  const post = new Post(table);
  return new MatchScreen(table, { ...post.open(), ...seat }, (changed) => post.keep(changed));
}

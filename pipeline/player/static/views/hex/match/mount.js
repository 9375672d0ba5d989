/** @file Opens a game of two sides: the one in the link, the saved one, or else the lobby. */

import { fill } from "../../../shell/dom.js";
import { Position } from "../rules/position.js";
import { lobby } from "./lobby.js";
import { Post } from "./post.js";
import { fromSave, toSave } from "./saving.js";
import { MatchScreen } from "./screen.js";
import { randomSide } from "./terms.js";

/** @import { Table } from "../../../shell/table.js" */
/** @import { Game } from "./match.js" */
/** @import { Terms } from "./terms.js" */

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

  if (table.link.has("moves")) fill(stage, byLink(table).element);
  else if (table.saved) fill(stage, atDevice(table, fromSave(table)).element);
  else fill(stage, lobby(start));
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

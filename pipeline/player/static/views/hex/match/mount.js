/** @file Opens a game of two sides: the one in the link, the saved one, or else the lobby. */

import { fill } from "../../../shell/dom.js";
import { Position } from "../rules/position.js";
import { lobby } from "./lobby.js";
import { LinkGame } from "./link-game.js";
import { fromSave, toSave } from "./saving.js";
import { MatchScreen } from "./screen.js";
import { randomSide } from "./terms.js";

/** @import { HexPlay } from "records" */
/** @import { Session } from "../../../shell/session.js" */
/** @import { Game } from "./match.js" */
/** @import { Terms } from "./terms.js" */

/** @param {HTMLElement} stage @param {Session<HexPlay>} session */
export function mount(stage, session) {
  /** @param {Terms} terms */
  function start(terms) {
    const screen =
      terms.mode === "link"
        ? byLink(session, { you: randomSide() })
        : atDevice(session, newGame(session, terms));
    fill(stage, screen.element);
    screen.focus();
  }

  if (session.link.has("moves")) fill(stage, byLink(session).element);
  else if (session.saved) fill(stage, atDevice(session, fromSave(session)).element);
  else fill(stage, lobby(start));
}

/** @param {Session<HexPlay>} session @param {Terms} terms @returns {Game} */
function newGame(session, terms) {
  const position = new Position(session.board);
  return { terms, you: randomSide(), position, used: { blue: 0, red: 0 }, outcome: null };
}

/** @param {Session<HexPlay>} session @param {Game} game */
function atDevice(session, game) {
  return new MatchScreen(session, game, (changed) => {
    session.keep(() => toSave(changed));
    session.save();
  });
}

/** A game in a link leaves alone any game that is saved for its board. @param {Session<HexPlay>} session @param {Partial<Game>} [overrides] */
function byLink(session, overrides) {
  const linkGame = new LinkGame(session);
  return new MatchScreen(session, { ...linkGame.open(), ...overrides }, (changed) =>
    linkGame.keep(changed),
  );
}

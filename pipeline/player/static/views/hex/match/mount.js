/** @file Opens a game of two sides: the one in the link, the saved one, or else the lobby. */

import { toast } from "../../../shell/announcer.js";
import { whileBusy } from "../../../shell/busy.js";
import { fill } from "../../../shell/dom.js";
import { endActions } from "../../../shell/results.js";
import { Position } from "../rules/position.js";
import { LinkGame } from "./link-game.js";
import { lobby } from "./lobby.js";
import { LocalMatch } from "./local-match.js";
import { fromSave, toSave } from "./saving.js";
import { MatchScreen } from "./screen.js";
import { randomSide } from "./terms.js";

/** @import { HexPlay } from "records" */
/** @import { Session } from "../../../shell/session.js" */
/** @import { Game } from "./match.js" */
/** @import { Terms } from "./terms.js" */

/** @param {HTMLElement} stage @param {Session<HexPlay>} session */
export function mount(stage, session) {
  const { game } = session.board;
  const liveId = session.link.get("live");

  /** @param {Terms} terms */
  function start(terms) {
    const screen =
      terms.mode === "link"
        ? byLink(session, { you: randomSide() })
        : atDevice(session, newGame(session, terms));
    fill(stage, screen.element);
    screen.focus();
  }

  /** @param {import("./lobby.js").LiveTerms | null} terms */
  async function startLive(terms) {
    const live = await whileBusy(import("../live/mount.js")).catch(() => null);
    if (!live) toast("Live play did not load. Check your connection, and reload the page.");
    else if (!session.signal.aborted)
      live.requestGame(stage, session, showLobby, terms && { game, ...terms });
  }

  function showLobby() {
    const sizes = session.site.live_sizes?.[game] ?? [];
    fill(
      stage,
      lobby(start, { sizes, size: session.board.size, isOnly: liveId !== null, start: startLive }),
    );
  }

  if (liveId !== null)
    return import("../live/mount.js").then((live) => live.openLink(stage, session, showLobby));
  if (session.link.has("moves")) fill(stage, byLink(session).element);
  else if (session.saved) fill(stage, atDevice(session, fromSave(session)).element);
  else showLobby();
}

/** @param {Session<HexPlay>} session @param {Terms} terms @returns {Game} */
function newGame(session, terms) {
  const position = new Position(session.board);
  return { terms, you: randomSide(), position, used: { blue: 0, red: 0 }, outcome: null };
}

/** @param {Session<HexPlay>} session @param {Game} game */
function atDevice(session, game) {
  return new MatchScreen(session, new LocalMatch(session, game), {
    keep: (match) => {
      session.keep(() => toSave(match));
      session.save();
    },
    endActions: () => endActions(session),
    rematch: () => session.restart(),
  });
}

/** @param {Session<HexPlay>} session @param {Partial<Game>} [overrides] */
function byLink(session, overrides) {
  const linkGame = new LinkGame(session);
  const match = new LocalMatch(session, { ...linkGame.open(), ...overrides });
  return new MatchScreen(session, match, linkGame);
}

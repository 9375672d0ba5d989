/**
 * @file Asking the server for a live game, and opening a link to one. In a link, `live` is a game's
 * id, "anyone" for the wait for an opponent, or empty for the lobby.
 */

import { button } from "../../../shell/controls.js";
import { boardLink, withState } from "../../../shell/links.js";
import { LiveGame } from "./live-game.js";
import { showNotice } from "./notice.js";
import { keepToken, newToken, tokenFor, tokenInTab } from "./tokens.js";

/** @import { HexPlay, Terms } from "records" */
/** @import { Session } from "../../../shell/session.js" */

const GAME_ID = /^[0-9a-f]{20}$/;
const ANYONE = "anyone";

/**
 * @param {HTMLElement} stage @param {Session<HexPlay>} session @param {() => void} toLobby
 * @param {Terms | null} terms Null to play anyone.
 */
export function requestGame(stage, session, toLobby, terms) {
  const token = newToken();
  if (terms) return void new LiveGame(stage, session, toLobby, { type: "invite", token, terms });
  keepToken(ANYONE, token);
  session.open({ live: ANYONE });
}

/** @param {HTMLElement} stage @param {Session<HexPlay>} session @param {() => void} showLobby */
export function openLink(stage, session, showLobby) {
  if (session.signal.aborted) return;
  const id = session.link.get("live") ?? "";
  const hasBoards = Boolean(session.site.live_sizes?.[session.board.game]);
  const toLobby = () => session.open(hasBoards ? { live: "" } : {});
  if (session.site.live && GAME_ID.test(id))
    return void new LiveGame(stage, session, toLobby, { type: "join", id, token: tokenFor(id) });
  session.forget();
  if (hasBoards && !id) return showLobby();
  if (hasBoards && id === ANYONE) return seek(stage, session);
  const [title, text] = hasBoards
    ? ["This link is broken", "Ask for the link again, and copy all of it."]
    : ["No live games here", "This site does not offer them."];
  showNotice(stage, title, text, button("New game", toLobby, "primary"));
}

/**
 * A reload seeks with the same token, so it finds a game that was made while the page was away.
 * @param {HTMLElement} stage @param {Session<HexPlay>} session
 */
function seek(stage, session) {
  const token = tokenInTab(ANYONE);
  keepToken(ANYONE, token);
  const { game, board } = session.board;
  const toLobby = () => location.replace(withState(boardLink(game, board), "live="));
  new LiveGame(stage, session, toLobby, { type: "seek", token, game });
}

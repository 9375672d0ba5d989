/** @file One live game on the stage: the wait for it, its board, and the offer of a rematch. */

import { announce, toast } from "../../../shell/announcer.js";
import { button } from "../../../shell/controls.js";
import { fill, h } from "../../../shell/dom.js";
import { icon } from "../../../shell/icons.js";
import { boardLink, withState } from "../../../shell/links.js";
import { kindLabel } from "../../../shell/practice.js";
import { shareText } from "../../../shell/share.js";
import { chime } from "../../../shell/sound.js";
import { counted } from "../../../shell/text.js";
import { MatchScreen } from "../match/screen.js";
import { Connection } from "./connection.js";
import { LiveMatch } from "./live-match.js";
import { showNotice } from "./notice.js";
import { keepToken } from "./tokens.js";

/** @import { HexPlay, Refused, State, Terms } from "records" */
/** @import { Session } from "../../../shell/session.js" */
/** @import { Arrival } from "./connection.js" */

const FIRST_WORD = "Play your first word within a minute, or the game is called off.";

/** @param {Terms} terms */
function described({ size, minutes, bonus }) {
  const added = bonus ? `, and ${counted(bonus, "second")} more for each word` : "";
  return `${kindLabel(size, null)}, with ${counted(minutes, "minute")} each${added}.`;
}

/** Whether this browser has played no part in a game, and never will. @param {State} state */
const isUnplayed = (state) =>
  state.outcome?.by === "called-off" || (state.seated.length === 2 && !state.you);

export class LiveGame {
  #stage;
  #session;
  #toLobby;
  #arrival;
  #connection;
  /** @type {State | null} */
  #state = null;
  /** @type {LiveMatch | null} */
  #match = null;
  #rematchButton = button("", () => this.#askForRematch(), "primary");

  /** @param {HTMLElement} stage @param {Session<HexPlay>} session @param {() => void} toLobby @param {Arrival} arrival */
  constructor(stage, session, toLobby, arrival) {
    this.#stage = stage;
    this.#session = session;
    this.#toLobby = toLobby;
    this.#arrival = arrival;
    this.#connection = new Connection(arrival, {
      onReply: (reply) => {
        if (reply.type === "state") this.#follow(reply);
        else if (reply.type === "refused") this.#showRefusal(reply);
        else this.#wait("Looking for an opponent", `You play whoever comes next. ${FIRST_WORD}`);
      },
      onLost: (refusal) => this.#showLost(refusal),
    });
    session.signal.addEventListener("abort", () => this.#connection.close());
    this.#wait("Connecting…", "");
  }

  /** @param {State} state */
  #follow(state) {
    const before = this.#state;
    const { board } = this.#session.board;
    this.#state = state;
    if (this.#arrival.type !== "join" || state.board !== board) return this.#goTo(state.id);
    if (before && !before.rematch && state.rematch) return this.#goTo(state.rematch);

    if (isUnplayed(state)) this.#session.forget();
    if (this.#match) this.#match.follow(state);
    else if (state.stage === "waiting") this.#showWaiting(state);
    else if (state.seated.length === 2) this.#showBoard(state, Boolean(before));
    else this.#close("This invitation has closed", "It was withdrawn, or nobody came in an hour.");
    this.#showRematch(state);
  }

  /** @param {State} state */
  #showWaiting({ id, terms, you, seated }) {
    const link = this.#session.address({ live: id });
    const withdraw = () => this.#connection.send({ type: "resign" });
    const sit = () => {
      keepToken(id, this.#arrival.token);
      this.#connection.send({ type: "sit" });
    };
    if (seated.length === 2) {
      const text = "The game begins as soon as both players are connected.";
      showNotice(this.#stage, "Waiting for a player", text, you && button("Call it off", withdraw));
    } else if (you) {
      showNotice(
        this.#stage,
        "Invite a friend",
        `${described(terms)} The first to accept plays you, and anyone else can watch. ${FIRST_WORD}`,
        h("input", { readonly: true, value: link, "aria-label": "The invitation’s link" }),
        button([icon("share"), "Send the link"], () => shareText(link), "primary"),
        button("Call it off", withdraw),
      );
    } else {
      const text = `${described(terms)} Colours are drawn at random. ${FIRST_WORD}`;
      showNotice(this.#stage, "You are invited", text, button("Accept", sit, "primary"));
    }
  }

  /** @param {State} state @param {boolean} wasWaiting */
  #showBoard(state, wasWaiting) {
    this.#match = new LiveMatch(this.#session, this.#connection, state);
    const newGame = button("New game", () => this.#leave());
    const screen = new MatchScreen(this.#session, this.#match, {
      endActions: () => h("div", { class: "actions" }, newGame, this.#rematchButton),
    });
    fill(this.#stage, screen.element);
    if (!wasWaiting || state.outcome) return;
    chime("good");
    if (!document.querySelector("dialog[open]")) screen.focus();
  }

  /** @param {State} state */
  #showRematch({ you, wants_rematch: wanting, rematch }) {
    const hasAsked = wanting.includes(you ?? "");
    const offer = hasAsked ? "Rematch offered" : wanting.length ? "Accept rematch" : "Rematch";
    const label = rematch ? "Go to the rematch" : offer;
    const element = this.#rematchButton;
    element.hidden = !you && !rematch;
    element.ariaDisabled = `${hasAsked && !rematch}`;
    if (element.textContent === label) return;
    element.textContent = label;
    if (you && wanting.length && !rematch)
      announce(hasAsked ? "Rematch offered." : "Your opponent offers a rematch.");
  }

  #askForRematch() {
    if (this.#state?.rematch) this.#goTo(this.#state.rematch);
    else this.#connection.send({ type: "rematch" });
  }

  /** @param {Refused} [refusal] */
  #showLost(refusal) {
    const title = refusal ? "Waiting for a place" : "Reconnecting…";
    const reason = refusal?.message ?? "The server cannot be reached.";
    if (this.#match) this.#match.showReconnecting();
    else this.#wait(title, `${reason} This page keeps trying.`);
  }

  /** @param {Refused} refusal */
  #showRefusal({ code, message }) {
    if (code === "no-such-game") this.#close("No such game", message);
    else if (!this.#state) this.#close("No game just now", message);
    else {
      toast(message);
      this.#match?.takeBack();
    }
  }

  /** A rematch is nearly always on the same board. If not, its first state leads on. @param {string} id */
  #goTo(id) {
    const { you, board = "", id: present } = this.#state ?? {};
    if (you) keepToken(id, this.#arrival.token);
    this.#connection.close();
    const link = withState(boardLink(this.#session.board.game, board), `live=${id}`);
    const { type } = this.#arrival;
    // Back must not lead to a link that only sends the player here again.
    if (type === "seek" || (type === "join" && id === present)) location.replace(link);
    else location.assign(link);
  }

  /** @param {string} title @param {string} text */
  #wait(title, text) {
    const cancel = button("Cancel", () => this.#leave());
    showNotice(this.#stage, title, text, this.#arrival.type !== "join" && cancel);
  }

  /** @param {string} title @param {string} text */
  #close(title, text) {
    this.#connection.close();
    if (this.#arrival.type === "join") this.#session.forget();
    showNotice(this.#stage, title, text, button("New game", this.#toLobby, "primary"));
  }

  #leave() {
    this.#connection.close();
    this.#toLobby();
  }
}

/** @file A game of two sides on the screen. */

import { announce } from "../../../shell/announcer.js";
import { button } from "../../../shell/controls.js";
import { confirmed } from "../../../shell/dialogs.js";
import { h } from "../../../shell/dom.js";
import { confetti } from "../../../shell/motion.js";
import { chime } from "../../../shell/sound.js";
import { capitalised } from "../../../shell/text.js";
import { AGAIN_ICON, arena, enable, resultCard, tool } from "../../common/arena.js";
import { BoardView } from "../board/board-view.js";
import { PlayedWords } from "../played-words.js";
import { opponent } from "../rules/board.js";
import { turnReport } from "../wording.js";
import { ending, situation } from "./commentary.js";
import { LOW_SECONDS, PlayerCard } from "./players.js";

/** @import { HexPlay } from "records" */
/** @import { Session } from "../../../shell/session.js" */
/** @import { Match, Refereeing } from "./match.js" */

/** @typedef {Match & Refereeing} AnyMatch */
/**
 * @typedef {object} Extras What differs between the ways of playing.
 * @property {(match: Match) => void} [keep] Called after each change.
 * @property {(match: Match, onChange: () => void) => HTMLElement[]} [buttons] For the word bar.
 * @property {() => HTMLElement} endActions
 * @property {(match: Match) => void} [rematch]
 */

const FLAG_ICON = "M5 21V4c4-2.5 8 2.5 14 0v10c-6 2.5-10-2.5-14 0";

export class MatchScreen {
  #session;
  #extras;
  #match;
  #board;
  #cards;
  #words;
  #resignTool = tool(FLAG_ICON, "Resign", () => this.#resign());
  /** A game that was over when it was opened is not cheered again. */
  #wasOver;
  #secondsLeft = Infinity;
  #lastTurn = "";
  #lastSaid = "";

  /** @param {Session<HexPlay>} session @param {AnyMatch} match @param {Extras} extras */
  constructor(session, match, extras) {
    this.#session = session;
    this.#extras = extras;
    this.#match = match;
    this.#words = new PlayedWords(session.site);
    this.#wasOver = Boolean(match.outcome ?? match.position.winner);
    this.#board = new BoardView(session, match.position, (path) => match.play(path));
    this.#cards = { blue: new PlayerCard(match, "blue"), red: new PlayerCard(match, "red") };
    this.#resignTool.hidden = !match.you;
    this.element = arena({
      strip: h("div", { class: "hex-players" }, this.#cards.blue.element, this.#cards.red.element),
      board: this.#board.element,
      panel: [this.#board.bar.element, this.#words.element],
      tools: [this.#words.tool, this.#board.rotateTool, this.#resignTool],
    });
    this.#show();
    match.start({
      onTick: () => this.#tick(),
      onWord: () => this.#wordPlayed(),
      onChange: () => this.#show(),
      onEnd: () => this.#end(),
    });
  }

  focus() {
    this.#board.focus();
  }

  #show() {
    for (const card of Object.values(this.#cards)) card.show();
    this.#showTurn();
    this.#showSituation();
  }

  /** Showing the board drops a half-spelt word, so it waits for the turn to change. */
  #showTurn() {
    const { position, canPlay, terms, outcome } = this.#match;
    const turn = JSON.stringify([position.paths, canPlay, outcome]);
    if (turn === this.#lastTurn) return;
    this.#lastTurn = turn;
    this.#board.show(position, canPlay);
    this.#words.show(position.turns);
    // A link can only say that the mover resigned.
    enable(this.#resignTool, !outcome && (canPlay || terms.mode !== "link"));
    this.#extras.keep?.(this.#match);
  }

  #showSituation() {
    const match = this.#match;
    const { bar } = this.#board;
    const [heading, detail] = situation(match);
    const said = `${heading}. ${detail}`;
    const isOver = match.outcome || (match.position.winner && !match.trouble);
    if (isOver || said === this.#lastSaid) return;
    this.#lastSaid = said;
    announce(said);
    const retry = match.trouble?.retry;
    const buttons = retry
      ? [button("Try again", retry, "primary small")]
      : (this.#extras.buttons?.(match, () => this.#show()) ?? []);
    const hadFocus = bar.element.contains(document.activeElement);
    if (buttons.length > 1) bar.offer(...buttons);
    else bar.say(heading, detail, buttons[0]);
    if (hadFocus) this.focus();
  }

  #wordPlayed() {
    const { board, turns } = this.#match.position;
    const turn = turns[turns.length - 1];
    announce(turnReport(board, turn));
    chime(turn.word.length > 4 ? "great" : "good", turn.side === "blue" ? 2 : 0);
    this.#cards[turn.side].showBonus();
    this.#show();
  }

  #tick() {
    const match = this.#match;
    const { mover } = match.position;
    const seconds = Math.ceil(match.timeLeft(mover) / 1000);
    this.#cards[mover].showTime();
    if (seconds <= LOW_SECONDS && seconds !== this.#secondsLeft && match.canPlay) {
      chime("tick");
      if (this.#secondsLeft > LOW_SECONDS) announce(`${seconds} seconds left.`);
    }
    this.#secondsLeft = seconds;
  }

  async #resign() {
    const match = this.#match;
    const side = match.terms.mode === "device" ? match.position.mover : match.you;
    if (!side) return;
    const text = `${capitalised(opponent(side))} will win this game.`;
    if (await confirmed(`Resign as ${capitalised(side)}?`, text, "Resign")) match.resign(side);
  }

  #end() {
    const match = this.#match;
    const { outcome, terms, you } = match;
    if (!outcome) return;
    const extras = this.#extras;
    const { title, reason, result } = ending(match, outcome);
    this.#show();
    if (result) this.#session.finish(result);
    const card = resultCard(title, h("p", { class: "soft" }, reason), extras.endActions());
    this.#board.bar.element.replaceWith(card);
    if (!extras.rematch) this.#resignTool.remove();
    else this.#resignTool.replaceWith(tool(AGAIN_ICON, "Rematch", () => extras.rematch?.(match)));
    announce(`${title}. ${reason}`);
    if (this.#wasOver) return;
    card.querySelector("h2")?.focus();
    const isHappy = outcome.winner !== null && (terms.mode === "device" || outcome.winner === you);
    chime(isHappy ? "win" : "end");
    if (isHappy) confetti();
  }
}

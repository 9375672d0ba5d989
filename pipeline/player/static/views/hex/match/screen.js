/** @file A game of two sides on the screen. */

import { announce, toast } from "../../../shell/announcer.js";
import { button } from "../../../shell/controls.js";
import { confirmed } from "../../../shell/dialogs.js";
import { h } from "../../../shell/dom.js";
import { icon } from "../../../shell/icons.js";
import { confetti } from "../../../shell/motion.js";
import { shareText } from "../../../shell/share.js";
import { chime } from "../../../shell/sound.js";
import { capitalised } from "../../../shell/text.js";
import { AGAIN_ICON, arena, enable, resultCard, tool } from "../../common/arena.js";
import { BoardView } from "../board/board-view.js";
import { PlayedWords } from "../played-words.js";
import { opponent } from "../rules/board.js";
import { turnReport } from "../wording.js";
import { ending, situation } from "./commentary.js";
import { Match } from "./match.js";
import { LOW_SECONDS, PlayerCard } from "./players.js";

/** @import { HexPlay } from "records" */
/** @import { Session } from "../../../shell/session.js" */
/** @import { Game } from "./match.js" */

const FLAG_ICON = "M5 21V4c4-2.5 8 2.5 14 0v10c-6 2.5-10-2.5-14 0";

export class MatchScreen {
  #session;
  #keep;
  #match;
  #board;
  #cards;
  #words = new PlayedWords();
  #resignTool = tool(FLAG_ICON, "Resign", () => this.#resign());
  /** A game that was over when it was opened is not cheered again. */
  #wasOver;
  #secondsLeft = Infinity;
  #lastSaid = "";

  /** @param {Session<HexPlay>} session @param {Game} game @param {(game: Game) => void} keep Called after each change. */
  constructor(session, game, keep) {
    const match = new Match(session, game, {
      onTick: () => this.#tick(),
      onWord: () => this.#wordPlayed(),
      onProspects: () => this.#showSituation(),
      onEnd: () => this.#end(),
      onFailure: () => toast("Part of the game did not load. Reload the page to carry on."),
    });
    this.#session = session;
    this.#keep = () => keep(match);
    this.#match = match;
    this.#wasOver = Boolean(game.outcome ?? game.position.winner);
    this.#board = new BoardView(session, game.position, (path) => match.play(path));
    this.#cards = { blue: new PlayerCard(match, "blue"), red: new PlayerCard(match, "red") };
    this.element = arena({
      strip: h("div", { class: "hex-players" }, this.#cards.blue.element, this.#cards.red.element),
      board: this.#board.element,
      panel: [this.#board.bar.element, this.#words.element],
      tools: [this.#words.tool, this.#board.rotateTool, this.#resignTool],
    });
    this.#showTurn();
    match.start();
  }

  focus() {
    this.#board.focus();
  }

  #showTurn() {
    const { position, isLive, terms } = this.#match;
    this.#board.show(position, isLive);
    this.#words.show(position.turns);
    // A link can only say that the mover resigned.
    enable(this.#resignTool, isLive || terms.mode === "computer");
    this.#showSituation();
    this.#keep();
  }

  #showSituation() {
    const match = this.#match;
    const [heading, detail] = situation(match);
    const said = `${heading}. ${detail}`;
    for (const card of Object.values(this.#cards)) card.show();
    if (match.outcome || match.position.winner || said === this.#lastSaid) return;
    this.#lastSaid = said;
    announce(said);
    if (match.terms.mode === "link" && !match.isLive) {
      const label = `Play ${capitalised(match.position.mover)} here`;
      this.#board.bar.offer(
        this.#sendButton(),
        button(label, () => this.#changeSeats(), "small"),
      );
    } else this.#board.bar.say(heading, detail);
  }

  #sendButton() {
    const send = () => shareText(this.#session.address(Object.fromEntries(this.#session.link)));
    return button([icon("share"), "Send the link"], send, "primary small");
  }

  /** For when both players open the link in one browser. */
  #changeSeats() {
    this.#match.you = opponent(this.#match.you);
    this.#showTurn();
  }

  #wordPlayed() {
    const { board, turns } = this.#match.position;
    const turn = turns[turns.length - 1];
    announce(turnReport(board, turn));
    chime(turn.word.length > 4 ? "great" : "good", turn.side === "blue" ? 2 : 0);
    this.#cards[turn.side].showBonus();
    this.#showTurn();
  }

  #tick() {
    const match = this.#match;
    const { mover } = match.position;
    const seconds = Math.ceil(match.timeLeft(mover) / 1000);
    this.#cards[mover].showTime();
    if (seconds <= LOW_SECONDS && seconds !== this.#secondsLeft && match.isLive) {
      chime("tick");
      if (this.#secondsLeft > LOW_SECONDS) announce(`${seconds} seconds left.`);
    }
    this.#secondsLeft = seconds;
  }

  async #resign() {
    const match = this.#match;
    const side = match.terms.mode === "device" ? match.position.mover : match.you;
    const text = `${capitalised(opponent(side))} will win this game.`;
    if (await confirmed(`Resign as ${capitalised(side)}?`, text, "Resign")) match.resign(side);
  }

  #end() {
    const match = this.#match;
    const { outcome, terms, you } = match;
    if (!outcome) return;
    const { title, reason, summary } = ending(match, outcome);
    this.#showTurn();
    const isMine = terms.mode !== "device";
    this.#session.finish({
      summary,
      finished: !(isMine && outcome.by === "resigned" && outcome.winner !== you),
      won: isMine ? outcome.winner === you : undefined,
      mode: {
        computer: `${capitalised(terms.level)} computer`,
        device: "Two players",
        link: "By link",
      }[terms.mode],
    });
    const actions =
      terms.mode === "link"
        ? h("div", { class: "actions" }, this.#sendButton())
        : this.#session.endActions();
    const card = resultCard(title, h("p", { class: "soft" }, reason), actions);
    this.#board.bar.element.replaceWith(card);
    this.#resignTool.replaceWith(tool(AGAIN_ICON, "Rematch", () => this.#rematch()));
    announce(`${title}. ${reason}`);
    if (this.#wasOver) return;
    card.querySelector("h2")?.focus();
    const isHappy = outcome.winner !== null && (terms.mode === "device" || outcome.winner === you);
    chime(isHappy ? "win" : "end");
    if (isHappy) confetti();
  }

  /** Restarting would drop any other game that is saved for a link's board. */
  #rematch() {
    if (this.#match.terms.mode === "link") this.#session.open();
    else this.#session.restart();
  }
}

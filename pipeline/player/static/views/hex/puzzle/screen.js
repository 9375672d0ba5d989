/** @file A "win in N" puzzle on the screen. */

import { capitals } from "../../../shell/alphabet.js";
import { announce } from "../../../shell/announcer.js";
import { button } from "../../../shell/controls.js";
import { confirmed } from "../../../shell/dialogs.js";
import { h } from "../../../shell/dom.js";
import { confetti, shake } from "../../../shell/motion.js";
import { endActions } from "../../../shell/results.js";
import { chime } from "../../../shell/sound.js";
import { capitalised, counted } from "../../../shell/text.js";
import { arena, enable, hintTool, resultCard, tool } from "../../common/arena.js";
import { beat } from "../beat.js";
import { BoardView } from "../board/board-view.js";
import { PlayedWords, swatch } from "../played-words.js";
import { moverOf } from "../rules/board.js";
import { EDGES, marksReport, tileName, turnReport } from "../wording.js";
import { Attempt } from "./attempt.js";
import { explainMiss } from "./misses.js";

/** @import { HexPlay, Node } from "records" */
/** @import { Session } from "../../../shell/session.js" */
/** @import { Tile } from "../rules/board.js" */
/** @import { Position } from "../rules/position.js" */
/** @import { PuzzlePlay } from "./attempt.js" */

const EYE_ICON = "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6z";

/** @param {HTMLElement} stage @param {Session<HexPlay>} session */
export function mount(stage, session) {
  stage.append(new PuzzleScreen(session).element);
}

class PuzzleScreen {
  #session;
  #attempt;
  #board;
  #side;
  #goal;
  #record;
  /** How many hints have been given for the present word. */
  #nudges = 0;
  #words;
  #tally = h("span", { class: "hex-tally soft" });
  #hintTool = hintTool(() => this.#hint());
  #answerTool = tool(EYE_ICON, "Answer", () => this.#giveUp());

  /** @param {Session<HexPlay>} session */
  constructor(session) {
    const boardData = /** @type {PuzzlePlay} */ (session.board);
    const { found = [], misses = 0, hints = 0, gaveUp = false } = session.saved ?? {};
    if (![misses, hints].every(Number.isInteger))
      throw new TypeError("The saved counts are not counts.");
    this.#session = session;
    this.#words = new PlayedWords(session.site);
    this.#attempt = new Attempt(boardData, found);
    this.#record = { misses, hints, gaveUp };
    this.#side = moverOf(boardData.board);
    this.#goal = boardData.puzzle.win_in;
    this.#board = new BoardView(session, this.#attempt.position, (path) => this.#try(path));
    const task = h("p", {}, h("strong", {}, `${capitalised(this.#side)} to win in ${this.#goal}`));
    this.element = arena({
      strip: h(
        "div",
        { class: "hex-player hex-task active", "data-side": this.#side },
        swatch(this.#side),
        task,
        this.#tally,
      ),
      board: this.#board.element,
      panel: [this.#board.bar.element, this.#words.element],
      tools: [this.#words.tool, this.#board.rotateTool, this.#hintTool, this.#answerTool],
    });
    session.keep(() => this.#snapshot());
    if (this.#attempt.node && !gaveUp) this.#prompt();
    else this.#finish();
  }

  #snapshot() {
    const { found } = this.#attempt;
    return found.length || this.#record.misses || this.#record.hints
      ? { found, ...this.#record }
      : null;
  }

  /** @param {Position} position @param {boolean} isLive */
  #show(position, isLive) {
    this.#board.show(position, isLive);
    this.#words.show(position.turns);
    this.#tally.textContent = `Try ${this.#record.misses + 1}`;
    enable(this.#hintTool, isLive && Boolean(this.#attempt.node?.hint));
    enable(this.#answerTool, isLive);
  }

  /** @param {string} heading @param {string} detail */
  #say(heading, detail) {
    this.#board.bar.say(heading, detail);
    announce(`${heading}. ${detail}`);
  }

  /** @param {boolean} [isFresh] Whether the last word found has just been played. */
  #prompt(isFresh = false) {
    const { position, node, found } = this.#attempt;
    const last = position.turns.at(-1);

    this.#show(position, true);
    if (!last)
      this.#say(
        `Join the ${EDGES[this.#side]} in ${counted(this.#goal, "word")}`,
        this.#goal > 1 ? "Only one first word wins, whatever the reply." : "Only one word does it.",
      );
    else {
      const task = node?.left === 1 ? "Now finish it." : `Win in ${node?.left} more.`;
      this.#say(
        isFresh ? "That’s the word" : `Word ${found.length + 1} of ${this.#goal}`,
        `${capitalised(last.side)} answers ${capitals(last.word)}. ${task}`,
      );
    }
  }

  /** @param {Tile[]} path */
  async #try(path) {
    const { position, node } = this.#attempt;
    const { isRight, reply } = this.#attempt.play(path);
    if (isRight) this.#nudges = 0;
    if (!this.#attempt.node) return this.#celebrate();
    if (!isRight) this.#record.misses++;
    this.#playOut(position, path);
    this.#session.save();
    if (reply) {
      this.#board.bar.say(`${capitalised(position.mover)} is thinking…`, "");
      await beat();
      if (this.#session.signal.aborted) return;
      this.#playOut(position, reply);
    }
    chime(isRight ? "great" : "bad");
    if (isRight) this.#prompt(true);
    else if (node) this.#refute(node, position, reply);
  }

  /** @param {Position} position @param {Tile[]} path */
  #playOut(position, path) {
    position.play(path);
    this.#show(position, false);
    announce(turnReport(position.board, position.turns[position.turns.length - 1]));
  }

  /** @param {Node} node @param {Position} position @param {Tile[] | null} reply */
  #refute(node, position, reply) {
    const { sentence, ...marks } = explainMiss(this.#session.board, node, position, reply);
    const again = button("Try again", () => this.#prompt(), "primary small");
    this.#board.mark(marks);
    this.#board.bar.say("Not that one", sentence, again);
    announce(`Not that one. ${sentence} ${marksReport(position.board, marks)}`);
    shake(this.#board.bar.element);
    again.focus();
  }

  /** The first hint shows where the word starts, the second its tiles. */
  #hint() {
    const { node, position } = this.#attempt;
    if (!node?.hint) return;
    const { board } = position;
    if (this.#nudges < 2) this.#record.hints++;
    const isFirst = ++this.#nudges === 1;
    this.#board.hint(isFirst ? node.hint.slice(0, 1) : node.hint);
    const start = `the ${capitals(board.letters[node.hint[0]])} in ${tileName(board, node.hint[0])}`;
    if (isFirst)
      this.#say(
        `Look for a word of ${counted(node.hint.length, "letter")}`,
        `It starts on ${start}.`,
      );
    else this.#say(`Try ${capitals(board.spell(node.hint))}`, `It starts on ${start}.`);
    this.#session.save();
  }

  async #giveUp() {
    if (!(await confirmed("Show the answer?", "That ends this puzzle.", "Show it"))) return;
    const attempt = this.#attempt;
    while (attempt.node?.hint) attempt.play(attempt.node.hint);
    this.#record.gaveUp = true;
    this.#finish().querySelector("h2")?.focus();
  }

  #celebrate() {
    this.#finish().querySelector("h2")?.focus();
    chime("win");
    confetti();
  }

  #finish() {
    const { position, reason } = this.#attempt;
    const { misses, hints, gaveUp } = this.#record;
    const effort = `${misses ? `on try ${misses + 1}` : "first try"}${hints ? `, with ${counted(hints, "hint")}` : ""}`;
    const squares = "⬜".repeat(Math.min(misses, 9)) + (gaveUp ? "" : "🟪");
    const summary = gaveUp ? "Answer shown" : `Solved ${effort}`;
    const why = reason?.sentence.replaceAll("'", "’") ?? "";
    const marks = { threats: reason?.threats };
    this.#show(position, false);
    this.#board.mark(marks);
    this.#session.finish({
      summary,
      lines: squares ? [squares] : [],
      finished: !gaveUp,
      hints,
      seconds: this.#session.seconds,
    });
    const line = position.turns.map(({ side, word }) =>
      h("span", {}, swatch(side), capitals(word)),
    );
    const card = resultCard(
      summary,
      h("p", { class: "hex-line" }, line),
      why && h("p", { class: "hex-why" }, why),
      endActions(this.#session),
    );
    this.#board.bar.element.replaceWith(card);
    this.#hintTool.remove();
    this.#answerTool.remove();
    this.#tally.remove();
    const words = position.turns.map(({ word }) => word).join(", ");
    announce(`${summary}. ${words}. ${why} ${marksReport(position.board, marks)}`);
    return card;
  }
}

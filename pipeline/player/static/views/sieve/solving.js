/** @file One sitting at a Word Sieve board: what each tap, key and tool does. */

import { commandKey } from "../../shell/alphabet.js";
import { announce } from "../../shell/announcer.js";
import { fill, h } from "../../shell/dom.js";
import { confetti, shake } from "../../shell/motion.js";
import { chime } from "../../shell/sound.js";
import { AGAIN_ICON, arena, enable, HINT_ICON, tool } from "../common/arena.js";
import { BoardView } from "./board.js";
import { friendIn } from "./friend.js";
import { Hints } from "./hints/asking.js";
import { HintCard } from "./hints/card.js";
import { FALSE_FINISH, finish, lineReader, noteCard, verdict, WELCOME } from "./panels.js";
import { OPEN, Puzzle } from "./puzzle.js";
import { NEXT_MARK, Sheet } from "./sheet.js";
import { Status } from "./status.js";

/** @import { SievePlay } from "records" */
/** @import { Session } from "../../shell/session.js" */
/** @import { Note } from "./panels.js" */
/** @import { Cell, Mark } from "./puzzle.js" */

const UNDO_ICON = "M9 4L4 9l5 5M4 9h10.5a5.5 5.5 0 0 1 0 11H10";
const CHECK_ICON = "M12 2.5a9.5 9.5 0 1 0 0 19 9.5 9.5 0 0 0 0-19zM8 12.5l3 3 5-6";
/** A board that was only glanced at is not a game in progress. */
const GLANCE_MS = 10_000;

export class Solving {
  #session;
  #puzzle;
  #sheet;
  #hints;
  #board;
  #status;
  #clock;
  #panel = h("div", { class: "sieve-panel" });
  #tools = {
    undo: tool(UNDO_ICON, "Undo", () => this.#undo()),
    clear: tool(AGAIN_ICON, "Clear", () => this.#clear()),
    check: tool(CHECK_ICON, "Check", () => this.#check()),
    hint: tool(HINT_ICON, "Hint", () => this.#giveHint()),
  };
  /** @type {HintCard | null} */
  #hint = null;

  /** @param {Session<SievePlay>} session */
  constructor(session) {
    const puzzle = new Puzzle(session.board);
    const { sheet = null, elapsed = 0 } = session.saved ?? {};
    if (!Number.isFinite(elapsed) || elapsed < 0) throw new TypeError("The saved time is no time.");
    this.#session = session;
    this.#puzzle = puzzle;
    this.#sheet = new Sheet(puzzle, sheet);
    this.#hints = new Hints(puzzle, this.#sheet);
    this.#status = new Status(puzzle.lines.length, session.board.theme ?? [], friendIn(session));
    this.#clock = session.timing.clock(elapsed, () => this.#status.showTime(this.#seconds));
    this.#board = new BoardView(puzzle, {
      onCycle: (cell) => this.#mark(cell, NEXT_MARK[this.#sheet.marks[cell]]),
      onToggle: (cell, mark) => this.#mark(cell, this.#sheet.marks[cell] === mark ? OPEN : mark),
      onVisit: () => this.#hint || this.#show(),
    });
    this.element = arena({
      strip: this.#status.element,
      board: this.#board.element,
      panel: this.#panel,
      tools: Object.values(this.#tools),
    });

    session.keep(() => this.#snapshot());
    this.#listenToKeys();
    this.#show(this.#sheet.markCount ? undefined : WELCOME);
    if (this.#isSolved) this.#finish();
    else this.#clock.start();
  }

  get #seconds() {
    return Math.floor(this.#clock.elapsed / 1000);
  }

  get #isSolved() {
    return this.#puzzle.isSolved(this.#sheet.marks);
  }

  #snapshot() {
    const { elapsed } = this.#clock;
    const sheet = this.#sheet;
    return sheet.canUndo || sheet.hints || elapsed > GLANCE_MS ? { sheet, elapsed } : null;
  }

  #listenToKeys() {
    const session = this.#session;
    const commands = new Map([
      ["u", () => this.#undo()],
      ["c", () => this.#check()],
      ["h", () => this.#giveHint()],
      ["escape", () => this.#dropHint()],
    ]);
    session.onKey((event) => {
      const key = commandKey(event);
      if (this.#isSolved) return;
      if (this.#board.press(key)) event.preventDefault();
      else commands.get(key)?.();
    });
    const undoShortcut = (/** @type {KeyboardEvent} */ event) => {
      const { ctrlKey, metaKey } = event;
      const isCovered = session.timing.paused || document.querySelector("dialog[open]");
      if (
        commandKey(event) === "z" &&
        !event.shiftKey &&
        (ctrlKey || metaKey) &&
        !isCovered &&
        !this.#isSolved
      )
        this.#undo();
    };
    document.addEventListener("keydown", undoShortcut, { signal: session.signal });
  }

  /** @param {Cell} cell @param {Mark} mark */
  #mark(cell, mark) {
    this.#change(
      () => this.#sheet.write([[cell, mark]]),
      () => {
        const { marks } = this.#sheet;
        const lines = this.#puzzle
          .linesThrough(cell)
          .map((line) => this.#board.describeLine(line, marks));
        return [this.#board.describe(cell, marks), ...lines].join(". ");
      },
    );
  }

  #undo() {
    if (this.#sheet.canUndo)
      this.#change(
        () => this.#sheet.undo(),
        () => "Undone.",
      );
  }

  #clear() {
    this.#change(
      () => this.#sheet.clear(),
      () => "Cleared. Undo brings the marks back.",
    );
  }

  /** Change the marks, and answer with sight and sound. @param {() => void} edit @param {() => string} report */
  #change(edit, report) {
    const ticksBefore = this.#puzzle.ticks(this.#sheet.marks);
    edit();
    const ticks = this.#puzzle.ticks(this.#sheet.marks);
    if (this.#isSolved) return this.#celebrate();
    if (!this.#hints.review()) this.#hint = null;
    announce(report());
    this.#show();
    if (ticks === this.#puzzle.lines.length) this.#sound(FALSE_FINISH);
    else if (ticks > ticksBefore) chime("good", Math.floor(ticks / 2));
    else chime("tap");
    this.#session.save();
  }

  #check() {
    this.#dropHint();
    this.#sheet.check();
    const note = verdict(this.#sheet);
    this.#show(note);
    this.#sound(note);
    for (const cell of this.#sheet.flagged)
      announce(`Wrong: ${this.#board.describe(cell, this.#sheet.marks)}`);
    this.#session.save();
  }

  /** @param {Note} note */
  #sound({ title, text, tone }) {
    announce(`${title}. ${text}`);
    if (tone) chime(tone);
    if (tone === "bad") shake(this.#board.element);
  }

  #giveHint() {
    const step = !this.#hint && this.#hints.ask();
    if (step) {
      this.#hint = new HintCard(this.#puzzle, step, {
        onPage: () => this.#show(),
        onClose: () => this.#dropHint(),
        onAccept: (changes) => {
          const marks = this.#puzzle.withPlainRings(this.#sheet.marks);
          this.#board.focus();
          this.#change(
            () => this.#sheet.write([...marks.entries(), ...changes]),
            () => "Marked.",
          );
        },
      });
      this.#show();
      this.#session.save();
    }
    this.#hint?.focus();
  }

  #dropHint() {
    if (!this.#hint) return;
    this.#hint = null;
    this.#board.focus();
    this.#show();
  }

  /** Bring the screen up to date. @param {Note} [note] Shown in place of the lines at the cursor. */
  #show(note) {
    const { marks, flagged, canUndo, markCount } = this.#sheet;
    const hint = this.#hint;
    const shown = hint ? this.#puzzle.withPlainRings(marks) : marks;
    this.#board.show(shown, [...flagged, ...(hint?.mistakes ?? [])], hint?.spotlight);
    const ticks = this.#puzzle.ticks(marks);
    if (ticks === this.#puzzle.lines.length) note ??= FALSE_FINISH;
    this.#status.showTicks(ticks);
    this.#status.theme.show(this.#puzzle.foundWords(marks, this.#session.board.words));
    this.#status.showTime(this.#seconds);
    enable(this.#tools.undo, canUndo);
    enable(this.#tools.clear, markCount > 0);
    const content =
      hint?.element ??
      (note ? noteCard(note) : lineReader(this.#puzzle, marks, this.#board.cursor));
    if (content.parentNode !== this.#panel) fill(this.#panel, content);
  }

  #celebrate() {
    this.#finish().querySelector("h2")?.focus();
    announce(`Solved. The words are ${this.#session.board.words.join(", ")}.`);
    chime("win");
    confetti();
  }

  #finish() {
    this.#clock.stop();
    this.#hint = null;
    this.#show();
    this.#board.showSolved();
    for (const each of Object.values(this.#tools)) each.remove();
    const card = finish(this.#session, this.#puzzle, this.#sheet, this.#seconds);
    this.#panel.replaceWith(card);
    return card;
  }
}

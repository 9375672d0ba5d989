/** @file Find them all on the screen: the hunt with no clock, and its results. */

import { capitals } from "../../../shell/alphabet.js";
import { announce } from "../../../shell/announcer.js";
import { iconButton } from "../../../shell/controls.js";
import { dateIn } from "../../../shell/dates.js";
import { confirmed } from "../../../shell/dialogs.js";
import { fill, h } from "../../../shell/dom.js";
import { confetti } from "../../../shell/motion.js";
import { chime } from "../../../shell/sound.js";
import { counted } from "../../../shell/text.js";
import { AGAIN_ICON, hintTool, tool } from "../../common/arena.js";
import { Hunt } from "../hunt.js";
import { closingActions } from "../lobby.js";
import { longestFirst } from "../match.js";
import { pathFinder, resultsScreen, wordSection } from "../paths.js";
import { tilesOf, turned } from "../rules.js";
import { Search } from "./search.js";

/** @import { GridPlay } from "records" */
/** @import { Session } from "../../../shell/session.js" */

/** @param {HTMLElement} stage @param {Session<GridPlay>} session */
export function mount(stage, session) {
  new Screen(stage, session).show();
}

class Screen {
  #stage;
  #session;
  #search;
  /** @type {Hunt | null} */
  #hunt = null;
  #tally = h("p", { class: "find-tally" });
  #bar = h("div", { class: "grid-bar" });
  #lengths = h("ul", { class: "find-lengths", "aria-label": "Words left, by length" });
  #advice = h("p", { class: "find-advice" });
  #head = h(
    "div",
    { class: "find-head" },
    this.#tally,
    tool(AGAIN_ICON, "Rotate", () => this.#turn()),
    hintTool(() => this.#hint()),
    this.#bar,
    this.#lengths,
    this.#advice,
  );

  /** @param {HTMLElement} stage @param {Session<GridPlay>} session */
  constructor(stage, session) {
    const search = new Search(session.board, session.saved);
    this.#stage = stage;
    this.#session = session;
    this.#search = search;
    session.keep(
      () => search.state,
      () => search.progress,
    );
    session.onKey((event, letters) => this.#hunt?.onKey(event, letters));
  }

  get #tiles() {
    let tiles = tilesOf(this.#session.board.board, this.#session.board.alphabet);
    for (let turn = 0; turn < this.#search.state.turns; turn++) tiles = turned(tiles);
    return tiles;
  }

  show() {
    if (this.#search.isOver) return this.#showResults();
    this.#showBoard().focus();
  }

  #showBoard() {
    const search = this.#search;
    const terms = {
      tiles: this.#tiles,
      listed: this.#session.board.words,
      theme: this.#session.board.theme ?? [],
      found: search.state.found,
      speaker: "",
      worthOf: (/** @type {string} */ word) =>
        search.isBonus(word)
          ? { mark: "bonus", said: "a bonus word" }
          : { mark: "", said: "found" },
      inTime: () => true,
      onScore: () => this.#scored(),
    };
    const hunt = new Hunt(terms, this.#head, this.#offers());
    this.#hunt = hunt;
    fill(this.#stage, h("div", { class: "grid-round find-all" }, hunt.element));
    hunt.open();
    this.#update();
    return hunt;
  }

  /** Today's words stay hidden, since others are still looking for them. */
  #offers() {
    const session = this.#session;
    const isToday = session.daily?.date === dateIn(session.site.timezone);
    const reveal = { type: "button", class: "grid-finish", onclick: () => this.#offerToReveal() };
    return h(
      "div",
      { class: "find-offers" },
      !isToday && h("button", reveal, "Reveal"),
      iconButton("share", "Share your progress", () => session.share(this.#outcome())),
    );
  }

  /** A practice board's link must name the mode. A daily's takes it from the day. */
  #outcome() {
    const challenge = this.#session.daily ? undefined : { mode: this.#search.state.mode };
    return { ...this.#search.outcome(), challenge };
  }

  #update() {
    const search = this.#search;
    const { count, total, untilCounts } = search;
    fill(this.#tally, h("b", { class: "numeral" }, `${count} of ${total}`), " words");
    this.#bar.style.setProperty("--left", `${count / total}`);
    fill(this.#lengths, search.leftByLength().map(lengthItem));
    this.#advice.textContent = adviceFor(search);
    this.#advice.classList.toggle("hinted", search.hint !== null);
    search.tileNotes(this.#tiles).forEach(({ starts, isNeeded }, cell) => {
      const shown = untilCounts ? 0 : starts;
      const said = shown ? `starts ${counted(shown, "word")}` : isNeeded ? "" : "no longer needed";
      this.#hunt?.board.annotate(cell, { count: shown, isFaded: !isNeeded, said });
    });
    this.#session.save();
  }

  #scored() {
    const search = this.#search;
    if (!search.isOver) {
      announce(`${search.progress}.`);
      return this.#update();
    }
    this.#showResults();
    announce(`You found them all. ${search.extras}.`);
    chime("win");
    confetti();
  }

  #turn() {
    const { state } = this.#search;
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    state.turns = (state.turns + 1) % 4;
    this.#showBoard();
    focused?.focus();
    announce("The board has turned a quarter.");
  }

  #hint() {
    this.#search.takeHint();
    this.#update();
    announce(adviceFor(this.#search));
  }

  async #offerToReveal() {
    const isAgreed = await confirmed("Reveal the words?", "That ends this game.", "Reveal them");
    if (!isAgreed || this.#session.signal.aborted) return;
    this.#search.state.revealed = true;
    this.#showResults();
  }

  #showResults() {
    const session = this.#session;
    const search = this.#search;
    const { left, bonusWords } = search;
    this.#hunt = null;
    session.finish({ ...this.#outcome(), seconds: session.seconds });
    const { board, chip, key, themeSection } = pathFinder(session.site, session.board);
    const found = search.state.found.filter((word) => !search.isBonus(word));
    const summary = {
      eyebrow: search.progress,
      headline: left.length ? "The words revealed" : "You found them all",
      detail: search.extras,
    };
    const lists = [
      h("p", { class: "soft grid-key" }, key),
      themeSection(found),
      wordSection("Words you missed", longestFirst(left), chip),
      wordSection("Words you found", longestFirst(found), chip),
      wordSection("Bonus words", longestFirst(bonusWords), chip),
    ];
    fill(this.#stage, resultsScreen(summary, board, lists, closingActions(session)));
    this.#stage.querySelector("h2")?.focus();
  }
}

/** @param {number[]} lengthAndLeft */
function lengthItem([length, left]) {
  return h(
    "li",
    { class: left ? null : "done" },
    h("span", {}, length, h("span", { class: "find-unit" }, " letters ")),
    h("b", {}, left, h("span", { class: "find-unit" }, " left")),
  );
}

/** @param {Search} search */
function adviceFor({ hint, untilCounts }) {
  const word = hint && capitals(hint.word);
  if (word && hint?.isWhole) return `Try ${word}.`;
  if (word) return `Look for ${word.length} letters, starting with ${word[0]}.`;
  if (untilCounts) return `Find ${untilCounts} more to see where words start.`;
  return "Each number counts the words that start there.";
}

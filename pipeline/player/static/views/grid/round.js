/** @file A round against the clock: the countdown, one hunt or two, and the end of time. */

import { announce } from "../../shell/announcer.js";
import { confirmed } from "../../shell/dialogs.js";
import { h } from "../../shell/dom.js";
import { chime } from "../../shell/sound.js";
import { Hunt } from "./hunt.js";
import { namesOf, playerUp, roundLabel, worthOf } from "./match.js";
import { tilesOf, turned } from "./rules.js";
import { scoreboard, URGENT_SECONDS } from "./scoreboard.js";

/** @import { GridPlay } from "records" */
/** @typedef {import("./match.js").Match} Match */

const ANNOUNCED_SECONDS = [60, 30, URGENT_SECONDS];

export class Round {
  #match;
  #session;
  #friend;
  #onEnd;
  #limit;
  #clock;
  #sides;
  #isOpen = false;
  /** The last whole second that was marked. */
  #second = NaN;

  /**
   * @param {Match} match
   * @param {import("../../shell/session.js").Session<GridPlay>} session
   * @param {import("./match.js").Find[] | null} friend
   * @param {() => void} onEnd
   */
  constructor(match, session, friend, onEnd) {
    this.#friend = friend;
    this.#match = match;
    this.#session = session;
    this.#onEnd = onEnd;
    this.#limit = match.grids[match.round].seconds * 1000;
    this.#clock = session.timing.clock(match.elapsed, () => this.#tick());
    const players = match.mode === "together" ? [0, 1] : [playerUp(match)];
    this.#sides = players.map((player) => this.#side(player));
    const seats = this.#sides.map(({ hunt }) => hunt.element);
    this.element = h("div", { class: `grid-round ${match.mode}` }, seats);
  }

  get elapsed() {
    return this.#clock.elapsed;
  }

  start() {
    this.#sides[0].hunt.focus();
    this.#clock.start();
    this.#tick();
  }

  hold() {
    for (const { hunt } of this.#sides) hunt.hold();
  }

  /**
   * Two players at once cannot share the letter keys, but each board still has arrows and Space.
   * @param {KeyboardEvent} event @param {string} letters
   */
  onKey(event, letters) {
    const focused = this.#sides.find(({ hunt }) => hunt.element.contains(document.activeElement));
    if (this.#isOpen)
      (focused ?? this.#sides[0]).hunt.onKey(event, this.#sides.length === 1 ? letters : "");
  }

  /** @param {number} player */
  #side(player) {
    const match = this.#match;
    const { board, words, alphabet, theme = [] } = match.grids[match.round];
    const tiles = tilesOf(board, alphabet);
    const isShared = match.mode === "together";
    const scores = scoreboard(match, player, this.#friend);
    const terms = {
      tiles: match.turn ? turned(tiles) : tiles,
      listed: words,
      theme,
      found: match.found[match.round][player],
      speaker: isShared ? namesOf(match)[player] : "",
      worthOf,
      inTime: () => this.elapsed < this.#limit,
      onScore: () => {
        if (!match.round) match.times?.[player].push(Math.floor(this.elapsed / 1000));
        this.#showScores();
        this.#session.save();
      },
    };
    const finish = h(
      "button",
      { type: "button", class: "grid-finish", onclick: () => this.#offerToEnd() },
      "Finish now",
    );
    const aside = isShared ? null : [h("span", { class: "eyebrow" }, roundLabel(match)), finish];
    const hunt = new Hunt(terms, scores.element, aside);
    if (player === 1) hunt.element.dataset.hue = "lilac";
    return { scores, hunt };
  }

  #tick() {
    const { elapsed } = this;
    if (elapsed >= this.#limit) return this.#end();
    if (elapsed >= 0 && !this.#isOpen) this.#open();
    const second = Math.ceil(((elapsed < 0 ? 0 : this.#limit) - elapsed) / 1000);
    if (second !== this.#second) this.#mark(second);
    this.#showScores();
  }

  #open() {
    const call = this.#match.elapsed < 0 ? "Go!" : "";
    this.#isOpen = true;
    for (const { hunt } of this.#sides) hunt.open(call);
    if (!call) return;
    announce(call);
    chime("good");
  }

  /** @param {number} second Left of the countdown, or of the round. */
  #mark(second) {
    this.#second = second;
    if (!this.#isOpen) {
      for (const { hunt } of this.#sides) hunt.countDown(second);
      announce(`${second}`);
    } else if (ANNOUNCED_SECONDS.includes(second)) announce(`${second} seconds left.`);
    if (second <= URGENT_SECONDS) chime("tick");
  }

  #showScores() {
    for (const { scores } of this.#sides) scores.update(this.elapsed);
  }

  async #offerToEnd() {
    const isEmpty = !this.#match.found.flat(2).length;
    const cost = isEmpty && this.#session.daily ? "With no word, it adds nothing to a streak." : "";
    const answer = confirmed(
      "Finish now?",
      `The time that is left will be lost. ${cost}`,
      "Finish",
    );
    await this.#session.timing.pauseDuring({ closed: answer.then(() => {}) });
    if (!(await answer) || this.#session.signal.aborted) return this.#sides[0].hunt.focus();
    this.#match.gaveUp = isEmpty;
    this.#end();
  }

  #end() {
    this.#clock.stop();
    for (const { hunt } of this.#sides) hunt.drop();
    this.#onEnd();
  }
}

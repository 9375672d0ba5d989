/** @file The page that a game is played on: the bar, the cover, and the view's stage. */

import { toast } from "../shell/announcer.js";
import { whileBusy } from "../shell/busy.js";
import { button, iconButton } from "../shell/controls.js";
import { dateIn, longDate } from "../shell/dates.js";
import { closeDialogs, confirmed, keepFocus, openDialog, openSlides } from "../shell/dialogs.js";
import { fill, h } from "../shell/dom.js";
import { isEmbedded } from "../shell/embed.js";
import { icon } from "../shell/icons.js";
import { boardLink } from "../shell/links.js";
import { Problem } from "../shell/problem.js";
import { idOf, SavedGame, stateOf } from "../shell/saves.js";
import { openSettings } from "../shell/settings.js";
import {
  deal,
  kindLabel,
  NoBoardsLeft,
  practiceSetOf,
  practicePicker,
  practiceSetsOf,
} from "../shell/practice.js";
import { endActions } from "../shell/results.js";
import { recall, remember } from "../shell/storage.js";
import { Session } from "../shell/session.js";
import { gameNamed, viewFile } from "../views/index.js";
import { loadStyles, problemPage } from "./layout.js";

/** @typedef {import("../shell/session.js").Visit} Visit */
/** @typedef {import("../shell/session.js").View} View */
/** @typedef {import("records").GameCard} GameCard */

/** @param {Visit} visit @returns {Promise<import("./layout.js").Page>} */
export async function playPage(visit) {
  const game = gameNamed(visit.board.game);
  if (!game) throw new Problem("No such game", "This site has no way to play that board.");
  const [view] = await Promise.all([
    import(viewFile(game.name, "view.js")),
    loadStyles(viewFile(game.name, "view.css")),
  ]);
  return new PlayPage(visit, game, { ...view, ...(await view.load?.(visit.board)) });
}

class PlayPage {
  #visit;
  #game;
  #view;
  #name;
  /** @type {Session | undefined} */
  #session;
  /** @type {SavedGame | undefined} */
  #saved;
  /** Counts deals, so that a slow one cannot replace a later one. */
  #deals = 0;
  #leaving = new AbortController();
  #stage = h("div");
  #main = h("main");
  #pauseButton = iconButton("pause", "Pause", () => this.#session?.timing.pause());
  #resumeButton = button("Resume", () => this.#session?.timing.resume(), "primary");
  #cover = h("div");
  /**
   * What had the focus on the stage when the cover came down.
   * @type {HTMLElement | SVGElement | null}
   */
  #focused = null;

  /** @param {Visit} visit @param {GameCard} game @param {View} view */
  constructor(visit, game, view) {
    this.#visit = visit;
    this.#game = game;
    this.#view = view;
    const language = visit.board.alphabet?.name;
    const name = visit.daily?.title ?? (language ? `${game.title} in ${language}` : game.title);
    this.#name = name;
    this.title = name.includes(game.title) ? name : `${name} · ${game.title}`;
    this.hue = game.hue;
    this.element = h("div", { class: "play-page" }, this.#bar(), this.#headline(), this.#main);
  }

  enter() {
    const takeBack = () => {
      if (!document.hidden && (this.#session?.signal.aborted || this.#saved?.overtaken))
        this.#mount();
    };
    document.addEventListener("visibilitychange", takeBack, { signal: this.#leaving.signal });
    this.#mount();
    if (this.element.isConnected && !isEmbedded && !recall(`helped:${this.#game.name}`)) {
      remember(`helped:${this.#game.name}`, true);
      this.#showHelp();
    }
  }

  leave() {
    this.#session?.save();
    this.#session?.stop();
    this.#leaving.abort();
  }

  get #kind() {
    const { site, board, daily } = this.#visit;
    return (daily ?? practiceSetOf(site, board))?.kind ?? board.difficulty ?? "";
  }

  #bar() {
    const settings = () =>
      this.#session?.timing.pauseDuring(openSettings(this.#view.settings?.(this.#session)));
    return h(
      "header",
      { class: "play-bar" },
      h("a", { class: "icon-button", href: "#/", "aria-label": "Home" }, icon("back")),
      h("div", { class: "play-title" }, h("h1", { tabindex: -1 }, this.#name), this.#subtitle()),
      this.#pauseButton,
      iconButton("help", "How to play", () => this.#showHelp()),
      iconButton("settings", "Settings", settings),
    );
  }

  /** A day's own title and blurb. A long one is cut short, and opens in full. */
  #headline() {
    const { headline, blurb } = this.#visit.daily ?? {};
    if (!headline && !blurb) return null;
    const onclick = () =>
      this.#session?.timing.pauseDuring(
        openDialog(headline || this.#name, h("p", { dir: "auto" }, blurb)),
      );
    const text = h("span", { dir: "auto" }, headline && h("b", {}, headline), " ", blurb);
    return h("button", { type: "button", class: "play-headline", onclick }, text);
  }

  #subtitle() {
    const { site, board, daily } = this.#visit;
    const practiceSet = practiceSetOf(site, board);
    const label = daily ? longDate(daily.date) : kindLabel(board.size, this.#kind);
    if (daily || !practiceSet) return h("p", { class: "play-subtitle" }, label);
    const attributes = {
      type: "button",
      class: "play-subtitle",
      "aria-label": `${label}: choose a new board`,
    };
    return h(
      "button",
      { ...attributes, onclick: () => this.#offerPracticeSets(practiceSet) },
      label,
      icon("down"),
    );
  }

  /** @param {import("../shell/data.js").PracticeSet} chosen */
  #offerPracticeSets(chosen) {
    const picker = practicePicker(
      practiceSetsOf(this.#visit.site, chosen.game),
      chosen,
      (practiceSet) => (chosen = practiceSet),
    );
    const dealButton = button("Deal a new board", () => this.#dealFrom(chosen), "primary");
    this.#session?.timing.pauseDuring(openDialog("New board", picker, dealButton));
  }

  #showHelp() {
    this.#session?.timing.pauseDuring(openSlides("How to play", this.#view.help));
  }

  /** @param {import("../shell/data.js").PracticeSet} practiceSet */
  async #dealFrom(practiceSet) {
    const dealNumber = ++this.#deals;
    const isWanted = () => this.element.isConnected && dealNumber === this.#deals;
    if (this.#session) this.#session.dealing = true;
    try {
      const { game, board } = await whileBusy(deal(practiceSet, [this.#visit.board.board]));
      if (isWanted()) location.hash = boardLink(game, board);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (!isWanted()) return true;
      if (this.#session) this.#session.dealing = false;
      this.#explainDeal(error, practiceSet);
      return false;
    }
    return true;
  }

  /** @param {Problem} problem @param {import("../shell/data.js").PracticeSet} practiceSet */
  async #explainDeal(problem, practiceSet) {
    const { title, message } = problem;
    if (problem instanceof NoBoardsLeft) openDialog(title, h("p", {}, message));
    else if (await confirmed(title, message, "Try again")) this.#dealFrom(practiceSet);
  }

  #openGame() {
    const { site, board, daily, state } = this.#visit;
    const own = { game: board.game, board: board.board, date: daily?.date, slot: daily?.slot };
    const name = this.#view.gameIn?.(state, Boolean(daily), stateOf(own, this.#view.saveVersion));
    const identity = name ? { game: board.game, board: board.board, name } : own;
    const facts = { size: board.size, kind: this.#kind, opened: dateIn(site.timezone) };
    if (this.#saved?.id !== idOf(identity))
      this.#saved = new SavedGame({ ...identity, ...facts, version: this.#view.saveVersion });
    return this.#saved;
  }

  /** @param {boolean} [isRematch] */
  async #mount(isRematch = false) {
    if (this.#session) closeDialogs();
    this.#session?.stop();
    this.#saved = undefined;
    this.#stage = h("div", { class: `stage ${this.#game.name}` });
    this.#cover = this.#coverOf("Paused", "The clock has stopped.", this.#resumeButton);
    this.#cover.hidden = this.#pauseButton.hidden = true;
    const isFirst = !this.#session;
    const session = new Session(this.#visit, {
      showPause: (timed, paused) => this.#showPause(timed, paused),
      openGame: () => this.#openGame(),
      restart: () => this.#mount(true),
      showTaken: () => this.#showTaken(),
      dealFrom: (practiceSet) => this.#dealFrom(practiceSet),
    });
    this.#session = session;
    fill(this.#main, this.#stage, this.#cover);
    if (session.daily && session.result && session.saved === null && !isRematch)
      return this.#showResult(session, session.result);
    try {
      const loading = this.#view.mount(this.#stage, session);
      if (loading) await whileBusy(loading);
      if (session.saved !== null) session.timing.pause();
      session.save();
      if (!isFirst) keepFocus();
    } catch (error) {
      if (!session.signal.aborted) this.#recover(session, error);
    }
  }

  /** @param {Session} session @param {unknown} error What the view threw. */
  #recover(session, error) {
    session.stop();
    if (session.saved !== null && !(error instanceof Problem)) {
      toast("The saved game could not be read, so this board starts afresh.");
      this.#saved?.write(null);
      this.#mount();
      return;
    }
    this.#leaving.abort();
    closeDialogs();
    this.element.replaceWith(problemPage(error).element);
    keepFocus();
  }

  /**
   * A daily whose moves are no longer kept, or were made on another device, still has one go.
   * @param {Session} session @param {import("../shell/saves.js").Result} result
   */
  #showResult(session, result) {
    session.finish(result);
    const text = result.lines?.join(" · ") || "You have played this board.";
    fill(this.#main, this.#coverOf(result.summary, text, endActions(session)));
  }

  #showTaken() {
    const here = button("Play here", () => this.#mount(), "primary");
    const text = "Your game is safe, and can be played in one place at a time.";
    closeDialogs();
    this.#pauseButton.hidden = true;
    fill(this.#main, this.#coverOf("Open in another tab", text, here));
    keepFocus();
  }

  /** @param {string} title @param {string} text @param {Element} action */
  #coverOf(title, text, action) {
    return h(
      "div",
      { class: "cover stack" },
      h("img", { src: viewFile(this.#game.name, "icon.svg"), alt: "" }),
      h("h2", { tabindex: -1 }, title),
      h("p", { class: "soft" }, text),
      action,
    );
  }

  #focusedOnStage() {
    const focused = /** @type {HTMLElement | SVGElement | null} */ (document.activeElement);
    return this.#stage.contains(focused) ? focused : null;
  }

  /** @param {boolean} timed @param {boolean} paused */
  #showPause(timed, paused) {
    this.#pauseButton.hidden = !timed || paused;
    if (this.#cover.hidden !== paused) return;
    if (paused) this.#focused = this.#focusedOnStage();
    this.#cover.hidden = !paused;
    this.#stage.inert = paused;
    if (paused) this.#resumeButton.focus();
    // Never back to a button of the bar, which the next Enter would press again.
    else (this.#focused ?? this.element.querySelector("h1"))?.focus();
  }
}

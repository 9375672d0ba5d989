/** @file The page that a game is played on: the bar, the cover, and the view's stage. */

import { toast } from "../shell/announcer.js";
import { setBookmark } from "../shell/bookmarks.js";
import { whileBusy } from "../shell/busy.js";
import { button, iconButton } from "../shell/controls.js";
import { longDate } from "../shell/dates.js";
import { closeDialogs, openDialog, openSlides } from "../shell/dialogs.js";
import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { boardLink } from "../shell/links.js";
import { Problem } from "../shell/problem.js";
import { Save } from "../shell/saves.js";
import { openSettings } from "../shell/settings.js";
import {
  deal,
  kindLabel,
  practiceSetOf,
  practicePicker,
  practiceSetsOf,
} from "../shell/practice.js";
import { recall, remember } from "../shell/storage.js";
import { noteOpened } from "../shell/streaks.js";
import { Session } from "../shell/session.js";
import { gameNamed, viewFile } from "../views/index.js";
import { loadStyles } from "./layout.js";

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
  /** @type {Session | undefined} */
  #session;
  #stage = h("div");
  #main = h("main");
  #pauseButton = iconButton("pause", "Pause", () => this.#session?.pause());
  #resumeButton = button("Resume", () => this.#session?.resume(), "primary");
  #coverArt = h("img", { alt: "" });
  #cover = h(
    "div",
    { class: "cover stack", hidden: true },
    this.#coverArt,
    h("h2", {}, "Paused"),
    h("p", { class: "soft" }, "The clock has stopped."),
    this.#resumeButton,
  );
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
    this.#coverArt.src = viewFile(game.name, "icon.svg");
    this.title = game.title;
    this.hue = game.hue;
    this.element = h("div", { class: "play-page" }, this.#bar(), this.#main);
  }

  enter() {
    const { site, daily } = this.#visit;
    if (daily) noteOpened(site, daily);
    this.#mount();
    if (!recall(`helped:${this.#game.name}`)) {
      remember(`helped:${this.#game.name}`, true);
      this.#showHelp();
    }
  }

  leave() {
    this.#session?.leave();
  }

  #bar() {
    const settings = () =>
      this.#session?.pauseDuring(openSettings(this.#view.settings?.(this.#session)));
    return h(
      "header",
      { class: "play-bar" },
      h("a", { class: "icon-button", href: "#/", "aria-label": "Home" }, icon("back")),
      h("div", { class: "play-title" }, h("h1", { tabindex: -1 }, this.title), this.#subtitle()),
      this.#pauseButton,
      iconButton("help", "How to play", () => this.#showHelp()),
      iconButton("settings", "Settings", settings),
    );
  }

  #subtitle() {
    const { site, board, daily } = this.#visit;
    const practiceSet = practiceSetOf(site, board);
    const label = daily
      ? longDate(daily.date)
      : kindLabel(board.size, practiceSet?.kind ?? board.difficulty);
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
    this.#session?.pauseDuring(openDialog("New board", picker, dealButton));
  }

  #showHelp() {
    this.#session?.pauseDuring(openSlides("How to play", this.#view.help));
  }

  /** @param {import("../shell/data.js").PracticeSet} practiceSet */
  async #dealFrom(practiceSet) {
    try {
      const link = boardLink(practiceSet.game, (await whileBusy(deal(practiceSet))).board);
      if (!this.element.isConnected) return;
      if (link !== location.hash) location.hash = link;
      else {
        closeDialogs();
        this.#session?.restart();
      }
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      toast(error.message);
    }
  }

  #mount() {
    const save = new Save(this.#visit.board, this.#visit.daily?.date, this.#view.saveVersion);
    this.#session?.leave();
    this.#stage = h("div", { class: `stage ${this.#game.name}` });
    fill(this.#main, this.#stage, this.#cover);
    this.#showPause(false, false);
    this.#bookmark(false);
    const session = new Session(this.#visit, save, {
      showPause: (timed, paused) => this.#showPause(timed, paused),
      remount: () => this.#mount(),
      dealFrom: (practiceSet) => this.#dealFrom(practiceSet),
      bookmark: (finished) => this.#bookmark(finished),
    });
    this.#session = session;
    try {
      this.#view.mount(this.#stage, session);
      if (session.saved !== null) session.pause();
    } catch (error) {
      session.keep(() => session.saved);
      this.#bookmark(true);
      if (session.saved === null || error instanceof Problem) throw error;
      toast("The saved game could not be read, so this board starts afresh.");
      session.restart();
    }
  }

  /** @param {boolean} finished */
  #bookmark(finished) {
    if (!this.#visit.daily) setBookmark(this.#game.name, finished ? null : location.hash);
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

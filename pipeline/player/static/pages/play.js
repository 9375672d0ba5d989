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
import { deal, kindLabel, shelfOf, shelfPicker, shelvesOf } from "../shell/shelves.js";
import { recall, remember } from "../shell/storage.js";
import { noteOpened } from "../shell/streaks.js";
import { Table } from "../shell/table.js";
import { gameNamed, viewFile } from "../views/index.js";
import { loadStyles } from "./layout.js";

/** @typedef {import("../shell/table.js").Seat} Seat */
/** @typedef {import("../shell/table.js").View} View */
/** @typedef {import("../views/index.js").Listing} Listing */

/** @param {Seat} seat @returns {Promise<import("./layout.js").Page>} */
export async function playPage(seat) {
  const game = gameNamed(seat.board.game);
  if (!game) throw new Problem("No such game", "This site has no way to play that board.");
  const [view] = await Promise.all([
    import(viewFile(game.name, "view.js")),
    loadStyles(viewFile(game.name, "view.css")),
  ]);
  return new PlayPage(seat, game, { ...view, ...(await view.load?.(seat.board)) });
}

class PlayPage {
  #seat;
  #game;
  #view;
  /** @type {Table | undefined} */
  #table;
  #stage = h("div");
  #main = h("main");
  #pauseButton = iconButton("pause", "Pause", () => this.#table?.pause());
  #resumeButton = button("Resume", () => this.#table?.resume(), "primary");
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

  /** @param {Seat} seat @param {Listing} game @param {View} view */
  constructor(seat, game, view) {
    this.#seat = seat;
    this.#game = game;
    this.#view = view;
    this.#coverArt.src = viewFile(game.name, "icon.svg");
    this.title = game.title;
    this.hue = game.hue;
    this.element = h("div", { class: "table" }, this.#bar(), this.#main);
  }

  enter() {
    const { site, daily } = this.#seat;
    if (daily) noteOpened(site, daily);
    this.#mount();
    if (!recall(`helped:${this.#game.name}`)) {
      remember(`helped:${this.#game.name}`, true);
      this.#showHelp();
    }
  }

  leave() {
    this.#table?.leave();
  }

  #bar() {
    const settings = () =>
      this.#table?.pauseDuring(openSettings(this.#view.settings?.(this.#table)));
    return h(
      "header",
      { class: "table-bar" },
      h("a", { class: "icon-button", href: "#/", "aria-label": "Home" }, icon("back")),
      h("div", { class: "table-title" }, h("h1", { tabindex: -1 }, this.title), this.#subtitle()),
      this.#pauseButton,
      iconButton("help", "How to play", () => this.#showHelp()),
      iconButton("settings", "Settings", settings),
    );
  }

  #subtitle() {
    const { site, board, daily } = this.#seat;
    const shelf = shelfOf(site, board);
    const label = daily
      ? longDate(daily.date)
      : kindLabel(board.size, shelf?.kind ?? board.difficulty);
    if (daily || !shelf) return h("p", { class: "table-subtitle" }, label);
    const attributes = {
      type: "button",
      class: "table-subtitle",
      "aria-label": `${label}: choose a new board`,
    };
    return h(
      "button",
      { ...attributes, onclick: () => this.#offerShelves(shelf) },
      label,
      icon("down"),
    );
  }

  /** @param {import("../shell/data.js").Shelf} chosen */
  #offerShelves(chosen) {
    const picker = shelfPicker(
      shelvesOf(this.#seat.site, chosen.game),
      chosen,
      (shelf) => (chosen = shelf),
    );
    const dealButton = button("Deal a new board", () => this.#dealFrom(chosen), "primary");
    this.#table?.pauseDuring(openDialog("New board", picker, dealButton));
  }

  #showHelp() {
    this.#table?.pauseDuring(openSlides("How to play", this.#view.help));
  }

  /** @param {import("../shell/data.js").Shelf} shelf */
  async #dealFrom(shelf) {
    try {
      const link = boardLink(shelf.game, (await whileBusy(deal(shelf))).board);
      if (!this.element.isConnected) return;
      if (link !== location.hash) location.hash = link;
      else {
        closeDialogs();
        this.#table?.restart();
      }
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      toast(error.message);
    }
  }

  #mount() {
    const save = new Save(this.#seat.board, this.#seat.daily?.date, this.#view.saveVersion);
    this.#table?.leave();
    this.#stage = h("div", { class: `stage ${this.#game.name}` });
    fill(this.#main, this.#stage, this.#cover);
    this.#showPause(false, false);
    this.#bookmark(false);
    const table = new Table(this.#seat, save, {
      showPause: (timed, paused) => this.#showPause(timed, paused),
      remount: () => this.#mount(),
      dealFrom: (shelf) => this.#dealFrom(shelf),
      bookmark: (finished) => this.#bookmark(finished),
    });
    this.#table = table;
    try {
      this.#view.mount(this.#stage, table);
      if (table.saved !== null) table.pause();
    } catch (error) {
      table.keep(() => table.saved);
      this.#bookmark(true);
      if (table.saved === null || error instanceof Problem) throw error;
      toast("The saved game could not be read, so this board starts afresh.");
      table.restart();
    }
  }

  /** @param {boolean} finished */
  #bookmark(finished) {
    if (!this.#seat.daily) setBookmark(this.#game.name, finished ? null : location.hash);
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

/** @file What the page shows, and the two things that change it: going somewhere, and asking the server. */

import { toast } from "../../player/static/shell/announcer.js";
import { confirmed } from "../../player/static/shell/dialogs.js";
import { recall, remember } from "../../player/static/shell/storage.js";
import { monthOf } from "./days.js";
import { Refusal, act, keyOf, progress, seen, view } from "./server.js";

const PATIENCE_MS = 400;

export class Desk {
  /** @type {import("./server.js").Month | null} */
  month = null;
  /** @type {import("./server.js").Place | null} */
  place = null;
  /** The chosen board's details, once they have come. @type {import("./server.js").Review | null} */
  review = null;
  /** By place. @type {Map<string, import("./server.js").Flag[]>} */
  flags = new Map();
  /** Off, nothing spoils a play-test. */
  showsAnswer = recall("answers") !== false;
  trouble = "";
  /** What the server is busy with, once it has been at it for a moment. */
  busy = "";
  /** What the last change did. */
  said = "";

  /** Changes go to the server one at a time. */
  #lastChange = Promise.resolve(false);
  #unanswered = new Set();
  #draw;
  #loads = 0;

  /** @param {(part: "month" | "board" | "scroll" | "notices") => void} draw */
  constructor(draw) {
    this.#draw = draw;
  }

  /** Choose a place, or the nearest one in its month. @param {string} date @param {string} slot */
  async go(date, slot) {
    if (this.month?.month !== monthOf(date)) return this.load(date, slot);
    this.#loads++;
    this.trouble = "";
    this.#choose(date, slot);
    this.#draw("notices");
  }

  /** Read a month afresh: by default the one on show, or else today's. */
  async load(date = this.place?.date ?? "", slot = this.place?.slot ?? "") {
    const load = ++this.#loads;
    const month = await this.reporting(view("month", { days: monthOf(date) }));
    if (!month || load !== this.#loads) return;
    this.#forgetFlagsOfChangedBoards(month);
    this.month = month;
    this.trouble = "";
    this.#draw("notices");
    this.#choose(date || month.status.today, slot);
    this.#loadFlags(month);
  }

  toggleAnswer() {
    this.showsAnswer = !this.showsAnswer;
    remember("answers", this.showsAnswer);
    this.#draw("month");
    this.#draw("board");
  }

  /**
   * Act on the chosen place, asking first if it is locked. Throws a `Refusal` for a form to show.
   * @param {string} action @param {import("./server.js").Fields} [fields]
   * @returns {Promise<boolean>} Whether it was done.
   */
  attempt(action, fields = {}) {
    const request = { ...(this.place && seen(this.place)), ...fields };
    const turn = this.#lastChange.then(() => this.#send(action, request));
    this.#lastChange = turn.catch(() => false);
    return turn;
  }

  /** As `attempt`, but the page itself tells of the outcome. @type {Desk["attempt"]} */
  async change(action, fields) {
    // A second press before the first is answered is a slip of the finger.
    const press = `${action} ${this.place && keyOf(this.place)}`;
    if (this.#unanswered.has(press)) return false;
    this.#unanswered.add(press);
    const done = await this.reporting(this.attempt(action, fields));
    this.#unanswered.delete(press);
    if (done) toast(this.said);
    return Boolean(done);
  }

  /** @param {string} action @param {import("./server.js").Fields} request */
  async #send(action, request) {
    this.trouble = "";
    try {
      const answer = await this.#waitFor(act(action, request)).catch(async (error) => {
        if (!(error instanceof Refusal && error.isLocked)) throw error;
        const text =
          "Players may already have seen this board. Changing it takes it away from them.";
        if (!(await confirmed("This day is locked", text, "Change it anyway"))) return null;
        return this.#waitFor(act(action, { ...request, force: true }));
      });
      if (answer) this.said = answer.message;
      return Boolean(answer);
    } finally {
      await this.load();
    }
  }

  /** @param {string} date @param {string} slot */
  #choose(date, slot) {
    const places = this.month?.places ?? [];
    const day = (places.find((place) => place.date >= date) ?? places.at(-1))?.date;
    const own = places.filter((place) => place.date === day);
    const place = own.find((each) => each.slot === slot) ?? own[0] ?? null;
    if (place?.entry?.board !== this.place?.entry?.board) this.review = null;
    const hasMoved = !place || !this.place || keyOf(place) !== keyOf(this.place);
    this.place = place;
    this.#draw("month");
    this.#draw("board");
    if (hasMoved) this.#draw("scroll");
    if (place) history.replaceState(null, "", `#${place.date}/${place.slot}`);
    if (place?.entry) this.#loadReview(place);
  }

  /** @param {import("./server.js").Place} place */
  async #loadReview(place) {
    const review = await this.reporting(view("board", seen(place)), () => place === this.place);
    if (!review || place !== this.place) return;
    this.review = review;
    this.flags.set(keyOf(place), review.flags);
    this.#draw("month");
    this.#draw("board");
  }

  /** A day at a time, because each board is proved afresh. @param {import("./server.js").Month} month */
  async #loadFlags(month) {
    const days = [
      ...new Set(month.places.filter((place) => place.entry).map((place) => place.date)),
    ];
    const { today } = month.status;
    for (const day of [
      ...days.filter((each) => each >= today),
      ...days.filter((each) => each < today),
    ]) {
      const flags = await this.reporting(view("flags", { days: day }));
      if (!flags || month !== this.month) return;
      const isNews = (/** @type {string} */ key) =>
        JSON.stringify(flags[key]) !== JSON.stringify(this.flags.get(key) ?? []);
      const news = Object.keys(flags).filter(isNews);
      for (const key of news) this.flags.set(key, flags[key]);
      if (news.length) this.#draw("month");
    }
  }

  /** @param {import("./server.js").Month} month */
  #forgetFlagsOfChangedBoards(month) {
    const before = new Map(this.month?.places.map((place) => [keyOf(place), place.entry?.board]));
    for (const place of month.places)
      if (before.get(keyOf(place)) !== place.entry?.board) this.flags.delete(keyOf(place));
  }

  /** Show how a slow request is getting on. @template T @param {Promise<T>} request */
  async #waitFor(request) {
    let isWaiting = true;
    const timer = setInterval(async () => {
      const { done, total } = await progress().catch(() => ({ done: 0, total: 0 }));
      if (isWaiting) this.busy = total > 1 ? `Finding boards: ${done} of ${total}` : "Working…";
      this.#draw("notices");
    }, PATIENCE_MS);
    try {
      return await request;
    } finally {
      isWaiting = false;
      clearInterval(timer);
      this.busy = "";
      this.#draw("notices");
    }
  }

  /** Give a request's answer, or show why there is none. @template T @param {Promise<T>} request */
  async reporting(request, stillMatters = () => true) {
    try {
      return await request;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (stillMatters()) this.trouble = error.message;
      this.#draw("notices");
      return null;
    }
  }
}

/** @file What the page shows, and the two things that change it: going somewhere, and asking the server. */

import { announce, toast } from "../../player/static/shell/announcer.js";
import { confirmed } from "../../player/static/shell/dialogs.js";
import { recall, remember } from "../../player/static/shell/storage.js";
import { monthOf } from "./days.js";
import { Jobs } from "./jobs.js";
import { LOCKED, Refusal, keyOf, seen, view } from "./server.js";
import { hasSaved, outcomeText, titleOf } from "./tray.js";

/** @typedef {import("./server.js").Job} Job */
/** @typedef {import("./server.js").Fields} Fields */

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
  jobs = new Jobs((job, before) => this.#onJob(job, before));

  /** Where the editor last asked to be. With no date, today. */
  #wanted = { date: "", slot: "" };
  #unanswered = new Set();
  #draw;
  #loadsBegun = 0;
  #loadShown = 0;
  #flagLoads = 0;
  #reviewLoads = 0;
  #lastLoad = Promise.resolve();

  /** @param {(part: "month" | "board" | "scroll" | "notices") => void} draw */
  constructor(draw) {
    this.#draw = draw;
  }

  /** Choose a place, or the nearest one in its month. @param {string} date @param {string} slot */
  async go(date, slot) {
    this.#wanted = { date, slot };
    if (this.month?.month !== monthOf(date)) return this.load();
    this.trouble = "";
    this.#choose();
    this.#draw("notices");
  }

  /**
   * Read the month afresh. The editor may move about meanwhile.
   * @param {boolean} [rechecks] False leaves the slow part: the flags, and a review that is on show.
   */
  async load(rechecks = true) {
    const load = ++this.#loadsBegun;
    const days = monthOf(this.#wanted.date);
    const month = await this.reporting(view("month", { days }));
    if (!month && this.place && load === this.#loadsBegun) this.#wanted = this.place;
    if (!month || load < this.#loadShown) return;
    if (month.month !== monthOf(this.#wanted.date || month.status.today)) return;
    this.#loadShown = load;
    this.#forgetFlagsOfChangedBoards(month);
    this.month = month;
    this.trouble = "";
    this.#draw("notices");
    this.#choose(rechecks);
    if (rechecks) this.#loadFlags(month);
  }

  toggleAnswer() {
    this.showsAnswer = !this.showsAnswer;
    remember("answers", this.showsAnswer);
    this.#draw("month");
    this.#draw("board");
    this.#draw("notices");
  }

  /**
   * Run a job to its end. If its day is locked, ask, and run it again by force.
   * @param {string} action @param {Fields} fields @param {(job: Job) => void} [watch]
   * @returns {Promise<Job | null>} Null if the editor leaves the locked day alone.
   */
  async attempt(action, fields, watch) {
    const job = await this.jobs.run(action, fields, watch);
    if (job.status !== LOCKED) return job;
    this.jobs.dismiss(job);
    const text = "Players may already have seen this board. Changing it takes it away from them.";
    if (!(await confirmed("This day is locked", text, "Change it anyway"))) return null;
    return this.jobs.run(action, { ...fields, force: true }, watch);
  }

  /** Act on the chosen place. Gives whether it was done. @param {string} action @param {Fields} [fields] */
  async change(action, fields) {
    const request = { ...(this.place && seen(this.place)), ...fields };
    // A second press before the page shows what the first did is taken for a mistake.
    const press = JSON.stringify([action, request]);
    if (this.#unanswered.has(press)) return false;
    this.#unanswered.add(press);
    const job = await this.attempt(action, request);
    await this.#lastLoad;
    this.#unanswered.delete(press);
    return job?.state === "done";
  }

  /** @param {Job} job @param {Job} [before] */
  async #onJob(job, before) {
    this.#draw("notices");
    if (["preview", "complete"].includes(job.action) || job === before) return;
    if (job.state === "running") {
      // A fill saves every second, so only a job's first save has the boards rechecked.
      const hasSavedMore = JSON.stringify(job.saved) !== JSON.stringify(before?.saved ?? {});
      if (hasSavedMore) this.load(!before || !hasSaved(before));
      return;
    }
    await (this.#lastLoad = this.load());
    if (this.jobs.listed.has(job.id)) announce(`${titleOf(job)}: ${outcomeText(job)}`);
    else if (job.state !== "failed") toast(outcomeText(job));
  }

  #choose(rechecks = true) {
    const places = this.month?.places ?? [];
    const date = this.#wanted.date || (this.month?.status.today ?? "");
    const day = (places.find((place) => place.date >= date) ?? places.at(-1))?.date;
    const own = places.filter((place) => place.date === day);
    const place = own.find((each) => each.slot === this.#wanted.slot) ?? own[0] ?? null;
    const isOtherBoard = place?.entry?.board !== this.place?.entry?.board;
    if (isOtherBoard) this.review = null;
    const hasMoved = !place || !this.place || keyOf(place) !== keyOf(this.place);
    this.place = place;
    this.#wanted = place ?? this.#wanted;
    this.#draw("month");
    this.#draw("board");
    if (hasMoved) this.#draw("scroll");
    if (place) history.replaceState(null, "", `#${place.date}/${place.slot}`);
    if (isOtherBoard || rechecks) this.#loadReview(place);
  }

  /** @param {import("./server.js").Place | null} place */
  async #loadReview(place) {
    const load = ++this.#reviewLoads;
    if (!place?.entry) return;
    // A job may have just replaced the board, and will load the month again.
    const matters = () => load === this.#reviewLoads && !this.jobs.running.length;
    const review = await this.reporting(view("board", seen(place)), matters);
    if (!review || load !== this.#reviewLoads) return;
    this.review = review;
    this.flags.set(keyOf(place), review.flags);
    this.#draw("month");
    this.#draw("board");
  }

  /** A day at a time, because each board is proved afresh. @param {import("./server.js").Month} month */
  async #loadFlags(month) {
    const load = ++this.#flagLoads;
    const days = [
      ...new Set(month.places.filter((place) => place.entry).map((place) => place.date)),
    ];
    const { today } = month.status;
    for (const day of [
      ...days.filter((each) => each >= today),
      ...days.filter((each) => each < today),
    ]) {
      const flags = await this.reporting(view("flags", { days: day }));
      if (!flags || load !== this.#flagLoads) return;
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

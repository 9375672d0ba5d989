/** @file The server's jobs, as the page follows them. Every change that an editor asks for is one. */

import { Refusal, post, request } from "./server.js";

/** @typedef {import("./server.js").Job} Job */

export class Jobs {
  /** Those that run, and those whose outcome the editor has yet to dismiss. @type {Map<string, Job>} */
  listed = new Map();

  /** Who is to hear of each job's progress. @type {Map<string, ((job: Job) => void)[]>} */
  #watchers = new Map();
  /** An answer that was on its way must not bring these back. @type {Set<string>} */
  #ended = new Set();
  #isPolling = false;
  #onChange;

  /** @param {(job: Job, before: Job | undefined) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get running() {
    return [...this.listed.values()].filter((job) => job.state === "running");
  }

  /**
   * Start a job, and give it once it has ended. One that the server never took has failed.
   * @param {string} action @param {import("./server.js").Fields} fields
   * @param {(job: Job) => void} [watch] Told of the job while it runs.
   * @returns {Promise<Job>}
   */
  async run(action, fields, watch) {
    /** @type {Job} */
    const started = await post(`jobs/${action}`, fields).catch((error) =>
      failed({ id: crypto.randomUUID(), action, subject: subjectOf(fields), saved: {} }, error),
    );
    return new Promise((resolve) => {
      const watcher = (/** @type {Job} */ job) =>
        job.state === "running" ? watch?.(job) : resolve(job);
      this.#watchers.set(started.id, [...(this.#watchers.get(started.id) ?? []), watcher]);
      this.#ended.delete(started.id);
      this.#take(started);
      if (started.state === "running") this.follow();
    });
  }

  /** Take up the server's jobs, and keep asking while any runs. */
  async follow() {
    if (this.#isPolling) return;
    this.#isPolling = true;
    try {
      do {
        const asked = this.running;
        /** @type {{jobs: Job[]}} */
        const { jobs } = await request(`jobs?running=${asked.map((job) => job.id)}`);
        for (const job of jobs) this.#take(job);
        for (const job of asked.filter(({ id }) => jobs.every((each) => each.id !== id)))
          this.#take(failed(job, new Refusal("The desk was closed before this was finished.")));
      } while (this.running.length);
    } catch (error) {
      for (const job of this.running) this.#take(failed(job, error));
    } finally {
      this.#isPolling = false;
    }
  }

  /** If it has ended meanwhile, what it did stays on show. @param {Job} job */
  async cancel(job) {
    /** @type {Job} */
    const ended = await post(`jobs/${job.id}/cancel`).catch((error) => failed(job, error));
    if (ended.has_news) this.#ended.delete(job.id);
    this.#take(ended);
  }

  /** @param {Job} job */
  async dismiss(job) {
    this.listed.delete(job.id);
    this.#onChange(job, job);
    await post(`jobs/${job.id}/dismiss`).catch(() => {}); // at worst it is shown once more
  }

  /** @param {Job} job */
  #take(job) {
    if (this.#ended.has(job.id)) return;
    const before = this.listed.get(job.id);
    if (job.state === "running" || job.has_news) this.listed.set(job.id, job);
    else this.listed.delete(job.id);
    this.#onChange(job, before);
    for (const watcher of this.#watchers.get(job.id) ?? []) watcher(job);
    if (job.state === "running") return;
    if (job.state !== "failed" || job.status) this.#ended.add(job.id);
    this.#watchers.delete(job.id);
  }
}

/** @param {import("./server.js").Fields} fields */
const subjectOf = ({ date, days, slot }) => [days || date, slot].filter(Boolean).join(" ");

/**
 * A job that the server refused, or that was lost when the desk stopped.
 * @param {Pick<Job, "id" | "action" | "subject" | "saved">} job @param {unknown} error
 * @returns {Job}
 */
function failed(job, error) {
  if (!(error instanceof Refusal)) throw error;
  const [status, answer] = [error.status, { error: error.message }];
  return { ...job, state: "failed", done: 0, total: 0, has_news: true, status, answer };
}

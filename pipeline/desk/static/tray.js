/** @file Jobs in words, and the tray that lists those that run or have news. */

import { button } from "../../player/static/shell/controls.js";
import { h } from "../../player/static/shell/dom.js";
import { counted } from "../../player/static/shell/text.js";
import { SHORTFALL } from "./server.js";

/** @typedef {import("./server.js").Job} Job */
/** @typedef {import("./desk.js").Desk} Desk */

/** @type {Record<string, string>} */
const TITLES = {
  approve: "Approve",
  unapprove: "Unapprove",
  note: "Note on",
  reject: "Reject",
  replace: "Replace",
  pin: "Pin to",
  title: "Title for",
  complete: "Fill the cells for",
  fill: "Fill",
  preview: "Preview a ruling",
  ban: "Apply a ruling",
};

/** @param {Job} job */
export const titleOf = (job) => `${TITLES[job.action]} ${job.subject.replace("..", " to ")}`.trim();

/** @param {Job} job */
export const hasSaved = (job) => Object.keys(job.saved).length > 0;

/** @param {Job} job */
function savedText(job) {
  const things = Object.entries(job.saved).map(([kind, count]) => counted(count, kind));
  return things.length ? `Already saved: ${things.join(", ")}.` : "Nothing was saved.";
}

/** @param {Job} job */
export function progressText(job) {
  const stage = job.stage || (job.total > 1 && "Finding boards");
  const progress = stage && `${stage}: ${job.done} of ${job.total}.`;
  const work = progress || (job.total ? "Finding a board…" : "Working…");
  return hasSaved(job) ? `${work} ${savedText(job)}` : work;
}

/** How a job ended, in words that name no answer. @param {Job} job */
export function outcomeText(job) {
  if (job.state === "cancelled") return `Cancelled. ${savedText(job)}`;
  if (job.is_cancelled_too_late) return `Too late to cancel. ${job.answer.message}`;
  if (job.state === "done") return job.answer.message ?? "";
  if (hasSaved(job)) return `Not finished. ${savedText(job)}`;
  return job.status ? "Not saved." : "It may not have been saved.";
}

/** Why a job failed. A check that fails may name a hidden word. @param {Job} job @param {Desk} desk */
export function reason({ answer, status }, desk) {
  if (desk.showsAnswer || status !== SHORTFALL) return answer.error;
  const reveal = () => link.replaceWith(answer.error ?? "");
  const attributes = { type: "button", class: "link", onclick: reveal };
  const link = h("button", attributes, "Show why, which may give an answer away");
  return link;
}

/** @param {Job} job @param {Desk} desk */
function row(job, desk) {
  const title = titleOf(job);
  const isRunning = job.state === "running";
  const control = isRunning
    ? button("Cancel", () => desk.jobs.cancel(job), "small")
    : button("Dismiss", () => desk.jobs.dismiss(job), "small");
  control.ariaLabel = `${control.textContent}: ${title}`;
  const text = isRunning
    ? progressText(job)
    : [outcomeText(job), " ", reason(job, desk), job.answer.warnings?.join(" ")];
  const amount = job.total > 1 ? { value: job.done, max: job.total } : {};
  return h(
    "li",
    { class: job.state, "data-job": job.id },
    h("p", {}, h("strong", {}, title), " ", text),
    isRunning && h("progress", { ...amount, "aria-label": title }),
    control,
  );
}

/** @param {Desk} desk */
export const tray = (desk) => [...desk.jobs.listed.values()].map((job) => row(job, desk));

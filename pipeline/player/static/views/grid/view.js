/** @file Word Grid in the browser: which screen is showing, and what leads to the next. */

import { announce, toast } from "../../shell/announcer.js";
import { button } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { confetti } from "../../shell/motion.js";
import { Problem } from "../../shell/problem.js";
import { chime } from "../../shell/sound.js";
import { handover, lobby } from "./lobby.js";
import { endTurn, forSaving, isLastRound, newMatch, nextRound, restored } from "./match.js";
import { results } from "./results.js";
import { Round } from "./round.js";
import { outcomeOf, verdictOf } from "./verdict.js";

/** @typedef {import("./match.js").Match} Match */
/** @typedef {import("./match.js").Grid} Grid */
/** @typedef {import("../../shell/table.js").Table} Table */

export { help } from "./help.js";
export const saveVersion = 1;

/** @param {import("../../shell/data.js").Board} board */
const asGrid = (board) => /** @type {Grid} */ (/** @type {unknown} */ (board));

/** @param {HTMLElement} stage @param {Table} table */
export function mount(stage, table) {
  const grid = asGrid(table.board);
  if (table.saved !== null) return play(stage, table, restored(table.saved, grid));

  let isStarting = false;

  /** @param {import("./lobby.js").Plan} plan */
  async function start({ mode, level, rounds }) {
    if (isStarting) return;
    isStarting = true;
    try {
      // Every round's board is fetched now, so that a lost signal cannot stop the match.
      const grids = [grid, ...(await table.draw(rounds - 1)).map(asGrid)];
      if (!table.signal.aborted) play(stage, table, newMatch(mode, level, grids));
    } catch (error) {
      isStarting = false;
      if (!(error instanceof Problem)) throw error;
      toast(error.message);
    }
  }

  fill(stage, lobby(table, grid, start));
}

/** @param {HTMLElement} stage @param {Table} table @param {Match} match */
function play(stage, table, match) {
  /** @type {Round | null} */
  let round = null;
  table.keep(() => forSaving(match, round?.elapsed ?? match.elapsed));
  table.onKey((event) => round?.onKey(event));
  table.onPause(() => round?.drop());

  function show() {
    round = match.phase === "hunt" ? new Round(match, table, timeUp) : null;
    if (round) fill(stage, round.element);
    else fill(stage, match.phase === "ready" ? handover(match, begin) : results(match, actions()));
    // On a heading, so that the last keystrokes of a round cannot press a button.
    if (round) round.start();
    else stage.querySelector("h2")?.focus();
    table.save();
  }

  function begin() {
    match.phase = "hunt";
    show();
  }

  function timeUp() {
    endTurn(match);
    show();
    const verdict = match.phase === "results" ? verdictOf(match) : null;
    announce(verdict ? `Time’s up. ${verdict.headline}. ${verdict.detail}.` : "Time’s up.");
    chime(verdict?.triumph ? "win" : "end");
    if (verdict?.triumph) confetti();
  }

  function actions() {
    const onward = () => {
      nextRound(match);
      show();
    };
    if (!isLastRound(match))
      return h("div", { class: "actions" }, button("Next round", onward, "primary"));
    table.finish(outcomeOf(match));
    const offers = table.endActions();
    if (!table.daily) offers.prepend(button("Replay", () => table.restart()));
    return offers;
  }

  show();
}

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

/** @import { GridPlay } from "records" */
/** @typedef {import("./match.js").Match} Match */
/** @import { Session } from "../../shell/session.js" */

export { help } from "./help.js";
export const saveVersion = 1;

/** @param {HTMLElement} stage @param {Session<GridPlay>} session */
export function mount(stage, session) {
  const grid = session.board;
  if (session.saved !== null) return play(stage, session, restored(session.saved, grid));

  let isStarting = false;

  /** @param {import("./lobby.js").Plan} plan */
  async function start({ mode, level, rounds }) {
    if (isStarting) return;
    isStarting = true;
    try {
      // Every round's board is fetched now, so that a lost signal cannot stop the match.
      const grids = [grid, ...(await session.draw(rounds - 1))];
      if (!session.signal.aborted) play(stage, session, newMatch(mode, level, grids));
    } catch (error) {
      isStarting = false;
      if (!(error instanceof Problem)) throw error;
      toast(error.message);
    }
  }

  fill(stage, lobby(session, grid, start));
}

/** @param {HTMLElement} stage @param {Session<GridPlay>} session @param {Match} match */
function play(stage, session, match) {
  /** @type {Round | null} */
  let round = null;
  session.keep(() => forSaving(match, round?.elapsed ?? match.elapsed));
  session.onKey((event) => round?.onKey(event));
  session.onPause(() => round?.drop());

  function show() {
    round = match.phase === "hunt" ? new Round(match, session, timeUp) : null;
    if (round) fill(stage, round.element);
    else fill(stage, match.phase === "ready" ? handover(match, begin) : results(match, actions()));
    // On a heading, so that the last keystrokes of a round cannot press a button.
    if (round) round.start();
    else stage.querySelector("h2")?.focus();
    session.save();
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
    session.finish(outcomeOf(match));
    const offers = session.endActions();
    if (!session.daily) offers.prepend(button("Replay", () => session.restart()));
    return offers;
  }

  show();
}

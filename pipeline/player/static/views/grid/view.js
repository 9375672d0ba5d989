/** @file Word Grid in the browser: which screen is showing, and what leads to the next. */

import { announce } from "../../shell/announcer.js";
import { whileBusy } from "../../shell/busy.js";
import { codeOf } from "../../shell/challenge.js";
import { button } from "../../shell/controls.js";
import { noConnection } from "../../shell/data.js";
import { confirmed } from "../../shell/dialogs.js";
import { fill, h } from "../../shell/dom.js";
import { confetti } from "../../shell/motion.js";
import { deal, NoBoardsLeft } from "../../shell/practice.js";
import { Problem } from "../../shell/problem.js";
import { chime } from "../../shell/sound.js";
import { counted } from "../../shell/text.js";
import { friendIn } from "./friend.js";
import { closingActions, handover, lobby } from "./lobby.js";
import {
  against,
  endTurn,
  forSaving,
  isLastRound,
  newMatch,
  nextRound,
  restored,
  roundLabel,
} from "./match.js";
import { results } from "./results.js";
import { Round } from "./round.js";
import { outcomeOf, verdictOf } from "./verdict.js";

/** @import { GridPlay } from "records" */
/** @typedef {import("./match.js").Match} Match */
/** @import { Session } from "../../shell/session.js" */

export { help } from "./help.js";
export const saveVersion = 1;

const FIND_ALL = "find-all";

/**
 * A friend's link leads to the board's own game if that is of the same kind, and else to one apart.
 * @param {URLSearchParams} link @param {boolean} daily @param {any} own
 */
export function gameIn(link, daily, own) {
  if (daily || !own) return "";
  if (link.has("vs")) return isOneRoundAlone(own) ? "" : codeOf(`${link.get("vs")}`, 6);
  return link.get("mode") === FIND_ALL && own.mode !== FIND_ALL ? FIND_ALL : "";
}

/** @param {Match} saved */
const isOneRoundAlone = ({ mode, grids }) => mode === "solo" && !grids?.length;

/** @param {HTMLElement} stage @param {Session<GridPlay>} session */
export function mount(stage, session) {
  const { board: grid, saved } = session;
  const { mode } = saved ?? session.daily ?? { mode: session.link.get("mode") };
  if (mode === FIND_ALL) return findAll(stage, session);
  const friend = saved === null || isOneRoundAlone(saved) ? friendIn(session) : null;
  if (saved !== null) return play(stage, session, restored(saved, grid), friend);

  let isStarting = false;

  /** @param {import("./lobby.js").Plan} plan */
  async function start(plan) {
    const { mode, level, rounds } = plan;
    if (isStarting || session.dealing) return;
    isStarting = true;
    try {
      if (mode === FIND_ALL) return await whileBusy(findAll(stage, session));
      // Every round's board is fetched now, so that a lost signal cannot stop the match.
      const grids = [grid, ...(await whileBusy(moreBoards(session, rounds - 1)))];
      if (!session.signal.aborted) play(stage, session, newMatch(mode, level, grids), friend);
    } catch (error) {
      isStarting = false;
      if (!(error instanceof Problem)) throw error;
      if (session.signal.aborted) return;
      if (error instanceof NoBoardsLeft) {
        const text = `There are not enough new boards for ${rounds} rounds.`;
        if (await confirmed("Too few boards", text, "Play one round"))
          start({ ...plan, rounds: 1 });
      } else if (await confirmed(error.title, error.message, "Try again")) {
        // A script that failed to load is not fetched again until the page is.
        if (mode === FIND_ALL) location.reload();
        else start(plan);
      }
    }
  }

  fill(stage, lobby(session, grid, friend !== null, start));
}

/** Boards like this one, for the later rounds. @param {Session<GridPlay>} session @param {number} count */
async function moreBoards(session, count) {
  /** @type {import("../../shell/data.js").Board[]} */
  const boards = [];
  const texts = () => boards.map(({ board }) => board);
  while (session.practiceSet && boards.length < count)
    boards.push(await deal(session.practiceSet, texts()));
  session.reserve(texts());
  return /** @type {Match["grids"]} */ (boards);
}

/** @param {HTMLElement} stage @param {Session<GridPlay>} session */
async function findAll(stage, session) {
  const screen = await import("./find-all/screen.js").catch(noConnection);
  if (!session.signal.aborted) screen.mount(stage, session);
}

/**
 * @param {HTMLElement} stage @param {Session<GridPlay>} session @param {Match} match
 * @param {import("./match.js").Find[] | null} friend
 */
function play(stage, session, match, friend) {
  const shown = () => (friend ? against(match, friend) : match);
  /** @type {Round | null} */
  let round = null;
  session.keep(
    () => forSaving(match, round?.elapsed ?? match.elapsed),
    () => roundLabel(match) || counted(match.found[0][0].length, "word"),
  );
  session.onKey((event, letters) => round?.onKey(event, letters));
  session.timing.onPause(() => round?.hold());

  function show() {
    round = match.phase === "hunt" ? new Round(match, session, friend, timeUp) : null;
    if (round) fill(stage, round.element);
    else
      fill(
        stage,
        match.phase === "ready"
          ? handover(match, begin)
          : results(session.site, shown(), actions()),
      );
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
    const verdict = match.phase === "results" ? verdictOf(shown()) : null;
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
    return closingActions(session);
  }

  show();
}

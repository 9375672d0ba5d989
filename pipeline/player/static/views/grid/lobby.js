/**
 * @file The choices round a game: how to play it, the handover between turns, and what comes next.
 */

import { button, choice } from "../../shell/controls.js";
import { confirmed } from "../../shell/dialogs.js";
import { fill, h } from "../../shell/dom.js";
import { practicePicker, practiceSetsOf } from "../../shell/practice.js";
import { endActions } from "../../shell/results.js";
import { preference, remember } from "../../shell/storage.js";
import { capitalised, counted } from "../../shell/text.js";
import { Board } from "./board.js";
import { LEVELS, namesOf, playerUp, roundLabel } from "./match.js";
import { LONGEST_WORD_BONUS, longestOf, pointsForAll } from "./rules.js";

/** @import { GridPlay } from "records" */
/** @typedef {import("./match.js").Mode} Mode */
/** @typedef {{mode: Mode | "find-all", level: string, rounds: number}} Plan */

/**
 * The settings, and the choices for each, of which the first is the default.
 * @type {Record<string, {legend: string, options: [string, string][]}>}
 */
const SETTINGS = {
  game: {
    legend: "Game",
    options: [
      ["timed", "Against the clock"],
      ["find-all", "Find them all"],
    ],
  },
  players: {
    legend: "Players",
    options: [
      ["solo", "Alone"],
      ["computer", "Computer"],
      ["two", "Two players"],
    ],
  },
  level: {
    legend: "Computer’s level",
    options: LEVELS.map((level) => [level, capitalised(level)]),
  },
  sharing: {
    legend: "How to share",
    options: [
      ["together", "At the same time"],
      ["turns", "Take turns"],
    ],
  },
  rounds: {
    legend: "Rounds",
    options: [
      ["1", "1"],
      ["3", "3"],
    ],
  },
};

/** @param {string} name */
const chosen = (name) =>
  preference(
    `grid:${name}`,
    SETTINGS[name].options.map(([value]) => value),
  );

/** @param {string} name @param {() => void} [onChange] */
function setting(name, onChange) {
  return choice(SETTINGS[name].legend, SETTINGS[name].options, chosen(name), (value) => {
    remember(`grid:${name}`, value);
    onChange?.();
  });
}

/**
 * @param {import("../../shell/session.js").Session<GridPlay>} session
 * @param {GridPlay} grid
 * @param {boolean} isChallenge
 * @param {(plan: Plan) => void} onStart
 */
export function lobby(session, grid, isChallenge, onStart) {
  const minutes =
    grid.seconds % 60 ? counted(grid.seconds, "second") : counted(grid.seconds / 60, "minute");
  const words = counted(grid.everyday.length, "everyday word");
  const title = `${minutes}, ${words.replaceAll(" ", "\u00a0")}`;
  if (session.daily || isChallenge) {
    const rival = isChallenge
      ? "You will see your friend’s score rise, and their words at the end. "
      : "";
    const goes = session.daily ? "You get one go. " : "";
    const start = () => onStart({ mode: "solo", level: LEVELS[0], rounds: 1 });
    return startScreen(
      grid,
      isChallenge ? "A friend’s challenge" : "Daily round",
      title,
      note(`${rival}${goes}The clock starts when the tiles turn over.`),
      startButton("Start", start),
    );
  }
  const detail = h("div", { class: "grid-detail" });
  const showDetail = () => {
    const name = { computer: "level", two: "sharing" }[chosen("players")];
    fill(
      detail,
      name
        ? setting(name)
        : note("Just you and the clock. Find the longest everyday word for a bonus."),
    );
  };
  const start = () => {
    const mode = /** @type {Mode} */ (
      chosen("players") === "two" ? chosen("sharing") : chosen("players")
    );
    onStart({
      mode: chosen("game") === "timed" ? mode : "find-all",
      level: chosen("level"),
      rounds: session.practiceSet ? Number(chosen("rounds")) : 1,
    });
  };
  const heading = h("span");
  const rounds = session.practiceSet && setting("rounds");
  const players = setting("players", showDetail);
  const showGame = () => {
    const isTimed = chosen("game") === "timed";
    heading.textContent = isTimed ? title : `No clock, ${words}`;
    players.hidden = !isTimed;
    if (rounds) rounds.hidden = !isTimed;
    if (isTimed) showDetail();
    else fill(detail, note("Find every everyday word, in your own time. Rarer ones are a bonus."));
  };
  showGame();
  const shape = h("div", { class: "grid-shape" }, setPicker(session), rounds);
  const choices = [setting("game", showGame), shape, players, detail];
  return startScreen(grid, "", heading, choices, startButton("Start", start));
}

/**
 * Radio buttons that deal a board of another size or kind, if there are any.
 * @param {import("../../shell/session.js").Session<GridPlay>} session
 */
function setPicker({ site, board, practiceSet, dealFrom }) {
  const sets = practiceSetsOf(site, board.game);
  if (!practiceSet || sets.length < 2) return null;
  const holder = h("div");
  const show = () => fill(holder, practicePicker(sets, practiceSet, choose));
  /** @param {import("../../shell/data.js").PracticeSet} chosen */
  const choose = async (chosen) => (await dealFrom(chosen)) || show();
  show();
  return holder;
}

/**
 * What to offer once a game is finished.
 * @param {import("../../shell/session.js").Session<GridPlay>} session
 */
export function closingActions(session) {
  const replay = async () => {
    const text = "These word lists will go. Your first result stays in your record.";
    if (await confirmed("Play this board again?", text, "Play again")) session.restart();
  };
  const offers = endActions(session);
  if (!session.daily && !session.link.has("vs")) offers.prepend(button("Replay", replay));
  return offers;
}

/** @param {import("./match.js").Match} match @param {() => void} onReady */
export function handover(match, onReady) {
  const player = playerUp(match);
  const [name, other] = [player, 1 - player].map((index) => namesOf(match)[index]);
  const advice = match.turn
    ? `${target(match.found[match.round][1 - player])} You get the same letters, turned a quarter.`
    : `${other}, look away now.`;
  return startScreen(
    match.grids[match.round],
    roundLabel(match),
    `${name}’s turn`,
    note(advice),
    button("I’m ready", onReady, "primary grid-start grid-ready"),
  );
}

/** @param {string[]} words The first player's. */
function target(words) {
  if (!words.length) return "There is no score to beat: any word takes the bonus.";
  const length = longestOf(words);
  return (
    `The score to beat is ${pointsForAll(words) + LONGEST_WORD_BONUS} points, with the bonus of ` +
    `${LONGEST_WORD_BONUS} for ${length} letters. Match that length and you get the bonus too. ` +
    "Go longer and it is yours alone."
  );
}

/** @param {string} text */
const note = (text) => h("p", { class: "soft grid-note" }, text);

/** @param {string} label @param {() => void} onStart */
const startButton = (label, onStart) => button(label, onStart, "primary grid-start");

/**
 * @param {GridPlay} grid
 * @param {string} eyebrow
 * @param {import("../../shell/dom.js").Child} title
 * @param {...import("../../shell/dom.js").Child} content
 */
function startScreen(grid, eyebrow, title, ...content) {
  const heading = h(
    "div",
    {},
    eyebrow && h("p", { class: "eyebrow" }, eyebrow),
    h("h2", { tabindex: -1 }, title),
  );
  return h(
    "div",
    { class: "grid-lobby" },
    h("div", { class: "grid-showcase" }, new Board(grid.size).element),
    h("div", { class: "stack grid-setup" }, heading, ...content),
  );
}

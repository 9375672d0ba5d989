/**
 * @file The screens before the clock starts: the choice of game, and the handover between turns.
 */

import { button, choice } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { preference, remember } from "../../shell/storage.js";
import { capitalised, counted } from "../../shell/text.js";
import { Board } from "./board.js";
import { LEVELS, namesOf, playerUp, roundLabel } from "./match.js";
import { pointsForAll } from "./rules.js";

/** @import { GridPlay } from "records" */
/** @typedef {import("./match.js").Mode} Mode */
/** @typedef {{mode: Mode, level: string, rounds: number}} Plan */

/**
 * The settings, and the choices for each, of which the first is the default.
 * @type {Record<string, {legend: string, options: [string, string][]}>}
 */
const SETTINGS = {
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
 * @param {(plan: Plan) => void} onStart
 */
export function lobby(session, grid, onStart) {
  const minutes =
    grid.seconds % 60 ? counted(grid.seconds, "second") : counted(grid.seconds / 60, "minute");
  const words = counted(grid.everyday.length, "everyday word");
  const title = `${minutes}, ${words.replaceAll(" ", "\u00a0")}`;
  if (session.daily) {
    const start = () => onStart({ mode: "solo", level: LEVELS[0], rounds: 1 });
    return waitingRoom(
      grid,
      "Daily round",
      title,
      note("You get one go. The clock starts when the tiles turn over."),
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
      mode,
      level: chosen("level"),
      rounds: session.practiceSet ? Number(chosen("rounds")) : 1,
    });
  };
  showDetail();
  const shape = h(
    "div",
    { class: "grid-shape" },
    session.practicePicker(),
    session.practiceSet && setting("rounds"),
  );
  return waitingRoom(
    grid,
    "",
    title,
    shape,
    setting("players", showDetail),
    detail,
    startButton("Start", start),
  );
}

/** @param {import("./match.js").Match} match @param {() => void} onReady */
export function handover(match, onReady) {
  const player = playerUp(match);
  const [name, other] = [player, 1 - player].map((index) => namesOf(match)[index]);
  const target = counted(pointsForAll(match.found[match.round][1 - player]), "point");
  const advice = match.turn
    ? `The score to beat is ${target}. You get the same letters, turned a quarter.`
    : `${other}, look away now.`;
  return waitingRoom(
    match.grids[match.round],
    roundLabel(match),
    `${name}’s turn`,
    note(advice),
    button("I’m ready", onReady, "primary grid-start grid-ready"),
  );
}

/** @param {string} text */
const note = (text) => h("p", { class: "soft grid-note" }, text);

/** @param {string} label @param {() => void} onStart */
const startButton = (label, onStart) => button(label, onStart, "primary grid-start");

/**
 * @param {GridPlay} grid
 * @param {string} eyebrow
 * @param {string} title
 * @param {...import("../../shell/dom.js").Child} content
 */
function waitingRoom(grid, eyebrow, title, ...content) {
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

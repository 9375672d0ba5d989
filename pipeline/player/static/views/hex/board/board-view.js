/** @file The board that a player spells on, with its word bar. Games and puzzles both use it. */

import { capitals } from "../../../shell/alphabet.js";
import { announce } from "../../../shell/announcer.js";
import { h } from "../../../shell/dom.js";
import { animate } from "../../../shell/motion.js";
import { chime } from "../../../shell/sound.js";
import { tool } from "../../common/arena.js";
import { winningChain } from "../rules/routes.js";
import { pathName, tileLabel } from "../wording.js";
import { layoutsFor } from "./layout.js";
import { Picture } from "./picture.js";
import { followPointer } from "./pointer.js";
import { Selection } from "./selection.js";
import { NO_PLACE, WordBar } from "./word-bar.js";

/** @import { HexPlay } from "records" */
/** @import { Session } from "../../../shell/session.js" */
/** @import { Tile } from "../rules/board.js" */
/** @import { Position } from "../rules/position.js" */
/** @import { Point } from "./layout.js" */
/** @import { Marks } from "./picture.js" */

const ROTATE_ICON = "M20 4v5h-5M19.5 9A8.2 8.2 0 1 0 20 14M12 9l2.6 1.5v3L12 15l-2.6-1.5v-3z";

/** @type {Map<string, Point>} */
const ARROWS = new Map([
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
]);

export class BoardView {
  rotateTool = tool(ROTATE_ICON, "Rotate", () => this.#rotate());
  bar = new WordBar({
    onClear: () => this.#edit((selection) => selection.set([])),
    onCycle: () => this.#edit((selection) => selection.cycle(1)),
    onPlay: () => this.#submit(),
  });
  #picture;
  #position;
  #selection;
  #onWord;
  #dropDrag;
  #isLive = false;
  /** @type {Tile[]} */
  #hinted = [];
  /** @type {Marks} */
  #marks = {};
  #rotations = 0;
  /** @type {import("./layout.js").Layout[]} */
  #layouts = [];
  /** The size of the window that the layouts suit. */
  #laidFor = "";
  #cursor;

  /** @param {Session<HexPlay>} session @param {Position} position @param {(path: Tile[]) => void} onWord Given each legal word played. */
  constructor(session, position, onWord) {
    this.#picture = new Picture(position.board);
    this.#position = position;
    this.#selection = new Selection(position);
    this.#onWord = onWord;
    this.#cursor = Math.floor(position.board.tiles.length / 2);
    this.#dropDrag = followPointer(this.#picture, (change) => this.#edit(change));

    const label = "Board. Type a word, or use the arrows and Space, then press Enter.";
    const attributes = { class: "hex-board", role: "group", "aria-label": label };
    this.element = h("div", attributes, this.#picture.element);
    this.#picture.tiles.forEach((element, tile) => {
      element.role = "button";
      element.tabIndex = tile === this.#cursor ? 0 : -1;
      element.addEventListener("focusin", () => this.#moveCursor(tile));
    });

    const resizes = new ResizeObserver(() => this.#lay());
    resizes.observe(this.element);
    session.signal.addEventListener("abort", () => resizes.disconnect());
    session.timing.onPause(this.#dropDrag);
    session.onKey((event, letters) => this.#press(event.key, letters) && event.preventDefault());
  }

  /** Show a position, with no word begun. @param {Position} position @param {boolean} isLive Whether the player may spell one. */
  show(position, isLive) {
    this.#dropDrag();
    this.#position = position;
    this.#selection = new Selection(position);
    this.#isLive = isLive;
    this.#hinted = [];
    this.#marks = {};
    this.#picture.element.dataset.mover = isLive ? position.mover : "none";
    this.#draw();
  }

  /** Point out some tiles. @param {Tile[]} tiles */
  hint(tiles) {
    this.#hinted = tiles;
    this.#selection.set([]);
    this.#draw();
  }

  /** Mark what an explanation points to, until another position is shown. @param {Marks} marks */
  mark(marks) {
    this.#marks = marks;
    this.#draw();
  }

  focus() {
    this.#picture.tiles[this.#cursor].focus();
  }

  #draw() {
    const position = this.#position;
    const { board, owners, turns, winner } = position;
    const { path, places } = this.#selection;
    const hadFocus = this.bar.element.contains(document.activeElement) && !this.#selection.word;
    const chain = winner && winningChain(board, owners, winner);
    this.#picture.show({
      owners,
      turns,
      chain,
      marks: this.#marks,
      selected: path,
      suggested: [...this.#hinted, ...places.flat()],
    });
    this.#picture.tiles.forEach((element, tile) => {
      element.ariaLabel = tileLabel(position, tile, this.#marks);
      element.ariaPressed = `${path.includes(tile)}`;
      element.ariaDisabled = `${!this.#isLive || owners[tile] !== null}`;
    });
    this.bar.show(this.#selection, !position.refusal(path));
    if (hadFocus) this.focus();
  }

  /** @param {(selection: Selection) => void} change */
  #edit(change) {
    if (!this.#isLive) return;
    const selection = this.#selection;
    const before = `${selection.word} ${selection.path}`;
    change(selection);
    const { word, path, places, choice } = selection;
    if (`${word} ${path}` === before) return;
    this.#draw();
    if (path.length) chime("tap", path.length - 1);
    const where =
      places.length > 1
        ? `, ${pathName(this.#position.board, path)}, place ${choice + 1} of ${places.length}`
        : "";
    announce(
      word
        ? `${[...capitals(word)].join(" ")}${path.length ? where : ", not on free tiles"}`
        : "Cleared.",
    );
  }

  #submit() {
    const { word, path } = this.#selection;
    if (!this.#position.refusal(path)) return this.#onWord(path);
    const reason = path.length ? "Not on the word list" : NO_PLACE;
    this.bar.refuse(reason);
    announce(`${capitals(word)}: ${reason}.`);
    chime("bad");
  }

  /** Act on a key, if it is one of the board's. @param {string} key @param {string} letters What it types. */
  #press(key, letters) {
    const selection = this.#selection;
    const isOnBoard = this.element.contains(document.activeElement);
    const isOnControl = document.activeElement?.matches("button, a");
    const arrow = ARROWS.get(key);
    if (arrow && selection.places.length > 1) this.#key(() => selection.cycle(arrow[0] + arrow[1]));
    else if (arrow) this.#step(isOnBoard ? this.#picture.layout.stepFor(arrow) : [0, 0]);
    else if (letters) this.#key(() => selection.type(letters));
    else if (key === "Backspace") this.#key(() => selection.backspace());
    else if (key === "Escape") this.#key(() => selection.set([]));
    else if (key === "Enter" && selection.word && !isOnControl) this.#submit();
    else if ((key === " " || key === "Enter") && isOnBoard)
      this.#key(() => selection.tap(this.#cursor));
    else return false;
    return true;
  }

  /** Change the word from the keyboard, and put the cursor at its end. @param {() => void} change */
  #key(change) {
    if (!this.#isLive) return;
    this.#edit(change);
    this.#moveCursor(this.#selection.path.at(-1) ?? this.#cursor);
    this.focus();
  }

  /** @param {number[]} step */
  #step(step) {
    this.#moveCursor(this.#position.board.step(this.#cursor, step) ?? this.#cursor);
    this.focus();
  }

  /** @param {Tile} tile */
  #moveCursor(tile) {
    this.#picture.tiles[this.#cursor].tabIndex = -1;
    this.#picture.tiles[tile].tabIndex = 0;
    this.#cursor = tile;
  }

  /** Only the window's shape turns the board. A panel that grows beside it must not. */
  #lay() {
    const { clientWidth: width, clientHeight: height } = this.element;
    const windowSize = `${innerWidth} ${innerHeight}`;
    if (windowSize !== this.#laidFor) {
      this.#layouts = layoutsFor(this.#position.board, { width, height });
      this.#laidFor = width && height ? windowSize : "";
    }
    this.#picture.lay(this.#layouts[this.#rotations % this.#layouts.length]);
  }

  #rotate() {
    const before = this.#picture.layout.angle;
    this.#rotations++;
    this.#lay();
    const turn = (this.#picture.layout.angle - before + 360) % 360;
    animate(this.element, { rotate: [`${-turn}deg`, "0deg"] }, { duration: 280 + 2 * turn });
    announce(`Turned ${turn} degrees clockwise.`);
  }
}

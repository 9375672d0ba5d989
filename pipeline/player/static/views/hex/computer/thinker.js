/** @file The page's end of the worker: questions in, promises out. */

/** @import { Owners, Side, Tile } from "../rules/board.js" */
/** @import { Prospects } from "../rules/position.js" */
/** @import { Level } from "./levels.js" */
/** @import { Question } from "./worker.js" */

export class Thinker {
  /** Whether it has given an answer yet. */
  isLoaded = false;
  #boardData;
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** The worker answers in the order asked. @type {((answer: any) => void)[]} */
  #waiting = [];

  /** @param {Question["boardData"]} boardData @param {() => void} onFailure  called if the worker cannot run */
  constructor(boardData, onFailure) {
    this.#boardData = boardData;
    this.#worker.addEventListener("message", ({ data }) => {
      this.isLoaded = true;
      this.#waiting.shift()?.(data);
    });
    this.#worker.addEventListener("error", onFailure);
  }

  /** @param {Owners} owners @returns {Promise<Prospects>} */
  prospects(owners) {
    return this.#ask({ boardData: this.#boardData, owners });
  }

  /** Null if the level knows no word that is left. @param {Owners} owners @param {Side} side @param {Level} level @returns {Promise<Tile[] | null>} */
  move(owners, side, level) {
    return this.#ask({ boardData: this.#boardData, owners, turn: { level, side } });
  }

  /** End the worker. Questions still open are never answered. */
  stop() {
    this.#worker.terminate();
  }

  /** @param {Question} question */
  #ask(question) {
    this.#worker.postMessage(question);
    return new Promise((resolve) => this.#waiting.push(resolve));
  }
}

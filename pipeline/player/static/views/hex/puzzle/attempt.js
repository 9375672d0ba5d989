/** @file A walk down a puzzle's solution tree, which has an answer to every try. */

import { tileSetKey } from "../rules/moves.js";
import { Position } from "../rules/position.js";

/** @import { Tile } from "../rules/board.js" */
/** @import { HexPlay, Node, Puzzle } from "records" */

/** @typedef {HexPlay & {puzzle: Puzzle}} PuzzlePlay */

export class Attempt {
  #boardData;
  /** Where the solver stands, or null once it has won. @type {Node | null} */
  node;
  /** The solver's good words. @type {Tile[][]} */
  found = [];
  /** Those words and the replies to them. @type {Tile[][]} */
  #line = [];

  /** Throws if a word is not on a winning line. @param {PuzzlePlay} boardData @param {Tile[][]} found */
  constructor(boardData, found) {
    this.#boardData = boardData;
    this.node = boardData.puzzle.tree;
    for (const path of found) {
      if (this.position.refusal(path) || !this.play(path).isRight) {
        throw new TypeError("The saved words do not solve this puzzle.");
      }
    }
  }

  get position() {
    return new Position(this.#boardData, this.#line);
  }

  /** Why the finished line wins. The board data files it under the last word but one. */
  get reason() {
    const key = tileSetKey(this.found.slice(-2)[0] ?? []);
    return this.node ? undefined : this.#boardData.reasons?.[key];
  }

  /**
   * Try a legal word. A right one moves the attempt on, and a wrong one leaves it where it was.
   * A reply on the very tiles that the solver needs is withheld, since it would give them away.
   * @param {Tile[]} path
   * @returns {{isRight: boolean, reply: Tile[] | null}}
   */
  play(path) {
    const key = tileSetKey(path);
    const win = this.#winOn(key);
    if (!win) {
      const reply = this.node?.refutations.find((each) => each.tries.includes(key))?.reply;
      return { isRight: false, reply: reply && !this.#winOn(tileSetKey(reply)) ? reply : null };
    }
    this.found.push(path);
    this.#line.push(path, ...(win.reply ? [win.reply] : []));
    this.node = win.next;
    return { isRight: true, reply: win.reply };
  }

  /** @param {string} key */
  #winOn(key) {
    return this.node?.wins.find((win) => win.key === key);
  }
}

/** @file Where the hexes lie on the screen, at each angle that the board can be turned to. */

/** @import { Board, Tile } from "../rules/board.js" */

/** @typedef {[x: number, y: number]} Point */

/** From the middle of one tile to the middle of the next, in drawing units. */
export const PITCH = 100;
/** Room round the outermost tiles' middles, for those tiles and the coloured edges. */
const MARGIN = 86;
const SMALLEST_TARGET_PX = 25;

/** The turns that suit a tall space and a wide one. The first of each has Blue going down. */
const TALL = [30, 60, 90, 210, 240, 270];
const WIDE = [0, 120, 150, 180, 300, 330];

export class Layout {
  #board;

  /** @param {Board} board @param {number} angle Degrees clockwise from level rows. */
  constructor(board, angle) {
    this.#board = board;
    this.angle = angle;
    this.centres = board.tiles.map((tile) => this.#point(board.row(tile), board.column(tile)));
    this.width = 2 * (Math.max(...this.centres.map(([x]) => x)) + MARGIN);
    this.height = 2 * (Math.max(...this.centres.map(([, y]) => y)) + MARGIN);
  }

  /** Where a row and column lie from the middle of the board. @param {number} row @param {number} column @returns {Point} */
  #point(row, column) {
    const middle = (this.#board.size - 1) / 2;
    const [across, down] = [this.#direction([0, 1]), this.#direction([1, 0])];
    const along = (/** @type {number} */ axis) =>
      PITCH * ((column - middle) * across[axis] + (row - middle) * down[axis]);
    return [along(0), along(1)];
  }

  /** The pixels from tile to tile when the board fills a box. @param {{width: number, height: number}} box */
  pitchIn({ width, height }) {
    return PITCH * Math.min(width / this.width, height / this.height);
  }

  /**
   * The frame along one edge, as an SVG path: a wedge from the middle of the board, rounded about
   * the edge's two corner tiles.
   * @param {Tile[]} edge
   */
  frame(edge) {
    const ends = [this.centres[edge[0]], this.centres[edge[edge.length - 1]]];
    const isClockwise = ends[0][0] * ends[1][1] > ends[0][1] * ends[1][0];
    const [from, to] = isClockwise ? ends : ends.reverse();
    /** @type {Point} */
    const outward = [to[1] - from[1], from[0] - to[0]];
    const beyond = (/** @type {Point} */ [x, y], /** @type {Point} */ way) => {
      const scale = MARGIN / Math.hypot(...way);
      return `${x + way[0] * scale} ${y + way[1] * scale}`;
    };
    const arc = `A${MARGIN} ${MARGIN} 0 0 1`;
    return `M0 0L${beyond(from, from)}${arc} ${beyond(from, outward)}L${beyond(to, outward)}${arc} ${beyond(to, to)}Z`;
  }

  /** The tile whose middle is nearest a point, if that is within reach. @param {Point} point @param {number} reach In pitches. @returns {Tile | null} */
  tileNear([x, y], reach) {
    const distances = this.centres.map((centre) => Math.hypot(centre[0] - x, centre[1] - y));
    const nearest = Math.min(...distances);
    return nearest <= reach * PITCH ? distances.indexOf(nearest) : null;
  }

  /**
   * The step that an arrow key takes. One pair of arrows follows the rows and the other the
   * columns, whichever lie nearer, so that at any angle the arrows reach every tile.
   * @param {Point} arrow
   */
  stepFor([x, y]) {
    const rowsLieLevel = Math.abs(this.#direction([0, 1])[0]) > Math.SQRT1_2;
    const step = rowsLieLevel === (x !== 0) ? [0, 1] : [1, 0];
    const [stepX, stepY] = this.#direction(step);
    return step.map((part) => part * Math.sign(stepX * x + stepY * y));
  }

  /** The way on the screen of a step along a row, [0, 1], or down a column, [1, 0]. @param {number[]} step @returns {Point} */
  #direction([rows]) {
    const radians = ((this.angle + 60 * rows) * Math.PI) / 180;
    return [Math.cos(radians), Math.sin(radians)];
  }
}

/** The layouts that Rotate goes through in a box, leaving out any that are too small to tap. @param {Board} board @param {{width: number, height: number}} box */
export function layoutsFor(board, box) {
  const layouts = (box.height > box.width ? TALL : WIDE).map((angle) => new Layout(board, angle));
  const smallest = Math.min(SMALLEST_TARGET_PX, layouts[0].pitchIn(box) * 0.99);
  return layouts.filter((layout) => layout.pitchIn(box) >= smallest);
}

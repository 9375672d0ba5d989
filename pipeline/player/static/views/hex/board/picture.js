/** @file A Hexwords board, drawn in SVG. Red is striped as well as red. */

import { capitals } from "../../../shell/alphabet.js";
import { fill, svg } from "../../../shell/dom.js";
import { SIDES } from "../rules/board.js";
import { Layout } from "./layout.js";

/** @import { Board, Owners, Tile } from "../rules/board.js" */
/** @import { Turn } from "../rules/position.js" */
/** @import { Point } from "./layout.js" */

/**
 * What an explanation points to.
 * @typedef {object} Marks
 * @property {Tile[][]} [threats] Words that would finish.
 * @property {Tile[]} [gap] The free tiles of the shortest way across.
 */

/**
 * @typedef {object} Scene
 * @property {Owners} owners
 * @property {Turn[]} turns Their words are drawn joined up, and the last one stands out.
 * @property {Tile[]} [selected] The word being spelt.
 * @property {Tile[]} [suggested] Other places for it, or a hint.
 * @property {Marks} [marks]
 * @property {Tile[] | null} [chain] The tiles that won.
 */

/** The hexagons that make a tile, from the back. The unseen targets leave no gap between them. */
const RADII = { target: 57.7, edge: 43, face: 43, rim: 49 };

let pictures = 0;

const pointList = (/** @type {Point[]} */ points) =>
  points.map((point) => point.map((part) => part.toFixed(1))).join(" ");

/** A hexagon's corners. A round stroke makes it larger, and softens them. @param {number} radius @param {number} angle */
function hexagon(radius, angle) {
  const corners = [30, 90, 150, 210, 270, 330].map((corner) => ((corner + angle) * Math.PI) / 180);
  return pointList(corners.map((corner) => [radius * Math.cos(corner), radius * Math.sin(corner)]));
}

export class Picture {
  #board;
  #ground = svg("g");
  #trails = svg("g");
  /** @type {Scene} */
  #scene = { owners: [], turns: [] };

  /** @param {Board} board */
  constructor(board) {
    const id = `hex-stripes-${++pictures}`;
    const stripes = svg(
      "pattern",
      {
        id,
        class: "hex-stripes",
        width: 20,
        height: 20,
        patternUnits: "userSpaceOnUse",
        patternTransform: "rotate(45)",
      },
      svg("rect", { width: 20, height: 20 }),
      svg("rect", { width: 8, height: 20 }),
    );
    this.#board = board;
    this.layout = new Layout(board, 0);
    this.tiles = Array.from(capitals(board.letters), (letter) => {
      const shapes = Object.keys(RADII).map((part) => svg("polygon", { class: `hex-${part}` }));
      return svg("g", { class: "hex-tile" }, svg("g", {}, shapes, svg("text", { y: 17 }, letter)));
    });
    const style = { "--stripes": `url(#${id})` };
    this.element = svg(
      "svg",
      { class: "hex-picture", style },
      stripes,
      this.#ground,
      this.#trails,
      this.tiles,
    );
    this.lay(this.layout);
  }

  /** @param {Layout} layout */
  lay(layout) {
    const { width, height, centres, angle } = layout;
    this.layout = layout;
    this.element.setAttribute("viewBox", `${-width / 2} ${-height / 2} ${width} ${height}`);
    this.tiles.forEach((element, tile) => {
      element.setAttribute("transform", `translate(${pointList([centres[tile]])})`);
      for (const [part, radius] of Object.entries(RADII)) {
        element.querySelector(`.hex-${part}`)?.setAttribute("points", hexagon(radius, angle));
      }
    });
    const frames = SIDES.flatMap((side) =>
      this.#board.edges[side].map((edge) =>
        svg("path", { class: "hex-frame", "data-side": side, d: layout.frame(edge) }),
      ),
    );
    const sockets = centres.map((centre) =>
      svg("polygon", {
        class: "hex-socket",
        points: hexagon(52, angle),
        transform: `translate(${pointList([centre])})`,
      }),
    );
    fill(this.#ground, frames, sockets);
    this.show(this.#scene);
  }

  /** @param {Scene} scene */
  show(scene) {
    const { owners, turns, selected = [], suggested = [], marks = {}, chain } = scene;
    const { threats = [], gap = [] } = marks;
    const latest = turns.at(-1)?.path ?? [];
    this.#scene = scene;
    this.element.classList.toggle("won", Boolean(chain));
    for (const tile of this.#board.tiles) {
      const element = this.tiles[tile];
      element.dataset.owner = owners[tile] ?? "none";
      element.classList.toggle("selected", selected.includes(tile));
      element.classList.toggle("suggested", suggested.includes(tile) && !selected.includes(tile));
      element.classList.toggle("threat", threats.flat().includes(tile));
      element.classList.toggle("gap", gap.includes(tile));
      element.classList.toggle("latest", !chain && latest.includes(tile));
      element.classList.toggle("chain", Boolean(chain?.includes(tile)));
      element.style.setProperty("--place", `${(chain ?? latest).indexOf(tile)}`);
    }
    const trail = (/** @type {Tile[]} */ path, /** @type {string} */ side) =>
      svg("polyline", {
        class: "hex-trail",
        "data-side": side,
        points: pointList(path.map((tile) => this.layout.centres[tile])),
      });
    fill(
      this.#trails,
      turns.map(({ path, side }) => trail(path, side)),
      threats.map((path) => trail(path, "threat")),
      trail(selected, "selected"),
    );
  }
}

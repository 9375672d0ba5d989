/** @file Turns a finger or a mouse on the board into taps and slides. */

import { PITCH } from "./layout.js";

/** @import { Tile } from "../rules/board.js" */
/** @import { Point } from "./layout.js" */
/** @import { Picture } from "./picture.js" */
/** @import { Selection } from "./selection.js" */

/** In pitches: a press may land anywhere on a tile, but a drag must pass near its middle. */
const PRESS_REACH = 0.6;
const SLIDE_REACH = 0.42;
/** A fast swipe is followed in steps this long, so that it misses no tile. */
const STRIDE = PITCH / 10;

/**
 * @param {Picture} picture
 * @param {(change: (selection: Selection) => void) => void} edit Changes the word, if that is allowed.
 * @returns {() => void} Calls off a drag in progress.
 */
export function followPointer(picture, edit) {
  const { element } = picture;
  /** @type {{id: number, at: Point, before: Tile[], tapped: Tile | null} | null} */
  let drag = null;

  /** @param {PointerEvent} event @returns {Point} */
  function pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      element.getScreenCTM()?.inverse(),
    );
    return [x, y];
  }

  function callOff() {
    const before = drag?.before;
    drag = null;
    if (before) edit((selection) => selection.set(before));
  }

  element.addEventListener("pointerdown", (event) => {
    const at = pointOf(event);
    const tile = picture.layout.tileNear(at, PRESS_REACH);
    if (drag || event.button !== 0 || tile === null) return;
    edit((selection) => {
      const before = selection.path;
      // A press on the word's last tile may start a drag onward, so it is a tap only once it lifts.
      const tapped = tile === before.at(-1) ? tile : null;
      if (tapped === null) selection.tap(tile);
      if (tile !== selection.path.at(-1)) return;
      drag = { id: event.pointerId, at, before, tapped };
      element.setPointerCapture(event.pointerId);
    });
  });

  element.addEventListener("pointermove", (event) => {
    const moving = drag;
    if (moving?.id !== event.pointerId) return;
    const to = pointOf(event);
    const tiles = tilesAlong(picture, moving.at, to);
    moving.at = to;
    if (tiles.some((tile) => tile !== moving.tapped)) moving.tapped = null;
    edit((selection) => tiles.forEach((tile) => selection.slide(tile)));
  });

  element.addEventListener("pointerup", ({ pointerId }) => {
    if (drag?.id !== pointerId) return;
    const { tapped } = drag;
    drag = null;
    if (tapped !== null) edit((selection) => selection.tap(tapped));
  });

  element.addEventListener("pointercancel", ({ pointerId }) => drag?.id === pointerId && callOff());

  // A screen reader's click comes with no pointer events.
  picture.tiles.forEach((target, tile) =>
    target.addEventListener(
      "click",
      ({ detail }) => detail === 0 && edit((selection) => selection.tap(tile)),
    ),
  );
  return callOff;
}

/** The tiles that a straight stroke passes through, in order. @param {Picture} picture @param {Point} from @param {Point} to */
function tilesAlong({ layout }, [fromX, fromY], [toX, toY]) {
  const strides = Math.ceil(Math.hypot(toX - fromX, toY - fromY) / STRIDE);
  const tiles = Array.from({ length: strides }, (_, stride) => {
    const share = (stride + 1) / strides;
    return layout.tileNear(
      [fromX + (toX - fromX) * share, fromY + (toY - fromY) * share],
      SLIDE_REACH,
    );
  });
  return [...new Set(tiles)].filter((tile) => tile !== null);
}

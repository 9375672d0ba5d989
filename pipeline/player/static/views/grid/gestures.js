/** @file Turns a finger, a mouse or the arrow keys on one board into taps and slides. */

/** @typedef {{x: number, y: number}} Point */
/**
 * @typedef {object} Listener
 * @property {(cell: number) => void} press A finger has come down: a tap or a slide will follow.
 * @property {(cell: number) => void} tap
 * @property {(from: number) => void} startSlide
 * @property {(cell: number) => void} slideTo
 * @property {() => void} endSlide
 * @property {() => void} cancel
 */

/**
 * A slide enters a tile within this many tile-widths of its centre. A corner-to-corner line passes
 * 0.71 from the centres on either side, so it can wander by 0.27 and touch neither.
 */
const REACH = 0.44;
/** A fast slide is reported in jumps, and the line between them is walked in steps this long. */
const STEP = 0.1;

/**
 * Each board follows one pointer, so that two players can slide at once.
 * @param {import("./board.js").Board} board @param {Listener} listener
 * @returns {() => void} Lets go of the pointer, without a word.
 */
export function followGestures(board, listener) {
  const { element, cells } = board;
  /** @type {{id: number, centres: Point[], at: Point, cell: number, slid: boolean} | null} */
  let drag = null;

  element.addEventListener("pointerdown", (event) => {
    if (drag || event.button !== 0) return;
    event.preventDefault();
    element.setPointerCapture(event.pointerId);
    // Measured on the screen, so that a board which is turned round needs nothing more.
    const centres = cells.map(centreOf);
    const at = { x: event.clientX, y: event.clientY };
    drag = { id: event.pointerId, centres, at, cell: nearest(centres, at), slid: false };
    listener.press(drag.cell);
  });

  /** @param {PointerEvent} event */
  function move(event) {
    if (drag?.id !== event.pointerId) return;
    const to = { x: event.clientX, y: event.clientY };
    for (const cell of cellsCrossed(drag.centres, drag.at, to)) {
      if (cell === drag.cell) continue;
      if (!drag.slid) listener.startSlide(drag.cell);
      Object.assign(drag, { cell, slid: true });
      listener.slideTo(cell);
    }
    drag.at = to;
  }

  element.addEventListener("pointermove", (event) => {
    const samples = event.getCoalescedEvents?.() ?? [];
    for (const sample of samples.length ? samples : [event]) move(sample);
  });
  element.addEventListener("pointerup", (event) => {
    if (drag?.id !== event.pointerId) return;
    move(event);
    const { slid, cell } = drag;
    drag = null;
    if (slid) listener.endSlide();
    else listener.tap(cell);
  });
  element.addEventListener(
    "lostpointercapture",
    (event) => event.target === element && cancel(event),
  );
  element.addEventListener("pointercancel", cancel);
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  // A click with no pointer behind it comes from the keyboard or a screen reader.
  cells.forEach((tile, cell) =>
    tile.addEventListener("click", (event) => event.detail === 0 && listener.tap(cell)),
  );
  element.addEventListener("keydown", (event) => moveFocus(board, event));

  /** @param {PointerEvent} event */
  function cancel(event) {
    if (drag?.id !== event.pointerId) return;
    drag = null;
    listener.cancel();
  }

  return () => (drag = null);
}

/** @param {Point[]} centres @param {Point} from @param {Point} to */
function* cellsCrossed(centres, from, to) {
  const pitch = distance(centres[0], centres[1]);
  const steps = Math.ceil(distance(from, to) / (STEP * pitch));
  for (let step = 1; step <= steps; step++) {
    const point = {
      x: from.x + ((to.x - from.x) * step) / steps,
      y: from.y + ((to.y - from.y) * step) / steps,
    };
    const cell = nearest(centres, point);
    if (distance(centres[cell], point) <= REACH * pitch) yield cell;
  }
}

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Point[]} centres @param {Point} point */
function nearest(centres, point) {
  const distances = centres.map((centre) => distance(centre, point));
  return distances.indexOf(Math.min(...distances));
}

/** @param {Element} tile */
function centreOf(tile) {
  const { x, y, width, height } = tile.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** @type {Record<string, [across: number, down: number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {import("./board.js").Board} board @param {KeyboardEvent} event */
function moveFocus({ cells, size }, event) {
  if (!Object.hasOwn(ARROWS, event.key) || event.altKey || event.metaKey) return;
  event.preventDefault();
  const from = cells.findIndex((tile) => tile.tabIndex === 0);
  const [across, down] = event.target === cells[from] ? ARROWS[event.key] : [0, 0];
  const inside = (/** @type {number} */ index) => Math.min(Math.max(index, 0), size - 1);
  const to = inside(Math.floor(from / size) + down) * size + inside((from % size) + across);
  cells[from].tabIndex = -1;
  cells[to].tabIndex = 0;
  cells[to].focus();
}

/** @file Under `index.html?embed`, the board stands alone in somebody else's page, and reports to it. */

export const isEmbedded = new URLSearchParams(location.search).has("embed");

/** The heights between which every game fits, in pixels, and its shape between them. */
const [LEAST_HEIGHT, MOST_HEIGHT, HEIGHT_PER_WIDTH] = [560, 720, 1.7];

/** @typedef {{game: string | null, slot: string | null, date: string | null, board: string | null}} Subject */

/** A frame loads long before its reader gets to it, and until then no clock should run. */
export let isAwaitingReader = isEmbedded;
export const READER_CAME = "reader-came";

/** @type {Subject} */
let subject = { game: null, slot: null, date: null, board: null };

/**
 * Tell the page round the frame. Any page may hear, so `facts` must spoil nothing.
 * @param {"load" | "progress" | "complete" | "resize"} type @param {object} facts
 */
export function report(type, facts) {
  if (isEmbedded && parent !== window)
    parent.postMessage({ source: "puzzlemill", type, ...subject, ...facts }, "*");
}

/** @param {Subject} opened @param {boolean} finished Whether it has been played before. */
export function reportLoad(opened, finished) {
  subject = opened;
  report("load", { finished });
  reportSize();
}

export function startEmbed() {
  if (!isEmbedded) return;
  document.documentElement.dataset.embed = "";
  for (const type of ["pointerdown", "click", "keydown", "focus"])
    addEventListener(type, welcomeReader, { capture: true });
  leaveFocusAlone();
  addEventListener("click", openHomeInNewTab, { capture: true });
  let width = innerWidth;
  addEventListener("resize", () => {
    if (width !== innerWidth) reportSize();
    width = innerWidth;
  });
}

/** A game fills whatever frame it has, so it asks for a height that suits the width. */
function reportSize() {
  const height = Math.min(Math.max(innerWidth * HEIGHT_PER_WIDTH, LEAST_HEIGHT), MOST_HEIGHT);
  report("resize", { width: innerWidth, height: Math.round(height) });
}

function welcomeReader() {
  if (!isAwaitingReader) return;
  isAwaitingReader = false;
  dispatchEvent(new Event(READER_CAME));
}

/** Until the reader turns to the game. Taking the focus would scroll their page to the frame. */
function leaveFocusAlone() {
  for (const { prototype } of [HTMLElement, SVGElement]) {
    const { focus } = prototype;
    prototype.focus = function (options) {
      if (!isAwaitingReader) focus.call(this, options);
    };
  }
}

/** @param {MouseEvent} event */
function openHomeInNewTab({ target }) {
  const link = target instanceof Element && target.closest("a[href='#/']");
  if (link instanceof HTMLAnchorElement) {
    link.href = location.pathname;
    link.target = "_blank";
  }
}

/** @file Makes buttons answer the taps that were meant for them, and no others. */

const DOUBLE_TAP_MS = 400;
const CONTROLS = "button, a, label, dialog";

export function watchTaps() {
  addEventListener("click", ignoreSecondTap, true);
  let isCrowded = false;
  addEventListener("touchstart", ({ touches }) => (isCrowded = touches.length > 1), true);
  addEventListener("touchend", (event) => isCrowded && pressUnderFingers(event), true);
}

/**
 * For a moment, any other control that appears under the pointer takes no taps, and nor does
 * one that is marked `data-single-tap`.
 * @param {MouseEvent} event
 */
function ignoreSecondTap({ detail, target, clientX, clientY }) {
  const pressed = detail > 0 && target instanceof Element && target.closest(CONTROLS);
  if (!pressed) return;
  if (pressed.matches("[data-single-tap]")) ignoreTaps(pressed, DOUBLE_TAP_MS);
  const moment = document.body.animate(null, DOUBLE_TAP_MS);
  const observer = new MutationObserver(() => {
    const control = document.elementFromPoint(clientX, clientY)?.closest(CONTROLS);
    const left = Math.max(DOUBLE_TAP_MS - Number(moment.currentTime), 0);
    if (control && control !== pressed) ignoreTaps(control, left);
  });
  observer.observe(document.body, { subtree: true, childList: true, attributes: true });
  moment.onfinish = () => observer.disconnect();
}

/** @param {Element} control @param {number} ms */
const ignoreTaps = (control, ms) => control.animate({ pointerEvents: ["none", "none"] }, ms);

/** Browsers make no click of a tap while another finger is down. @param {TouchEvent} event */
function pressUnderFingers(event) {
  for (const { target, clientX, clientY } of Array.from(event.changedTouches)) {
    const button = /** @type {Element} */ (target).closest(".button, .icon-button");
    if (!button?.contains(document.elementFromPoint(clientX, clientY))) continue;
    if (event.cancelable) event.preventDefault();
    /** @type {HTMLElement} */ (button).click();
  }
}

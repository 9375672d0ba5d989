/** @file Makes each click do one thing, to what the editor saw. */

/** Settles when no button is being pressed. */
let released = Promise.resolve();
let release = () => {};

/**
 * A button that is redrawn between the press and the release gets no click. So whatever would
 * change the page by itself waits for this first.
 */
export const pointerReleased = () => released;

/** @param {Event} event @param {string} selector */
const isOn = ({ target }, selector) => target instanceof Element && target.closest(selector);

export function watchPointer() {
  // A message comes after the click that follows the release.
  const channel = new MessageChannel();
  channel.port1.onmessage = () => release();
  const letGo = () => channel.port2.postMessage(null);

  addEventListener("pointerdown", (event) => {
    if (!isOn(event, "button, summary")) return;
    release();
    released = new Promise((resolve) => (release = resolve));
  });
  for (const name of ["pointerup", "pointercancel", "contextmenu", "blur"])
    addEventListener(name, letGo);

  // By the second click of two, another board or another button may be under the pointer.
  addEventListener(
    "click",
    (event) => {
      if (event.detail > 1 && !isOn(event, ".month-picker, label, summary")) {
        event.preventDefault();
        event.stopPropagation();
      }
    },
    { capture: true },
  );
}

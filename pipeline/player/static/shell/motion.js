/** @file Movement from script, which stops for those who ask for reduced motion. */

import { h } from "./dom.js";

const CONFETTI = ["#f6b42c", "#3dbfa3", "#9f8bf0", "#f0705a"];

export const motionIsReduced = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * @param {Element} element @param {PropertyIndexedKeyframes} frames
 * @param {KeyframeAnimationOptions} [timing]
 */
export function animate(element, frames, timing = {}) {
  if (!motionIsReduced()) element.animate(frames, { duration: 320, easing: "ease-out", ...timing });
}

/** @param {Element} element */
export const shake = (element) =>
  animate(element, { translate: ["0", "-6px", "6px", "-4px", "3px", "0"] });

/** @param {Element} element @param {number} [delay] */
export const bounce = (element, delay = 0) => animate(element, { scale: [1, 1.14, 1] }, { delay });

export function confetti() {
  if (motionIsReduced()) return;
  const duration = 1700;
  const pieces = Array.from({ length: 60 }, (_, index) => {
    const piece = h("i", { style: { background: CONFETTI[index % CONFETTI.length] } });
    const across = (Math.random() - 0.5) * 110;
    const up = 8 + Math.random() * 34;
    const frames = {
      translate: ["0 0", `${across * 0.7}vmin ${-up}vh`, `${across}vmin ${60 - up}vh`],
      rotate: ["0deg", `${across * 16}deg`],
      opacity: [1, 1, 1, 0],
      easing: ["ease-out", "ease-in"],
    };
    animate(piece, frames, {
      duration: duration * (0.7 + Math.random() * 0.3),
      easing: "linear",
      fill: "both",
    });
    return piece;
  });
  const layer = h("div", { class: "confetti" }, pieces);
  document.body.append(layer);
  setTimeout(() => layer.remove(), duration);
}

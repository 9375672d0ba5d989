/** @file Numbers and words as people read them. */

/**
 * "1 word", "2 words".
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** "2:05", or "1:02:05" from an hour. @param {number} seconds A whole number. */
export function clockText(seconds) {
  const two = (/** @type {number} */ value) => `${value % 60}`.padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const head = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes)}`;
  return `${head}:${two(seconds)}`;
}

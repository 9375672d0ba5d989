/** @file The error that is shown to the player as a page. */

export class Problem extends Error {
  /** @param {string} title @param {string} message */
  constructor(title, message) {
    super(message);
    this.title = title;
  }
}

/** @file The error that is shown to the player as a page. */

export class Problem extends Error {
  /**
   * @param {string} title @param {string} message
   * @param {{label: string, link: string}} [way] What to offer in place of trying again.
   */
  constructor(title, message, way) {
    super(message);
    this.title = title;
    this.way = way;
  }
}

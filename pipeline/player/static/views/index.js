/** @file The games that have a view. Each has `view.js`, `view.css` and `icon.svg` in a folder. */

/**
 * @typedef {object} Listing
 * @property {string} name The engine's name for the game, and its folder here.
 * @property {string} title
 * @property {string} tagline
 * @property {string} hue One of those in `styles/tokens.css`.
 */

/** @type {Listing[]} */
export const GAMES = [
  {
    name: "grid",
    title: "Word Grid",
    tagline: "Trace all the words you can before time runs out.",
    hue: "marigold",
  },
  {
    name: "sieve",
    title: "Word Sieve",
    tagline: "Cross out the filler to leave a word in every line.",
    hue: "jade",
  },
  {
    name: "hex",
    title: "Hexwords",
    tagline: "Spell a path from your side of the board to the other.",
    hue: "lilac",
  },
];

/** @param {string} name */
export const gameNamed = (name) => GAMES.find((game) => game.name === name);

/** @param {string} name @param {string} file */
export const viewFile = (name, file) => new URL(`${name}/${file}`, import.meta.url).href;

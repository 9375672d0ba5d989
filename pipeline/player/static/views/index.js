/** @file The games that have a view. `cards.py` writes `games.js` from the engine's list. */

import { GAMES } from "./games.js";

export { GAMES };

/** @param {string} name */
export const gameNamed = (name) => GAMES.find((game) => game.name === name);

/** @param {string} name @param {string} file */
export const viewFile = (name, file) => new URL(`${name}/${file}`, import.meta.url).href;

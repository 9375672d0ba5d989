/** @file Everything that the player has on this device, to and from a file. */

import { Problem } from "../../shell/problem.js";
import { allGames, isRecord, isRecordKey, keepGame, recordOf, stateOf } from "../../shell/saves.js";
import { keysFrom, recall, remember } from "../../shell/storage.js";

/** @import { GameRecord } from "../../shell/saves.js" */
/** @typedef {{record: GameRecord, state: unknown}} Game */

const FORMAT = "puzzlemill-games";
const VERSION = 1;
const MAX_MEGABYTES = 20;

/** Whatever is not a game, nor a tab's claim to one. @param {string} key */
const isSetting = (key) => !isRecordKey(key) && !key.startsWith("save:") && key !== "claim";

/** A random name, which tells one player's results from another's and nothing more. */
export function playerId() {
  const [random] = crypto.getRandomValues(new BigUint64Array(1));
  const id = recall("player") ?? `player-${random.toString(36)}`;
  remember("player", id);
  return `${id}`;
}

/** @param {GameRecord} record @returns {Game} */
const gameOf = (record) => ({ record, state: stateOf(record, record.version) });

export function backupText() {
  const player = playerId();
  const keys = keysFrom("").filter(isSetting);
  const settings = Object.fromEntries(keys.map((key) => [key, recall(key)]));
  const games = allGames().map(gameOf);
  return JSON.stringify({ format: FORMAT, version: VERSION, player, settings, games });
}

/**
 * Add a file's games to this device's. Its settings fill in those that were never chosen here.
 * @param {File} file
 */
export async function restore(file) {
  const { player, settings, games } = await read(file);
  const wanted = games.filter((game) => {
    const own = recordOf(game.record);
    return !own || isFurther(game, gameOf(own));
  });
  const refused = wanted.filter(({ record, state }) => !keepGame(record, state));
  for (const [key, value] of Object.entries(settings ?? {}))
    if (isSetting(key) && recall(key) === null) remember(key, value);
  if (typeof player === "string") remember("player", player);
  if (refused.length)
    throw new Problem("Not all saved", "This browser’s storage is full or blocked. Keep the file.");
  return { added: wanted.length, kept: games.length - wanted.length };
}

/** Of two results the first stands. Of two unfinished games, the one with more in it. @param {Game} game @param {Game} other */
function isFurther(game, other) {
  const [result, otherResult] = [game.record.result, other.record.result];
  if (result && otherResult) return result.on < otherResult.on;
  if (result || otherResult) return Boolean(result);
  return JSON.stringify(game.state ?? null).length > JSON.stringify(other.state).length;
}

/** @param {File} file @returns {Promise<{player: unknown, settings?: object, games: Game[]}>} */
async function read(file) {
  const refusal = (/** @type {string} */ why) => new Problem("Nothing was loaded", why);
  if (file.size > MAX_MEGABYTES * 1e6) throw refusal(`The file is over ${MAX_MEGABYTES} MB.`);
  let content;
  try {
    content = JSON.parse(decoded(new Uint8Array(await file.arrayBuffer())));
  } catch {
    throw refusal("The file is damaged, or is not one that “Save to a file” made.");
  }
  if (content?.format !== FORMAT) throw refusal("That is not a file that “Save to a file” made.");
  if (content.version > VERSION) throw refusal("The file is from a newer version of this site.");
  const { games } = content;
  if (!Array.isArray(games) || !games.every((game) => isRecord(game?.record)))
    throw refusal("A game in the file is damaged.");
  return content;
}

/** A text editor may have saved the file again as UTF-16. @param {Uint8Array} bytes */
function decoded(bytes) {
  const isBig = bytes[0] === 0xfe || bytes[0] === 0;
  const isLittle = bytes[0] === 0xff || bytes[1] === 0;
  return new TextDecoder(isBig ? "utf-16be" : isLittle ? "utf-16le" : "utf-8").decode(bytes);
}

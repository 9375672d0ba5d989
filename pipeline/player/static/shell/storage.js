/** @file What the browser remembers. If it will not, things last as long as the page does. */

/** The site's path. Each release's scripts lie in a folder of their own below it. */
const ROOT = new URL("..", import.meta.url).pathname.replace(/app\/[0-9a-f]{12}\/$/, "");
// Sites under different paths of one host share a store, and must not share streaks.
const PREFIX = `puzzlemill:${ROOT}:`;

/** What the browser refused to keep. @type {Map<string, string>} */
const unkept = new Map();

/**
 * The value under a key, or null if it is missing, damaged or of another version.
 * @param {string} key @param {number} [version] @returns {any}
 */
export function recall(key, version = 1) {
  try {
    const stored = JSON.parse(unkept.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null");
    return stored?.version === version ? (stored.value ?? null) : null;
  } catch {
    return null;
  }
}

/**
 * A stored list, less what does not belong.
 * @param {string} key
 * @param {(item: any) => boolean} fits
 */
export function recallList(key, fits) {
  const list = recall(key);
  return Array.isArray(list) ? list.filter(fits) : [];
}

/**
 * @param {string} key @param {unknown} value @param {number} [version]
 * @returns {boolean} Whether it will outlast the page.
 */
export function remember(key, value, version = 1) {
  const text = JSON.stringify({ version, value });
  try {
    localStorage.setItem(PREFIX + key, text);
    unkept.delete(key);
    return true;
  } catch {
    unkept.set(key, text);
    return false;
  }
}

/** @param {string} key */
export function forget(key) {
  unkept.delete(key);
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    // A store that cannot be reached holds nothing to forget.
  }
}

/** Every key that starts with some text. @param {string} start */
export function keysFrom(start) {
  const keys = new Set(unkept.keys());
  try {
    for (const key of Object.keys(localStorage))
      if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
  } catch {
    // A store that cannot be reached has no keys.
  }
  return [...keys].filter((key) => key.startsWith(start));
}

/**
 * Hear of each key that another tab changes.
 * @param {(key: string) => void} listener @param {AbortSignal} [signal]
 */
export function onChange(listener, signal) {
  const onStorage = (/** @type {StorageEvent} */ { key }) =>
    key?.startsWith(PREFIX) && listener(key.slice(PREFIX.length));
  addEventListener("storage", onStorage, { signal });
}

/**
 * A preference that is one of a few values, the first unless another was chosen.
 * @template Value
 * @param {string} key @param {readonly Value[]} values @returns {Value}
 */
export function preference(key, values) {
  const stored = recall(key);
  return values.includes(stored) ? stored : values[0];
}

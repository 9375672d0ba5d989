/**
 * @file Keeps a copy of the files that the player has loaded, so that a reload with no signal
 * still finds their game. The network always comes first, so a copy never hides a newer board.
 */

const worker = /** @type {any} */ (self);
const ROOT = new URL(".", location.href).href;
const CACHE = `puzzlemill:${ROOT}`;
const MAX_FILES = 500;
// The site may share its folder with pages that are not ours.
const OUR_PATHS = /^(index\.html|manifest\.webmanifest)?$|^(app\/[0-9a-f]{12}|brand|data)\//;
// A tab from the first release loads its scripts from the top of the site.
const FIRST_PATHS = /^(main\.js|icon\.svg)$|^(fonts|pages|shell|styles|views)\//;

/** A file's address without its query, or null if it is not ours. @param {string} url */
function keyOf(url) {
  const [key] = url.split(/[?#]/);
  const path = key.slice(ROOT.length);
  return key.startsWith(ROOT) && (OUR_PATHS.test(path) || FIRST_PATHS.test(path)) ? key : null;
}

/** @param {string} key */
const copyOf = (key) => caches.match(key, { cacheName: CACHE, ignoreVary: true });

/** @param {string} key @param {Response} response */
async function keep(key, response) {
  const cache = await caches.open(CACHE);
  if ([403, 404].includes(response.status)) await cache.delete(key);
  if (response.status !== 200) return;
  await cache.put(key, response);
  // Listing the copies is slow, so it is left to the data, of which every page loads some.
  if (!key.startsWith(`${ROOT}data/`)) return;
  const oldest = (await cache.keys()).slice(0, -MAX_FILES);
  await Promise.all(oldest.map((request) => cache.delete(request)));
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", () => worker.clients.claim());

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const key = event.request.method === "GET" && keyOf(event.request.url);
  if (!key) return;
  const answer = fetch(event.request).then(
    (response) => {
      event.waitUntil(keep(key, response.clone()));
      return response;
    },
    async () => (await copyOf(key)) ?? Response.error(),
  );
  event.respondWith(answer);
});

// A page names the files that it has loaded, some perhaps before this worker was running.
worker.addEventListener("message", (/** @type {any} */ event) => {
  const copies = event.data.map(async (/** @type {string} */ url) => {
    const key = keyOf(url);
    if (!key || (await copyOf(key))) return;
    await keep(key, await fetch(url, { cache: "force-cache" }));
  });
  event.waitUntil(Promise.allSettled(copies));
});

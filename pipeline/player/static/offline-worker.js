/**
 * @file Keeps a copy of the files that the player has loaded, so that a reload with no signal
 * still finds their game. The network always comes first, so a copy never hides a newer board.
 */

const worker = /** @type {any} */ (self);
const ROOT = new URL(".", location.href).href;
const CACHE = `puzzlemill:${ROOT}`;
const MAX_FILES = 500;
// The site may share its folder with pages that are not ours.
const OUR_PATHS = /^(index\.html|main\.js|icon\.svg)?$|^(data|fonts|pages|shell|styles|views)\//;

/** A file's address without its query, or null if it is not ours. @param {string} url */
function keyOf(url) {
  const [key] = url.split(/[?#]/);
  return key.startsWith(ROOT) && OUR_PATHS.test(key.slice(ROOT.length)) ? key : null;
}

/** @param {string} key @param {Response} response */
async function keep(key, response) {
  const cache = await caches.open(CACHE);
  if (response.status === 404) await cache.delete(key);
  if (response.status !== 200) return;
  await cache.put(key, response);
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
    async () =>
      (await caches.match(key, { cacheName: CACHE, ignoreVary: true })) ?? Response.error(),
  );
  event.respondWith(answer);
});

// A page names the files that it loaded before this worker was running.
worker.addEventListener("message", (/** @type {any} */ event) => {
  const copies = event.data.map(async (/** @type {string} */ url) => {
    const key = keyOf(url);
    if (key) await keep(key, await fetch(url, { cache: "force-cache" }));
  });
  event.waitUntil(Promise.allSettled(copies));
});

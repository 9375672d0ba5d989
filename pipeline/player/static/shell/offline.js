/** @file Starts the worker that lets a game survive a reload with no signal. */

let isStarted = false;

/** Browsers allow it only over HTTPS and on the player's own machine. */
export async function keepOfflineCopy() {
  if (isStarted) return;
  isStarted = true;
  try {
    const { serviceWorker } = navigator;
    await serviceWorker.register("offline-worker.js");
    const registration = await serviceWorker.ready;
    /** @param {PerformanceEntryList} loads */
    const keep = (loads) =>
      registration.active?.postMessage([location.href, ...loads.map(({ name }) => name)]);
    const observer = new PerformanceObserver((list) => keep(list.getEntries()));
    observer.observe({ type: "resource", buffered: true });
    // An older release's worker may have let this release's files pass without a copy.
    serviceWorker.addEventListener("controllerchange", () =>
      keep(performance.getEntriesByType("resource")),
    );
  } catch {
    // Games are saved all the same, and open again once the signal is back.
  }
}

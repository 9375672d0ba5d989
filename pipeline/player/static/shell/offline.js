/** @file Starts the worker that lets a game survive a reload with no signal. */

let isStarted = false;

/** Browsers allow it only over HTTPS and on the player's own machine. */
export async function keepOfflineCopy() {
  if (isStarted) return;
  isStarted = true;
  try {
    const { serviceWorker } = navigator;
    if (serviceWorker.controller) return;
    await serviceWorker.register("offline-worker.js");
    const { active } = await serviceWorker.ready;
    active?.postMessage([location.href]);
    new PerformanceObserver((list) => {
      const loads = /** @type {PerformanceResourceTiming[]} */ (list.getEntries());
      active?.postMessage(loads.filter((load) => !load.workerStart).map(({ name }) => name));
    }).observe({ type: "resource", buffered: true });
  } catch {
    // Games are saved all the same, and open again once the signal is back.
  }
}

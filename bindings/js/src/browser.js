import { openSolver } from "./client.js";

export * from "./client.js";

/**
 * Starts the solver in a worker.
 * @param {import("./client.js").Config} [config]
 */
export function createSolver(config = {}) {
  return openSolver((onReport) => {
    // Bundlers find the worker by this very form.
    const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
    worker.onmessage = (event) => onReport(event.data);
    worker.onerror = (event) => onReport({ failure: event.message ?? "browser-worker.js could not be loaded" });
    return { post: (order) => worker.postMessage(order), terminate: () => worker.terminate() };
  }, config);
}

import { Worker } from "node:worker_threads";
import { openSolver } from "./client.js";

export * from "./client.js";

/**
 * Starts the solver in a worker.
 * @param {import("./client.js").Config} [config]
 */
export function createSolver(config = {}) {
  return openSolver((onReport) => {
    // A worker cannot start with some of its parent's options, such as --input-type.
    const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", onReport);
    worker.on("error", (error) => onReport({ failure: String(error) }));
    return {
      post: (order) => worker.postMessage(order),
      setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()), // an idle solver keeps no program from ending
      terminate: () => worker.terminate(),
    };
  }, config);
}

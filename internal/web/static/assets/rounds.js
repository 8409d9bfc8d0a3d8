// A search that can be cancelled without losing its best solution. Progress events tell of a
// solution's cost but not of its moves, so the page asks in rounds of growing time limits.

import { Refusal, solve } from "./api.js";

/** @import { Answer, Progress, Request } from "./types.js" */

/** In milliseconds. Each is four times the last, which leaves the final round at least two thirds of the time. */
const earlyRounds = [250, 1000, 4000, 16_000];

/** The shortest time limit that the server picks by itself. */
const leastDefaultTimeout = 1000;

/** Marks an answer that a later round would have replaced. */
export const unfinished = "unfinished";

/** The time limit of each round. Only `auto` and `beam` have a solution before they end. @param {Request} request */
function timeoutsFor({ algorithm, timeout_ms: timeout }) {
  const limit = timeout === undefined ? undefined : Number(timeout);
  const improves = algorithm === undefined || algorithm === "beam";
  const early = earlyRounds.filter((round) => improves && round * 4 <= (limit ?? leastDefaultTimeout));
  return [...early, limit && early.reduce((left, round) => left - round, limit)];
}

/** The work of both, and the higher of their proven bounds. @param {Progress | undefined} earlier @param {Progress} later */
function totalOf(earlier, later) {
  return {
    nodes_expanded: (earlier?.nodes_expanded ?? 0) + later.nodes_expanded,
    elapsed_ms: (earlier?.elapsed_ms ?? 0) + later.elapsed_ms,
    lower_bound: Math.max(earlier?.lower_bound ?? 0, later.lower_bound ?? 0),
  };
}

/** @param {Answer | undefined} earlier @param {Answer} later @returns {Answer} */
function bestOf(earlier, later) {
  const best = earlier && (earlier.cost ?? Infinity) < (later.cost ?? Infinity) ? earlier : later;
  const total = totalOf(earlier, later);
  return { ...best, ...total, stopped_by: later.stopped_by, optimal: best.cost === total.lower_bound };
}

/**
 * @param {string} route @param {Request} request @param {AbortSignal} signal
 * @param {(progress: Progress) => void} onProgress Its `best_cost` is that of the incumbent, whose moves are at hand.
 * @param {(incumbent: Answer) => void} onIncumbent Gets the best solution so far, between rounds.
 */
export async function solveInRounds(route, request, signal, onProgress, onIncumbent) {
  /** @type {Answer | undefined} */
  let best;
  const round = async (/** @type {number | undefined} */ timeout) => {
    const report = (/** @type {Progress} */ progress) => onProgress({ ...totalOf(best, progress), best_cost: best?.cost });
    return bestOf(best, await solve(route, { ...request, timeout_ms: timeout }, signal, report));
  };
  const timeouts = timeoutsFor(request);
  for (const timeout of timeouts.slice(0, -1)) {
    try {
      best = await round(timeout);
    } catch (error) {
      // On a busy server a short round can pass in the queue, where a longer one gets its turn.
      if (error instanceof Refusal && error.code === "overloaded") continue;
      throw error;
    }
    if (best.optimal || best.stopped_by !== "timeout") return best;
    if (best.status === "solved") onIncumbent({ ...best, stopped_by: unfinished });
    onProgress({ ...totalOf(undefined, best), best_cost: best.cost });
  }
  return round(timeouts.at(-1));
}

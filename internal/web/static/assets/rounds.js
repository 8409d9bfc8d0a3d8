// A search that can be cancelled without losing its best solution. Progress events tell of a
// solution's cost but not of its moves, so the page asks in rounds of growing time limits.

import { Refusal, solve } from "./api.js";
import { isCheaper } from "./game.js";

/** @import { Answer, Progress, Request, Scene } from "./types.js" */

/** In milliseconds. Each is four times the last, which leaves the final round at least two thirds of the time. */
const earlyRounds = [250, 1000, 4000, 16_000];

/** The shortest time limit that the server picks by itself. */
const leastDefaultTimeout = 1000;

/** Marks an answer that a later round would have replaced. */
export const unfinished = "unfinished";

/** Only `auto` and `beam` improve on a solution. Any other search is asked for in order to see its own. @param {Request} request */
export function improves({ algorithm }) {
  return algorithm === undefined || algorithm === "beam";
}

/** The time limit of each round. @param {Request} request */
function timeoutsFor(request) {
  const limit = request.timeout_ms === undefined ? undefined : Number(request.timeout_ms);
  const early = earlyRounds.filter((round) => improves(request) && round * 4 <= (limit ?? leastDefaultTimeout));
  return [...early, limit && early.reduce((left, round) => left - round, limit)];
}

/** @param {unknown} error @param {...string} codes */
function isRefusal(error, ...codes) {
  return error instanceof Refusal && codes.includes(error.code ?? "");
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
  const best = earlier && (isCheaper(earlier, later) || later.algorithm === "given") ? earlier : later;
  const total = totalOf(earlier, later);
  return { ...best, ...total, stopped_by: later.stopped_by, optimal: best.cost === total.lower_bound };
}

/**
 * @param {Scene} scene @param {Request} request
 * @param {Answer | undefined} known A solution to start from. The answer never costs more.
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} onProgress Its `best_cost` is that of the incumbent, whose moves are at hand.
 * @param {(incumbent: Answer) => void} onIncumbent Gets the best solution so far, between rounds.
 */
export async function solveInRounds({ route, knownSolution }, request, known, signal, onProgress, onIncumbent) {
  let best = known;
  const announce = (/** @type {Answer} */ incumbent) => {
    if (incumbent.status === "solved") onIncumbent({ ...incumbent, stopped_by: unfinished });
    onProgress({ ...totalOf(undefined, incumbent), best_cost: incumbent.cost });
  };
  if (known) announce(known);
  const round = async (/** @type {number | undefined} */ timeout) => {
    const report = (/** @type {Progress} */ progress) => onProgress({ ...totalOf(best, progress), best_cost: best?.cost });
    const ask = (/** @type {string | undefined} */ start) => solve(route, { ...request, known_solution: start, timeout_ms: timeout }, signal, report);
    // Nothing can improve on a proven solution, so such a search is left to show its own work.
    const start = best?.status === "solved" && !best.optimal ? knownSolution?.(best.moves) : undefined;
    // A server that has no room for the moves, or no time to read them, can still search without them.
    const retry = (/** @type {unknown} */ error) => (start && isRefusal(error, "body_too_large", "over_cap") ? ask(undefined) : Promise.reject(error));
    return bestOf(best, await ask(start).catch(retry));
  };
  const timeouts = timeoutsFor(request);
  for (const timeout of timeouts.slice(0, -1)) {
    try {
      best = await round(timeout);
    } catch (error) {
      // On a busy server a short round can pass in the queue, where a longer one gets its turn.
      if (isRefusal(error, "overloaded")) continue;
      throw error;
    }
    if (best.optimal || best.stopped_by !== "timeout") return best;
    announce(best);
  }
  return round(timeouts.at(-1));
}

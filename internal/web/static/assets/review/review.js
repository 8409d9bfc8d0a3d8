// Judges a finished game: how far from the goal each position was, and which moves were wasted.

import { review, solve } from "../api.js";
import { Replay, costOf, stepsOf } from "../game.js";

/** @import { Game, Request, Review, Scene } from "../types.js" */

const defaultTimeout = 5000;

/** @param {Scene} scene @param {Game} game @param {Request} search @param {AbortSignal} signal @returns {Promise<Review>} */
export async function reviewOf(scene, game, search, signal) {
  const timeout = Number(search.timeout_ms ?? defaultTimeout);
  const { distances, wasted } = scene.reviewRoute
    ? await askServer(scene.reviewRoute, game, timeout, signal)
    : { distances: await solveEach(scene.route, game, timeout, signal), wasted: [] };
  // Bounds alone can prove a move wasted, which only the server knows.
  const wastedByBounds = new Set(wasted);
  const isWasted = (/** @type {number} */ at) => {
    const [before, after] = [distances[at], distances[at + 1]];
    return before === null || after === null ? wastedByBounds.has(at) : costOf(game.start, [game.moves[at]]) + after > before;
  };
  return { distances, wasted: [...game.moves.keys()].filter(isWasted) };
}

/** The server's indexes are of single steps. @param {string} route @param {Game} game @param {number} timeout @param {AbortSignal} signal @returns {Promise<Review>} */
async function askServer(route, { start, moves }, timeout, signal) {
  const { distances, mistakes } = await review(route, { ...start.request(), moves: stepsOf(start, moves), timeout_ms: timeout }, signal);
  let made = 0;
  const bounds = [0, ...moves.map((move) => (made += stepsOf(start, [move]).length))];
  const mistaken = new Set(mistakes);
  return { distances: bounds.map((step) => distances[step]), wasted: [...moves.keys()].filter((at) => mistaken.has(bounds[at])) };
}

/** Goes backward, so that the easy positions come before the time is up. @param {string} route @param {Game} game @param {number} timeout @param {AbortSignal} signal */
async function solveEach(route, game, timeout, signal) {
  const deadline = performance.now() + timeout;
  const replay = new Replay();
  /** @type {(number | null)[]} */
  const distances = [...game.moves.map(() => null), 0];
  for (let step = game.moves.length - 1; step >= 0 && performance.now() < deadline; step--) {
    const position = replay.at(game, step);
    const left = Math.max(1, Math.ceil(deadline - performance.now()));
    const answer = position.solveInPage?.() ?? (await solve(route, { ...position.request(), timeout_ms: left }, signal, () => {}));
    if (answer.optimal) distances[step] = answer.cost ?? null;
  }
  return distances;
}

/** The cost of the best solution that the review knows of, which is the par if the first distance is proven. @param {Game} game @param {Review} judged */
export function bestCostOf({ start, moves }, { distances }) {
  return moves.reduceRight((rest, move, at) => distances[at] ?? costOf(start, [move]) + rest, 0);
}

// A* from the middle of a crossing, for which the API has no request.

/** @import { Answer } from "../types.js" */
/** @import { River } from "./river.js" */

/** @typedef {{river: River, g: number, move?: string, parent?: SearchNode}} SearchNode */

/**
 * The crossings needed if the rule is ignored, which never overestimates: each round trip
 * takes over a boatload, less the one who rows back.
 *
 * @param {River} river
 */
function h({ near, isAcross, puzzle: { boat } }) {
  const waiting = near.missionaries + near.cannibals;
  if (waiting === 0) return 0;
  const roundTrips = Math.max(0, Math.ceil((waiting + Number(isAcross) - boat) / Math.max(1, boat - 1)));
  return Number(isAcross) + 2 * roundTrips + 1;
}

/** @param {River} river */
function keyOf({ near, isAcross, puzzle }) {
  return (near.missionaries * (puzzle.cannibals + 1) + near.cannibals) * 2 + Number(isAcross);
}

/** @param {River} river */
function* successorsOf(river) {
  const waiting = river.besideBoat();
  const { boat } = river.puzzle;
  for (let missionaries = 0; missionaries <= Math.min(waiting.missionaries, boat); missionaries++) {
    for (let cannibals = missionaries ? 0 : 1; cannibals <= Math.min(waiting.cannibals, boat - missionaries); cannibals++) {
      const next = river.after({ missionaries, cannibals });
      if (!next.unsafeBank()) yield { next, move: `${missionaries}M${cannibals}C` };
    }
  }
}

/** @param {River} start @returns {Answer} */
export function searchFrom(start) {
  const began = performance.now();
  const bestG = new Map([[keyOf(start), 0]]);
  /** The frontier by f. Taking the newest node first goes straight to the goal where h is exact. @type {SearchNode[][]} */
  const open = [];
  open[h(start)] = [{ river: start, g: 0 }];
  let expanded = 0;
  const work = () => ({ algorithm: "astar", isFromPage: true, nodes_expanded: expanded, elapsed_ms: performance.now() - began });
  for (let f = 0; f < open.length; f++) {
    while (open[f]?.length) {
      const node = /** @type {SearchNode} */ (open[f].pop());
      if (node.g !== bestG.get(keyOf(node.river))) continue;
      if (node.river.isSolved()) return { ...work(), status: "solved", optimal: true, moves: movesTo(node), length: f, cost: f, lower_bound: f };
      expanded++;
      const g = node.g + 1;
      for (const { next, move } of successorsOf(node.river)) {
        if (g >= (bestG.get(keyOf(next)) ?? Infinity)) continue;
        bestG.set(keyOf(next), g);
        (open[Math.max(f, g + h(next))] ??= []).push({ river: next, g, move, parent: node });
      }
    }
  }
  return { ...work(), status: "unsolvable", optimal: false, moves: [] };
}

/** @param {SearchNode} end */
function movesTo(end) {
  const moves = [];
  for (let node = end; node.parent && node.move; node = node.parent) moves.push(node.move);
  return moves.reverse();
}

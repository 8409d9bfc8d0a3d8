// The panel that steps through a search: its tree, and its open and closed lists.

import { byId, fillChips, make, reveal, setText, whenChanged } from "../dom.js";
import { playerView } from "../player.js";
import { whole } from "../words.js";
import { TreeDrawing } from "./drawing.js";

/** @import { SearchTree } from "./tree.js" */

/** Steps a second at which a small tree can be followed. */
const pace = 1;

/** Which open node is expanded next, and how a tie is broken. @type {Record<string, string>} */
const orders = {
  astar: "The least f goes next. A tie goes to the least h, and then to the oldest node.",
  best_first: "The least h goes next, whatever its g. A tie goes to the oldest node.",
  idastar: "The deepest node within the threshold goes next, and of siblings the leftmost.",
  dfs: "The deepest node goes next, and of siblings the leftmost.",
  bfs: "The oldest node goes next.",
};

/** The same, where there is no heuristic and that makes a difference. @type {Record<string, string>} */
const blindOrders = {
  astar: "The least g goes next. A tie goes to the oldest node.",
  best_first: "With no heuristic all nodes tie, and the oldest goes next.",
};

/** Why a node can be on neither list. @type {Record<string, string>} */
const reasonsToDrop = {
  astar: "was reached again by a path that is no worse",
  idastar: "is over the threshold, or repeats a state",
  dfs: "is at the depth limit, or was reached again",
};

/** The step on show is this panel's own, as neither the game nor the address follows it. @returns {(tree: SearchTree | undefined) => void} */
export function treeView() {
  const drawing = new TreeDrawing();
  /** @type {SearchTree | undefined} */
  let tree;
  let step = 0;
  let isPlaying = false;

  const showPlayer = playerView("tree-", {
    step: () => step,
    seek: (target, _, keepsPlaying) => seek(target, keepsPlaying),
    togglePlay: () => seek(isPlaying || step < (tree?.steps.length ?? 0) ? step : 0, !isPlaying),
  });

  /** @param {number} target */
  function seek(target, keepsPlaying = false) {
    const length = tree?.steps.length ?? 0;
    step = Math.max(0, Math.min(target, length));
    isPlaying = keepsPlaying && step < length;
    showPlayer({ length, isIdle: length === 0, isPlaying, pace, unit: "step" });
    // A screen reader would otherwise read out every step of a playback.
    byId("tree-caption", HTMLElement).ariaLive = isPlaying ? "off" : "polite";
    if (!tree) return;
    const snapshot = tree.at(step);
    drawing.draw(tree, snapshot);
    setText("tree-caption", tree.captionOf(step, snapshot));
    setText("tree-threshold", snapshot.threshold === undefined ? "" : `Iteration ${whole(snapshot.iteration)}, threshold ${snapshot.threshold}`);
    showList(tree, "open", "Open, the next first", snapshot.open);
    showList(tree, "closed", tree.algorithm === "idastar" ? "Expanded in this iteration" : "Closed, the newest first", snapshot.closed);
  }

  /** @param {SearchTree} shown @param {string} name @param {string} title @param {number[]} nodes */
  function showList(shown, name, title, nodes) {
    setText(`${name}-heading`, `${title}: ${whole(nodes.length)}`);
    fillChips(`${name}-list`, nodes, (node) => [`n${node} `, make("small", {}, shown.keyOf(node))], (node) => {
      drawing.show(node)?.classList.add("hinted");
      reveal("tree-window");
    });
  }

  return whenChanged((/** @type {SearchTree | undefined} */ next) => {
    tree = next;
    byId("tree", HTMLElement).hidden = !tree;
    if (tree) {
      setText("tree-heading", tree.title);
      setText("tree-note", noteOf(tree));
      drawing.fit(tree);
    }
    seek(0);
  });
}

/** @param {SearchTree} tree */
function noteOf({ isInformed, weight, algorithm }) {
  const f = algorithm === "best_first" ? "" : `, and f = g + ${weight === 1 ? "" : `${weight} × `}h`;
  const scores = isInformed ? `, ${f ? "" : "and "}h the estimate of the rest${f}` : "";
  const order = isInformed ? orders[algorithm] : (blindOrders[algorithm] ?? orders[algorithm]);
  const dropped = algorithm in reasonsToDrop ? ` A dashed one ${reasonsToDrop[algorithm]}.` : "";
  return `g is the cost from the start${scores}. ${order} Blue nodes are open, and grey ones have been expanded.${dropped}`;
}

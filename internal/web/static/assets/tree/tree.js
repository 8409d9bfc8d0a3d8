// A search's trace as a tree that grows step by step. Nothing here touches the screen.

import { solve } from "../api.js";
import { movesOf } from "../game.js";
import { optionsFor, settingsOf } from "../search.js";
import { counted, inPageWords, nameOf, whole } from "../words.js";

/** @import { Answer, Position, Request, Scene, Trace } from "../types.js" */

/**
 * The search after so many expansions.
 *
 * @typedef {object} Snapshot
 * @property {number[]} open In the order in which it would be taken.
 * @property {number[]} closed The newest first. IDA* empties it for each iteration.
 * @property {number} iteration From 1. Only IDA* has more than one.
 * @property {number} [threshold] Of that iteration.
 * @property {number} [goal] The node that ended the search.
 */

/** The most that the server traces. The search is stopped there, as no more of it could be shown. */
const mostSteps = 500;

/** The server's IDA* takes a heavier weight as this one. */
const mostIDAStarWeight = 8;

/** The algorithms that have no tree give way to the textbook's A*. @param {Scene} scene @param {Position} root @param {string} origin @param {Request} search @param {AbortSignal} signal */
export async function treeOf(scene, root, origin, search, signal) {
  const hasTree = search.algorithm !== undefined && search.algorithm !== "beam";
  const options = hasTree ? search : optionsFor("astar", { ...search, heuristic: scene.heuristics.find((name) => name === "manhattan") });
  const request = { ...root.request(), ...options, trace: mostSteps, max_nodes: mostSteps, include_phases: true };
  const answer = await solve(scene.route, request, signal, () => {});
  if (!answer.trace) throw new Error("the server's answer has no trace");
  return new SearchTree(root, origin, options, answer, answer.trace);
}

export class SearchTree {
  /** By node, made when first needed. @type {Position[]} */
  #positions;
  #answer;

  /** @param {Position} root @param {string} origin Says where the root is in the game. @param {Request} options @param {Answer} answer @param {Trace} trace */
  constructor(root, origin, options, answer, { nodes, steps }) {
    this.#positions = [root];
    this.#answer = { ...answer, trace: undefined };
    this.title = [nameOf(String(options.algorithm)), ...settingsOf(options, answer.heuristic), origin].join(", ");
    this.algorithm = String(options.algorithm);
    this.isInformed = answer.heuristic !== "none";
    this.weight = Math.min(Number(options.weight ?? 1), this.algorithm === "idastar" ? mostIDAStarWeight : Infinity);
    // The states are left behind, as the rules give them again.
    this.nodes = nodes.map(({ parent, move, steps: tiles, g, h }) => ({ parent, move: move && movesOf(root, Array(tiles ?? 1).fill(move))[0], g, h }));
    this.steps = steps;
    /** @type {number[][]} */
    this.children = nodes.map(() => []);
    for (const [node, { parent }] of nodes.entries()) {
      if (parent !== undefined) this.children[parent].push(node);
    }
  }

  /** @param {number} node @returns {Position} */
  positionOf(node) {
    const { parent, move } = this.nodes[node];
    if (!this.#positions[node] && parent !== undefined && move) {
      this.#positions[node] = this.positionOf(parent).copy();
      this.#positions[node].play(move);
    }
    return this.#positions[node];
  }

  /** The move that leads to a node, in words. @param {number} node */
  describe(node) {
    const { parent, move } = this.nodes[node];
    return parent !== undefined && move ? this.positionOf(parent).describe(move) : "the start";
  }

  /** @param {number} node */
  f(node) {
    const { g, h } = this.nodes[node];
    return Math.round((g + this.weight * h) * 100) / 100;
  }

  /** The score by which the search picks a node, such as "f=5". @param {number} node */
  keyOf(node) {
    if (!this.isInformed) return `g=${this.nodes[node].g}`;
    return this.algorithm === "best_first" ? `h=${this.nodes[node].h}` : `f=${this.f(node)}`;
  }

  /** @param {number} step @returns {Snapshot} */
  at(step) {
    const expanded = this.steps.slice(0, step).map((each) => each.expanded);
    const closed = expanded.slice(Math.max(0, expanded.lastIndexOf(0))).reverse();
    const open = this.steps[step - 1]?.open ?? [0];
    const isOver = step === this.steps.length && this.#isWhole() && this.#answer.status === "solved";
    const isGoal = (/** @type {number} */ node) => this.positionOf(node).isSolved();
    const iteration = Math.max(1, expanded.filter((node) => node === 0).length);
    const threshold = this.#answer.phases?.flatMap((phase) => phase.threshold ?? [])[iteration - 1];
    return { open, closed, iteration, threshold, goal: isOver ? open.find(isGoal) : undefined };
  }

  /** What a step did, and how the search ended if that was the last. @param {number} step @param {Snapshot} snapshot */
  captionOf(step, { open, closed: [current], iteration, threshold, goal }) {
    const ending = step === this.steps.length ? this.#endingOf(goal) : "";
    if (step === 0) return ending || "The start, n0, is the only open state. Step forward to expand it.";
    const restart = current === 0 && step > 1 ? `Iteration ${iteration} starts again at n0, with the threshold ${threshold}, the least f that was cut off. ` : "";
    const children = this.children[current];
    const opened = children.filter((child) => open.includes(child)).length;
    const cut = children.length > opened ? `, ${whole(children.length - opened)} cut off` : "";
    return `${restart}Expanded n${current} (${this.describe(current)}): ${whole(opened)} opened${cut}. ${ending}`.trim();
  }

  #isWhole() {
    return this.steps.length >= this.#answer.nodes_expanded;
  }

  /** @param {number | undefined} goal */
  #endingOf(goal) {
    const { status, stopped_by: limit, message, mentions } = this.#answer;
    if (goal !== undefined) return `n${goal} is the goal, at a cost of ${whole(this.nodes[goal].g)}.`;
    if (!this.#isWhole() || limit === "max_nodes") return `The search goes on, but only its first ${counted(this.steps.length, "step is", "steps are")} drawn.`;
    if (status === "unsolvable") return this.steps.length > 0 ? "No new state is left, so there is no solution." : "The puzzle cannot be solved, and no search is needed to tell.";
    return limit === "max_depth" && message ? inPageWords(message, mentions) : `The search was stopped by ${nameOf(limit ?? "a limit")}.`;
  }
}

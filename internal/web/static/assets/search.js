// The form that chooses how to search.

import { byId, setText } from "./dom.js";
import { nameOf } from "./words.js";

/** @import { Position, Request, Scene } from "./types.js" */

/** @type {Record<string, string>} */
const promises = {
  auto: "The best answer in the time allowed, with a proof where one can be had.",
  astar: "Expands the lowest cost plus estimate first. Optimal at weight 1, and hungry for memory.",
  idastar: "Repeats a depth-first search under a rising bound. Optimal at weight 1, in little memory.",
  best_first: "Follows the estimate alone. Quick, but seldom the shortest.",
  bfs: "Tries every position, nearest first. The fewest moves, on small puzzles only.",
  dfs: "Follows one path as far as it goes. Without a depth limit, its solutions can be very long.",
  beam: "Keeps only the most promising positions. Short solutions on large boards.",
};

const algorithm = byId("algorithm", HTMLSelectElement);
const heuristic = byId("heuristic", HTMLSelectElement);
const weight = byId("weight", HTMLInputElement);
const depth = byId("depth", HTMLInputElement);
const timeout = byId("timeout", HTMLSelectElement);

/** @param {string} name */
export function takesHeuristic(name) {
  return ["astar", "idastar", "best_first"].includes(name);
}

/** @param {string} name */
function takesWeight(name) {
  return ["astar", "idastar"].includes(name);
}

/** Offers the scene's choices, set as in the link. @param {Scene} scene @param {URLSearchParams} link */
export function offerSearches(scene, link) {
  algorithm.replaceChildren(...scene.algorithms.map((name) => new Option(nameOf(name), name)));
  offerHeuristics(scene.heuristics);
  choose(algorithm, link.get("algorithm"));
  choose(heuristic, link.get("heuristic"));
  choose(timeout, link.get("timeout_ms"));
  weight.value = link.get("weight") ?? "1";
  depth.value = link.get("max_depth") ?? "";
  showChoice();
}

/** Those that the server takes for this puzzle. @param {Scene} scene @param {Position} position */
export function heuristicsFor(scene, position) {
  return position.heuristics ?? scene.heuristics;
}

/** Keeps the chosen heuristic if it is among these, and tells whether it had to go. @param {string[]} names */
export function offerHeuristics(names) {
  const chosen = heuristic.value;
  if ([...heuristic.options].map(({ value }) => value).join() === ["", ...names].join()) return false;
  heuristic.replaceChildren(new Option("Strongest", ""), ...names.map((name) => new Option(nameOf(name), name)));
  choose(heuristic, chosen);
  return heuristic.value !== chosen;
}

/** @param {HTMLSelectElement} select @param {string | null} value */
function choose(select, value) {
  select.selectedIndex = Math.max(0, [...select.options].findIndex((option) => option.value === value));
}

/** Turns off the fields that the chosen algorithm has no use for. */
export function showChoice() {
  heuristic.disabled = !takesHeuristic(algorithm.value);
  weight.disabled = !takesWeight(algorithm.value);
  byId("depth-field", HTMLElement).hidden = algorithm.value !== "dfs";
  byId("weight-field", HTMLElement).hidden = algorithm.value === "dfs";
  setText("promise", promises[algorithm.value]);
}

/** The options in force: those that differ from the defaults and are not greyed out. */
export function searchOptions() {
  const chosen = {
    heuristic: heuristic.value || undefined,
    weight: weight.value && weight.valueAsNumber !== 1 ? weight.valueAsNumber : undefined,
    max_depth: depth.value ? depth.valueAsNumber : undefined,
    timeout_ms: Number(timeout.value) || undefined,
  };
  return optionsFor(algorithm.value, chosen);
}

/** Those of the options that an algorithm takes. @param {string} name @param {Request} options @returns {Request} */
export function optionsFor(name, options) {
  return {
    algorithm: name === "auto" ? undefined : name,
    heuristic: takesHeuristic(name) ? options.heuristic : undefined,
    weight: takesWeight(name) ? options.weight : undefined,
    max_depth: name === "dfs" ? options.max_depth : undefined,
    timeout_ms: options.timeout_ms,
  };
}

/** Names the settings that a search used. @param {Request} options @param {string | undefined} used The answer's heuristic. */
export function settingsOf({ heuristic: asked, weight: factor, max_depth: limit }, used) {
  const name = String(used ?? asked ?? "none");
  return [name !== "none" && nameOf(name), factor && `weight ${factor}`, limit !== undefined && `depth limit ${limit}`].filter(Boolean);
}

// Names and numbers, as people read them.

/** @import { Mention } from "./types.js" */

/** @type {Record<string, string>} */
const names = {
  auto: "Automatic",
  astar: "A*",
  idastar: "IDA*",
  best_first: "Best-first",
  bfs: "Breadth-first",
  dfs: "Depth-first",
  beam: "Beam search",
  construct: "Line by line",
  narrow_astar: "Narrowed A*",
  given: "Kept from before",
  none: "No heuristic",
  misplaced: "Misplaced tiles",
  manhattan: "Manhattan",
  reversals: "Reversals",
  linear_conflict: "Linear conflict",
  pattern_db: "Pattern database",
  learned: "Learned estimate",
  crossings: "Crossings left",
  inversions: "Inversions",
  blank_last: "Blank last",
  blank_first: "Blank first",
  spiral: "Spiral",
  converted: "Cannibals are never outnumbered",
  eaten: "Missionaries are never outnumbered",
  timeout: "the time limit",
  max_nodes: "the node limit",
  max_depth: "the depth limit",
  memory: "the memory limit",
  max_moves: "the limit on a solution's length",
  shutdown: "the server's shutdown",
};

/** The page's labels for the fields that the server's messages name. @type {Record<string, string>} */
const labels = {
  timeout_ms: "the time limit",
  max_nodes: "the node limit",
  max_depth: "the depth limit",
  width: "the number of columns",
  height: "the number of rows",
  boat: "the number of seats",
  goal: "the Goal box",
};

/** Puts the page's labels where a message of the server says that it uses the API's names. @param {string} message @param {Mention[]} mentions */
export function inPageWords(message, mentions = []) {
  const characters = [...message];
  for (const { kind, name, start, end } of mentions.toReversed()) {
    const label = kind === "field" ? labels[name] : kind === "value" && names[name];
    if (label) characters.splice(start, end - start, label);
  }
  return sentence(characters.join(""));
}

/** Gives one of the API's names in words. @param {string} name */
export function nameOf(name) {
  return names[name] ?? name.replaceAll("_", " ");
}

const exact = new Intl.NumberFormat("en");
const rounded = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {number} number */
export function whole(number) {
  return exact.format(number);
}

/** Rounds from a million up. @param {number} number */
export function brief(number) {
  return number < 1e6 ? whole(number) : rounded.format(number);
}

/** @param {number} count @param {string} one @param {string} many */
export function counted(count, one, many = `${one}s`) {
  return `${whole(count)} ${count === 1 ? one : many}`;
}

/** @param {number} milliseconds */
export function duration(milliseconds) {
  if (milliseconds < 0.9995) return `${Math.round(milliseconds * 1000)} µs`;
  if (milliseconds < 999.5) return `${rounded.format(milliseconds)} ms`;
  return `${rounded.format(milliseconds / 1000)} s`;
}

/** @param {string} text */
export function sentenceCase(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Gives text a capital and a full stop. @param {string} text */
export function sentence(text) {
  return sentenceCase(text) + (/[.!?]$/.test(text) ? "" : ".");
}

/** @param {unknown} error */
export function reasonOf(error) {
  return sentence(error instanceof Error ? error.message : String(error));
}

// Names and numbers, as people read them.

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
  none: "No heuristic",
  misplaced: "Misplaced tiles",
  manhattan: "Manhattan",
  reversals: "Reversals",
  linear_conflict: "Linear conflict",
  pattern_db: "Pattern database",
  crossings: "Crossings left",
  inversions: "Inversions",
  blank_last: "Blank last",
  blank_first: "Blank first",
  spiral: "Spiral",
  timeout: "the time limit",
  max_nodes: "the node limit",
  max_depth: "the depth limit",
  memory: "the memory limit",
  max_moves: "the limit on a solution's length",
  shutdown: "the server's shutdown",
};

/** The page's labels for the fields that the server's messages name. @type {Record<string, string>} */
const labels = { timeout_ms: "the time limit", width: "the number of columns", height: "the number of rows", "boat must": "Seats must" };

/** Matches quoted text, which is the user's own, and each of the API's names that is not also plain English. */
const apiNames = /"(?:[^"\\]|\\.)*"|\b(?:[a-z]+(?:_[a-z]+)+|auto|astar|idastar|bfs|dfs|spiral|width|height|boat must)\b/g;

/** Rewrites a message of the server with the page's labels. @param {string} message */
export function inPageWords(message) {
  return sentence(message.replace(apiNames, (name) => labels[name] ?? names[name] ?? name));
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
  return inPageWords(error instanceof Error ? error.message : String(error));
}

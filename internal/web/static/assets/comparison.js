// Runs several searches on one position, and charts them in a table with bars.

import { solve } from "./api.js";
import { announce, byId, enter, make, setText, whenChanged } from "./dom.js";
import { heuristicsFor, optionsFor, settingsOf, takesHeuristic } from "./search.js";
import { brief, counted, duration, nameOf, reasonOf } from "./words.js";

/** @import { Answer, Position, Request, Scene } from "./types.js" */

/**
 * @typedef {object} Comparison
 * @property {string} title
 * @property {Run[]} runs
 */

/**
 * @typedef {object} Run
 * @property {string} label
 * @property {Request} options
 * @property {Partial<Answer>} [answer] Or its progress.
 * @property {string} [error]
 */

/** @typedef {(scene: Scene, search: Request, position: Position) => Comparison} Plan */

const defaultTimeout = 2000;
const formats = [brief, brief, (/** @type {number} */ microseconds) => duration(microseconds / 1000), brief];

const heading = byId("comparison-heading", HTMLElement);
const stopButton = byId("stop-comparing", HTMLElement);

/** @type {Plan} */
export function algorithmsOf(scene, search) {
  return { title: "Algorithms", runs: scene.algorithms.map((name) => runOf(name, name, search)) };
}

/** Uses the chosen algorithm if it takes a heuristic, else A*. @type {Plan} */
export function heuristicsOf(scene, search, position) {
  const name = takesHeuristic(String(search.algorithm)) ? String(search.algorithm) : "astar";
  return { title: `Heuristics for ${nameOf(name)}`, runs: heuristicsFor(scene, position).map((heuristic) => runOf(heuristic, name, { ...search, heuristic })) };
}

/** @param {string} name @param {string} algorithm @param {Request} search @returns {Run} */
function runOf(name, algorithm, search) {
  return { label: nameOf(name), options: optionsFor(algorithm, { ...search, timeout_ms: search.timeout_ms ?? defaultTimeout }) };
}

/**
 * The searches take turns, so that none slows another down.
 *
 * @param {string} route @param {Request} puzzle @param {Run[]} planned @param {AbortSignal} signal
 * @param {(runs: Run[]) => void} onChange
 */
export async function runInTurn(route, puzzle, planned, signal, onChange) {
  let runs = planned;
  for (const [at, run] of planned.entries()) {
    const record = (/** @type {Partial<Run>} */ news) => onChange((runs = runs.with(at, { ...run, ...news })));
    record({ answer: {} });
    const ending = await solve(route, { ...puzzle, ...run.options }, signal, (answer) => record({ answer })).then(
      (answer) => ({ answer: { ...answer, moves: [] } }),
      (error) => ({ error: reasonOf(error) }),
    );
    signal.throwIfAborted();
    record(ending);
  }
}

export const showComparison = whenChanged(
  (/** @type {Comparison | undefined} */ comparison, /** @type {boolean} */ isRunning, /** @type {string} */ costName) => {
    const isStarting = isRunning && stopButton.hidden;
    if (!isRunning && document.activeElement === stopButton) heading.focus();
    stopButton.hidden = !isRunning;
    byId("comparison", HTMLElement).hidden = !comparison;
    if (!comparison) return;
    const { title, runs } = comparison;
    setText("comparison-heading", title);
    setText("comparison-cost", costName);
    setText("comparison-limit", duration(Number(runs[0].options.timeout_ms)));
    draw(runs, isRunning);
    if (runs.every((run) => run.error ?? run.answer?.status)) announce("The comparison is finished.");
    if (!isStarting) return;
    announce("");
    enter("comparison");
  },
);

/** @param {Run} run @param {boolean} isRunning @returns {[note: string, kind: "" | "proven" | "stopped"]} */
function outcomeOf({ answer, error }, isRunning) {
  if (error) return [error, "stopped"];
  if (!answer?.status) return isRunning ? [answer ? "Searching…" : "Waiting", ""] : ["Cancelled", "stopped"];
  if (answer.status === "unsolvable") return ["Proven unsolvable", ""];
  if (answer.status === "limit_reached") return [`Hit ${nameOf(answer.stopped_by ?? "a limit")}`, "stopped"];
  const length = answer.cost === answer.length ? "" : `, ${counted(answer.length ?? 0, "move")}`;
  return answer.optimal ? [`Optimal${length}`, "proven"] : [`Solved${length}`, ""];
}

/** @param {Run[]} runs @param {boolean} isRunning */
function draw(runs, isRunning) {
  const figures = runs.map(({ answer }) => [answer?.nodes_expanded, answer?.max_frontier, answer?.elapsed_ms && answer.elapsed_ms * 1000, answer?.cost]);
  const largest = formats.map((_, column) => Math.max(1, ...figures.map((row) => row[column] ?? 0)));
  const rows = runs.map((run, at) => {
    const [note, kind] = outcomeOf(run, isRunning);
    const settings = settingsOf(run.options, run.answer?.heuristic).filter((setting) => setting !== run.label);
    // The answer names the search that found it, which need not be the one that was asked for.
    const finder = run.answer?.status === "solved" && run.answer.algorithm !== run.options.algorithm ? [`Found by ${nameOf(String(run.answer.algorithm))}`] : [];
    const name = make("th", { scope: "row" }, run.label, make("small", {}, [...finder, ...settings].join(", ")), make("small", { class: "outcome" }, note));
    return make("tr", { class: kind }, name, ...formats.map((format, column) => cellFor(figures[at][column], largest[column], format)));
  });
  byId("runs", HTMLElement).replaceChildren(...rows);
}

/** @param {number | undefined} figure @param {number} largest @param {(figure: number) => string} format */
function cellFor(figure, largest, format) {
  if (figure === undefined) return make("td", {}, "–");
  const bar = make("div", { class: "bar" });
  bar.style.setProperty("--share", String(Math.log1p(figure) / Math.log1p(largest)));
  return make("td", {}, format(figure), bar);
}

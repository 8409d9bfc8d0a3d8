// What the page says. Every sentence is worked out afresh from the model, so none outlives its truth.

import { unfinished } from "./rounds.js";
import { counted, inPageWords, nameOf, whole } from "./words.js";

/** @import { Replay } from "./game.js" */
/** @import { Answer, Game, Model, Notice, Progress, Request, Solution, Task } from "./types.js" */

/**
 * @typedef {object} Report
 * @property {"plain" | "busy" | "good" | "warn" | "bad"} tone
 * @property {string} headline
 * @property {string} detail
 * @property {Progress} [progress]
 */

/** @type {Record<string, string>} */
const activities = { load: "Setting up", solve: "Searching", hint: "Looking for a hint" };

/** The headline and its detail. @param {Model} model @param {boolean} isSolved Of the position on show. @returns {Report} */
export function reportOf({ scene, history: { game }, task, notice }, isSolved) {
  if (task && (task.kind !== "compare" || task.isSilent)) return taskReport(task);
  if (notice) return notice;
  if (!game) return { tone: "plain", headline: "There is no puzzle yet", detail: "" };
  const { solution, unsolvable, step, byHand } = game;
  if (unsolvable) {
    const detail = step > 0 || !unsolvable.message ? "No moves lead from here to the goal." : inPageWords(unsolvable.message);
    return { tone: "bad", headline: "This puzzle cannot be solved", detail, progress: unsolvable.nodes_expanded > 1 ? unsolvable : undefined };
  }
  if (isSolved && byHand.includes(step - 1)) return finishReport(game);
  if (solution && (solution.source !== "hint" || isSolved)) return solutionReport(game, solution);
  if (isSolved) return { tone: "good", headline: "Already solved", detail: "There is nothing to move." };
  const detail = solution ? "Ask for a hint after any move, or press Play to watch the rest." : scene.rules;
  return { tone: "plain", headline: "Your move, or the solver's", detail };
}

/** @param {Task} task @returns {Report} */
function taskReport({ kind, progress, isSilent }) {
  if (isSilent) return { tone: "busy", headline: "The server is not answering", detail: "You can wait for it, or cancel.", progress };
  return { tone: "busy", headline: activities[kind], detail: progress?.best_cost === undefined ? "" : "Cancel keeps the best solution so far.", progress };
}

/** For a game whose last move was the player's. @param {Game} game @returns {Report} */
function finishReport(game) {
  const own = game.byHand.filter((at) => at < game.step).length;
  const cost = game.start.costOf ? `, at a cost of ${whole(game.start.costOf(game.moves.slice(0, game.step)))}` : "";
  if (own === game.step) return { tone: "good", headline: "You solved it!", detail: `That took ${counted(own, "move")} by hand${cost}.` };
  return { tone: "good", headline: "Solved together", detail: `The solver made ${counted(game.step - own, "move")} and you made ${whole(own)}${cost}.` };
}

/** @param {Game} game @param {Solution} solution @returns {Report} */
function solutionReport({ moves, start }, { from, answer }) {
  const length = counted(moves.length - from, from > 0 ? "more move" : "move");
  if (!answer) return { tone: "good", headline: `A solution in ${length}`, detail: "It came with the link. Solve searches for the best one." };
  const better = start.costOf ? "cheaper" : "shorter";
  const stop = answer.stopped_by === unfinished ? "early" : answer.stopped_by && `by ${nameOf(answer.stopped_by)}`;
  const doubt = `A ${better} one may exist, but none below ${whole(answer.lower_bound ?? 0)}.${stop ? ` The search was stopped ${stop}.` : ""}`;
  const proof = answer.optimal ? `No solution${from > 0 ? ` from move ${whole(from)} on` : ""} is ${better}.` : doubt;
  return { tone: "good", headline: `Solved in ${length}`, detail: `${proof} (${methodOf(answer)})`, progress: { ...answer, best_cost: answer.cost } };
}

/** @param {Answer} answer */
function methodOf({ algorithm, heuristic, isFromPage }) {
  if (isFromPage) return `${nameOf(algorithm)} in the page; the server's searches run from the start only`;
  return nameOf(algorithm) + (heuristic && heuristic !== "none" ? `, ${nameOf(heuristic)}` : "");
}

/** For an answer with no moves. @param {Answer} answer @param {Request} options @returns {Notice} */
export function noticeOf(answer, options) {
  if (answer.status === "solved") return { tone: "plain", headline: "Already solved", detail: "There is nothing to move." };
  const remedies = [answer.stopped_by === "timeout" && "a longer time limit", options.algorithm && `the algorithm ${nameOf("auto")}`].filter(Boolean);
  const detail = `No solution was found.${remedies.length > 0 ? ` Try ${remedies.join(", or ")}.` : ""}`;
  return { tone: "warn", headline: `Stopped by ${nameOf(answer.stopped_by ?? "a limit")}`, detail, progress: answer };
}

/** The move to point out: a hint, or the next of a solution that is being stepped through. @param {Model} model @param {Game} game */
export function markedMove({ action, isPlaying, task }, { solution, moves, step }) {
  if (!solution || step < solution.from || isPlaying || task) return undefined;
  return action?.kind === "hint" || solution.source !== "hint" ? moves.at(step) : undefined;
}

/** What has just happened on the board. @param {Model} model @param {Game} game @param {Replay} replay */
export function captionOf({ action, scene }, game, replay) {
  const { moves, step, start } = game;
  if (action?.kind === "illegal") return action.reason;
  const cost = start.costOf ? ` Cost so far: ${whole(start.costOf(moves.slice(0, step)))}.` : "";
  if (action?.kind === "back") return `Took back move ${whole(step + 1)}: ${replay.at(game, step + 1).describe(start.reverse(moves[step]))}.${cost}`;
  if (step === 0) return scene.help;
  const words = `Move ${whole(step)}: ${replay.at(game, step - 1).describe(moves[step - 1])}.${cost}`;
  return replay.at(game, step).isSolved() ? `${words} Solved!` : words;
}

/** The marked move in words. @param {Model} model @param {Game} game @param {Replay} replay */
export function promptOf(model, game, replay) {
  const move = markedMove(model, game);
  if (!move) return "";
  const words = replay.at(game, game.step).describe(move);
  if (model.action?.kind !== "hint") return `Next: ${words}`;
  const cost = game.start.costOf ? `, for a cost of ${whole(game.start.costOf(game.moves.slice(game.step)))}` : "";
  return `Hint: ${words}. ${counted(game.moves.length - game.step, "move")} to go${cost}.`;
}

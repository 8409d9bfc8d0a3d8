// What the page says. Every sentence is worked out afresh from the model, so none outlives its truth.

import { ownStep, positionAt } from "./game.js";
import { unfinished } from "./rounds.js";
import { counted, inPageWords, nameOf, sentenceCase, whole } from "./words.js";

/** @import { Replay } from "./game.js" */
/** @import { Answer, Game, Model, Notice, Position, Progress, Request, Solution, Task } from "./types.js" */

/**
 * @typedef {object} Report
 * @property {"plain" | "busy" | "good" | "warn" | "bad"} tone
 * @property {string} headline
 * @property {string} detail
 * @property {string} [proof] For those who ask why.
 * @property {Progress} [progress]
 */

/** @type {Record<string, string>} */
const activities = { load: "Setting up", solve: "Searching", hint: "Looking for a hint", trace: "Tracing the search" };

/** @type {Record<Task["kind"], string>} */
export const failures = {
  load: "That puzzle cannot be set up",
  solve: "The search failed",
  hint: "There is no hint",
  compare: "The comparison failed",
  trace: "The search cannot be drawn",
  review: "The game cannot be reviewed",
};

/** What one move is called. @param {Game | undefined} game */
export function unitOf(game) {
  return game?.start.unit ?? "move";
}

/** Where a comparison or a tree starts. The server takes some puzzles only from their start. @param {Game} game @returns {[Position, string]} */
export function originOf(game) {
  const step = game.start.solveInPage ? 0 : ownStep(game);
  return [positionAt(game, step), step ? `after ${unitOf(game)} ${whole(step)}` : "from the start"];
}

/** The headline and its detail. @param {Model} model @param {boolean} isSolved Of the position on show. @returns {Report} */
export function reportOf({ history: { game }, task, notice }, isSolved) {
  // A comparison and a review have panels of their own, and a review is silent until it ends.
  if (task && task.kind !== "review" && (task.kind !== "compare" || task.isSilent)) return taskReport(task);
  if (notice) return notice;
  if (!game) return { tone: "plain", headline: "There is no puzzle yet", detail: "" };
  const { solution, unsolvable, step, byHand } = game;
  if (unsolvable) return unsolvableReport(game, unsolvable);
  if (isSolved && byHand.includes(step - 1)) return finishReport(game);
  if (solution && (solution.source !== "hint" || isSolved)) return solutionReport(game, solution);
  if (isSolved) return { tone: "good", headline: "Already solved", detail: "There is nothing to move." };
  if (game.review) return { tone: "plain", headline: `${game.isShared ? "The" : "Your"} game, reviewed`, detail: "Step through it, or move to play on from here." };
  if (game.isCut) return { tone: "warn", headline: "The link had no room for all the moves", detail: "This is the player's own position. Solve finds a solution again." };
  const detail = solution ? "Ask for a hint after any move, or press Play to watch the rest." : game.start.aim;
  return { tone: "plain", headline: "Your move, or the solver's", detail };
}

/** @param {Task} task @returns {Report} */
function taskReport({ kind, progress, isSilent }) {
  if (isSilent) return { tone: "busy", headline: "The server is not answering", detail: "You can wait for it, or cancel.", progress };
  return { tone: "busy", headline: activities[kind], detail: progress?.best_cost === undefined ? "" : "Cancel keeps the best solution so far.", progress };
}

/** @param {Game} game @param {Answer} answer @returns {Report} */
function unsolvableReport({ start, step }, answer) {
  const report = { tone: /** @type {const} */ ("bad"), headline: "This puzzle cannot be solved", progress: answer.nodes_expanded > 1 ? answer : undefined };
  if (step > 0 || !answer.message) return { ...report, detail: "No moves lead from here to the goal." };
  const [proof, swap] = [inPageWords(answer.message, answer.mentions), start.swap?.()];
  if (!swap) return { ...report, detail: proof };
  const goals = answer.solvable_for?.map(nameOf).join(" or ");
  const detail = "Two tiles are the wrong way round, which no sliding can mend. If this is a real puzzle, check what you entered. " +
    `If that is right, lift out tiles ${swap.join(" and ")}, and put each in the other's place.`;
  return { ...report, detail: goals ? `${detail} As it is, the board can reach the goal ${goals}.` : detail, proof };
}

/** For a game whose last move was the player's. @param {Game} game @returns {Report} */
function finishReport(game) {
  const own = game.byHand.filter((at) => at < game.step).length;
  const cost = game.start.costOf ? `, at a cost of ${whole(game.start.costOf(game.moves.slice(0, game.step)))}` : "";
  if (game.isShared) return { tone: "good", headline: `A game won in ${counted(game.step, unitOf(game))}${cost}`, detail: "It came with the link. Restart to try the puzzle yourself." };
  if (own === game.step) return { tone: "good", headline: "You solved it!", detail: `That took ${counted(own, unitOf(game))} by hand${cost}.` };
  return { tone: "good", headline: "Solved together", detail: `The solver made ${counted(game.step - own, unitOf(game))} and you made ${whole(own)}${cost}.` };
}

/** @param {Game} game @param {Solution} solution @returns {Report} */
function solutionReport(game, { from, answer }) {
  const { moves, start } = game;
  const cost = start.costOf ? `, at a cost of ${whole(start.costOf(moves.slice(from)))}` : "";
  const length = counted(moves.length - from, `${from > 0 ? "more " : ""}${unitOf(game)}`) + cost;
  if (!answer) return { tone: "good", headline: `A solution in ${length}`, detail: "It came with the link. Solve searches for the best one." };
  const better = start.costOf ? "cheaper" : "shorter";
  const stop = answer.stopped_by === unfinished ? "early" : answer.stopped_by && `by ${nameOf(answer.stopped_by)}`;
  const bound = answer.lower_bound && (start.costOf ? `costs less than ${whole(answer.lower_bound)}` : `has fewer than ${counted(answer.lower_bound, unitOf(game))}`);
  const doubt = `A ${better} one may exist${bound ? `, but none ${bound}` : ""}.${stop ? ` The search was stopped ${stop}.` : ""}`;
  const proof = answer.optimal ? `No solution${from > 0 ? ` from ${unitOf(game)} ${whole(from)} on` : ""} is ${better}.` : doubt;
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
  const higherLimit = { timeout: "a longer time limit", max_depth: "a higher depth limit" }[answer.stopped_by ?? ""];
  const remedies = [higherLimit, options.algorithm && `the algorithm ${nameOf("auto")}`].filter(Boolean);
  const detail = `No solution was found.${remedies.length > 0 ? ` Try ${remedies.join(", or ")}.` : ""}`;
  return { tone: "warn", headline: `Stopped by ${nameOf(answer.stopped_by ?? "a limit")}`, detail, progress: answer };
}

/** The move to point out: a hint, or the next of a solution that is being stepped through. @param {Model} model @param {Game} game */
export function markedMove({ action, isPlaying, task }, { solution, moves, step }) {
  if (!solution || step < solution.from || isPlaying || task) return undefined;
  return action?.kind === "hint" || solution.source !== "hint" ? moves.at(step) : undefined;
}

/** What has just happened on the board. @param {Model} model @param {Game} game @param {Replay} replay */
export function captionOf({ action, scene, task }, game, replay) {
  const { moves, step, start } = game;
  if (action?.kind === "illegal") return action.reason;
  if (action?.kind === "early" && task) return "A search is running. Wait for it, or cancel it.";
  const cost = start.costOf ? ` Cost so far: ${whole(start.costOf(moves.slice(0, step)))}.` : "";
  if (action?.kind === "back") return `Took back ${unitOf(game)} ${whole(step + 1)}: ${replay.at(game, step + 1).describe(start.reverse(moves[step]))}.${cost}`;
  if (step === 0) return scene.help;
  const extension = game.solution?.extendsSlide && step === game.solution.from ? ", carried on by the solver" : "";
  const words = `${sentenceCase(unitOf(game))} ${whole(step)}${extension}: ${replay.at(game, step - 1).describe(moves[step - 1])}.${cost}`;
  return replay.at(game, step).isSolved() ? `${words} Solved!` : words;
}

/** What the review says of the position on show, and of the move that led to it. @param {Game} game */
function verdictOf(game) {
  const { review, step, start } = game;
  const distance = review?.distances[step];
  if (!review || distance === undefined || step === game.moves.length) return "";
  const known = start.costOf ? `A cost of ${whole(distance ?? 0)} to go.` : `${counted(distance ?? 0, unitOf(game))} to go.`;
  const waste = review.wasted.includes(step - 1) ? "Wasted. " : "";
  return waste + (distance === null ? "The distance is not proven." : known);
}

/** The marked move in words, or else the review's verdict. @param {Model} model @param {Game} game @param {Replay} replay */
export function promptOf(model, game, replay) {
  const move = markedMove(model, game);
  if (!move) return verdictOf(game);
  const words = replay.at(game, game.step).describe(move);
  if (model.action?.kind !== "hint") return `Next: ${words}`;
  const cost = game.start.costOf ? `, for a cost of ${whole(game.start.costOf(game.moves.slice(game.step)))}` : "";
  return `Hint: ${words}. ${counted(game.moves.length - game.step, unitOf(game))} to go${cost}.`;
}

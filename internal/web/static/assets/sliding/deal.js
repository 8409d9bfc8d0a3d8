// Setting up a board: from the form's size, difficulty and goal, or from given tiles.

import { Refusal, generate, inspect } from "../api.js";
import { byId, fill, wholeNumberIn } from "../dom.js";
import { cutAt, newGame, ownStep, regrouped } from "../game.js";
import { Board, Goal, goalNames, masks, ownGoal } from "./board.js";

/** @import { Answer, Game, Loader, Request } from "../types.js" */

const columns = byId("columns", HTMLInputElement);
const rows = byId("rows", HTMLInputElement);
const difficulty = byId("difficulty", HTMLSelectElement);
const goalField = byId("goal", HTMLSelectElement);
const maskField = byId("mask", HTMLSelectElement);
const metricField = byId("metric", HTMLSelectElement);

/** An easy board may have its first row in place already, so for such a goal there are several to choose from. */
const boardsForAMask = 8;

const levels = ["Easy", "Medium", "Hard"];

/** The optimal lengths for the levels. Small shapes have no positions far from the goal. @param {number} cells */
function distancesFor(cells) {
  if (cells < 6) return [2, 4, 6];
  if (cells < 8) return [6, 12, 18];
  return cells < 12 ? [8, 16, 24] : [10, 20, 32];
}

/** @param {Game | undefined} game */
export function startOf(game) {
  return game?.start instanceof Board ? game.start : undefined;
}

/** @param {Board} board */
export function fillForm({ width, height, goal }) {
  fill(columns, width);
  fill(rows, height);
  fill(goalField, goal.name);
  fill(maskField, goal.variant.goal_mask ?? "");
  fill(metricField, goal.variant.metric ?? "");
  for (const [level, distance] of distancesFor(width * height).entries()) {
    // The distance is in single moves, to the whole goal.
    const text = goal.mask || goal.countsSlides ? levels[level] : `${levels[level]}: ${distance} moves`;
    if (difficulty.options[level].text !== text) difficulty.options[level].text = text;
  }
}

/** The form's goal, for a board that the user's own goal does not fit. */
function namedGoal() {
  return goalField.value === ownGoal ? goalNames[0] : goalField.value;
}

/** @param {Request[string]} goal */
function nameOfGoal(goal) {
  return goalNames.find((name) => name === goal) ?? ownGoal;
}

/** @param {string | undefined} mask @param {string | undefined} metric @returns {Goal["variant"]} */
function variantOf(mask, metric) {
  return { ...(mask && { goal_mask: mask }), ...(metric === "multi" && { metric }) };
}

function chosenVariant() {
  return variantOf(maskField.value, metricField.value);
}

/** The name of an answer's mask. On a narrow board several can fit. @param {Answer} answer @param {Request[string]} asked */
function maskOf({ goal_mask: cells }, asked) {
  if (!cells) return undefined;
  const names = Object.keys(masks).filter((name) => cells.every((bits, row) => bits.every((bit, column) => masks[name].has(row, column) === Boolean(bit))));
  if (names.length === 0) throw new Error("the page can aim at the whole board, its first row, its first column or both, but not at other cells");
  return names.find((name) => name === asked) ?? names[0];
}

/** Whether the form has the board's goal and way of counting. @param {Board | undefined} board */
export function hasGoalOf(board) {
  return goalField.value === board?.goal.name && JSON.stringify(chosenVariant()) === JSON.stringify(board.goal.variant);
}

/** Whether the form has the board's size. @param {Board | undefined} board */
export function hasSizeOf(board) {
  return board?.width === columns.valueAsNumber && board.height === rows.valueAsNumber;
}

/** Draws a board as the form asks. @type {Loader} */
export async function shuffle(current, signal) {
  const [width, height] = [wholeNumberIn(columns), wholeNumberIn(rows)];
  const start = startOf(current);
  const goal = start && hasSizeOf(start) && goalField.value === ownGoal ? start.goal.request : namedGoal();
  const distance = Math.min(width, height) > 1 ? distancesFor(width * height).at(difficulty.selectedIndex) : undefined;
  const answer = await generate({ width, height, goal, distance, count: maskField.value ? boardsForAMask : 1 }, signal);
  if (answer.boards.length === 0) throw new Error("no board of that difficulty was found in time; try an easier one");
  const aim = new Goal(answer.goal, nameOfGoal(goal), chosenVariant());
  const boards = answer.boards.map(({ board }) => new Board(board, aim));
  return newGame(boards.find((board) => !board.isSolved()) ?? boards[0]);
}

/** Has the server read a board and its goal. The mask and the metric are the form's, unless given. @param {Request} given @param {AbortSignal} signal */
export async function readPuzzle(given, signal) {
  /** @type {Request} */
  const request = { ...chosenVariant(), ...given };
  const answer = await inspect("solve", request, signal);
  if (!Array.isArray(answer.board) || !answer.goal) throw new Error("the server's answer has no board");
  const variant = variantOf(maskOf(answer, request.goal_mask), answer.metric);
  return newGame(new Board(answer.board, new Goal(answer.goal, nameOfGoal(request.goal), variant)), answer);
}

/** Takes a board that comes with no goal. It keeps the user's own, if that fits. @param {Request} request @returns {Loader} */
export function withBoard(request) {
  return async (current, signal) => {
    const goal = startOf(current)?.goal;
    try {
      if (goal?.name === ownGoal) return await readPuzzle({ ...request, goal: goal.rows }, signal);
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "invalid_board")) throw error;
    }
    return readPuzzle({ ...request, goal: namedGoal() }, signal);
  };
}

/** Aims at a goal, with the form's mask and metric, keeping the start and the player's moves. @param {Request[string]} goal @returns {Loader} */
export function withGoal(goal) {
  return async (current, signal) => {
    if (!current) return shuffle(current, signal);
    const { start, unsolvable } = await readPuzzle({ board: current.start.request().board, goal }, signal);
    return { ...regrouped(cutAt(current, ownStep(current)), start), unsolvable };
  };
}

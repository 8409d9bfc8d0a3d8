// Setting up a board: from the form's size, difficulty and goal, or from given tiles.

import { Refusal, generate, inspect } from "../api.js";
import { byId, fill, wholeNumberIn } from "../dom.js";
import { cutAt, newGame, ownStep } from "../game.js";
import { Board, Goal, goalNames, ownGoal } from "./board.js";

/** @import { Game, Loader, Request } from "../types.js" */

const columns = byId("columns", HTMLInputElement);
const rows = byId("rows", HTMLInputElement);
const difficulty = byId("difficulty", HTMLSelectElement);
const goalField = byId("goal", HTMLSelectElement);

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
  for (const [level, distance] of distancesFor(width * height).entries()) {
    const text = `${levels[level]}: ${distance} moves`;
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
  const answer = await generate({ width, height, goal, distance }, signal);
  if (answer.boards.length === 0) throw new Error("no board of that difficulty was found in time; try an easier one");
  return newGame(new Board(answer.boards[0].board, new Goal(answer.goal, nameOfGoal(goal))));
}

/** Has the server read a board and its goal. @param {Request} request @param {AbortSignal} signal */
export async function readPuzzle(request, signal) {
  const answer = await inspect("solve", request, signal);
  if (!Array.isArray(answer.board) || !answer.goal) throw new Error("the server's answer has no board");
  return newGame(new Board(answer.board, new Goal(answer.goal, nameOfGoal(request.goal))), answer);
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

/** Aims at another goal, keeping the start and the player's moves. @param {Request[string]} goal @returns {Loader} */
export function withGoal(goal) {
  return async (current, signal) => {
    if (!current) return shuffle(current, signal);
    const { start, unsolvable } = await readPuzzle({ ...current.start.request(), goal }, signal);
    return { ...cutAt(current, ownStep(current)), start, unsolvable };
  };
}

// Setting up a board: from the form's size, difficulty and goal, or from given tiles.

import { areTaken, generate, inspect } from "../api.js";
import { byId, fill, wholeNumberIn } from "../dom.js";
import { cutAt, newGame, ownStep, positionAt, regrouped } from "../game.js";
import { Board, Goal, goalNames, heuristics, masks, ownGoal, rowsOf } from "./board.js";
import { drawBoard } from "./draw.js";

/** @import { Answer, Game, Loader, Request, Rows } from "../types.js" */

const columns = byId("columns", HTMLInputElement);
const rows = byId("rows", HTMLInputElement);
const difficulty = byId("difficulty", HTMLSelectElement);
const goalField = byId("goal", HTMLSelectElement);
const maskField = byId("mask", HTMLSelectElement);
const metricField = byId("metric", HTMLSelectElement);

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
    // The distance is in single moves, and is proven only for an exact goal.
    const text = !goal.isExact || goal.countsSlides ? levels[level] : `${levels[level]}: ${distance} moves`;
    if (difficulty.options[level].text !== text) difficulty.options[level].text = text;
  }
}

/** Has the server lay out a named goal. @param {string} goal @param {number} width @param {number} height @param {AbortSignal} signal */
async function rowsOfGoal(goal, width, height, signal) {
  return (await generate({ width, height, goal }, signal)).goal;
}

/** A goal may be one of the named ones, however it was written. @param {Rows} goal @param {Request[string]} asked @param {AbortSignal} signal */
async function nameOfGoal(goal, asked, signal) {
  if (typeof asked === "string" && goalNames.includes(asked)) return asked;
  const named = await Promise.all(goalNames.map((name) => rowsOfGoal(name, goal[0].length, goal.length, signal)));
  return goalNames.find((_, at) => named[at].join() === goal.join()) ?? ownGoal;
}

/** Leaves a goal the heuristics that the server takes. The board is solved, so that no table is built. @param {Goal} goal @param {number[]} tiles @param {AbortSignal} signal */
async function askForHeuristics(goal, tiles, signal) {
  const request = new Board(rowsOf(goal.metBy(tiles), goal.rows[0].length), goal).request();
  const isTaken = await areTaken(heuristics.map((heuristic) => ({ ...request, algorithm: "astar", heuristic })), signal);
  goal.heuristics = heuristics.filter((_, at) => isTaken[at]);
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
  const distance = Math.min(width, height) > 1 ? distancesFor(width * height).at(difficulty.selectedIndex) : undefined;
  const same = hasSizeOf(start) && goalField.value === start?.goal.name ? start : undefined;
  // The user's own goal fits only a board of its size.
  const name = goalField.value === ownGoal && !same ? goalNames[0] : goalField.value;
  const goal = new Goal(same?.goal.rows ?? (await rowsOfGoal(name, width, height, signal)), name, chosenVariant());
  const tiles = same?.tiles ?? goal.tiles;
  const [board] = await Promise.all([drawBoard(tiles, goal, distance, signal), askForHeuristics(goal, tiles, signal)]);
  return newGame(board);
}

/** Has the server read a board and its goal. The mask and the metric are the form's, unless given. @param {Request} given @param {AbortSignal} signal */
export async function readPuzzle(given, signal) {
  /** @type {Request} */
  const request = { ...chosenVariant(), ...given };
  const answer = await inspect("solve", request, signal);
  if (!Array.isArray(answer.board) || !answer.goal) throw new Error("the server's answer has no board");
  const variant = variantOf(maskOf(answer, request.goal_mask), answer.metric);
  const goal = new Goal(answer.goal, await nameOfGoal(answer.goal, request.goal, signal), variant);
  await askForHeuristics(goal, answer.board.flat(), signal);
  return newGame(new Board(answer.board, goal), answer);
}

/**
 * Aims at a goal, with the form's mask and metric. The tiles stay as they are on show, unless the
 * solver has sorted them all or left nothing to do: then they go back to the player's own position.
 *
 * @param {Request[string]} goal @returns {Loader}
 */
export function withGoal(goal) {
  return async (current, signal) => {
    if (!current) return shuffle(current, signal);
    const { start, unsolvable } = await readPuzzle({ board: current.start.request().board, goal }, signal);
    const shown = regrouped(cutAt(current, current.step), start);
    const isSpent = [shown, ...(startOf(current)?.goal.mask ? [] : [current])].some((game) => positionAt(game, game.step).isSolved());
    return { ...(isSpent ? regrouped(cutAt(current, ownStep(current)), start) : shown), unsolvable };
  };
}

// Draws a random board for any goal. The server draws only for a goal with one cell for each tile.

import { generate, solve } from "../api.js";
import { Board, rowsOf } from "./board.js";

/** @import { Goal } from "./board.js" */

/** A small board is often solved as it is drawn, so there are several to choose from, of about this many cells in all. */
const cellsToChooseFrom = 500;

/** Enough to prove most partial goals of a 4x4, and soon spent on any other. */
const nodesToApproach = 200_000;

const tooSlow = "no board of that difficulty was found in time; try another";

/**
 * @param {number[]} tiles Those that the board must hold, in any order. @param {Goal} goal
 * @param {number | undefined} distance From the goal, in single moves. Without one, any solvable board can come.
 * @param {AbortSignal} signal
 */
export async function drawBoard(tiles, goal, distance, signal) {
  const solved = goal.metBy(tiles);
  const width = goal.rows[0].length;
  // The server shuffles a board whose tiles are numbered by their cells, and each then gets its own label back.
  const blank = solved.indexOf(0);
  const numbered = solved.map((_, cell) => (cell === blank ? 0 : cell < blank ? cell + 1 : cell));
  const labels = [0, ...solved.filter(Boolean)];
  const asked = goal.isExact && distance ? { distance } : { count: Math.ceil(cellsToChooseFrom / solved.length) };
  const answer = await generate({ goal: rowsOf(numbered, width), ...asked }, signal);
  const boards = answer.boards.map(({ board }) => new Board(board.map((row) => row.map((tile) => labels[tile])), goal));
  const board = boards.find((drawn) => !drawn.isSolved()) ?? boards[0];
  if (!board) throw new Error(tooSlow);
  return goal.isExact || !distance ? board : approached(board, distance, signal);
}

/** Follows a solution until at most so many single moves are left. @param {Board} board @param {number} distance @param {AbortSignal} signal */
async function approached(board, distance, signal) {
  const { status, moves } = await solve("solve", { ...board.request(), metric: undefined, max_nodes: nodesToApproach }, signal, () => {});
  if (status !== "solved") throw new Error(tooSlow);
  for (const move of moves.slice(0, -distance)) board.play(move);
  // A solution that is not the shortest may pass the goal before its end.
  for (let made = moves.length - distance; made > 0 && board.isSolved(); ) board.play(board.reverse(moves[--made]));
  return board;
}

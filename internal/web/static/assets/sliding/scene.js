// The sliding puzzle.

import { byId, make, onEdit, whenChanged } from "../dom.js";
import { nameOf } from "../words.js";
import { Board, goalNames, heuristics, opposite, ownGoal, partsOf } from "./board.js";
import { fillForm, hasGoalOf, hasSizeOf, readPuzzle, shuffle, startOf, withGoal } from "./deal.js";
import { GridView } from "./grid.js";
import { listenForMoves } from "./input.js";
import { keypadDialog } from "./keypad.js";
import { MosaicView } from "./mosaic.js";
import { pasteDialog } from "./paste.js";

/** @import { Controller } from "../controller.js" */
/** @import { Loader, Scene } from "../types.js" */
/** @import { Goal } from "./board.js" */

/** A board with a longer side is painted on a canvas. */
const longestGridSide = 16;

/** @type {Record<string, string>} */
const movesByLetter = Object.fromEntries(Object.keys(opposite).map((move) => [move[0].toUpperCase(), move]));

/** Writes moves as in "R2DL". @param {string[]} moves */
function lettersOf(moves) {
  return moves.map((move) => move[0].toUpperCase() + move.slice(partsOf(move)[0].length)).join("");
}

/** @param {Controller} controller @returns {Scene} */
export function slidingScene(controller) {
  const frame = byId("board", HTMLElement);
  const goalField = byId("goal", HTMLSelectElement);
  const editGoal = pasteDialog(controller);
  /** @type {Board | undefined} */
  let shown;
  /** @type {GridView | MosaicView | undefined} */
  let view;

  // A goal fixes the board's shape and the tiles' colours.
  const prepareFor = whenChanged((/** @type {Goal} */ goal) => {
    const solved = new Board(goal.rows, goal);
    view = viewOf(frame, solved);
    showGoal(solved);
  });

  onEdit("sliding-form", (field) => {
    const start = startOf(controller.model.history.game);
    if (field === goalField && field.value === ownGoal) {
      field.value = field.dataset.settled = start?.goal.name ?? goalNames[0];
      return editGoal();
    }
    // A size that is typed back to the board's own asks for nothing new.
    if (field instanceof HTMLInputElement && hasSizeOf(start) && hasGoalOf(start)) return controller.cancel();
    const keepsBoard = ["goal", "mask", "metric"].includes(field.id) && hasSizeOf(start);
    controller.change(keepsBoard ? withGoal(goalField.value === ownGoal ? start?.goal.request : goalField.value) : shuffle);
  });
  listenForMoves(frame, () => shown, (steps) => shown && controller.moveByHand(shown.movesOf(steps)), () => controller.isSearching);
  const keypad = keypadDialog(controller);

  return {
    name: "sliding",
    route: "solve",
    reviewRoute: "verify",
    knownSolution: lettersOf,
    algorithms: ["auto", "astar", "idastar", "best_first", "bfs", "dfs", "beam"],
    heuristics,
    help: matchMedia("(pointer: coarse)").matches ? "Tap a tile in line with the gap." : "Click or drag a tile, or use the arrow keys.",
    pace: 4,
    spelling: {
      write: lettersOf,
      read: (text) => text.split(/(?=\D)/).map((word) => (movesByLetter[word[0]] ?? word[0]) + word.slice(1)),
    },
    open(link) {
      const board = link.get("board");
      const variant = { goal_mask: link.get("goal_mask") ?? undefined, metric: link.get("metric") ?? undefined };
      return board === null ? shuffle : (_, signal) => readPuzzle({ board, goal: link.get("goal") ?? goalNames[0], ...variant }, signal);
    },
    shuffle,
    fillForm: (start) => start instanceof Board && fillForm(start),
    draw(position, marked, milliseconds) {
      if (!(position instanceof Board)) return;
      shown = position;
      prepareFor(position.goal);
      view?.draw(position, marked, milliseconds);
    },
    remedies(game, { solvable_for: goals = [] }) {
      const start = startOf(game);
      const swap = game.step === 0 ? start?.swap() : undefined;
      return [
        ...(keypad.holds(game) ? [{ label: "Check my tiles", act: keypad.open }] : []),
        ...goals.map((name) => ({ label: `Use the goal “${nameOf(name)}”`, act: () => controller.change(withGoal(name)) })),
        ...(start && swap ? [{ label: `Exchange ${swap.join(" and ")}`, act: () => controller.change(withExchanged(start, swap)) }] : []),
      ];
    },
  };
}

/** @param {Board} start @param {[number, number]} tiles @returns {Loader} */
function withExchanged(start, [one, other]) {
  const board = start.rows().map((row) => row.map((tile) => (tile === one ? other : tile === other ? one : tile)));
  return (_, signal) => readPuzzle({ ...start.request(), board }, signal);
}

/** @param {HTMLElement} frame @param {Board} board */
function viewOf(frame, board) {
  frame.style.setProperty("--columns", String(board.width));
  frame.style.setProperty("--rows", String(board.height));
  frame.ariaLabel = `Board of ${board.width} columns and ${board.height} rows`;
  if (Math.max(board.width, board.height) <= longestGridSide) return new GridView(frame, board);
  const canvas = make("canvas");
  frame.role = "application";
  frame.replaceChildren(canvas);
  return new MosaicView(canvas, board, Math.min(innerWidth, 540));
}

/** @param {Board} solved */
function showGoal(solved) {
  const canvas = byId("goal-picture", HTMLCanvasElement);
  const rows = solved.rows().map((row) => row.map((tile) => tile || "blank").join(" "));
  const { mask } = solved.goal;
  canvas.ariaLabel = solved.tiles.length > 36 ? "The goal" : `The goal: ${mask ? `the ${mask.words} of ` : ""}${rows.join(", ")}`;
  new MosaicView(canvas, solved, 108, true).draw(solved);
}

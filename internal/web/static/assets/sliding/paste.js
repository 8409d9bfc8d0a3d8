// The dialog for a board or a goal of the user's own. The server reads the text.

import { byId, onClick, reveal, setText } from "../dom.js";
import { ownStep, positionAt } from "../game.js";
import { reasonOf } from "../words.js";
import { Board, alignedLines, ownGoal } from "./board.js";
import { readPuzzle, withBoard, withGoal } from "./deal.js";

/** @import { Controller } from "../controller.js" */
/** @import { Loader, Request, Rows } from "../types.js" */

const dialog = byId("paste-dialog", HTMLDialogElement);
const board = byId("paste-board", HTMLTextAreaElement);
const goal = byId("paste-goal", HTMLTextAreaElement);
const width = byId("paste-width", HTMLInputElement);

/**
 * The fields keep what was typed, so that a mistake is mended and not typed again. One that holds
 * nothing of the user's shows the puzzle as it stands, which is also the field's `defaultValue`.
 *
 * @param {Controller} controller
 * @returns {() => void} Opens the dialog to edit the goal.
 */
export function pasteDialog(controller) {
  let reading = new AbortController();
  let wantsGoal = false;

  /** @param {HTMLTextAreaElement} focused */
  function open(focused) {
    const { game } = controller.model.history;
    const own = game && positionAt(game, ownStep(game));
    if (own instanceof Board) {
      suggest(board, asLines(own.rows()), focused === goal);
      suggest(goal, focused === goal || own.goal.name === ownGoal ? asLines(own.goal.rows) : "", false);
    } else {
      // A link that could not be read is there to be mended.
      const link = new URLSearchParams(location.hash.slice(1));
      suggest(board, link.get("board") ?? "", false);
      suggest(goal, link.get("goal") ?? "", false);
    }
    wantsGoal = focused === goal || !game;
    setText("paste-error", "");
    dialog.showModal();
    focused.focus();
    focused.select();
  }

  /** @returns {Loader} */
  function typedPuzzle() {
    const pasted = parsedObject(board.value);
    const variant = Object.fromEntries(Object.entries(pasted ?? {}).filter(([name]) => name === "goal_mask" || name === "metric"));
    const request = { board: pasted?.board ?? board.value, width: width.value ? width.valueAsNumber : pasted?.width, ...variant };
    const typedGoal = goal.value.trim() && (wantsGoal || isEdited(goal)) ? goal.value : (pasted?.goal ?? undefined);
    if (typedGoal && !isEdited(board) && controller.model.history.game) return withGoal(typedGoal);
    if (typedGoal || board.value.includes("==>")) return (_, signal) => readPuzzle({ ...request, goal: typedGoal }, signal);
    const dropsGoal = isEdited(goal);
    return (current, signal) => withBoard(request)(dropsGoal ? undefined : current, signal);
  }

  onClick("paste", () => open(board));
  onClick("paste-cancel", () => dialog.close());
  dialog.addEventListener("close", () => reading.abort());
  byId("paste-form", HTMLFormElement).addEventListener("submit", async (event) => {
    event.preventDefault();
    reading.abort();
    const { signal } = (reading = new AbortController());
    setText("paste-error", "");
    setText("paste-use", "Reading…");
    try {
      const game = await typedPuzzle()(controller.model.history.game, signal);
      goal.defaultValue = goal.value; // it is the puzzle's now
      dialog.close();
      await controller.change(async () => game);
      byId("board", HTMLElement).focus({ preventScroll: true });
      reveal(game.unsolvable ? "report" : "stage");
    } catch (error) {
      if (!signal.aborted) setText("paste-error", reasonOf(error));
    }
    if (signal === reading.signal) setText("paste-use", "Use board");
  });
  return () => open(goal);
}

/** @param {HTMLTextAreaElement} field */
function isEdited(field) {
  return field.value !== field.defaultValue;
}

/** @param {HTMLTextAreaElement} field @param {string} text @param {boolean} replacesTyping */
function suggest(field, text, replacesTyping) {
  if (replacesTyping || !isEdited(field) || !field.value) field.value = text;
  field.defaultValue = text;
}

/** @param {Rows} rows */
function asLines(rows) {
  if (rows.length === 1 || rows[0].length === 1) return JSON.stringify(rows); // brackets keep the shape
  return alignedLines(rows, "_").join("\n");
}

/** A request or an answer of the API may be pasted whole. @param {string} text @returns {Request | undefined} */
function parsedObject(text) {
  try {
    return text.trimStart().startsWith("{") ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

// The dialog for a board or a goal of the user's own. The server reads the text.

import { Refusal } from "../api.js";
import { byId, onClick, onClosed, reveal, setText } from "../dom.js";
import { positionAt } from "../game.js";
import { nameOf, reasonOf } from "../words.js";
import { Board, alignedLines, goalNames, ownGoal } from "./board.js";
import { readPuzzle, withGoal } from "./deal.js";

/** @import { Controller } from "../controller.js" */
/** @import { Loader, Request, Rows } from "../types.js" */

const dialog = byId("paste-dialog", HTMLDialogElement);
const board = byId("paste-board", HTMLTextAreaElement);
const goal = byId("paste-goal", HTMLTextAreaElement);
const width = byId("paste-width", HTMLInputElement);

/**
 * The boxes show the puzzle as it stands, which is also their `defaultValue`. What the user
 * types stays until it is used, so that a mistake is mended and not typed again.
 *
 * @param {Controller} controller
 * @returns {() => void} Opens the dialog to edit the goal.
 */
export function pasteDialog(controller) {
  let reading = new AbortController();

  /** @param {HTMLTextAreaElement} focused */
  function open(focused) {
    const { game } = controller.model.history;
    const shown = game && positionAt(game, game.step);
    if (shown instanceof Board) {
      const { name, rows } = shown.goal;
      suggest(board, asLines(shown.rows()));
      suggest(goal, focused === goal || name === ownGoal ? asLines(rows) : name === goalNames[0] ? "" : nameOf(name));
    } else {
      // A link that could not be read is there to be mended.
      const link = new URLSearchParams(location.hash.slice(1));
      suggest(board, link.get("board") ?? "");
      suggest(goal, link.get("goal") ?? "");
    }
    width.value = "";
    setText("paste-error", "");
    reading.abort();
    dialog.showModal();
    focused.focus();
    focused.select();
  }

  /** @type {Loader} */
  async function typedPuzzle(current, signal) {
    const typedGoal = goal.value.trim() ? goal.value : undefined;
    if (current && !isEdited(board) && !width.value) return withGoal(typedGoal ?? goalNames[0])(current, signal);
    const pasted = parsedObject(board.value);
    const variant = Object.fromEntries(Object.entries(pasted ?? {}).filter(([name]) => name === "goal_mask" || name === "metric"));
    const request = { board: pasted?.board ?? board.value, width: width.value ? width.valueAsNumber : pasted?.width, ...variant };
    const ownText = isEdited(goal) || !current ? typedGoal : undefined;
    const asked = ownText ?? pasted?.goal ?? undefined;
    if (asked || !typedGoal) return readPuzzle({ ...request, goal: asked }, signal);
    // The last puzzle's goal gives way if it does not fit the board, or if the text has its own. Only the server can tell.
    return readPuzzle({ ...request, goal: typedGoal }, signal).catch((error) =>
      error instanceof Refusal && error.blamesRequest ? readPuzzle(request, signal) : Promise.reject(error));
  }

  onClick("paste", () => open(board));
  onClick("paste-cancel", () => dialog.close());
  onClosed(dialog, () => reading.abort());
  byId("paste-form", HTMLFormElement).addEventListener("submit", async (event) => {
    event.preventDefault();
    reading.abort();
    const { signal } = (reading = new AbortController());
    setText("paste-error", "");
    setText("paste-use", "Reading…");
    try {
      const game = await typedPuzzle(controller.model.history.game, signal);
      for (const box of [board, goal]) box.defaultValue = box.value; // it is the puzzle's now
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

/** @param {HTMLTextAreaElement} field @param {string} text */
function suggest(field, text) {
  if (!isEdited(field) || !field.value) field.value = text;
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

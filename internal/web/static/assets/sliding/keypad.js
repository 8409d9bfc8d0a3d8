// The dialog for copying in a real puzzle: its tiles are tapped or typed in reading order.

import { byId, make, onClick, onClosed, reveal, setAvailable, setText } from "../dom.js";
import { nameOf, reasonOf } from "../words.js";
import { goalNames } from "./board.js";
import { readPuzzle, startOf } from "./deal.js";
import { Entry } from "./entry.js";

/** @import { Controller } from "../controller.js" */
/** @import { Game } from "../types.js" */

const sides = [2, 3, 4, 5, 6, 7];

/** The entry outlives the dialog, so that one wrong tile can be mended. @param {Controller} controller */
export function keypadDialog(controller) {
  const dialog = byId("keypad-dialog", HTMLDialogElement);
  const [columns, rows, goal] = ["keypad-columns", "keypad-rows", "keypad-goal"].map((id) => byId(id, HTMLSelectElement));
  const [grid, keys] = ["keypad-grid", "keypad-keys"].map((id) => byId(id, HTMLElement));
  const entry = new Entry();
  let reading = new AbortController();
  /** The game that was last made of the entry. @type {string | undefined} */
  let gameId;

  /** @param {() => void} act */
  const drawnAfter = (act) => () => {
    act();
    draw();
  };

  /** @param {string} label @param {() => void} act */
  function buttonFor(label, act) {
    const button = make("button", { type: "button" }, label);
    button.addEventListener("click", drawnAfter(act));
    return button;
  }

  /** The gap's key comes last. @param {number} key */
  const tileOf = (key) => (key + 1) % entry.cells;

  function resize() {
    entry.resize(Number(columns.value) * Number(rows.value));
    dialog.style.setProperty("--columns", columns.value);
    dialog.style.setProperty("--rows", rows.value);
    grid.replaceChildren(...entry.tiles.map((_, cell) => buttonFor("", () => entry.moveTo(cell))));
    keys.replaceChildren(...entry.tiles.map((_, key) => buttonFor(String(tileOf(key) || "Gap"), () => entry.enter(tileOf(key)))));
    draw();
  }

  function draw() {
    const { tiles, cursor, digit } = entry;
    const placeOf = (/** @type {number} */ at) => `row ${Math.floor(at / Number(columns.value)) + 1}, column ${(at % Number(columns.value)) + 1}`;
    for (const [at, tile] of tiles.entries()) {
      const button = grid.children[at];
      button.textContent = at === cursor && digit ? `${digit}…` : tile ? String(tile) : "";
      button.className = tile === undefined ? "" : tile ? "filled" : "gap";
      button.ariaLabel = `${placeOf(at)}: ${tile === 0 ? "the gap" : (tile ?? "empty")}`;
      button.ariaCurrent = at === cursor ? "true" : null;
      keys.children[at].classList.toggle("used", tiles.includes(tileOf(at)));
    }
    const prompt = digit ? "Type the next digit, or a space." : `Tap or type what is in ${placeOf(cursor)}.`;
    setText("keypad-prompt", cursor < 0 ? "All in. Tap a cell to change it." : prompt);
    setText("keypad-error", "");
    setAvailable("keypad-use", !tiles.includes(undefined));
  }

  /** What a key of the keyboard does, if anything. @param {KeyboardEvent} event @returns {(() => void) | undefined} */
  function actOf({ key, target }) {
    const isOnControl = target instanceof HTMLButtonElement || target instanceof HTMLSelectElement;
    if (/^[\d_]$/.test(key)) return () => entry.type(Number(key) || 0);
    if (key === "Backspace") return () => entry.erase();
    if (key === "Enter" && !isOnControl && !entry.digit) return use;
    return [" ", ",", "/", "Enter"].includes(key) && !isOnControl ? () => entry.endNumber() : undefined;
  }

  /** Solves the puzzle as the dialog shows it: the whole board, by the best means, whatever the forms behind it say. */
  async function use() {
    if (entry.tiles.includes(undefined)) return;
    reading.abort();
    const { signal } = (reading = new AbortController());
    setText("keypad-use", "Reading…");
    try {
      const game = await readPuzzle({ board: entry.tiles.join(" "), width: Number(columns.value), goal: goal.value, goal_mask: undefined }, signal);
      gameId = game.id;
      dialog.close();
      await controller.change(async () => game);
      const hasSolution = !game.unsolvable && (await controller.solve({}));
      if (hasSolution) byId("forward", HTMLElement).focus({ preventScroll: true });
      reveal(hasSolution ? "stage" : "report");
    } catch (error) {
      if (!signal.aborted) setText("keypad-error", reasonOf(error));
    }
    if (signal === reading.signal) setText("keypad-use", "Solve");
  }

  function open() {
    const start = startOf(controller.model.history.game);
    const takesSize = start && sides.includes(start.width) && sides.includes(start.height) && entry.tiles.every((tile) => tile === undefined);
    if (takesSize) [columns.value, rows.value] = [String(start.width), String(start.height)];
    resize();
    reading.abort();
    dialog.showModal();
  }

  goal.append(...goalNames.map((name) => new Option(nameOf(name), name)));
  for (const select of [columns, rows]) {
    select.append(...sides.map((side) => new Option(String(side), String(side), false, side === 4)));
    select.addEventListener("change", resize);
  }
  dialog.addEventListener("keydown", (event) => {
    const act = event.ctrlKey || event.metaKey || event.altKey ? undefined : actOf(event);
    if (!act) return;
    event.preventDefault();
    // The space after a number must not press the button that was tapped last.
    byId("keypad-heading", HTMLElement).focus({ preventScroll: true });
    drawnAfter(act)();
  });
  onClick("enter", open);
  onClick("keypad-erase", drawnAfter(() => entry.erase()));
  onClick("keypad-clear", drawnAfter(() => entry.clear()));
  onClick("keypad-close", () => dialog.close());
  onClick("keypad-use", use);
  onClosed(dialog, () => reading.abort());
  return { open, holds: (/** @type {Game} */ game) => game.id === gameId };
}

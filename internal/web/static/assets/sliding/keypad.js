// The dialog for copying in a real puzzle: its tiles are tapped in reading order.

import { byId, make, onClick, reveal, setAvailable, setText } from "../dom.js";
import { reasonOf } from "../words.js";
import { startOf, withBoard } from "./deal.js";

/** @import { Controller } from "../controller.js" */

const sides = [2, 3, 4, 5, 6, 7];

/** The entry outlives the dialog, so that one wrong tile can be mended. @param {Controller} controller */
export function keypadDialog(controller) {
  const dialog = byId("keypad-dialog", HTMLDialogElement);
  const [columns, rows] = ["keypad-columns", "keypad-rows"].map((id) => byId(id, HTMLSelectElement));
  const [grid, keys] = ["keypad-grid", "keypad-keys"].map((id) => byId(id, HTMLElement));
  /** The tile in each cell so far. @type {(number | undefined)[]} */
  let tiles = [];
  /** The cell that the next key fills, or -1 when all are filled. */
  let cursor = 0;
  let reading = new AbortController();

  /** @param {string} label @param {() => void} act */
  function buttonFor(label, act) {
    const button = make("button", { type: "button" }, label);
    button.addEventListener("click", act);
    return button;
  }

  function clear() {
    tiles = Array(Number(columns.value) * Number(rows.value)).fill(undefined);
    dialog.style.setProperty("--columns", columns.value);
    dialog.style.setProperty("--rows", rows.value);
    grid.replaceChildren(...tiles.map((_, cell) => buttonFor("", () => moveTo(cell))));
    keys.replaceChildren(...tiles.map((_, key) => buttonFor(String(tileOf(key) || "Gap"), () => enter(tileOf(key)))));
    moveTo(0);
  }

  /** The gap's key comes last. @param {number} key */
  const tileOf = (key) => (key + 1) % tiles.length;

  /** A tile that stands elsewhere changes places with the cursor's. @param {number} tile */
  function enter(tile) {
    if (cursor < 0) return;
    if (tiles.includes(tile)) tiles[tiles.indexOf(tile)] = tiles[cursor];
    tiles[cursor] = tile;
    const unused = [...tiles.keys()].filter((other) => !tiles.includes(other));
    if (unused.length === 1) tiles[tiles.indexOf(undefined)] = unused[0];
    const next = tiles.indexOf(undefined, cursor);
    moveTo(next >= 0 ? next : tiles.indexOf(undefined));
  }

  function erase() {
    const cell = tiles[cursor] === undefined ? Math.max(0, (cursor < 0 ? tiles.length : cursor) - 1) : cursor;
    tiles[cell] = undefined;
    moveTo(cell);
  }

  /** @param {number} cell */
  function moveTo(cell) {
    const placeOf = (/** @type {number} */ at) => `row ${Math.floor(at / Number(columns.value)) + 1}, column ${(at % Number(columns.value)) + 1}`;
    cursor = cell;
    for (const [at, tile] of tiles.entries()) {
      const button = grid.children[at];
      button.textContent = tile ? String(tile) : "";
      button.className = tile === undefined ? "" : tile ? "filled" : "gap";
      button.ariaLabel = `${placeOf(at)}: ${tile === 0 ? "the gap" : (tile ?? "empty")}`;
      button.ariaCurrent = at === cursor ? "true" : null;
      keys.children[at].classList.toggle("used", tiles.includes(tileOf(at)));
    }
    setText("keypad-prompt", cursor < 0 ? "All in. Tap a cell to change it." : `Tap what is in ${placeOf(cursor)}.`);
    setText("keypad-error", "");
    setAvailable("keypad-use", !tiles.includes(undefined));
  }

  async function use() {
    if (tiles.includes(undefined)) return;
    reading.abort();
    const { signal } = (reading = new AbortController());
    setText("keypad-use", "Reading…");
    try {
      const game = await withBoard({ board: tiles.join(" "), width: Number(columns.value) })(controller.model.history.game, signal);
      dialog.close();
      await controller.change(async () => game);
      const hasSolution = !game.unsolvable && (await controller.solve());
      if (hasSolution) byId("forward", HTMLElement).focus({ preventScroll: true });
      reveal(hasSolution ? "stage" : "report");
    } catch (error) {
      if (!signal.aborted) setText("keypad-error", reasonOf(error));
    }
    if (signal === reading.signal) setText("keypad-use", "Solve");
  }

  for (const select of [columns, rows]) {
    select.append(...sides.map((side) => new Option(String(side), String(side), false, side === 4)));
    select.addEventListener("change", clear);
  }
  onClick("enter", () => {
    const start = startOf(controller.model.history.game);
    if (tiles.every((tile) => tile === undefined)) {
      if (start && sides.includes(start.width) && sides.includes(start.height)) [columns.value, rows.value] = [String(start.width), String(start.height)];
      clear();
    }
    dialog.showModal();
  });
  onClick("keypad-erase", erase);
  onClick("keypad-clear", clear);
  onClick("keypad-close", () => dialog.close());
  onClick("keypad-use", use);
  dialog.addEventListener("close", () => reading.abort());
}

import { make } from "../dom.js";
import { opposite, partsOf } from "./board.js";

/** @import { Board } from "./board.js" */

/**
 * Shows a board as a grid of elements. The cells stay in reading order for a
 * screen reader, and a tile that moves is only animated in from where it was.
 */
export class GridView {
  #cells;
  /** @type {number[]} */
  #drawn = [];

  /** @param {HTMLElement} frame @param {Board} board */
  constructor(frame, board) {
    this.#cells = board.tiles.map((_, cell) => make("div", { role: "gridcell", "data-cell": String(cell) }));
    const rows = board.rows().map((_, row) => make("div", { role: "row" }, ...this.#cells.slice(row * board.width, (row + 1) * board.width)));
    frame.role = "grid";
    frame.style.setProperty("--type", board.tiles.length > 100 ? "0.36" : "0.4");
    frame.replaceChildren(...rows);
  }

  /** @param {Board} board @param {string | undefined} marked A move. @param {number} milliseconds */
  draw(board, marked, milliseconds) {
    const markedCell = marked && board.target(marked);
    for (const [cell, element] of this.#cells.entries()) {
      const tile = board.tiles[cell];
      element.className = tile === 0 ? "tile blank" : "tile";
      element.classList.toggle("home", tile !== 0 && board.isHome(cell));
      element.classList.toggle("spare", tile !== 0 && !board.goal.needed.has(tile));
      element.classList.toggle("movable", board.stepsTo(cell).length > 0);
      element.classList.toggle("hinted", cell === markedCell);
      if (marked && cell === markedCell) element.dataset.way = opposite[partsOf(marked)[0]];
      if (tile === this.#drawn[cell]) continue;
      element.textContent = tile === 0 ? "blank" : String(tile);
      element.style.setProperty("--hue", String(board.hueOf(tile)));
      if (tile !== 0 && milliseconds > 0) slide(element, board.stepsTo(cell)[0], milliseconds);
    }
    this.#drawn = [...board.tiles];
  }
}

/** Brings a tile in from one cell nearer to the blank. @param {Element} element @param {string} way The way that it slid. @param {number} milliseconds */
function slide(element, way, milliseconds) {
  const [x, y] = { up: [0, 1], down: [0, -1], left: [1, 0], right: [-1, 0] }[way] ?? [0, 0];
  const offset = `calc(var(--cell) * ${x}) calc(var(--cell) * ${y})`;
  element.animate({ translate: [offset, "0px 0px"] }, { duration: Math.min(milliseconds, 350), easing: "cubic-bezier(0.3, 0, 0.2, 1)" });
}

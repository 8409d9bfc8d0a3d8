/** @import { Board } from "./board.js" */

/** Paints a board on a canvas: for one too large for an element a tile, and for the goal's thumbnail. */
export class MosaicView {
  #pen;
  #cellSize;
  #showsNumbers;
  #isGoal;
  #drawn;

  /** @param {HTMLCanvasElement} canvas @param {Board} board @param {number} side The longer side on screen, in CSS pixels. */
  constructor(canvas, board, side, isGoal = false) {
    const cellOnScreen = side / Math.max(board.width, board.height);
    const pen = canvas.getContext("2d");
    if (!pen) throw new Error("this browser cannot draw large boards");
    this.#pen = pen;
    this.#isGoal = isGoal;
    this.#cellSize = Math.ceil(cellOnScreen * 2);
    this.#showsNumbers = cellOnScreen >= 16;
    this.#drawn = new Int32Array(board.tiles.length).fill(-1);
    canvas.width = board.width * this.#cellSize;
    canvas.height = board.height * this.#cellSize;
    pen.font = `600 ${this.#cellSize * (board.tiles.length > 100 ? 0.42 : 0.5)}px system-ui, sans-serif`;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
  }

  /** Paints only the cells that changed. @param {Board} board @param {string} [marked] A move. */
  draw(board, marked) {
    const { tiles } = board;
    for (let cell = 0; cell < tiles.length; cell++) {
      if (tiles[cell] !== this.#drawn[cell]) this.#paint(board, cell, "");
    }
    this.#drawn.set(tiles);
    if (!marked) return;
    this.#paint(board, board.target(marked), "#b86e00");
    this.#drawn[board.target(marked)] = -1;
  }

  /** @param {Board} board @param {number} cell @param {string} colour Or "" for the tile's own. */
  #paint(board, cell, colour) {
    const [pen, size] = [this.#pen, this.#cellSize];
    const [y, x] = board.placeOf(cell).map((place) => place * size);
    const tile = board.tiles[cell];
    pen.clearRect(x, y, size, size);
    if (tile === 0) return;
    const isHome = board.isHome(cell);
    const shade = isHome ? "0.55 0.15" : "0.8 0.1";
    pen.fillStyle = colour || (board.goal.needed.has(tile) ? `oklch(${shade} ${board.hueOf(tile)})` : "#8886");
    if (!this.#showsNumbers) return pen.fillRect(x, y, size, size);
    pen.beginPath();
    pen.roundRect(x + size * 0.04, y + size * 0.04, size * 0.92, size * 0.92, size * 0.14);
    pen.fill();
    if (this.#isGoal && !isHome) return;
    pen.fillStyle = isHome || colour ? "#fff" : "#1b1e2b";
    pen.fillText(String(tile), x + size / 2, y + size * 0.54, size * 0.86);
  }
}

/** @import { Position, Rows } from "../types.js" */

/** Moves are the way that the blank goes. A tile slides the opposite way. @type {Record<string, string>} */
export const opposite = { up: "down", down: "up", left: "right", right: "left" };

export const goalNames = ["blank_last", "blank_first", "spiral"];

/** The name of a goal that the user gave as a board. */
export const ownGoal = "custom";

/** What all the positions of one puzzle aim at. */
export class Goal {
  /** @param {Rows} rows @param {string} name One of `goalNames`, or `ownGoal`. */
  constructor(rows, name) {
    this.rows = rows;
    this.name = name;
    this.tiles = rows.flat();
    /** The goal cell of each tile. */
    this.homes = new Map(this.tiles.map((tile, cell) => [tile, cell]));
    /** As the API takes it. */
    this.request = name === ownGoal ? rows : name;
  }
}

/**
 * A sliding board and its goal. Cells are numbered row by row from 0.
 *
 * @implements {Position}
 */
export class Board {
  /** @param {Rows} rows @param {Goal} goal */
  constructor(rows, goal) {
    this.width = rows[0].length;
    this.height = rows.length;
    this.tiles = rows.flat();
    this.blank = this.tiles.indexOf(0);
    this.goal = goal;
  }

  copy() {
    return new Board(this.rows(), this.goal);
  }

  link() {
    const { name, rows } = this.goal;
    return { board: rowsAsText(this.rows()), ...(name !== goalNames[0] && { goal: name === ownGoal ? rowsAsText(rows) : name }) };
  }

  request() {
    return { board: this.rows(), goal: this.goal.request };
  }

  /** @returns {Rows} */
  rows() {
    return Array.from({ length: this.height }, (_, row) => this.tiles.slice(row * this.width, (row + 1) * this.width));
  }

  /** The row and column of a cell. @param {number} cell */
  placeOf(cell) {
    return [Math.floor(cell / this.width), cell % this.width];
  }

  /** The cell that a move takes the blank to, or -1 at the edge. @param {string} move */
  target(move) {
    const { blank, width } = this;
    if (move === "left") return blank % width > 0 ? blank - 1 : -1;
    if (move === "right") return blank % width < width - 1 ? blank + 1 : -1;
    const cell = move === "up" ? blank - width : blank + width;
    return cell >= 0 && cell < this.tiles.length ? cell : -1;
  }

  /** @param {string} move */
  whyIllegal(move) {
    if (!Object.hasOwn(opposite, move)) return "That is not a move.";
    return this.target(move) < 0 ? `No tile can slide ${opposite[move]}.` : "";
  }

  /** @param {string} move */
  reverse(move) {
    return opposite[move];
  }

  /** @param {string} move */
  describe(move) {
    return `tile ${this.tiles[this.target(move)]} ${opposite[move]}`;
  }

  /** @param {string} move A legal one. */
  play(move) {
    const cell = this.target(move);
    this.tiles[this.blank] = this.tiles[cell];
    this.tiles[cell] = 0;
    this.blank = cell;
  }

  /** The moves that push a tile, and all between, towards the blank. None if they share no line. @param {number} cell @returns {string[]} */
  movesTo(cell) {
    const [row, column] = this.placeOf(cell);
    const [blankRow, blankColumn] = this.placeOf(this.blank);
    if (row === blankRow) return Array(Math.abs(column - blankColumn)).fill(column < blankColumn ? "left" : "right");
    if (column === blankColumn) return Array(Math.abs(row - blankRow)).fill(row < blankRow ? "up" : "down");
    return [];
  }

  /** @param {number} cell */
  isHome(cell) {
    return this.tiles[cell] === this.goal.tiles[cell];
  }

  isSolved() {
    return this.tiles.every((_, cell) => this.isHome(cell));
  }

  /** Tiles take their colour from their goal cell, so that a solved board is a smooth gradient. @param {number} tile */
  hueOf(tile) {
    const [row, column] = this.placeOf(this.goal.homes.get(tile) ?? 0);
    return Math.round(205 + (115 * row) / Math.max(1, this.height - 1) + (45 * column) / Math.max(1, this.width - 1));
  }
}

/** Writes rows as "1,2/3,0". A single row or column gets brackets, which keep its shape. @param {Rows} rows */
function rowsAsText(rows) {
  return rows.length > 1 && rows[0].length > 1 ? rows.join("/") : JSON.stringify(rows);
}

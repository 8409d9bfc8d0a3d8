// The rules of the row of black and white tiles.

/** @import { Position } from "../types.js" */

/** In cells: a hop over two tiles. */
const longestHop = 3;

/** @type {Record<string, string>} */
export const colours = { B: "black", W: "white", _: "empty" };

/** The cells that a move leaves and reaches, counted from 0. @param {string} move Such as "2>3". */
export function endsOf(move) {
  return move.split(">").map(Number);
}

/** @param {string} move */
function costOf(move) {
  const [from, to] = endsOf(move);
  return Math.max(1, Math.abs(to - from) - 1);
}

/** @implements {Position} */
export class Row {
  get aim() {
    return "Get every white tile to the left of every black one. A slide or a hop over one tile costs 1; a hop over two costs 2.";
  }

  /** @param {string} text Such as "BB_WW". */
  constructor(text) {
    this.cells = [...text];
  }

  copy() {
    return new Row(this.cells.join(""));
  }

  link() {
    return { board: this.cells.join("") };
  }

  request() {
    return this.link();
  }

  /** @param {string} move */
  whyIllegal(move) {
    const [from, to] = endsOf(move);
    if (!/^\d+>\d+$/.test(move) || !this.cells[from]) return "That is not a move.";
    if (this.cells[to] !== "_") return "A tile can only move into the gap.";
    if (from === to) return "That is the gap. Pick a tile to move into it.";
    const distance = Math.abs(to - from);
    return distance > longestHop ? `That tile would hop over ${distance - 1} tiles, and the most is ${longestHop - 1}.` : "";
  }

  /** @param {string} move */
  play(move) {
    const [from, to] = endsOf(move);
    [this.cells[from], this.cells[to]] = [this.cells[to], this.cells[from]];
  }

  /** @param {string} move */
  reverse(move) {
    return endsOf(move).reverse().join(">");
  }

  /** @param {string} move */
  describe(move) {
    const [from, to] = endsOf(move);
    return `${colours[this.cells[from]]} from ${from + 1} to ${to + 1}`;
  }

  /** @param {string[]} moves */
  costOf(moves) {
    return moves.reduce((cost, move) => cost + costOf(move), 0);
  }

  sketch() {
    return this.cells.join("").match(/.{1,13}/g) ?? [];
  }

  isSolved() {
    return !/B.*W/.test(this.cells.join(""));
  }

  /** The same tiles in an unsolved order, if they have one. @returns {Row} */
  shuffled() {
    const left = [...this.cells];
    const row = new Row(this.cells.map(() => left.splice(Math.floor(Math.random() * left.length), 1)).join(""));
    return row.isSolved() && row.cells.includes("B") && row.cells.includes("W") ? this.shuffled() : row;
  }
}

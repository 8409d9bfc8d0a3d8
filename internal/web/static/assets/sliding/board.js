/** @import { Position, Rows } from "../types.js" */

/** Moves are the way that the blank goes. A tile slides the opposite way. @type {Record<string, string>} */
export const opposite = { up: "down", down: "up", left: "right", right: "left" };

export const goalNames = ["blank_last", "blank_first", "spiral"];

export const heuristics = ["none", "misplaced", "manhattan", "reversals", "linear_conflict", "pattern_db"];

/** The name of a goal that the user gave as a board. */
export const ownGoal = "custom";

/** The parts of a board that can be solved alone, by the API's names. @type {Record<string, {words: string, has: (row: number, column: number) => boolean}>} */
export const masks = {
  first_row: { words: "first row", has: (row) => row === 0 },
  first_column: { words: "first column", has: (_, column) => column === 0 },
  fringe: { words: "first row and column", has: (row, column) => row === 0 || column === 0 },
};

/** A board with a longer side has no sketch. */
const longestSketchedSide = 6;

/** A move is a way, such as "left". A slide of several tiles adds their number: "left2". @param {string} move @returns {[way: string, tiles: number]} */
export function partsOf(move) {
  const digits = Object.hasOwn(opposite, move) ? -1 : move.search(/([2-9]|[1-9]\d+)$/);
  return digits < 0 ? [move, 1] : [move.slice(0, digits), Number(move.slice(digits))];
}

/** @param {string} way @param {number} tiles */
function slideOf(way, tiles) {
  return tiles > 1 ? way + tiles : way;
}

/** What all the positions of one puzzle aim at, and how the moves there are counted. */
export class Goal {
  /** Those that the server takes for it. */
  heuristics = heuristics;

  /**
   * @param {Rows} rows @param {string} name One of `goalNames`, or `ownGoal`.
   * @param {{goal_mask?: string, metric?: string}} variant One of `masks`, and "multi". Each is absent in the plain puzzle.
   */
  constructor(rows, name, variant) {
    this.rows = rows;
    this.name = name;
    this.variant = variant;
    this.countsSlides = variant.metric === "multi";
    this.mask = variant.goal_mask ? masks[variant.goal_mask] : undefined;
    /** Whether each cell has to match. */
    this.counts = rows.flatMap((tiles, row) => tiles.map((_, column) => this.mask?.has(row, column) ?? true));
    this.tiles = rows.flat();
    /** The goal cell of each tile. */
    this.homes = new Map(this.tiles.map((tile, cell) => [tile, cell]));
    /** The tiles that have a cell to go to. */
    this.needed = new Set(this.tiles.filter((_, cell) => this.counts[cell]));
    /** Whether each tile has one cell to go to, as it has not under a mask or among equal tiles. */
    this.isExact = this.needed.size === this.tiles.length;
    /** As the API takes it. */
    this.request = name === ownGoal ? rows : name;
  }

  /** A board's tiles in an order that meets the goal. Under a mask, the goal's other cells may hold anything. @param {number[]} tiles */
  metBy(tiles) {
    if (this.tiles.toSorted().join() === tiles.toSorted().join()) return this.tiles;
    const spare = [...tiles];
    for (const tile of this.tiles.filter((_, cell) => this.counts[cell])) spare.splice(spare.indexOf(tile), 1);
    return this.tiles.map((tile, cell) => (this.counts[cell] ? tile : (spare.pop() ?? 0)));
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

  get unit() {
    return this.goal.countsSlides ? "slide" : "move";
  }

  get aim() {
    const { mask, countsSlides } = this.goal;
    const aim = mask ? `Slide the tiles of the ${mask.words} home. The grey ones may end anywhere.` : "Slide each tile home, where it takes its full colour.";
    return countsSlides ? `${aim} A slide of any number of tiles in a line counts as one.` : aim;
  }

  get heuristics() {
    return this.goal.heuristics;
  }

  copy() {
    return new Board(this.rows(), this.goal);
  }

  link() {
    const { name, rows, variant } = this.goal;
    return { board: rowsAsText(this.rows()), ...(name !== goalNames[0] && { goal: name === ownGoal ? rowsAsText(rows) : name }), ...variant };
  }

  request() {
    return { board: this.rows(), goal: this.goal.request, ...this.goal.variant };
  }

  /** @returns {Rows} */
  rows() {
    return rowsOf(this.tiles, this.width);
  }

  /** The row and column of a cell. @param {number} cell */
  placeOf(cell) {
    return [Math.floor(cell / this.width), cell % this.width];
  }

  /** The cell that a move takes the blank to, or -1 at the edge. @param {string} move */
  target(move) {
    const { blank, width } = this;
    const [way, tiles] = partsOf(move);
    if (way === "left") return blank % width >= tiles ? blank - tiles : -1;
    if (way === "right") return blank % width < width - tiles ? blank + tiles : -1;
    const cell = blank + (way === "up" ? -width : width) * tiles;
    return cell >= 0 && cell < this.tiles.length ? cell : -1;
  }

  /** @param {string} move */
  whyIllegal(move) {
    const [way, tiles] = partsOf(move);
    if (!Object.hasOwn(opposite, way) || (tiles > 1 && !this.goal.countsSlides)) return "That is not a move.";
    return this.target(move) < 0 ? `No ${tiles > 1 ? `${tiles} tiles` : "tile"} can slide ${opposite[way]}.` : "";
  }

  /** @param {string} move */
  reverse(move) {
    const [way, tiles] = partsOf(move);
    return slideOf(opposite[way], tiles);
  }

  /** @param {string} move */
  describe(move) {
    const [way, tiles] = partsOf(move);
    return `tile ${this.tiles[this.target(move)]} ${opposite[way]}${tiles > 1 ? `, pushing ${tiles - 1} more` : ""}`;
  }

  /** @param {string} move A legal one. */
  play(move) {
    const end = this.target(move);
    const stride = (end - this.blank) / partsOf(move)[1];
    for (; this.blank !== end; this.blank += stride) this.tiles[this.blank] = this.tiles[this.blank + stride];
    this.tiles[end] = 0;
  }

  /** @param {string[]} steps */
  movesOf(steps) {
    if (!this.goal.countsSlides) return steps;
    const firsts = [...steps.keys()].filter((at) => steps[at] !== steps[at - 1]);
    return firsts.map((first, at) => slideOf(steps[first], (firsts[at + 1] ?? steps.length) - first));
  }

  /** @param {string[]} moves @returns {string[]} */
  stepsOf(moves) {
    return this.goal.countsSlides ? moves.map(partsOf).flatMap(([way, tiles]) => Array(tiles).fill(way)) : moves;
  }

  /** Any exchange of two tiles changes the parity. It is best made where it takes tiles home. @returns {[number, number] | undefined} */
  swap() {
    if (Math.min(this.width, this.height) === 1) return undefined; // tiles in a line also have to be in order
    const { tiles, goal } = this;
    const exchanges = tiles.map((tile, cell) => /** @type {[number, number]} */ ([tile, goal.tiles[cell]])).filter(([tile, other]) => tile && other && tile !== other);
    const pair = exchanges.find(([tile, other]) => tiles[goal.homes.get(tile) ?? -1] === other) ?? exchanges.at(-1) ?? tiles.filter(Boolean).slice(-2);
    return [Math.min(...pair), Math.max(...pair)];
  }

  /** The steps that push a tile, and all between, towards the blank. None if they share no line. @param {number} cell @returns {string[]} */
  stepsTo(cell) {
    const [row, column] = this.placeOf(cell);
    const [blankRow, blankColumn] = this.placeOf(this.blank);
    if (row === blankRow) return Array(Math.abs(column - blankColumn)).fill(column < blankColumn ? "left" : "right");
    if (column === blankColumn) return Array(Math.abs(row - blankRow)).fill(row < blankRow ? "up" : "down");
    return [];
  }

  /** @param {number} cell */
  isHome(cell) {
    return this.goal.counts[cell] && this.tiles[cell] === this.goal.tiles[cell];
  }

  isSolved() {
    return this.tiles.every((_, cell) => this.isHome(cell) || !this.goal.counts[cell]);
  }

  sketch() {
    return Math.max(this.width, this.height) > longestSketchedSide ? [] : alignedLines(this.rows(), "·");
  }

  /** Tiles take their colour from their goal cell, so that a solved board is a smooth gradient. @param {number} tile */
  hueOf(tile) {
    const [row, column] = this.placeOf(this.goal.homes.get(tile) ?? 0);
    return Math.round(205 + (115 * row) / Math.max(1, this.height - 1) + (45 * column) / Math.max(1, this.width - 1));
  }
}

/** @param {number[]} tiles @param {number} width @returns {Rows} */
export function rowsOf(tiles, width) {
  return Array.from({ length: tiles.length / width }, (_, row) => tiles.slice(row * width, (row + 1) * width));
}

/** @param {Rows} rows @param {string} blank */
export function alignedLines(rows, blank) {
  const digits = String(Math.max(...rows.flat())).length;
  return rows.map((row) => row.map((tile) => String(tile || blank).padStart(digits)).join(" "));
}

/** Writes rows as "1,2/3,0". A single row or column gets brackets, which keep its shape. @param {Rows} rows */
function rowsAsText(rows) {
  return rows.length > 1 && rows[0].length > 1 ? rows.join("/") : JSON.stringify(rows);
}

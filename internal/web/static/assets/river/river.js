// The rules of the river crossing.

import { counted } from "../words.js";
import { searchFrom } from "./astar.js";

/** @import { Answer, Position } from "../types.js" */

/** @typedef {{missionaries: number, cannibals: number}} Party */
/** @typedef {Party & {boat: number, rule: string}} Puzzle The party is everyone. */

/** @type {Party} */
export const nobody = { missionaries: 0, cannibals: 0 };

/** @param {Party} party @param {Party} leavers @returns {Party} */
export function minus(party, leavers) {
  return { missionaries: party.missionaries - leavers.missionaries, cannibals: party.cannibals - leavers.cannibals };
}

/** @param {string} move Such as "1M1C". @returns {Party} */
export function loadOf(move) {
  const [missionaries, cannibals] = move.split("M").map((part) => parseInt(part));
  return { missionaries, cannibals };
}

/** @param {Party} load */
export function moveOf({ missionaries, cannibals }) {
  return `${missionaries}M${cannibals}C`;
}

/** The missionaries and the cannibals in words, each "" if there are none. @param {Party} party */
export function labelsOf({ missionaries, cannibals }) {
  return [missionaries ? counted(missionaries, "missionary", "missionaries") : "", cannibals ? counted(cannibals, "cannibal") : ""];
}

/** @param {Party} party */
export function partyInWords(party) {
  return labelsOf(party).filter(Boolean).join(" and ") || "nobody";
}

/** @implements {Position} */
export class River {
  get aim() {
    return "Take everyone across the river. Someone has to row, and the rule must hold on both banks after each crossing.";
  }

  /** @param {Puzzle} puzzle @param {Party} near @param {boolean} isAcross Whether the boat is at the far bank. */
  constructor(puzzle, near = minus(puzzle, nobody), isAcross = false) {
    this.puzzle = puzzle;
    this.near = near;
    this.isAcross = isAcross;
  }

  copy() {
    return new River(this.puzzle, this.near, this.isAcross);
  }

  link() {
    return Object.fromEntries(Object.entries(this.puzzle).map(([name, value]) => [name, String(value)]));
  }

  request() {
    return this.puzzle;
  }

  /** The API always starts with everyone on the near bank. @returns {Answer | undefined} */
  solveInPage() {
    const { missionaries, cannibals } = this.far();
    return missionaries + cannibals > 0 ? searchFrom(this) : undefined;
  }

  far() {
    return minus(this.puzzle, this.near);
  }

  /** Those on the boat's bank. */
  besideBoat() {
    return this.isAcross ? this.far() : this.near;
  }

  /** @param {Party} load */
  after({ missionaries, cannibals }) {
    const sign = this.isAcross ? -1 : 1;
    return new River(this.puzzle, minus(this.near, { missionaries: sign * missionaries, cannibals: sign * cannibals }), !this.isAcross);
  }

  /** The bank on which the rule is broken, if any. */
  unsafeBank() {
    const breaksRule = (/** @type {Party} */ { missionaries, cannibals }) =>
      this.puzzle.rule === "eaten" ? missionaries > 0 && cannibals > missionaries : cannibals > 0 && missionaries > cannibals;
    if (breaksRule(this.near)) return "near";
    return breaksRule(this.far()) ? "far" : undefined;
  }

  /** Why these people cannot get into the boat, or "". @param {Party} load */
  whyNotAboard(load) {
    const left = minus(this.besideBoat(), load);
    const lacking = left.missionaries < 0 ? "missionaries" : left.cannibals < 0 && "cannibals";
    if (lacking) return `There are no more ${lacking} on the boat's bank.`;
    return load.missionaries + load.cannibals > this.puzzle.boat ? `The boat has only ${counted(this.puzzle.boat, "seat")}.` : "";
  }

  /** @param {string} move */
  whyIllegal(move) {
    if (!/^\d+M\d+C$/.test(move)) return "That is not a crossing.";
    if (this.unsafeBank()) return "The start already breaks the rule.";
    const load = loadOf(move);
    if (load.missionaries + load.cannibals === 0) return "The boat cannot cross empty: someone has to row.";
    return this.whyNotAboard(load) || this.after(load).#whyUnsafe();
  }

  #whyUnsafe() {
    const bank = this.unsafeBank();
    if (!bank) return "";
    const groups = labelsOf(bank === "near" ? this.near : this.far());
    const [more, fewer] = this.puzzle.rule === "eaten" ? groups.reverse() : groups;
    return `${more} would outnumber ${fewer} on the ${bank} bank.`;
  }

  /** @param {string} move */
  play(move) {
    Object.assign(this, this.after(loadOf(move)));
  }

  /** A crossing is undone by the same load going back. @param {string} move */
  reverse(move) {
    return move;
  }

  /** @param {string} move */
  describe(move) {
    return `${partyInWords(loadOf(move))} ${this.isAcross ? "back" : "across"}`;
  }

  sketch() {
    const [near, far] = [this.near, this.far()].map(({ missionaries, cannibals }) => `${missionaries}M ${cannibals}C`);
    return [`near ${near}`, `far  ${far}`, `boat ${this.isAcross ? "far" : "near"}`];
  }

  isSolved() {
    return this.near.missionaries + this.near.cannibals === 0;
  }
}

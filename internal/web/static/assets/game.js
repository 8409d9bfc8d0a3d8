// A game and what can happen to it. Nothing here touches the screen or the server.

/** @import { Answer, Game, Line, Position, Solution } from "./types.js" */

/** Undo reaches this far back, or less where the games would hold more than `mostMovesKept`. */
const mostGamesKept = 500;
const mostMovesKept = 8_000_000;

/** @param {Position} start @param {Answer} [answer] What the server said of the start. @returns {Game} */
export function newGame(start, answer) {
  const id = Math.random().toString(36).slice(2);
  return { id, start, moves: [], byHand: [], step: 0, unsolvable: answer?.status === "unsolvable" ? answer : undefined };
}

/** @param {Game} game @param {number} step */
export function positionAt({ start, moves }, step) {
  const position = start.copy();
  for (let at = 0; at < step; at++) position.play(moves[at]);
  return position;
}

/**
 * The step of the player's own position: the one on show, less the solver's moves that they have only watched.
 * So one search after another can get the same puzzle.
 *
 * @param {Game} game
 */
export function ownStep({ byHand, step, solution }) {
  return Math.max((byHand.findLast((at) => at < step) ?? -1) + 1, Math.min(step, solution?.from ?? step));
}

/** The game up to a step, with nothing to come. @param {Game} game @param {number} step @returns {Game} */
export function cutAt(game, step) {
  const { id, start, moves, byHand, best, unsolvable } = game;
  return { id, start, moves: moves.slice(0, step), byHand: byHand.filter((at) => at < step), step, best, unsolvable };
}

/** A slide that goes on the way of the last one is part of it. @param {Game} game @param {string | undefined} move @returns {string | undefined} The two as one. */
function joinedWith({ start, moves, step }, move) {
  const joined = step > 0 && move ? movesOf(start, stepsOf(start, [moves[step - 1], move])) : [];
  return joined.length === 1 ? joined[0] : undefined;
}

/** Makes a legal move by hand. The rest of the line is kept if the move follows it. @param {Game} game @param {string} move @returns {Game} */
export function withMove(game, move) {
  const { step, moves, byHand } = game;
  const joined = joinedWith(game, move);
  if (joined) return withMove(cutAt(game, step - 1), joined);
  if (moves[step] === move) return { ...game, byHand: [...new Set([...byHand, step])].sort((a, b) => a - b), step: step + 1, isShared: false };
  const before = cutAt(game, step);
  return { ...before, moves: before.moves.concat(move), byHand: before.byHand.concat(step), step: step + 1 };
}

/** Ends the line with an answer's moves. @param {Game} game @param {number} from @param {Solution["source"]} source @param {Answer} answer @returns {Game} */
export function withSolution(game, from, source, answer) {
  const before = cutAt(game, from);
  const solved = continued(before, source, answer);
  const known = bestKnown(game, from);
  const { moves, solution } = known && isCheaper(known, answer) ? continued(before, source, known) : solved;
  return { ...solved, best: { moves, solution } };
}

/** @param {Game} game It is cut at its step. @param {Solution["source"]} source @param {Answer} answer @returns {Game} */
function continued(game, source, answer) {
  const added = movesOf(game.start, answer.moves);
  const solution = { from: game.step, source, answer: { ...answer, moves: [], board: undefined, goal: undefined, goal_mask: undefined } };
  const joined = joinedWith(game, added[0]);
  if (!joined) return { ...game, moves: game.moves.concat(added), solution };
  const rest = { ...solution.answer, cost: added.length - 1, lower_bound: Math.max(0, (answer.lower_bound ?? 0) - 1) };
  const before = cutAt(game, game.step - 1);
  return { ...before, moves: before.moves.concat(joined, added.slice(1)), step: game.step, solution: { ...solution, answer: rest, extendsSlide: true } };
}

/** @param {Answer} one @param {Answer} other */
export function isCheaper(one, other) {
  return (one.cost ?? Infinity) < (other.cost ?? Infinity);
}

/** The best way that the game knows from a step to the goal: along its line, or back to its best one. @param {Game} game @param {number} from @returns {Answer | undefined} */
export function bestKnown(game, from) {
  if (positionAt(game, from).isSolved()) return undefined;
  const isLineWhole = game.moves !== game.best?.moves && positionAt(game, game.moves.length).isSolved();
  const [best, own] = [game.best && answerAlong(game, from, game.best), isLineWhole ? answerAlong(game, from, game) : undefined];
  return best && own && isCheaper(own, best) ? own : (best ?? own);
}

/** @param {Game} game @param {number} from @param {Line} line @returns {Answer} */
function answerAlong({ start, moves: played }, from, { moves, solution }) {
  const here = stepsOf(start, played.slice(0, from));
  const costOfSteps = (/** @type {string[]} */ steps) => costOf(start, movesOf(start, steps));
  const steps = pathBetween(start, here, stepsOf(start, moves));
  const cost = costOfSteps(steps);
  // A bound that was proven for another position holds here, less the cost of the way between the two.
  const apart = costOfSteps(pathBetween(start, here, stepsOf(start, moves.slice(0, solution?.from ?? from))));
  const bound = Math.max(0, (solution?.answer?.lower_bound ?? 0) - apart);
  return { status: "solved", algorithm: "given", moves: steps, cost, lower_bound: bound, optimal: cost === bound, nodes_expanded: 0, elapsed_ms: 0 };
}

/** Leads from the end of one line of steps to the end of another, by the place where they part. @param {Position} start @param {string[]} from @param {string[]} to */
function pathBetween(start, from, to) {
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  return from.slice(shared).reverse().map((step) => start.reverse(step)).concat(to.slice(shared));
}

/** The API's steps as a puzzle counts them. @param {Position} position @param {string[]} steps */
export function movesOf(position, steps) {
  return position.movesOf?.(steps) ?? steps;
}

/** Moves as the API reads them. @param {Position} position @param {string[]} moves */
export function stepsOf(position, moves) {
  return position.stepsOf?.(moves) ?? moves;
}

/** @param {Position} position @param {string[]} moves */
export function costOf(position, moves) {
  return position.costOf?.(moves) ?? moves.length;
}

/** The same steps from another start, which may group them differently. @param {Game} game @param {Position} start @returns {Game} */
export function regrouped(game, start) {
  const own = new Set(game.byHand);
  const isStepByHand = game.moves.flatMap((move, at) => stepsOf(game.start, [move]).map(() => own.has(at)));
  const moves = movesOf(start, stepsOf(game.start, game.moves));
  let made = 0;
  const byHand = [...moves.keys()].filter((at) => isStepByHand[(made += stepsOf(start, [moves[at]]).length) - 1]);
  return { id: game.id, start, moves, byHand, step: moves.length };
}

/** Whether the player made every move of a line that ends at the goal. @param {Game} game */
export function isWonByHand(game) {
  return game.moves.length > 0 && game.byHand.length === game.moves.length && positionAt(game, game.moves.length).isSolved();
}

/**
 * Whether the next move of the line is fit for a hint. An unproven solution is kept while it is followed,
 * if the solver did its best on it, because the first moves of fresh ones can lead round in a circle.
 *
 * @param {Game} game
 */
export function hasHint({ solution, step }) {
  if (!solution || step < solution.from) return false;
  return solution.answer?.optimal || solution.source === "hint" || solution.source === "automatic";
}

/** Walks one position along a game's line, so that a step through a million moves costs one move. */
export class Replay {
  /** @type {{game: Game, step: number, position: Position} | undefined} */
  #last;

  /** The result is good until the next call. @param {Game} game @param {number} step */
  at(game, step) {
    if (this.#last?.game.start !== game.start || this.#last.game.moves !== game.moves) {
      this.#last = { game, step: 0, position: game.start.copy() };
    }
    const last = this.#last;
    while (last.step > step) last.position.play(last.position.reverse(game.moves[--last.step]));
    while (last.step < step) last.position.play(game.moves[last.step++]);
    return last.position;
  }
}

/** The game on show, and those that Undo and Redo bring back. */
export class GameHistory {
  /** Absent until a puzzle has been read. @type {Game | undefined} */
  game;
  /** @type {Game[]} */
  past = [];
  /** @type {Game[]} */
  future = [];
  /** How many of the solver's moves Undo has just taken back. */
  #stepsUndone = 0;

  get canUndo() {
    return this.past.length > 0 || this.#isFollowing();
  }

  get canRedo() {
    return this.future.length > 0 || this.#stepsUndone > 0;
  }

  /** Shows another step of the game's line. @param {number} step */
  seek(step, stepsUndone = 0) {
    this.game &&= { ...this.game, step };
    this.#stepsUndone = stepsUndone;
  }

  /** @param {Game | undefined} game */
  push(game) {
    this.#stepsUndone = 0;
    if (this.game) this.past.push(this.game);
    let moves = 0;
    const lastDropped = this.past.findLastIndex((kept, at) => (moves += kept.moves === this.past[at + 1]?.moves ? 0 : kept.moves.length) > mostMovesKept);
    this.past = this.past.slice(lastDropped + 1).slice(-mostGamesKept);
    this.future = [];
    this.game = game;
  }

  /** For someone who follows a solution, the last thing done is its last move. */
  undo() {
    if (this.game && this.#isFollowing()) this.seek(this.game.step - 1, this.#stepsUndone + 1);
    else this.#shift(this.past, this.future);
  }

  redo() {
    if (this.game && this.#stepsUndone > 0) this.seek(this.game.step + 1, this.#stepsUndone - 1);
    else this.#shift(this.future, this.past);
  }

  #isFollowing() {
    return this.game !== undefined && ownStep(this.game) < this.game.step;
  }

  /** @param {Game[]} from @param {Game[]} to */
  #shift(from, to) {
    if (from.length === 0) return;
    if (this.game) to.push(this.game);
    this.game = from.pop();
    this.#stepsUndone = 0;
  }
}

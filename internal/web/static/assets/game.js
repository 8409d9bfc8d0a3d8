// A game and what can happen to it. Nothing here touches the screen or the server.

/** @import { Answer, Game, Position, Solution } from "./types.js" */

/** Undo reaches this far back, or less where the games would hold more than `mostMovesKept`. */
const mostGamesKept = 500;
const mostMovesKept = 8_000_000;

/** @param {Position} start @param {Answer} [answer] What the server said of the start. @returns {Game} */
export function newGame(start, answer) {
  return { start, moves: [], byHand: [], step: 0, unsolvable: answer?.status === "unsolvable" ? answer : undefined };
}

/** @param {Game} game @param {number} step */
export function positionAt({ start, moves }, step) {
  const position = start.copy();
  for (let at = 0; at < step; at++) position.play(moves[at]);
  return position;
}

/**
 * The step of the player's own position: the start, or where they last moved by hand.
 * Watching a solution does not change it, so that one search after another gets the same puzzle.
 *
 * @param {Game} game
 */
export function ownStep({ byHand, step }) {
  return (byHand.findLast((at) => at < step) ?? -1) + 1;
}

/** The game up to a step, with nothing to come. @param {Game} game @param {number} step @returns {Game} */
export function cutAt(game, step) {
  return { ...game, moves: game.moves.slice(0, step), byHand: game.byHand.filter((at) => at < step), step, solution: undefined, review: undefined };
}

/** Makes a legal move by hand. The rest of the line is kept if the move follows it. @param {Game} game @param {string} move @returns {Game} */
export function withMove(game, move) {
  const { step, moves, byHand } = game;
  // A slide that goes on the way of the last one is part of it.
  const joined = step > 0 ? movesOf(game.start, stepsOf(game.start, [moves[step - 1], move])) : [];
  if (joined.length === 1) return withMove(cutAt(game, step - 1), joined[0]);
  if (moves[step] === move) return { ...game, byHand: [...new Set([...byHand, step])].sort((a, b) => a - b), step: step + 1 };
  const before = cutAt(game, step);
  return { ...before, moves: before.moves.concat(move), byHand: before.byHand.concat(step), step: step + 1 };
}

/** @param {Game} game @param {number} from @param {Solution["source"]} source @param {Answer} answer @returns {Game} */
export function withSolution(game, from, source, answer) {
  const before = cutAt(game, from);
  const solution = { from, source, answer: { ...answer, moves: [], board: undefined, goal: undefined } };
  return { ...before, moves: before.moves.concat(movesOf(game.start, answer.moves)), solution };
}

/** The API's steps as a puzzle counts them. @param {Position} position @param {string[]} steps */
export function movesOf(position, steps) {
  return position.movesOf?.(steps) ?? steps;
}

/** Moves as the API reads them. @param {Position} position @param {string[]} moves */
export function stepsOf(position, moves) {
  return moves.flatMap((move) => position.stepsOf?.(move) ?? move);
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
  return { start, moves, byHand, step: moves.length };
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

  /** @param {Game | undefined} game */
  push(game) {
    if (this.game) this.past.push(this.game);
    let moves = 0;
    const lastDropped = this.past.findLastIndex((kept, at) => (moves += kept.moves === this.past[at + 1]?.moves ? 0 : kept.moves.length) > mostMovesKept);
    this.past = this.past.slice(lastDropped + 1).slice(-mostGamesKept);
    this.future = [];
    this.game = game;
  }

  undo() {
    this.#shift(this.past, this.future);
  }

  redo() {
    this.#shift(this.future, this.past);
  }

  /** @param {Game[]} from @param {Game[]} to */
  #shift(from, to) {
    if (from.length === 0) return;
    if (this.game) to.push(this.game);
    this.game = from.pop();
  }
}

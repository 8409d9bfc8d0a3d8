// A game as a link, such as #puzzle=sliding&board=1,2/0,3&moves=R&hand=1&step=1.
// It is in the fragment, which has room for the largest board and is never sent to a server.

import { cutAt, newGame, ownStep, positionAt } from "./game.js";

/** @import { Game, Loader, Request, Scene, Solution } from "./types.js" */

/** A link to a longer line holds the player's own position, and no solution. */
const mostMovesInLink = 50_000;

/** @param {Scene} scene @param {Game} game @param {Request} search */
export function fragmentOf(scene, game, search) {
  const { start, moves, byHand, step } = shortened(game);
  const line = moves.length > 0 && { moves: scene.spelling?.write(moves) ?? moves.join(), hand: rangesOf(byHand) || undefined, step };
  const pairs = Object.entries({ puzzle: scene.name, ...start.link(), ...search, ...line })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`);
  return `#${pairs.join("&").replaceAll("%2C", ",").replaceAll("%2F", "/")}`;
}

/** @param {Game} game */
function shortened(game) {
  if (game.moves.length <= mostMovesInLink) return game;
  const step = ownStep(game);
  return step <= mostMovesInLink ? cutAt(game, step) : newGame(positionAt(game, step));
}

/**
 * Reads a link. The server checks its puzzle, and the page its moves.
 *
 * @param {Scene} scene @param {URLSearchParams} link
 * @param {Solution} [known] The link's solution, if this tab's own search found it.
 * @returns {Loader}
 */
export function loaderOf(scene, link, known) {
  return async (current, signal) => {
    const game = await scene.open(link)(current, signal);
    const text = link.get("moves");
    if (!text) return game;
    const moves = scene.spelling?.read(text) ?? text.split(",");
    const end = game.start.copy();
    for (const [at, move] of moves.entries()) {
      const reason = end.whyIllegal(move);
      if (reason) throw new Error(`move ${at + 1} of the link cannot be made. ${reason}`);
      end.play(move);
    }
    const byHand = indexesIn(link.get("hand") ?? "", moves.length);
    const from = (byHand.at(-1) ?? -1) + 1;
    const step = Math.max(0, Math.min(parseInt(link.get("step") ?? "") || 0, moves.length));
    const solution = end.isSolved() ? (known ?? (from < moves.length ? { from, source: /** @type {const} */ ("link") } : undefined)) : undefined;
    return { ...game, moves, byHand, step, solution };
  };
}

/** Writes the indexes 0, 1, 2, 6 as the move numbers "1-3,7". @param {number[]} indexes */
function rangesOf(indexes) {
  const firsts = indexes.filter((index, at) => indexes[at - 1] !== index - 1);
  const lasts = indexes.filter((index, at) => indexes[at + 1] !== index + 1);
  return firsts.map((first, at) => (first === lasts[at] ? first + 1 : `${first + 1}-${lasts[at] + 1}`)).join();
}

/** Reads what `rangesOf` writes. @param {string} text @param {number} length */
function indexesIn(text, length) {
  const isListed = new Uint8Array(length);
  for (const [, first, last] of text.matchAll(/([1-9]\d*)(?:-(\d+))?/g)) isListed.fill(1, Number(first) - 1, Number(last ?? first));
  return [...isListed.keys()].filter((index) => isListed[index]);
}

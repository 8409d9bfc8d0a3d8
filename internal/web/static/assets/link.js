// A game as a link, such as #puzzle=sliding&board=1,2/0,3&moves=R&hand=1&step=1.
// It is in the fragment, which has room for the largest board and is never sent to a server.

import { cutAt, newGame, ownStep, positionAt } from "./game.js";

/** @import { Bookmark } from "./address.js" */
/** @import { Game, Loader, Request, Scene } from "./types.js" */

/** A link to a longer line holds the player's own position, and no solution. */
const mostMovesInLink = 50_000;

/** A link with the whole line, however long. @param {Scene} scene @param {Game} game @param {Request} search */
export function fragmentOf(scene, { start, moves, byHand, step, isCut }, search) {
  const line = moves.length > 0 && { moves: scene.spelling?.write(moves) ?? moves.join(), hand: rangesOf(byHand) || undefined, step };
  const pairs = Object.entries({ puzzle: scene.name, ...start.link(), ...search, ...line, cut: isCut || undefined })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`);
  return `#${pairs.join("&").replaceAll("%2C", ",").replaceAll("%2F", "/")}`;
}

/** The part of a game that is fit to pass on. The plan behind a hint is not, as the player has not asked to see it. @param {Game} game @returns {Game} */
export function sharedPartOf(game) {
  const { solution, step } = game;
  const length = solution?.source === "hint" ? Math.max(step, solution.from) : game.moves.length;
  if (length <= mostMovesInLink) return { ...cutAt(game, length), step, isCut: game.isCut };
  const own = ownStep(game);
  return { ...(own <= mostMovesInLink ? cutAt(game, own) : newGame(positionAt(game, own))), isCut: true };
}

/**
 * Reads a link. The server checks its puzzle, and the page its moves.
 *
 * @param {Scene} scene @param {URLSearchParams} link
 * @param {Bookmark} [own] What else is known of the game, if it was played in this tab.
 * @returns {Loader}
 */
export function loaderOf(scene, link, own) {
  return async (current, signal) => {
    const opened = await scene.open(link)(current, signal);
    const game = { ...opened, id: own?.id ?? opened.id, isCut: link.has("cut") };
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
    const solution = end.isSolved() ? (own?.solution ?? (from < moves.length ? { from, source: /** @type {const} */ ("link") } : undefined)) : undefined;
    return { ...game, moves, byHand, step, solution, best: solution && { moves, solution }, isShared: own ? own.isShared : true };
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

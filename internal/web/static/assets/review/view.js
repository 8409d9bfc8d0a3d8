// The panel that gives a game's par, charts its distance from the goal, and leads to its wasted moves.

import { byId, fillChips, onClick, reveal, setText, whenChanged } from "../dom.js";
import { costOf, isWonByHand } from "../game.js";
import { unitOf } from "../narration.js";
import { counted, sentenceCase, whole } from "../words.js";
import { bestCostOf } from "./review.js";

/** @import { Controller } from "../controller.js" */
/** @import { Game, Model, Review } from "../types.js" */

/** @param {Controller} controller @returns {(model: Model) => void} */
export function reviewView(controller) {
  const plot = byId("review-plot", SVGSVGElement);
  const button = byId("review-game", HTMLElement);
  let isWon = false;

  /** @param {number} step */
  function show(step) {
    controller.seek(step, 0);
    reveal("stage");
  }

  onClick("review-game", () => controller.review());
  plot.addEventListener("click", ({ clientX }) => {
    const box = plot.getBoundingClientRect();
    show(Math.round(((clientX - box.x) / box.width) * plot.viewBox.baseVal.width));
  });

  // Each new line has a new list of the player's moves, which a step along it keeps.
  const judge = whenChanged((/** @type {Game["byHand"] | undefined} */ byHand) => {
    const { game } = controller.model.history;
    isWon = Boolean(byHand && game && isWonByHand(game));
  });
  const draw = whenChanged((/** @type {Review | undefined} */ review, /** @type {string} */ unit) => {
    byId("review-chart", HTMLElement).hidden = !review;
    fillChips("wasted", review?.wasted ?? [], (at) => [`${sentenceCase(unit)} ${whole(at + 1)}`], (at) => show(at + 1));
    if (review) chart(plot, review, unit);
  });

  return ({ history: { game }, task }) => {
    const isRunning = task?.kind === "review";
    judge(game?.byHand);
    byId("review", HTMLElement).hidden = !isWon;
    if (!game || !isWon) return;
    const { review, step } = game;
    draw(review, unitOf(game));
    setText("par", isRunning ? "Reviewing the game…" : review ? summaryOf(game, review) : "");
    setText("review-game", review ? "Review again" : "Review the game");
    const isNeedless = isRunning || (review !== undefined && !review.distances.includes(null));
    if (isNeedless && document.activeElement === button) byId("par", HTMLElement).focus({ preventScroll: true });
    button.hidden = isNeedless;
    byId("review-cursor", SVGPathElement).setAttribute("d", `M${step} 0V${plot.viewBox.baseVal.y}`);
  };
}

/** @param {Game} game @param {Review} review */
function summaryOf(game, review) {
  const { start, moves } = game;
  const best = bestCostOf(game, review);
  const over = costOf(start, moves) - best;
  const amount = start.costOf ? `a cost of ${whole(best)}` : counted(best, unitOf(game));
  const [who, were] = game.isShared ? ["the player", "the player was"] : ["you", "you were"];
  const par = review.distances[0] === null ? `The par is not proven, but it is at most ${amount}.` : `Par is ${amount}${over ? `: ${were} ${whole(over)} over.` : `, and ${who} made it.`}`;
  const unproven = review.distances.filter((distance) => distance === null).length;
  const waste = counted(review.wasted.length, `${unitOf(game)} was`, `${unitOf(game)}s were`);
  if (unproven === 0) return over ? `${par} ${waste} wasted.` : par;
  const doubt = `${counted(unproven, "distance is", "distances are")} not proven; a longer time limit may help.`;
  return `${par} ${review.wasted.length > 0 ? `At least ${waste} wasted. ` : ""}${doubt}`;
}

/** A point is a step and minus its distance. The line breaks where that is not proven. @param {SVGSVGElement} plot @param {Review} review @param {string} unit */
function chart(plot, { distances, wasted }, unit) {
  const top = distances.reduce((/** @type {number} */ most, distance) => Math.max(most, distance ?? 0), 1);
  const point = (/** @type {number} */ step) => `${step} ${-(distances[step] ?? 0)}`;
  const segment = (/** @type {number} */ at) => (distances[at] === null ? "" : `M${point(at)}L${point(typeof distances[at + 1] === "number" ? at + 1 : at)}`);
  plot.setAttribute("viewBox", `0 ${-top} ${distances.length - 1} ${top}`);
  byId("review-line", SVGPathElement).setAttribute("d", [...distances.keys()].map(segment).join(""));
  byId("review-waste", SVGPathElement).setAttribute("d", wasted.map(segment).join(""));
  setText("review-top", whole(top));
  setText("review-axis", `Distance to the goal after each ${unit}`);
}

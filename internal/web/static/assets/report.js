// The panel that says what is going on: progress, the answer, or an error.

import { byId, make, setText, whenChanged } from "./dom.js";
import { positionAt } from "./game.js";
import { reportOf, unitOf } from "./narration.js";
import { brief, counted, duration, sentenceCase, whole } from "./words.js";

/** @import { Controller } from "./controller.js" */
/** @import { Game, Model, Progress, Remedy } from "./types.js" */

const mostListed = 1000;

/** @param {Controller} controller @returns {(model: Model, isSolved: boolean) => void} */
export function reportView(controller) {
  const buttons = byId("remedies", HTMLElement);
  /** @type {Remedy[]} */
  let remedies = [];

  // A button that was replaced between a press and its release would lose the click.
  const offer = whenChanged((/** @type {string} */ labels) => {
    if (buttons.contains(document.activeElement)) byId("solve", HTMLElement).focus({ preventScroll: true });
    buttons.replaceChildren(...(labels ? labels.split("\n") : []).map((label, at) => {
      const button = make("button", {}, label);
      button.addEventListener("click", ({ detail: clicks }) => clicks < 2 && remedies[at].act());
      return button;
    }));
  });
  const list = whenChanged((/** @type {Game["solution"]} */ solution) => {
    const { game } = controller.model.history;
    byId("listing", HTMLElement).hidden = !solution;
    if (game && solution) listMoves(game, solution.from);
  });

  return (model, isSolved) => {
    const { tone, headline, detail, proof, progress } = reportOf(model, isSolved);
    const { game } = model.history;
    byId("report", HTMLElement).dataset.tone = tone;
    setText("headline", headline);
    setText("detail", detail);
    byId("why", HTMLElement).hidden = !proof;
    setText("proof", proof ?? "");
    showFigures(progress, tone === "busy" ? "Best so far" : costNameOf(game));
    remedies = remediesOf(controller, tone === "busy");
    offer(remedies.map(({ label }) => label).join("\n"));
    list(tone === "good" ? game?.solution : undefined);
  };
}

/** @param {Game | undefined} game */
export function costNameOf(game) {
  return game?.start.costOf ? "Cost" : `${sentenceCase(unitOf(game))}s`;
}

/** @param {Controller} controller @param {boolean} isBusy @returns {Remedy[]} */
function remediesOf(controller, isBusy) {
  const { scene, task, notice, history: { game } } = controller.model;
  if (isBusy) return task?.kind === "load" && !task.isSilent ? [] : [{ label: "Cancel", act: () => controller.cancel() }];
  const refused = notice?.refused;
  const retry = refused ? [{ label: "Try again", act: () => controller.change(refused) }] : [];
  if (!game) return [{ label: "Start a new puzzle", act: () => controller.change(scene.open(new URLSearchParams())) }, ...retry];
  if (refused) return [{ label: "Keep the puzzle shown", act: () => controller.cancel() }, ...retry];
  if (game.unsolvable) return scene.remedies?.(game, game.unsolvable) ?? [];
  const better = game.solution && game.best?.moves !== game.moves ? game.best?.solution?.answer?.cost : undefined;
  if (better === undefined) return [];
  return [{ label: `Back to the solution ${game.start.costOf ? `that costs ${whole(better)}` : `in ${counted(better, unitOf(game))}`}`, act: () => controller.restoreBest() }];
}

/** @param {Progress | undefined} progress @param {string} costName */
function showFigures(progress, costName) {
  byId("figures", HTMLElement).hidden = !progress;
  /** @param {string} id @param {number | undefined} figure */
  const show = (id, figure, format = brief) => setText(id, figure === undefined ? "–" : format(figure));
  setText("cost-name", costName);
  show("cost", progress?.best_cost);
  show("bound", progress?.lower_bound || undefined);
  show("nodes", progress?.nodes_expanded);
  show("frontier", progress?.max_frontier);
  byId("frontier-figure", HTMLElement).hidden = !progress?.max_frontier;
  show("time", progress?.elapsed_ms, duration);
}

/** @param {Game} game @param {number} from */
function listMoves(game, from) {
  const position = positionAt(game, from);
  const items = game.moves.slice(from, from + mostListed).map((move) => {
    const item = make("li", {}, position.describe(move));
    position.play(move);
    return item;
  });
  const unlisted = game.moves.length - from - items.length;
  if (unlisted > 0) items.push(make("li", {}, `and ${whole(unlisted)} more`));
  const list = byId("moves", HTMLOListElement);
  list.start = from + 1;
  list.replaceChildren(...items);
}

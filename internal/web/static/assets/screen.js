// Draws the whole page from the model.

import { showComparison } from "./comparison.js";
import { announce, byId, prefersStill, setAvailable, setText, whenChanged } from "./dom.js";
import { Replay } from "./game.js";
import { captionOf, markedMove, promptOf, unitOf } from "./narration.js";
import { playerView } from "./player.js";
import { costNameOf, reportView } from "./report.js";
import { reviewView } from "./review/view.js";
import { treeView } from "./tree/view.js";

/** @import { Controller } from "./controller.js" */
/** @import { Model, Scene } from "./types.js" */

/** @param {Controller} controller @returns {(model: Model, milliseconds: number) => void} */
export function screenView(controller) {
  const replay = new Replay();
  const showTree = treeView();
  const showPlayer = playerView("", {
    step: () => controller.model.history.game?.step ?? 0,
    seek: (step, milliseconds, keepsPlaying) => controller.seek(step, milliseconds, keepsPlaying),
    togglePlay: () => controller.togglePlay(),
  });
  const showReview = reviewView(controller);
  const showReport = reportView(controller);
  const showScene = whenChanged(switchTo);
  const tell = whenChanged(announce);

  return (model, milliseconds) => {
    const { scene, history, task, notice, action } = model;
    const { game } = history;
    const isUnsettled = task?.kind === "load" || notice?.refused !== undefined;
    showScene(scene);
    byId("stage", HTMLElement).dataset.shows = game ? scene.name : task ? "loading" : "nothing";
    // The form keeps what was asked for until that arrives or is given up.
    if (game && !isUnsettled) scene.fillForm(game.start);
    if (game) scene.draw(replay.at(game, game.step), markedMove(model, game), prefersStill() ? 0 : milliseconds);

    const [caption, prompt] = game ? [captionOf(model, game, replay), promptOf(model, game, replay)] : [task ? "" : "There is no puzzle to show.", ""];
    setText("last-move", caption);
    setText("next-move", prompt);
    byId("caption", HTMLElement).classList.toggle("illegal", action?.kind === "illegal");
    if (!model.isPlaying) tell(action ? `${caption} ${prompt}`.trim() : "");

    setAvailable("undo", history.canUndo || (game !== undefined && isUnsettled));
    setAvailable("redo", history.canRedo);
    setAvailable("restart", Boolean(game?.moves.length));
    const length = game?.moves.length ?? 0;
    const isIdle = length === 0 || task?.kind === "solve" || task?.kind === "hint";
    showPlayer({ length, isIdle, isPlaying: model.isPlaying, pace: scene.pace, unit: unitOf(game) });
    showReview(model);
    showTree(model.tree);
    showReport(model, game !== undefined && replay.at(game, game.step).isSolved());
    showComparison(model.comparison, task?.kind === "compare", costNameOf(game));
  };
}

/** @param {Scene} scene */
function switchTo({ name }) {
  for (const part of document.querySelectorAll("[data-for]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-for")?.split(" ").includes(name));
  }
  for (const tab of document.querySelectorAll("[data-tab]")) {
    tab.ariaCurrent = tab.getAttribute("data-tab") === name ? "page" : null;
    if (tab.ariaCurrent) document.title = `${tab.textContent} · slidesolver`;
  }
}

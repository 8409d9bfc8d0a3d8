// Wires the page: events go to the controller, which changes the model, which the screen and the URL follow.

import { Address } from "./address.js";
import { algorithmsOf, heuristicsOf } from "./comparison.js";
import { Controller } from "./controller.js";
import { byId, enter, onClick, prefersStill, reveal } from "./dom.js";
import { loaderOf } from "./link.js";
import { riverScene } from "./river/scene.js";
import { rowScene } from "./row/scene.js";
import { screenView } from "./screen.js";
import { heuristicsFor, offerHeuristics, offerSearches, searchOptions, showChoice } from "./search.js";
import { slidingScene } from "./sliding/scene.js";
import { guardTaps } from "./taps.js";

const noticeableMilliseconds = 600;

const address = new Address();
const controller = new Controller((model, milliseconds) => {
  const { game } = model.history;
  const hasLostHeuristic = game && offerHeuristics(heuristicsFor(model.scene, game.start));
  if (hasLostHeuristic) return controller.choose(searchOptions());
  showScreen(model, milliseconds);
  if (game) address.follow(model.scene, game, model.search);
});
const showScreen = screenView(controller);
const scenes = [slidingScene(controller), riverScene(controller), rowScene(controller)];

/** Shows the game of the browser's current entry. */
function arrive() {
  const own = address.arrive();
  const link = new URLSearchParams((own?.fragment ?? location.hash).slice(1));
  const scene = scenes.find(({ name }) => name === link.get("puzzle")) ?? scenes[0];
  offerSearches(scene, link);
  controller.open(scene, searchOptions(), own?.id, loaderOf(scene, link, own));
}

/**
 * Acts on the puzzle as the form has it. On a phone the board and the report do not fit on
 * one screen, so the report is brought into view for a wait or a failure, and the board for a result.
 *
 * @param {string} id @param {() => unknown} act @param {boolean} showsBoard Whether the result is on the board.
 */
function onAction(id, act, showsBoard = true) {
  onClick(id, async () => {
    const wait = setTimeout(() => controller.model.task?.kind !== "compare" && reveal("report"), noticeableMilliseconds);
    await act();
    clearTimeout(wait);
    const { notice, task, history: { game } } = controller.model;
    if (notice?.refused) byId("remedies", HTMLElement).querySelector("button")?.focus({ preventScroll: true });
    if (notice) reveal("report");
    else if (!task && showsBoard) reveal(game?.unsolvable ? "report" : "stage");
  });
}

onAction("solve", async () => {
  const hasSolution = await controller.solve();
  // Someone on a phone may be copying the moves to a real puzzle, and sets their own pace.
  if (hasSolution && !prefersStill() && !matchMedia("(pointer: coarse)").matches) controller.togglePlay();
});
onAction("hint", () => controller.hint());
onAction("shuffle", () => controller.shuffle());
onAction("compare-algorithms", () => controller.compare(algorithmsOf), false);
onAction("compare-heuristics", () => controller.compare(heuristicsOf), false);
onAction("trace", async () => {
  await controller.trace();
  if (controller.model.tree && !controller.model.notice) enter("tree");
}, false);
onClick("stop-comparing", () => controller.cancel());
onClick("restart", () => controller.restart());
onClick("undo", () => controller.travel("undo"));
onClick("redo", () => controller.travel("redo"));
onClick("share", () => address.copy());

const searchForm = byId("search-form", HTMLFormElement);
searchForm.addEventListener("submit", (event) => event.preventDefault());
searchForm.addEventListener("input", () => {
  showChoice();
  controller.choose(searchOptions());
  const { tree, task } = controller.model;
  if (tree && (!task || task.kind === "trace")) controller.trace();
});

addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.closest("input:not([type=range]), dialog");
  if (isTyping || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
  event.preventDefault();
  controller.travel(event.shiftKey ? "redo" : "undo");
});
for (const tab of document.querySelectorAll("a")) {
  tab.addEventListener("click", (event) => {
    if (!tab.dataset.tab || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (tab.ariaCurrent) return;
    address.visit(tab.dataset.tab);
    arrive();
  });
}
addEventListener("popstate", arrive);
guardTaps();
arrive();

// Every change of the model. The screen and the URL are drawn from it after each.

import { runInTurn } from "./comparison.js";
import { GameHistory, bestKnown, cutAt, hasHint, isWonByHand, ownStep, positionAt, withMove, withSolution } from "./game.js";
import { noticeOf, originOf } from "./narration.js";
import { reviewOf } from "./review/review.js";
import { improves, solveInRounds } from "./rounds.js";
import { Tasks } from "./tasks.js";
import { treeOf } from "./tree/tree.js";

/** @import { Plan, Run } from "./comparison.js" */
/** @import { Answer, Game, Loader, Model, Request, Scene, Solution } from "./types.js" */

/** Drops what was worked out for the player's last position. @type {Partial<Model>} */
const moved = { comparison: undefined, tree: undefined };

export class Controller {
  /** Set by `open`, which comes before any other call. */
  model = /** @type {Model} */ ({});

  #render;
  /** @type {Map<Scene, GameHistory>} */
  #histories = new Map();
  #tasks = new Tasks(() => this.model.task, (changes, milliseconds) => this.#update(changes, milliseconds));
  /** Whether the last puzzle asked for arrived. */
  #loaded = Promise.resolve(true);

  /** @param {(model: Model, milliseconds: number) => void} render Gets the time that a move may take on screen. */
  constructor(render) {
    this.#render = render;
  }

  /** Whether the player waits for a search, which a stray move must not end. */
  get isSearching() {
    return !["load", "review", undefined].includes(this.model.task?.kind);
  }

  /** Follows a link, unless its id is that of the scene's game. @param {Scene} scene @param {Request} search @param {string | undefined} id @param {Loader} load */
  open(scene, search, id, load) {
    const history = this.#histories.get(scene) ?? new GameHistory();
    this.#histories.set(scene, history);
    this.model = { scene, history, search, isPlaying: false };
    if (history.game && history.game.id === id) return this.#tasks.interrupt();
    history.push(undefined);
    this.change(load);
  }

  /** @param {Request} search */
  choose(search) {
    this.#update({ search });
  }

  /** Sets up another puzzle, and tells whether it arrived. @param {Loader} load @param {boolean} isAskedByForm If so, a failure keeps the request. */
  change(load, isAskedByForm = true) {
    const work = async (/** @type {AbortSignal} */ signal) => {
      const game = await load(this.model.history.game, signal);
      signal.throwIfAborted();
      this.model.history.push(game);
      Object.assign(this.model, moved);
    };
    return (this.#loaded = this.#tasks.run("load", work, isAskedByForm ? load : undefined));
  }

  /** If a shuffle fails, the puzzle on show still stands, unless the form had asked for another. */
  shuffle() {
    const { scene, notice, task } = this.model;
    return scene.shuffle && this.change(scene.shuffle, notice?.refused !== undefined || task?.kind === "load");
  }

  /** Goes back from a named search's solution to the better one that was known. */
  restoreBest() {
    const { history, history: { game } } = this.model;
    const known = game?.solution && bestKnown(game, game.solution.from);
    if (!game?.solution || !known) return;
    history.push(withSolution(game, game.solution.from, "automatic", known));
    this.#tasks.interrupt();
  }

  restart() {
    const { history } = this.model;
    if (history.game?.moves.length) history.push(cutAt(history.game, 0));
    if (history.game) this.#tasks.interrupt(moved);
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    const { history, notice, task } = this.model;
    // A puzzle that never arrived is the last thing that the player did.
    const dropsRequest = way === "undo" && history.game && (notice?.refused || task?.kind === "load");
    if (!dropsRequest && !(way === "undo" ? history.canUndo : history.canRedo)) return;
    if (!dropsRequest) history[way]();
    this.#tasks.interrupt(moved);
  }

  /** @param {string[]} moves */
  moveByHand(moves) {
    const { history, task, scene } = this.model;
    let { game } = history;
    if (!game || task?.kind === "load") return;
    if (this.isSearching) return this.#update({ action: { kind: "early" } });
    const position = positionAt(game, game.step);
    for (const move of moves) {
      const reason = position.whyIllegal(move);
      if (reason) return this.object(reason);
      position.play(move);
      game = withMove(game, move);
    }
    history.push(game);
    this.#tasks.interrupt({ ...moved, action: { kind: "forward" } }, 480 / scene.pace);
    if (position.isSolved() && !game.review) this.review();
  }

  /** Says why the player cannot do something, or with "" stops saying so. @param {string} reason */
  object(reason) {
    this.#update({ action: reason ? { kind: "illegal", reason } : undefined, isPlaying: false });
  }

  /** Shows another step of the line. @param {number} target @param {number} milliseconds For a single move. */
  seek(target, milliseconds, keepsPlaying = false) {
    const { history, task, notice } = this.model;
    const { game } = history;
    if (!game || task?.kind === "solve" || task?.kind === "hint") return;
    const step = Math.max(0, Math.min(target, game.moves.length));
    history.seek(step);
    /** @type {Partial<Model>} */
    const changes = { isPlaying: keepsPlaying && step < game.moves.length, notice: notice?.refused && notice };
    if (step !== game.step) changes.action = { kind: step === game.step - 1 ? "back" : "forward" };
    this.#update(changes, Math.abs(step - game.step) === 1 ? milliseconds : 0);
  }

  togglePlay() {
    const { isPlaying, history: { game } } = this.model;
    if (!game || isPlaying) return this.#update({ isPlaying: false });
    this.seek(game.step < game.moves.length ? game.step : (game.solution?.from ?? 0), 0, true);
  }

  /**
   * Solves from the position on show, and tells whether there is a solution. Someone who is
   * watching one, or has watched it to its end, is taken to ask for their own position again.
   */
  async solve(search = this.model.search) {
    const game = await this.#settledGame();
    if (!game || this.model.task?.kind === "solve") return false;
    const from = this.model.isPlaying || positionAt(game, game.step).isSolved() ? ownStep(game) : game.step;
    const isDone = await this.#tasks.run("solve", (signal) => this.#search(game, from, search.algorithm ? "chosen" : "automatic", search, signal));
    return isDone && !this.model.notice && !this.model.history.game?.unsolvable;
  }

  /** Points out a good move from the position on show. */
  async hint() {
    const game = await this.#settledGame();
    if (!game || this.model.task?.kind === "hint") return;
    if (positionAt(game, game.step).isSolved()) return this.object("It is solved already.");
    if (hasHint(game)) return this.#tasks.interrupt({ action: { kind: "hint" } });
    await this.#tasks.run("hint", async (signal) => {
      await this.#search(game, game.step, "hint", {}, signal);
      if (!this.model.notice) this.model.action = { kind: "hint" };
    });
  }

  /** @param {Plan} plan */
  async compare(plan) {
    const game = await this.#settledGame();
    if (!game) return;
    const { scene, search } = this.model;
    const [position, origin] = originOf(game);
    const { title, runs } = plan(scene, search, position);
    const titled = (/** @type {Run[]} */ latest) => ({ title: `${title}, ${origin}`, runs: latest });
    this.model.comparison = titled(runs);
    const record = (/** @type {Run[]} */ latest) => this.#tasks.hear({ comparison: titled(latest) });
    await this.#tasks.run("compare", (signal) => runInTurn(scene.route, position.request(), runs, signal, record));
  }

  /** Records the first steps of the chosen search, to be drawn as a tree. */
  async trace() {
    const game = await this.#settledGame();
    const { scene, search } = this.model;
    if (game) await this.#tasks.run("trace", async (signal) => void (this.model.tree = await treeOf(scene, ...originOf(game), search, signal)));
  }

  async review() {
    const { scene, search, history, history: { game } } = this.model;
    if (!game || !isWonByHand(game)) return;
    await this.#tasks.run("review", async (signal) => {
      const review = await reviewOf(scene, game, search, signal);
      if (!signal.aborted && history.game) history.game = { ...history.game, review };
    });
  }

  /** Stops the task, or gives up a puzzle that was refused. A search's incumbent is in the game already. */
  cancel() {
    const { task } = this.model;
    const isFruitless = (task?.kind === "solve" || task?.kind === "hint") && task.progress?.best_cost === undefined;
    const detail = "The search was stopped before it had a solution.";
    this.#tasks.interrupt(isFruitless ? { notice: { tone: "plain", headline: "Cancelled", detail, progress: task.progress } } : {});
  }

  /** The game to search, or none if it is not the puzzle last asked for. That is waited for, and asked for again if it had failed. */
  async #settledGame() {
    if (this.model.notice?.refused) this.change(this.model.notice.refused);
    const hasArrived = this.model.task?.kind !== "load" || (await this.#loaded);
    return hasArrived ? this.model.history.game : undefined;
  }

  /** @param {Game} game @param {number} from @param {Solution["source"]} source @param {Request} options @param {AbortSignal} signal */
  async #search(game, from, source, options, signal) {
    const { history, scene } = this.model;
    const keep = (/** @type {Answer} */ answer) => {
      const solved = withSolution(game, from, source, answer);
      const isUndoable = history.game === game && (source !== "hint" || game.moves.length > from);
      if (isUndoable) history.push(solved);
      else history.game = solved;
    };
    const position = positionAt(game, from);
    const known = improves(options) ? bestKnown(game, from) : undefined;
    const answer = position.solveInPage?.() ??
      (await solveInRounds(scene, { ...position.request(), ...options }, known, signal, (progress) => this.#tasks.hear({}, { progress }), keep));
    signal.throwIfAborted();
    if (answer.status === "unsolvable") history.game = { ...game, unsolvable: answer };
    else if (answer.moves.length > 0) keep(answer);
    else this.model.notice = noticeOf(answer, options);
  }

  /** @param {Partial<Model>} changes */
  #update(changes, milliseconds = 0) {
    this.#render(Object.assign(this.model, changes), milliseconds);
  }
}

// Every change of the model. The screen and the URL are drawn from it after each.

import { runInTurn } from "./comparison.js";
import { GameHistory, cutAt, hasHint, isWonByHand, ownStep, positionAt, withMove, withSolution } from "./game.js";
import { fragmentOf } from "./link.js";
import { failures, noticeOf, originOf } from "./narration.js";
import { reviewOf } from "./review/review.js";
import { solveInRounds } from "./rounds.js";
import { treeOf } from "./tree/tree.js";
import { reasonOf } from "./words.js";

/** @import { Plan, Run } from "./comparison.js" */
/** @import { Answer, Game, Loader, Model, Request, Scene, Solution, Task } from "./types.js" */

/** A search reports five times a second, so a server that sends nothing for this long is worth a word. */
const silenceMilliseconds = 3000;

/** Ends whatever was going on, or being said. @type {Partial<Model>} */
const atRest = { task: undefined, notice: undefined, action: undefined, isPlaying: false };

/** Drops what was worked out for the player's last position. @type {Partial<Model>} */
const moved = { comparison: undefined, tree: undefined };

export class Controller {
  /** Set by `open`, which comes before any other call. */
  model = /** @type {Model} */ ({});

  #render;
  /** @type {Map<Scene, GameHistory>} */
  #histories = new Map();
  #running = new AbortController();
  #silence = 0;
  /** Whether the last puzzle asked for arrived. */
  #loaded = Promise.resolve(true);

  /** @param {(model: Model, milliseconds: number) => void} render Gets the time that a move may take on screen. */
  constructor(render) {
    this.#render = render;
  }

  /** Follows a link, unless it is to the scene's game as it stands. @param {Scene} scene @param {Request} search @param {string} fragment @param {Loader} load */
  open(scene, search, fragment, load) {
    const history = this.#histories.get(scene) ?? new GameHistory();
    this.#histories.set(scene, history);
    this.model = { scene, history, search, isPlaying: false };
    if (history.game && fragmentOf(scene, history.game, search) === fragment) return this.#interrupt();
    history.push(undefined);
    this.change(load);
  }

  /** @param {Request} search */
  choose(search) {
    this.#update({ search });
  }

  /** Sets up another puzzle, and tells whether it arrived. @param {Loader} load */
  change(load) {
    const work = async (/** @type {AbortSignal} */ signal) => {
      const game = await load(this.model.history.game, signal);
      signal.throwIfAborted();
      this.model.history.push(game);
      Object.assign(this.model, moved);
    };
    return (this.#loaded = this.#run("load", work, load));
  }

  restart() {
    const { history } = this.model;
    if (history.game?.moves.length) history.push(cutAt(history.game, 0));
    if (history.game) this.#interrupt(moved);
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    const { history, notice, task } = this.model;
    // A puzzle that never arrived is the last thing that the player did.
    const dropsRequest = way === "undo" && history.game && (notice?.refused || task?.kind === "load");
    if (!dropsRequest && history[way === "undo" ? "past" : "future"].length === 0) return;
    if (!dropsRequest) history[way]();
    this.#interrupt(moved);
  }

  /** @param {string[]} moves */
  moveByHand(moves) {
    const { history, task, scene } = this.model;
    let { game } = history;
    if (!game || task?.kind === "load") return;
    const position = positionAt(game, game.step);
    for (const move of moves) {
      const reason = position.whyIllegal(move);
      if (reason) return this.object(reason);
      position.play(move);
      game = withMove(game, move);
    }
    history.push(game);
    this.#interrupt({ ...moved, action: { kind: "forward" } }, 480 / scene.pace);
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
    history.game = { ...game, step };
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

  /** Solves from the player's own position, and tells whether there is a solution to show. */
  async solve() {
    const game = await this.#settledGame();
    if (!game || this.model.task?.kind === "solve") return false;
    const { search } = this.model;
    const isDone = await this.#run("solve", (signal) => this.#search(game, ownStep(game), search.algorithm ? "chosen" : "automatic", search, signal));
    return isDone && !this.model.notice && !this.model.history.game?.unsolvable;
  }

  /** Points out a good move from the position on show. */
  async hint() {
    const game = await this.#settledGame();
    if (!game || this.model.task?.kind === "hint") return;
    if (positionAt(game, game.step).isSolved()) return this.object("It is solved already.");
    if (hasHint(game)) return this.#interrupt({ action: { kind: "hint" } });
    await this.#run("hint", async (signal) => {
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
    const record = (/** @type {Run[]} */ latest) => this.#hear({ comparison: titled(latest) });
    await this.#run("compare", (signal) => runInTurn(scene.route, position.request(), runs, signal, record));
  }

  /** Records the first steps of the chosen search, to be drawn as a tree. */
  async trace() {
    const game = await this.#settledGame();
    const { scene, search } = this.model;
    if (game) await this.#run("trace", async (signal) => void (this.model.tree = await treeOf(scene, ...originOf(game), search, signal)));
  }

  async review() {
    const { scene, search, history, history: { game } } = this.model;
    if (!game || !isWonByHand(game)) return;
    await this.#run("review", async (signal) => {
      const review = await reviewOf(scene, game, search, signal);
      if (!signal.aborted && history.game) history.game = { ...history.game, review };
    });
  }

  /** Stops the task, or gives up a puzzle that was refused. A search's incumbent is in the game already. */
  cancel() {
    const { task } = this.model;
    const isFruitless = (task?.kind === "solve" || task?.kind === "hint") && task.progress?.best_cost === undefined;
    const detail = "The search was stopped before it had a solution.";
    this.#interrupt(isFruitless ? { notice: { tone: "plain", headline: "Cancelled", detail, progress: task.progress } } : {});
  }

  /** The game to search, or none if it is not the puzzle last asked for. A click that ends an edit waits for its puzzle. */
  async #settledGame() {
    const hasArrived = this.model.task?.kind !== "load" || (await this.#loaded);
    return hasArrived && !this.model.notice?.refused ? this.model.history.game : undefined;
  }

  /** @param {Game} game @param {number} from @param {Solution["source"]} source @param {Request} options @param {AbortSignal} signal */
  async #search(game, from, source, options, signal) {
    const { history, scene } = this.model;
    const keep = (/** @type {Answer} */ answer) => {
      const solved = withSolution(game, from, source, answer);
      const replacesMoves = history.game === game && game.moves.length > from;
      if (replacesMoves) history.push(solved);
      else history.game = solved;
    };
    const position = positionAt(game, from);
    const answer = position.solveInPage?.() ??
      (await solveInRounds(scene.route, { ...position.request(), ...options }, signal, (progress) => this.#hear({}, { progress }), keep));
    signal.throwIfAborted();
    if (answer.status === "unsolvable") history.game = { ...game, unsolvable: answer };
    else if (answer.moves.length > 0) keep(answer);
    else this.model.notice = noticeOf(answer, options);
  }

  /**
   * Runs a task in place of any other, and tells whether it finished.
   *
   * @param {Task["kind"]} kind @param {(signal: AbortSignal) => Promise<void>} work @param {Loader} [refused] For the notice of a failure.
   */
  async #run(kind, work, refused) {
    this.#running.abort();
    const { signal } = (this.#running = new AbortController());
    this.#hear({ ...atRest, task: { kind } });
    try {
      await work(signal);
      if (!signal.aborted) this.#update({ task: undefined });
      return !signal.aborted;
    } catch (error) {
      if (signal.aborted) return false;
      const kept = this.model.task?.progress?.best_cost === undefined ? "" : " The best solution so far is kept.";
      this.#update({ task: undefined, notice: { tone: "bad", headline: failures[kind], detail: reasonOf(error) + kept, refused } });
      return false;
    }
  }

  /** Takes news of the task, and notes when no more comes. @param {Partial<Model>} changes @param {Partial<Task>} news */
  #hear(changes, news = {}) {
    const current = changes.task ?? this.model.task;
    const task = current && { ...current, ...news, isSilent: false };
    clearTimeout(this.#silence);
    this.#silence = setTimeout(() => task && this.model.task === task && this.#update({ task: { ...task, isSilent: true } }), silenceMilliseconds);
    this.#update({ ...changes, task });
  }

  /** @param {Partial<Model>} changes */
  #interrupt(changes = {}, milliseconds = 0) {
    this.#running.abort();
    this.#update({ ...atRest, ...changes }, milliseconds);
  }

  /** @param {Partial<Model>} changes */
  #update(changes, milliseconds = 0) {
    this.#render(Object.assign(this.model, changes), milliseconds);
  }
}

// The one piece of work that waits for the server: its start, its news, its silence and its end.

import { failures } from "./narration.js";
import { reasonOf } from "./words.js";

/** @import { Loader, Model, Task } from "./types.js" */

/** A search reports five times a second, so a server that sends nothing for this long is worth a word. */
const silenceMilliseconds = 3000;

/** Ends whatever was going on, or being said. @type {Partial<Model>} */
const atRest = { task: undefined, notice: undefined, action: undefined, isPlaying: false };

export class Tasks {
  #current;
  #update;
  #running = new AbortController();
  #silence = 0;

  /** @param {() => Task | undefined} current The model's task. @param {(changes: Partial<Model>, milliseconds?: number) => void} update */
  constructor(current, update) {
    this.#current = current;
    this.#update = update;
  }

  /**
   * Runs a task in place of any other, and tells whether it finished.
   *
   * @param {Task["kind"]} kind @param {(signal: AbortSignal) => Promise<void>} work @param {Loader} [refused] For the notice of a failure.
   */
  async run(kind, work, refused) {
    this.#running.abort();
    const { signal } = (this.#running = new AbortController());
    this.hear({ ...atRest, task: { kind } });
    try {
      await work(signal);
      if (!signal.aborted) this.#update({ task: undefined });
      return !signal.aborted;
    } catch (error) {
      if (signal.aborted) return false;
      const kept = this.#current()?.progress?.best_cost === undefined ? "" : " The best solution so far is kept.";
      this.#update({ task: undefined, notice: { tone: "bad", headline: failures[kind], detail: reasonOf(error) + kept, refused } });
      return false;
    }
  }

  /** Takes news of the task, and notes when no more comes. @param {Partial<Model>} changes @param {Partial<Task>} news */
  hear(changes, news = {}) {
    const current = changes.task ?? this.#current();
    const task = current && { ...current, ...news, isSilent: false };
    clearTimeout(this.#silence);
    this.#silence = setTimeout(() => task && this.#current() === task && this.#update({ task: { ...task, isSilent: true } }), silenceMilliseconds);
    this.#update({ ...changes, task });
  }

  /** Stops the task, if there is one, for something that the player did. @param {Partial<Model>} changes */
  interrupt(changes = {}, milliseconds = 0) {
    this.#running.abort();
    this.#update({ ...atRest, ...changes }, milliseconds);
  }
}

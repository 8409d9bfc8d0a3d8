// Keeps the address bar and the tabs' links at each puzzle's game, across reloads too.

import { announce, setText } from "./dom.js";
import { fragmentOf } from "./link.js";

/** @import { Game, Request, Scene, Solution } from "./types.js" */

/**
 * @typedef {object} Bookmark
 * @property {string} fragment
 * @property {boolean} isOnShow
 * @property {Solution} [solution]
 */

/** Safari refuses more than 100 changes of the URL in 30 seconds. */
const leastIntervalMilliseconds = 350;

const storageKey = `slidesolver ${location.pathname}`;

export class Address {
  /** By the scene's name. @type {Record<string, Bookmark | undefined>} */
  #bookmarks = {};
  /** What is yet to be written. @type {[Scene, Game, Request] | undefined} */
  #pending;
  #timer = 0;

  constructor() {
    try {
      this.#bookmarks = JSON.parse(sessionStorage.getItem(storageKey) ?? "{}");
    } catch {
      // Where storage is forbidden, the URL still holds the game on show.
    }
    this.#linkTabs();
    addEventListener("pagehide", () => this.#bookmark());
  }

  /** The fragment to open the page with. A reload can come before the last move has reached the address bar. */
  first() {
    const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    const bookmark = Object.values(this.#bookmarks).find((kept) => kept?.isOnShow);
    return navigation?.type === "reload" && bookmark ? bookmark.fragment : location.hash;
  }

  /** @param {string} fragment */
  solutionOf(fragment) {
    return Object.values(this.#bookmarks).find((kept) => kept?.fragment === fragment)?.solution;
  }

  /** @param {Scene} scene @param {Game} game @param {Request} search */
  follow(scene, game, search) {
    this.#pending = [scene, game, search];
    if (!this.#timer) this.flush();
  }

  flush() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (!this.#pending) return;
    history.replaceState(null, "", fragmentOf(...this.#pending));
    this.#bookmark();
    this.#timer = setTimeout(() => this.flush(), leastIntervalMilliseconds);
  }

  /** Keeps the game without writing to the address bar, which has moved on. */
  leave() {
    this.#bookmark();
    for (const bookmark of Object.values(this.#bookmarks)) {
      if (bookmark) bookmark.isOnShow = false;
    }
    this.#store();
  }

  async copy() {
    this.flush();
    try {
      await navigator.clipboard.writeText(location.href);
    } catch {
      // Pages served over plain HTTP have no clipboard.
      prompt("Copy this link", location.href);
      return;
    }
    setText("share", "Copied");
    announce("The link is copied.");
    setTimeout(() => setText("share", "Copy link"), 1500);
  }

  #bookmark() {
    if (!this.#pending) return;
    const [scene, game] = this.#pending;
    this.#bookmarks[scene.name] = { fragment: fragmentOf(...this.#pending), isOnShow: true, solution: game.solution };
    this.#pending = undefined;
    this.#linkTabs();
    this.#store();
  }

  #store() {
    try {
      sessionStorage.setItem(storageKey, JSON.stringify(this.#bookmarks));
    } catch {
      // As in the constructor.
    }
  }

  #linkTabs() {
    for (const [name, bookmark] of Object.entries(this.#bookmarks)) {
      if (bookmark) document.querySelector(`[data-tab="${name}"]`)?.setAttribute("href", bookmark.fragment);
    }
  }
}

// The browser's history. Each puzzle that is set up gets an entry, whose URL follows its game. An entry
// also names the game, so that Back and a reload find it as it was last left, however long its line.

import { announce, setText } from "./dom.js";
import { fragmentOf, sharedPartOf } from "./link.js";

/** @import { Game, Request, Scene, Solution } from "./types.js" */

/** @typedef {{id: string, time: number}} Stamp A game's id, and when it was on show. An entry has one as its state. */

/** @typedef {Stamp & {scene: string, fragment: string, solution?: Solution, isShared?: boolean}} Bookmark A game as it was last left. */

/** Safari refuses more than 100 changes of the URL in 30 seconds. */
const leastIntervalMilliseconds = 350;

/** Older games are left with what their URLs hold. The characters are about what a browser stores for a tab. */
const [mostBookmarks, mostCharacters] = [50, 5_000_000];

const storageKey = `slidesolver games ${location.pathname}`;

/** The API reference leads back to the last game by this fragment. */
const resume = "#resume";

export class Address {
  /** The latest comes last. */
  #bookmarks = storedBookmarks();
  /** The game of the current entry, once it has arrived. @type {{scene: Scene, game: Game, search: Request, time: number} | undefined} */
  #shown;
  #isWritten = true;
  #timer = 0;

  constructor() {
    addEventListener("pagehide", () => this.#bookmark());
    // A phone may drop a hidden tab with no further event.
    document.addEventListener("visibilitychange", () => document.hidden && this.#bookmark());
    // The browser may have kept this page as it was, while a later visit played on.
    addEventListener("pageshow", ({ persisted }) => {
      if (!persisted || (storedBookmarks().at(-1)?.time ?? 0) <= (this.#shown?.time ?? Infinity)) return;
      this.#shown = undefined;
      location.reload();
    });
  }

  /** Leaves the game on show, as the browser is at another entry. @returns {Bookmark | undefined} That entry's game, if it was played here. */
  arrive() {
    this.#bookmark();
    this.#shown = undefined;
    /** @type {Stamp | null} */
    const stamp = history.state;
    return location.hash === resume ? this.#bookmarks.at(-1) : this.#bookmarks.find(({ id, time }) => id === stamp?.id && time >= stamp.time);
  }

  /** Adds an entry for a scene's last game, or for a new one. @param {string} name */
  visit(name) {
    this.#write();
    const last = this.#bookmarks.findLast(({ scene }) => scene === name);
    history.pushState(last ? { id: last.id, time: last.time } : null, "", `#puzzle=${name}`);
  }

  /** @param {Scene} scene @param {Game} game @param {Request} search */
  follow(scene, game, search) {
    const isAnother = this.#shown && this.#shown.game.id !== game.id;
    if (isAnother) {
      this.#write();
      this.#bookmark();
      history.pushState(null, "");
    }
    const isFirst = isAnother || !this.#shown;
    this.#shown = { scene, game, search, time: Date.now() };
    this.#isWritten = false;
    if (isFirst || !this.#timer) this.#write();
  }

  async copy() {
    this.#write();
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

  #write() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (!this.#shown || this.#isWritten) return;
    const { scene, game, search, time } = this.#shown;
    history.replaceState({ id: game.id, time }, "", fragmentOf(scene, sharedPartOf(game), search));
    this.#isWritten = true;
    this.#timer = setTimeout(() => this.#write(), leastIntervalMilliseconds);
  }

  #bookmark() {
    if (!this.#shown) return;
    const { scene, game, search, time } = this.#shown;
    const { id, solution, isShared } = game;
    const latest = { id, time, scene: scene.name, fragment: fragmentOf(scene, game, search), solution, isShared };
    const others = this.#bookmarks.filter((bookmark) => bookmark.id !== id).slice(1 - mostBookmarks);
    let characters = latest.fragment.length;
    this.#bookmarks = [...others.slice(others.findLastIndex(({ fragment }) => (characters += fragment.length) > mostCharacters) + 1), latest];
    store(this.#bookmarks);
  }
}

/** @returns {Bookmark[]} */
function storedBookmarks() {
  try {
    return JSON.parse(sessionStorage.getItem(storageKey) ?? "[]");
  } catch {
    return []; // where storage is forbidden, the URL still holds the game
  }
}

/** Stores as many of the latest as the browser takes. @param {Bookmark[]} bookmarks */
function store(bookmarks) {
  try {
    sessionStorage.setItem(storageKey, JSON.stringify(bookmarks));
  } catch {
    if (bookmarks.length > 0) store(bookmarks.slice(1));
  }
}

// Playing by mouse, touch and keyboard.

import { opposite } from "./board.js";

/** @import { Board } from "./board.js" */

/** The way that each key slides a tile. @type {Record<string, string>} */
const keys = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };

/** In CSS pixels. Anything shorter is a tap. */
const shortestSwipe = 14;

/** @param {HTMLElement} frame @param {() => Board | undefined} boardOf @param {(steps: string[]) => void} play @param {() => boolean} isSearching */
export function listenForMoves(frame, boardOf, play, isSearching) {
  /** @type {{x: number, y: number, cell: number | undefined} | undefined} */
  let press;
  let wasSwipe = false;

  /** @param {number | undefined} cell */
  const stepsTo = (cell) => (cell === undefined ? [] : (boardOf()?.stepsTo(cell) ?? []));

  addEventListener("keydown", (event) => {
    const move = opposite[keys[event.key]];
    // Fields, lists, dialogs and the panels below have their own use for the arrows.
    const isTaken = event.target instanceof Element && event.target.closest("input, select, ol, dialog, #tree, #comparison");
    // Whoever waits for a search, or has left the board behind, means to scroll.
    if (!move || isTaken || isSearching() || !isInView(frame) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    play([move]);
  });
  frame.addEventListener("pointerdown", (event) => {
    press = { x: event.clientX, y: event.clientY, cell: cellAt(event, boardOf()) };
    wasSwipe = false;
  });
  // A touch that the browser takes for a scroll ends in pointercancel instead, and so moves nothing.
  addEventListener("pointercancel", () => (press = undefined));
  addEventListener("pointerup", (event) => {
    const way = press && wayOf(event.clientX - press.x, event.clientY - press.y);
    const steps = stepsTo(press?.cell);
    press = undefined;
    wasSwipe = Boolean(way);
    if (way && steps[0] === opposite[way]) play(steps);
  });
  // Taps are clicks, which is also what a screen reader sends.
  frame.addEventListener("click", (event) => {
    const steps = wasSwipe ? [] : stepsTo(cellAt(event, boardOf()));
    wasSwipe = false;
    if (steps.length > 0) play(steps);
  });
}

/** Whether the middle of the element is on screen. @param {HTMLElement} element */
function isInView(element) {
  const { y, height } = element.getBoundingClientRect();
  return height > 0 && y + height / 2 > 0 && y + height / 2 < innerHeight;
}

/** @param {number} x @param {number} y */
function wayOf(x, y) {
  if (Math.hypot(x, y) < shortestSwipe) return "";
  if (Math.abs(x) > Math.abs(y)) return x < 0 ? "left" : "right";
  return y < 0 ? "up" : "down";
}

/** @param {MouseEvent} event @param {Board | undefined} board */
function cellAt({ target, clientX, clientY }, board) {
  if (board && target instanceof HTMLCanvasElement) {
    const box = target.getBoundingClientRect();
    const along = (/** @type {number} */ share, /** @type {number} */ cells) => Math.max(0, Math.min(cells - 1, Math.floor(share * cells)));
    return along((clientY - box.y) / box.height, board.height) * board.width + along((clientX - box.x) / box.width, board.width);
  }
  return target instanceof HTMLElement && target.dataset.cell ? Number(target.dataset.cell) : undefined;
}

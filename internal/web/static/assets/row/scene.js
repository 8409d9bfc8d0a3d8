// The row of black and white tiles.

import { inspect } from "../api.js";
import { byId, fill, make, onEdit } from "../dom.js";
import { newGame } from "../game.js";
import { Row, colours, endsOf } from "./row.js";

/** @import { Controller } from "../controller.js" */
/** @import { Loader, Scene } from "../types.js" */

const route = "solve/black-white";
const classic = "BBB_WWW";
const cellsToALine = 13;

/** @param {string} text @returns {Loader} */
const read = (text) => async (_, signal) => {
  if (!text.trim()) throw new Error(`type a row of tiles, such as ${classic}`);
  const answer = await inspect(route, { board: text }, signal);
  return newGame(new Row(String(answer.board)), answer);
};

/** @param {Controller} controller @returns {Scene} */
export function rowScene(controller) {
  const field = byId("row-text", HTMLInputElement);
  const tray = byId("row", HTMLElement);
  let drawnBlank = 0;

  /** @param {number} cell */
  function buttonFor(cell) {
    const button = make("button", {}, make("span"));
    button.addEventListener("click", () => controller.moveByHand([`${cell}>${drawnBlank}`]));
    return button;
  }

  /** @param {Row} row @param {string | undefined} marked @param {number} milliseconds */
  function draw(row, marked, milliseconds) {
    const { cells } = row;
    const blank = cells.indexOf("_");
    if (tray.children.length !== cells.length) {
      tray.replaceChildren(...cells.map((_, cell) => buttonFor(cell)));
      tray.style.setProperty("--columns", String(Math.ceil(cells.length / Math.ceil(cells.length / cellsToALine))));
    }
    const discs = tray.querySelectorAll("span");
    for (const [cell, button] of [...tray.children].entries()) {
      button.ariaLabel = `Cell ${cell + 1}: ${colours[cells[cell]]}`;
      button.classList.toggle("movable", !row.whyIllegal(`${cell}>${blank}`));
      discs[cell].className = `disc ${colours[cells[cell]]}`;
    }
    if (marked) discs[endsOf(marked)[0]].classList.add("hinted");
    if (milliseconds > 0) hop(discs[drawnBlank], tray.children[blank], Math.abs(blank - drawnBlank) > 1, milliseconds);
    drawnBlank = blank;
  }

  onEdit("row-form", () => controller.change(read(field.value)));

  return {
    name: "black-white",
    route,
    algorithms: ["auto", "astar", "idastar", "best_first", "bfs", "dfs"],
    heuristics: ["none", "inversions"],
    help: "Pick a tile within three cells of the gap.",
    pace: 2,
    open: (link) => read(link.get("board") ?? classic),
    async shuffle(current, signal) {
      const isShown = current?.start.link().board === field.value;
      const { start } = current && isShown ? current : await read(field.value)(current, signal);
      return newGame(new Row(start.link().board).shuffled());
    },
    fillForm: (start) => fill(field, start.link().board),
    draw: (position, marked, milliseconds) => position instanceof Row && draw(position, marked, milliseconds),
  };
}

/** Brings a disc in from the cell that it left. @param {Element} disc @param {Element} origin @param {boolean} isHop @param {number} milliseconds */
function hop(disc, origin, isHop, milliseconds) {
  const from = origin.getBoundingClientRect();
  const to = (disc.parentElement ?? disc).getBoundingClientRect();
  const [x, y] = [from.x - to.x, from.y - to.y];
  const height = isHop ? to.height * 1.1 : 0;
  const arc = [0, 0.15, 0.3, 0.5, 0.7, 0.85, 1].map((offset) => ({
    offset,
    translate: `${x * (1 - offset)}px ${y * (1 - offset) - height * 4 * offset * (1 - offset)}px`,
  }));
  disc.animate(arc, { duration: milliseconds, easing: "ease-in-out" });
}

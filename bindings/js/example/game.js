// A game with hints and par, and no back end. It knows no rule of the puzzle: the solver deals, judges and hints.

import { createSolver } from "../src/browser.js"; // with a bundler: from "slidesolver"

/** @param {string} id */
const element = (id) => /** @type {HTMLSelectElement} */ (document.getElementById(id));
/** @param {unknown} text */
const say = (text) => (element("status").textContent = String(text));

const solver = await createSolver().catch((error) => {
  say(error);
  throw error;
});
const cells = Array.from({ length: 16 }, () => element("board").appendChild(document.createElement("button")));
let game = { board: /** @type {number[][]} */ ([]), par: 0, moves: 0, isSolved: false };
let hinting = new AbortController();
let lastAction = Promise.resolve();

/**
 * Runs the player's actions in order. Each makes a hint that is still being sought useless.
 * @param {() => Promise<void>} action
 */
function act(action) {
  hinting.abort();
  lastAction = lastAction.then(action).catch((error) => void say(error));
}

/** @param {number} [hinted] */
function draw(hinted) {
  game.board.flat().forEach((tile, cell) => {
    cells[cell].textContent = tile ? String(tile) : "";
    cells[cell].ariaLabel = tile ? null : "The gap";
    cells[cell].classList.toggle("hint", tile === hinted);
  });
  say(`${game.isSolved ? "Solved in" : "Moves:"} ${game.moves}, par ${game.par}.`);
}

async function deal() {
  const par = Number(element("par").value);
  const { boards, message } = await solver.generate({ width: 4, distance: par });
  if (boards.length === 0) throw new Error(message);
  game = { board: boards[0].board, par, moves: 0, isSolved: false };
  draw();
}

/** @param {number} cell */
async function slide(cell) {
  const tile = game.board.flat()[cell];
  if (!tile || game.isSolved) return;
  const { board, length, solved } = await solver.verify({ board: game.board, moves: [String(tile)], notation: "number" });
  game = { ...game, board, moves: game.moves + length, isSolved: solved };
  draw();
}

async function hint() {
  if (game.isSolved) return;
  const { signal } = (hinting = new AbortController());
  const { moves, optimal } = await solver.solve({ board: game.board, notation: "number", timeout_ms: 2000 }, { signal });
  if (signal.aborted) return;
  draw(Number(moves[0]));
  say(`Slide ${moves[0]}. You can finish in ${optimal ? "" : "at most "}${game.moves + moves.length}, par ${game.par}.`);
}

cells.forEach((button, cell) => (button.onclick = () => act(() => slide(cell))));
element("deal").onclick = element("par").onchange = () => act(deal);
element("hint").onclick = () => act(hint);
element("controls").disabled = false;
act(deal);

// Missionaries and cannibals: the form, and loading the boat by hand.

import { inspect } from "../api.js";
import { byId, fill, onClick, onEdit, setText, wholeNumberIn } from "../dom.js";
import { newGame } from "../game.js";
import { nameOf } from "../words.js";
import { RiverPicture } from "./picture.js";
import { River, loadOf, moveOf, nobody } from "./river.js";

/** @import { Controller } from "../controller.js" */
/** @import { Loader, Scene } from "../types.js" */
/** @import { Party, Puzzle } from "./river.js" */

const route = "solve/missionaries";

const rules = ["converted", "eaten"];

/** @type {Puzzle} */
const classic = { missionaries: 3, cannibals: 3, boat: 2, rule: "converted" };

/** @param {(name: "missionaries" | "cannibals" | "boat") => number} numberOf @param {string} rule @returns {Loader} */
const read = (numberOf, rule) => async (_, signal) => {
  const puzzle = { missionaries: numberOf("missionaries"), cannibals: numberOf("cannibals"), boat: numberOf("boat"), rule };
  const answer = await inspect(route, puzzle, signal);
  return newGame(new River({ ...puzzle, rule: answer.rule ?? rule }), answer);
};

/** @param {Controller} controller @returns {Scene} */
export function riverScene(controller) {
  const counts = { missionaries: byId("missionaries", HTMLInputElement), cannibals: byId("cannibals", HTMLInputElement), boat: byId("seats", HTMLInputElement) };
  const rule = byId("rule", HTMLSelectElement);
  rule.append(...rules.map((name) => new Option(nameOf(name), name)));
  const picture = new RiverPicture();
  let shown = new River(classic);
  /** Those who wait in the boat. They become a move only when it crosses. */
  let aboard = nobody;
  /** The move last pointed out, which took its load aboard. @type {string | undefined} */
  let offered;

  /** @param {keyof Party} group @param {number} change */
  function board(group, change) {
    const load = { ...aboard, [group]: Math.max(0, aboard[group] + change) };
    const reason = shown.whyNotAboard(load);
    if (!reason) aboard = load;
    controller.object(reason);
  }

  const cross = () => controller.moveByHand([moveOf(aboard)]);

  for (const group of /** @type {const} */ (["missionaries", "cannibals"])) {
    onClick(`more-${group}`, () => board(group, 1));
    onClick(`fewer-${group}`, () => board(group, -1));
  }
  onClick("cross", cross);
  byId("river", SVGSVGElement).addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    if (!(target instanceof SVGUseElement)) return target.closest("#boat") && cross();
    const group = target.href.baseVal === "#missionary" ? "missionaries" : "cannibals";
    if (target.closest("#boat")) return board(group, -1);
    if (target.closest(shown.isAcross ? "#far-bank" : "#near-bank")) return board(group, 1);
    controller.object("The boat is at the other bank.");
  });
  onEdit("river-form", () => controller.change(read((name) => wholeNumberIn(counts[name]), rule.value)));

  return {
    name: "missionaries",
    route,
    algorithms: ["auto", "astar", "idastar", "best_first", "bfs", "dfs"],
    heuristics: ["none", "crossings"],
    help: "Pick who gets into the boat, then cross.",
    pace: 1,
    open: (link) => read((name) => wholeNumberOf(name, link.get(name) ?? String(classic[name])), link.get("rule") ?? classic.rule),
    fillForm(start) {
      const puzzle = start.link();
      for (const [name, field] of Object.entries({ ...counts, rule })) fill(field, puzzle[name]);
    },
    draw(position, marked, milliseconds) {
      if (!(position instanceof River)) return;
      const hasMoved = JSON.stringify(position) !== JSON.stringify(shown);
      if (hasMoved) aboard = nobody;
      if (marked && (hasMoved || marked !== offered)) aboard = loadOf(marked);
      offered = marked;
      shown = position.copy();
      picture.draw(shown, aboard, milliseconds);
      setText("missionaries-aboard", String(aboard.missionaries));
      setText("cannibals-aboard", String(aboard.cannibals));
      setText("cross", shown.isAcross ? "← Cross" : "Cross →");
      byId("cross", HTMLElement).classList.toggle("hinted", marked === moveOf(aboard));
    },
    // The server's advice names the rule under which the puzzle can be solved, if there is one.
    remedies: ({ start }, { mentions = [] }) => mentions.filter(({ name }) => rules.includes(name)).map(({ name }) => ({
      label: "Use that rule",
      act: () => controller.change(read((count) => Number(start.link()[count]), name)),
    })),
  };
}

/** @param {string} name @param {string} text */
function wholeNumberOf(name, text) {
  if (!/^\d+$/.test(text)) throw new Error(`${name} must be a whole number`);
  return Number(text);
}

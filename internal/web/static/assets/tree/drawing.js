// Draws a search tree in a window that scrolls, and as a small map of the whole.

import { byId, make } from "../dom.js";
import { layOut } from "./layout.js";

/** @import { Place } from "./layout.js" */
/** @import { SearchTree, Snapshot } from "./tree.js" */

/** In CSS pixels, as study.css sets a node's type. */
const [characterWidth, lineHeight, padding, columnGap, rowGap] = [7.3, 14, 12, 10, 26];

/** The lines kept for the move to a state that is too large to sketch. */
const moveLines = 3;

const pane = byId("tree-window", HTMLElement);
const sheet = byId("tree-sheet", HTMLElement);
const map = byId("tree-map", SVGSVGElement);

/** A tree can have 20,000 nodes, so only those in or near the window get an element. */
export class TreeDrawing {
  /** @type {Map<number, Place>} */
  #places = new Map();
  /** @type {Map<number, HTMLElement>} */
  #cards = new Map();
  /** @type {(node: number) => HTMLElement} */
  #cardOf = () => make("div");
  /** From one column, and one row, to the next. */
  #pitch = { x: 1, y: 1 };

  constructor() {
    pane.addEventListener("scroll", () => this.#fillWindow());
    new ResizeObserver(() => this.#fillWindow()).observe(pane);
    map.addEventListener("click", ({ clientX, clientY }) => {
      const [box, { width, height }] = [map.getBoundingClientRect(), map.viewBox.baseVal];
      this.#centre(((clientX - box.x) / box.width) * width, ((clientY - box.y) / box.height) * height);
    });
  }

  /** Sizes the nodes for the widest that a tree will have. @param {SearchTree} tree */
  fit(tree) {
    const sketch = tree.positionOf(0).sketch();
    const lengths = tree.nodes.flatMap((_, node) => labelsOf(tree, node).map((line) => line.join(" ").length));
    const characters = Math.max(10, ...new Set(lengths), ...sketch.map((line) => line.length));
    const [width, height] = [Math.ceil(characters * characterWidth) + padding, ((sketch.length || moveLines) + 2) * lineHeight + padding];
    this.#pitch = { x: width + columnGap, y: height + rowGap };
    sheet.style.setProperty("--node-width", `${width}px`);
    sheet.style.setProperty("--node-height", `${height}px`);
  }

  /** @param {SearchTree} tree @param {Snapshot} snapshot */
  draw(tree, { open, closed, goal }) {
    const [opened, expanded] = [new Set(open), new Set(closed)];
    const places = (this.#places = layOut((node) => (expanded.has(node) ? tree.children[node] : [])));
    const columns = [...places.values()].reduce((most, { x }) => Math.max(most, x + 1), 1);
    const rows = [...places.values()].reduce((most, { depth }) => Math.max(most, depth + 1), 1);
    sheet.style.width = `${columns * this.#pitch.x}px`;
    sheet.style.height = `${rows * this.#pitch.y}px`;
    for (const svg of [byId("tree-edges", SVGSVGElement), map]) svg.setAttribute("viewBox", `0 0 ${columns} ${rows}`);

    const branch = [];
    for (let node = goal ?? closed[0] ?? 0; node > 0; node = tree.nodes[node].parent ?? 0) branch.push(node);
    this.#drawEdges(tree, "all", [...places.keys()]);
    this.#drawEdges(tree, "branch", branch);

    this.#cards.clear();
    this.#cardOf = (node) => {
      const list = expanded.has(node) ? "closed" : opened.has(node) ? "open" : "dropped";
      const mark = node === goal ? "goal" : node === closed[0] ? "current" : "";
      return cardOf(tree, node, `${list} ${mark}`.trim());
    };
    // The new children are below the node that was expanded.
    this.show(goal ?? closed[0] ?? 0, goal === undefined ? 0.5 : 0);
  }

  /** Scrolls to a node, or so many rows below it. @param {number} node */
  show(node, rowsBelow = 0) {
    const place = this.#places.get(node);
    if (place) this.#centre(place.x + 0.5, place.depth + 0.5 + rowsBelow);
    return this.#cards.get(node);
  }

  /** The map joins the nodes' centres. In the window an edge keeps to the gap between two rows. @param {SearchTree} tree @param {string} name @param {number[]} nodes */
  #drawEdges(tree, name, nodes) {
    const [straight, square] = [[""], [""]];
    for (const node of nodes) {
      const [from, to] = [this.#places.get(tree.nodes[node].parent ?? -1), this.#places.get(node)];
      if (!from || !to) continue;
      const start = `M${from.x + 0.5} ${from.depth + 0.5}`;
      straight.push(`${start}L${to.x + 0.5} ${to.depth + 0.5}`);
      square.push(`${start}v.5H${to.x + 0.5}v.5`);
    }
    byId(`map-${name}`, SVGPathElement).setAttribute("d", straight.join(""));
    byId(`tree-${name}`, SVGPathElement).setAttribute("d", square.join(""));
  }

  /** @param {number} column @param {number} row */
  #centre(column, row) {
    pane.scrollTo(column * this.#pitch.x - pane.clientWidth / 2, row * this.#pitch.y - pane.clientHeight / 2);
    this.#fillWindow();
  }

  #fillWindow() {
    const pitch = this.#pitch;
    const frame = { x: pane.scrollLeft / pitch.x, y: pane.scrollTop / pitch.y, width: pane.clientWidth / pitch.x, height: pane.clientHeight / pitch.y };
    for (const [name, value] of Object.entries(frame)) byId("tree-frame", SVGRectElement).setAttribute(name, String(value));
    const margin = 3;
    const near = [...this.#places].filter(([, { x, depth }]) =>
      x > frame.x - margin && x < frame.x + frame.width + margin && depth > frame.y - margin && depth < frame.y + frame.height + margin);
    this.#cards = new Map(near.map(([node, { x, depth }]) => {
      const card = this.#cards.get(node) ?? this.#cardOf(node);
      card.style.left = `${(x + 0.5) * pitch.x}px`;
      card.style.top = `${(depth + 0.5) * pitch.y}px`;
      return [node, card];
    }));
    byId("tree-nodes", HTMLElement).replaceChildren(...this.#cards.values());
  }
}

/** The words above and below a node's state. The score by which the search picks goes above. @param {SearchTree} tree @param {number} node */
function labelsOf(tree, node) {
  const { g, h } = tree.nodes[node];
  if (!tree.isInformed) return [[`n${node}`], [`g=${g}`]];
  const key = tree.keyOf(node);
  return [[`n${node}`, key], [`g=${g}`, `h=${h}`].filter((score) => score !== key)];
}

/** @param {SearchTree} tree @param {number} node @param {string} status */
function cardOf(tree, node, status) {
  const [head, foot] = labelsOf(tree, node).map((words) => make("div", {}, ...words.map((word) => make("span", {}, word))));
  const sketch = tree.positionOf(node).sketch();
  const state = sketch.length > 0 ? make("pre", {}, sketch.join("\n")) : make("p", {}, tree.describe(node));
  const title = `n${node}, ${status}: ${tree.describe(node)}`;
  return make("div", { class: `node ${status}`, role: "group", title, "data-node": String(node) }, head, state, foot);
}

/** @typedef {{x: number, depth: number}} Place In columns and rows from 0. Nodes of one depth are at least a column apart. */

/**
 * Places a tree from left to right, with each parent over the middle of its children.
 *
 * @param {(node: number) => number[]} childrenOf The root is node 0.
 * @returns {Map<number, Place>}
 */
export function layOut(childrenOf) {
  /** @type {Map<number, Place>} */
  const places = new Map();
  /** The first free column at each depth. @type {number[]} */
  const free = [];

  /** Moves a subtree right. @param {number} node @param {number} columns */
  function shift(node, columns) {
    const place = /** @type {Place} */ (places.get(node));
    place.x += columns;
    free[place.depth] = Math.max(free[place.depth] ?? 0, place.x + 1);
    if (columns > 0) childrenOf(node).forEach((child) => shift(child, columns));
  }

  /** @param {number} node @param {number} depth @returns {Place} */
  function put(node, depth) {
    const children = childrenOf(node);
    const below = children.map((child) => put(child, depth + 1));
    // A leaf was put as far left as it could go, which may be far from its siblings.
    for (let at = below.length - 2; at >= 0; at--) {
      if (childrenOf(children[at]).length === 0) below[at].x = below[at + 1].x - 1;
    }
    const least = free[depth] ?? 0;
    const place = { x: below.length > 0 ? (below[0].x + below[below.length - 1].x) / 2 : least, depth };
    places.set(node, place);
    shift(node, Math.max(0, least - place.x));
    return place;
  }

  put(0, 0);
  return places;
}

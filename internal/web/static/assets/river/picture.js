// Draws the river, its banks and the boat.

import { byId, setText } from "../dom.js";
import { labelsOf, minus, nobody, partyInWords } from "./river.js";

/** @import { Party, River } from "./river.js" */

/** A larger crowd is told by its number alone. */
const mostFigures = 12;

export class RiverPicture {
  #boat = byId("boat", SVGGElement);
  /** @type {River | undefined} */
  #drawn;
  #aboard = nobody;
  /** @type {Animation | undefined} */
  #crossing;

  /** @param {River} river @param {Party} aboard Those who wait in the boat. @param {number} milliseconds For a crossing from the last drawing. */
  draw(river, aboard, milliseconds) {
    const from = this.#drawn;
    const hasMoved = JSON.stringify(from) !== JSON.stringify(river);
    if (!hasMoved && JSON.stringify(aboard) === JSON.stringify(this.#aboard)) return;
    this.#drawn = river.copy();
    this.#aboard = aboard;
    if (hasMoved) this.#crossing?.cancel();
    this.#boat.style.transform = mooringOf(river);
    byId("river", SVGSVGElement).ariaLabel =
      `Near bank: ${partyInWords(river.near)}. Far bank: ${partyInWords(river.far())}. The boat is at the ${river.isAcross ? "far" : "near"} bank.`;
    if (from && hasMoved && milliseconds > 0) this.#cross(from, river, milliseconds);
    else if (this.#crossing?.playState !== "running") this.#moor();
  }

  /** @param {River} from @param {River} to @param {number} milliseconds */
  #cross(from, to, milliseconds) {
    const [fuller, emptier] = to.isAcross ? [from, to] : [to, from];
    drawParties(emptier.near, minus(fuller.near, emptier.near), fuller.far());
    this.#crossing = this.#boat.animate({ transform: [mooringOf(from), mooringOf(to)] }, { duration: milliseconds, easing: "ease-in-out" });
    this.#crossing.onfinish = () => this.#moor();
  }

  #moor() {
    const [river, aboard] = [this.#drawn, this.#aboard];
    if (river) drawParties(minus(river.near, river.isAcross ? nobody : aboard), aboard, minus(river.far(), river.isAcross ? aboard : nobody));
  }
}

/** @param {River} river */
function mooringOf({ isAcross }) {
  return `translate(${isAcross ? 356 : 244}px, 190px)`;
}

/** @param {Party} near @param {Party} aboard @param {Party} far */
function drawParties(near, aboard, far) {
  byId("near-bank", SVGGElement).replaceChildren(...bankOf(near));
  byId("far-bank", SVGGElement).replaceChildren(...bankOf(far));
  const most = aboard.missionaries + aboard.cannibals > 4 ? 2 : 4;
  const kinds = [...Array(Math.min(aboard.missionaries, most)).fill("missionary"), ...Array(Math.min(aboard.cannibals, most)).fill("cannibal")];
  const gap = kinds.length > 3 ? 26 : 34;
  byId("passengers", SVGGElement).replaceChildren(...kinds.map((kind, seat) => figure(kind, (seat - (kinds.length - 1) / 2) * gap, -4, 1.1)));
  setText("boat-load", most === 2 ? `${aboard.missionaries} + ${aboard.cannibals}` : "");
}

/** @param {Party} party */
function bankOf(party) {
  const [missionaries, cannibals] = labelsOf(party);
  return [
    ...crowd("missionary", party.missionaries, 90),
    shape("text", { y: 182 }, missionaries),
    ...crowd("cannibal", party.cannibals, 280),
    shape("text", { y: 372 }, cannibals),
  ];
}

/** @param {string} kind @param {number} count @param {number} middle */
function crowd(kind, count, middle) {
  const shown = Math.min(count, mostFigures);
  const [perRow, scale] = shown <= 3 ? [3, 1.5] : [4, 1];
  const rows = Math.ceil(shown / perRow);
  return Array.from({ length: shown }, (_, at) => {
    const row = Math.floor(at / perRow);
    const inRow = Math.min(perRow, shown - row * perRow);
    return figure(kind, ((at % perRow) - (inRow - 1) / 2) * 36 * scale, middle + 22 - (rows - 1 - row) * 40, scale);
  });
}

/** @param {string} kind @param {number} x @param {number} y @param {number} scale */
function figure(kind, x, y, scale) {
  return shape("use", { href: `#${kind}`, transform: `translate(${x} ${y}) scale(${scale})` });
}

/** @param {string} tag @param {Record<string, string | number>} attributes */
function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

/** The tiles of a real puzzle, as they are entered in reading order. Nothing here touches the screen. */
export class Entry {
  /** How many cells the board has. */
  cells = 0;
  /** The cell that the next tile fills, or -1 when all are filled. */
  cursor = 0;
  /** A typed digit that may yet be the first of two. @type {number | undefined} */
  digit;
  /** All that was entered. What does not fit a smaller board is hidden, and comes back with the larger. @type {(number | undefined)[]} */
  #entered = [];
  /** The tile that was entered last, unless the cursor has been moved since. @type {number | undefined} */
  #last;

  /** The tile in each cell, where it has one. 0 is the gap. */
  get tiles() {
    return Array.from({ length: this.cells }, (_, cell) => this.#entered[cell]).map((tile) => (tile !== undefined && tile < this.cells ? tile : undefined));
  }

  /** @param {number} cells */
  resize(cells) {
    this.cells = cells;
    this.moveTo(this.tiles.indexOf(undefined));
  }

  clear() {
    this.#entered = [];
    this.moveTo(0);
  }

  /** @param {number} cell */
  moveTo(cell) {
    this.cursor = cell;
    this.digit = this.#last = undefined;
  }

  /** A tile that stands elsewhere changes places with the cursor's. The same tile twice running is a double tap. @param {number} tile */
  enter(tile) {
    this.endNumber();
    if (this.cursor < 0 || tile === this.#last) return;
    const entered = this.#entered;
    const put = (/** @type {number} */ cell, /** @type {number} */ next) => {
      if (entered.includes(next)) entered[entered.indexOf(next)] = entered[cell];
      entered[cell] = next;
    };
    put(this.cursor, tile);
    const { tiles } = this;
    const unused = [...tiles.keys()].filter((other) => !tiles.includes(other));
    if (unused.length === 1) put(tiles.indexOf(undefined), unused[0]);
    const next = this.tiles.indexOf(undefined, this.cursor);
    this.moveTo(next >= 0 ? next : this.tiles.indexOf(undefined));
    this.#last = tile;
  }

  /** @param {number} digit */
  type(digit) {
    const both = this.digit === undefined ? Infinity : this.digit * 10 + digit;
    if (both < this.cells) {
      this.digit = undefined;
      return this.enter(both);
    }
    this.endNumber();
    if (digit > 0 && digit * 10 < this.cells && this.cursor >= 0) this.digit = digit;
    else if (digit < this.cells) this.enter(digit);
  }

  /** Takes a waiting digit as a whole number. */
  endNumber() {
    const { digit } = this;
    this.digit = undefined;
    if (digit !== undefined) this.enter(digit);
  }

  erase() {
    const isAtWork = this.digit !== undefined || this.tiles[this.cursor] !== undefined;
    const cell = isAtWork ? this.cursor : Math.max(0, (this.cursor < 0 ? this.cells : this.cursor) - 1);
    this.#entered[cell] = undefined;
    this.moveTo(cell);
  }
}

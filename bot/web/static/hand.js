// The cards that the player has picked up, by pointer or by key, and putting them down.

/** @import { Card } from "./card.js" */
/** @import { Cards, Intent, Round } from "./round.js" */
/** @import { Table } from "./shapes.js" */
/** @import { Stage } from "./stage.js" */

import { hiddenIn } from "./layout.js";
import { sizeIn } from "./round.js";

export class Hand {
  /** @type {Cards | null} */
  held = null;
  /** @type {Cards | null} Where the keyboard is. */
  cursor = null;
  /** @type {number | null} */
  aimed = null;
  round;
  #stage;
  #submit;

  /**
   * @param {Round} round
   * @param {Stage} stage
   * @param {(intent: Intent, dropped: Card[]) => boolean} submit  False if it cannot be sent.
   */
  constructor(round, stage, submit) {
    this.round = round;
    this.#stage = stage;
    this.#submit = submit;
  }

  /** The columns on which what is held fits, each with the number of moves that it takes. */
  get costs() {
    const { held, round } = this;
    /** @type {Map<number, number>} */
    const costs = new Map();
    for (const column of this.#stage.lanes.keys()) {
      if (held && round.find(held, column)) costs.set(column, round.cost(held, column));
    }
    return costs;
  }

  get targets() {
    return [...this.costs.keys()];
  }

  /**
   * A card that is about to turn counts, so that a quick player need not wait for it.
   * @param {number} column
   */
  faceUp(column) {
    const { piles, table } = this.round;
    const pile = piles?.columns[column] ?? [];
    return table?.over || table?.paused ? 0 : pile.length - hiddenIn(pile);
  }

  /**
   * @param {number} source
   * @param {number} size  With 0, the column as a whole.
   * @returns {Cards | null}
   */
  cards(source, size) {
    const count = size || (this.round.settled?.movable[source] ?? 1);
    if (!count || count > this.faceUp(source)) return null;
    const pile = this.round.piles?.columns[source] ?? [];
    const index = pile.length - count;
    return { source, index, size: count, head: pile[index], loose: !size };
  }

  /** @param {Cards} cards */
  canLift(cards) {
    const table = this.round.settled;
    return !table || cards.size <= table.movable[cards.source] || !!this.round.find(cards, null);
  }

  /**
   * Whether they are of mixed suits, and can go somewhere in several moves.
   * @param {Cards | null} cards
   */
  isPile(cards) {
    return cards !== null && this.round.cost(cards, null) > 1;
  }

  /** @param {Cards | null} cards */
  hold(cards) {
    [this.held, this.aimed] = [cards, null];
    this.mark();
  }

  /**
   * @param {Cards} cards
   * @param {number | null} target  With none, their best place.
   * @param {Card[]} dropped
   * @returns {boolean} Whether they went.
   */
  play(cards, target, dropped = []) {
    /** @type {Intent} */
    const intent = { ask: { do: "move" }, cards, target };
    const shaken = dropped.length ? [] : this.#stage.cards(cards.source, cards.size);
    [this.held, this.aimed] = [null, null];
    const went = this.#submit(intent, dropped) && !intent.illegal;
    if (!went) for (const card of shaken) card.shake();
    this.mark();
    return went;
  }

  /** Let go of cards that are no longer as they were picked up. */
  check() {
    const { piles, table } = this.round;
    /** @param {Cards} cards */
    const gone = (cards) => !piles || table?.paused || sizeIn(piles, cards) !== cards.size;
    if (this.held && gone(this.held)) this.held = null;
    if (this.cursor && (this.cursor.loose || gone(this.cursor))) {
      this.cursor = this.cards(this.cursor.source, 0);
    }
  }

  /** Light up what is held and where it fits, or else the hint. */
  mark() {
    this.check();
    const table = this.round.settled;
    const hint = this.held ? null : table?.hint;
    const route = Array.isArray(hint) ? hint : null;
    this.#stage.mark({
      movable: table && liftable(table),
      costs: this.costs,
      lit: route ? { source: route[0], size: route[2] } : this.held,
      cursor: this.held ? null : this.cursor,
      targets: route ? [route[1]] : this.targets,
      aimed: this.aimed,
      stock: hint === "draw",
      lifted: Boolean(this.held?.dragged),
    });
  }
}

/**
 * How many cards can leave each column, as one run or as a pile.
 * @param {Table} table
 */
function liftable({ movable, legal }) {
  const most = [...movable];
  for (const [source, , size] of legal) most[source] = Math.max(most[source], size);
  return most;
}

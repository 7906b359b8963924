// The 104 cards. Given new piles, it works out which cards have moved, and sends them there.

/** @import { Face, Piles, Spot } from "./shapes.js" */

import { Card } from "./card.js";
import { COLUMNS, RUN } from "./layout.js";

export const STOCK = COLUMNS;
export const RUNS = COLUMNS + 1;
const PACK = 104;
const RANKS = [..."A23456789TJQK"];
const LONGEST_CASCADE_MS = 900;

export class Deck {
  cards = Array.from({ length: PACK }, () => new Card());
  /** @type {Card[][]} The ten columns, the stock and the finished runs. */
  piles = [];
  /** @type {string[]} The finished runs' suits, in the order in which they left. */
  #suits = [];

  /** @param {HTMLElement} layer */
  constructor(layer) {
    layer.append(...this.cards.map((card) => card.element));
    this.gather();
  }

  get restsAt() {
    return Math.max(...this.cards.map((card) => card.restsAt));
  }

  /** Put them all in the stock, face down. */
  gather() {
    this.piles = Array.from({ length: RUNS + 1 }, (_, at) => (at === STOCK ? [...this.cards] : []));
    this.#suits = [];
    for (const card of this.cards) card.turnTo(null, true);
  }

  /**
   * @param {Piles} piles
   * @param {Spot[][]} spots
   * @param {number} fullWidth
   * @param {(card: Card) => boolean} atOnce
   */
  show(piles, spots, fullWidth, atOnce) {
    const faces = this.#faces(piles);
    const fromStock = new Set(this.piles[STOCK]);
    const moved = this.#rearrange(faces);
    const delays = this.#cascade(moved, fromStock);
    this.piles.forEach((pile, at) => {
      const packet = at === STOCK ? COLUMNS : at === RUNS ? RUN : 1;
      pile.forEach((card, index) => {
        const still = atOnce(card);
        const flies = moved.has(card) && !still;
        card.goTo(spots[at][index], fullWidth, flies ? (delays.get(card) ?? 0) : undefined);
        card.turnTo(faces[at][index], still);
        if (card.element.dataset.pile !== String(at)) card.element.dataset.pile = String(at);
        card.element.classList.toggle("under", (index + 1) % packet > 0);
      });
    });
  }

  /**
   * @param {Piles} piles
   * @returns {Face[][]}
   */
  #faces({ columns, draws, finished }) {
    const fresh = [...finished];
    const kept = this.#suits.filter((suit) => {
      const found = fresh.indexOf(suit);
      return found >= 0 && fresh.splice(found, 1);
    });
    this.#suits = [...kept, ...fresh];
    const runs = this.#suits.flatMap((suit) => RANKS.map((rank) => rank + suit));
    return [...columns, Array(draws * COLUMNS).fill(null), runs];
  }

  /**
   * A card stays where it could be the one that is wanted, turned one way or the other.
   * @param {Face[][]} faces
   */
  #rearrange(faces) {
    /** @type {Card[]} */
    const loose = [];
    this.piles.forEach((pile, at) => {
      const wanted = faces[at];
      const parts = pile.findIndex(
        ({ face }, index) => index >= wanted.length || (face && (wanted[index] ?? face) !== face),
      );
      if (parts >= 0) loose.push(...pile.splice(parts));
    });
    const moved = new Set(loose);
    for (const exactly of [true, false]) {
      faces.forEach((wanted, at) => {
        wanted.forEach((face, index) => {
          if (this.piles[at][index]) return;
          const found = loose.findLastIndex((card) => !exactly || card.face === face);
          if (found >= 0) [this.piles[at][index]] = loose.splice(found, 1);
        });
      });
    }
    return moved;
  }

  /**
   * Cards leave the stock row by row, and a finished run leaves Ace first.
   * @param {Set<Card>} moved
   * @param {Set<Card>} fromStock
   */
  #cascade(moved, fromStock) {
    const dealt = this.piles
      .slice(0, COLUMNS)
      .flatMap((pile) =>
        pile.filter((card) => fromStock.has(card)).map((card, row) => ({ card, row })),
      )
      .sort((one, other) => one.row - other.row)
      .map(({ card }) => card);
    const leaving = this.piles[RUNS].filter((card) => moved.has(card));
    /** @type {Map<Card, number>} */
    const delays = new Map();
    for (const cards of [dealt, leaving]) {
      const step = Math.min(32, LONGEST_CASCADE_MS / cards.length);
      for (const [place, card] of cards.entries()) delays.set(card, Math.round(place * step));
    }
    return delays;
  }
}

// The table on the screen: its columns, the cards on them, and what is lit.

/** @import { Piles, Route, Spot } from "./shapes.js" */
/** @import { Frame, Layout, Lens } from "./layout.js" */
/** @import { Card } from "./card.js" */

import { transformTo } from "./card.js";
import { celebrate } from "./celebration.js";
import { Deck, RUNS, STOCK } from "./deck.js";
import { byId, drawing, make, mayAnimate } from "./dom.js";
import {
  COLUMNS,
  TALL,
  fanned,
  fullWidth,
  hiddenIn,
  laneMiddle,
  layOut,
  wreath,
} from "./layout.js";
import { sameCards } from "./round.js";
import { sound, soundChange } from "./sound.js";
import { clearing, floor, follow, whenWordsMove } from "./talk.js";
import { phrase } from "./words.js";

/**
 * @typedef {object} Marks
 * @property {number[] | null} movable  Null while it is not known.
 * @property {{source: number, size: number} | null} lit
 * @property {{source: number, size: number} | null} cursor
 * @property {number[]} targets
 * @property {Map<number, number>} costs  How many moves it takes to reach each target.
 * @property {number | null} aimed  The target that a drop would choose.
 * @property {boolean} stock
 * @property {boolean} lifted  The lit cards are being dragged.
 */

/** @type {Marks} */
const UNMARKED = {
  movable: null,
  lit: null,
  cursor: null,
  targets: [],
  costs: new Map(),
  aimed: null,
  stock: false,
  lifted: false,
};

export class Stage {
  lanes = Array.from({ length: COLUMNS }, (_, column) => lane(column));
  #layer = byId("cards");
  #deck = new Deck(this.#layer);
  #costs = this.lanes.map(() => this.#layer.appendChild(make("div", "cost")));
  /** @type {Piles} */
  #piles = { columns: this.lanes.map(() => []), draws: 0, finished: [] };
  /** @type {Lens | null} */
  #lens = null;
  #won = false;
  #timer = 0;
  /** @type {Marks | null} */
  #marks = null;
  /** @type {(() => void) | null} */
  #endParty = null;
  /** @type {Frame} */
  frame;
  /** @type {Layout} */
  layout;

  constructor() {
    byId("lanes").append(...this.lanes);
    byId("runs").append(...Array.from({ length: 8 }, () => make("span", "slot")));
    this.frame = this.#measure();
    this.layout = layOut(this.#piles, this.frame, null);
    const drawn = () => this.layout.spots.flat().length > 0;
    const remeasure = () => {
      const before = JSON.stringify(this.frame);
      this.frame = this.#measure();
      if (JSON.stringify(this.frame) === before) return;
      if (drawn()) this.#without(this.#deck.cards, () => this.#draw(true));
    };
    addEventListener("scroll", remeasure, { passive: true });
    whenWordsMove(() => drawn() && this.#draw(false));
    const resized = new ResizeObserver(remeasure);
    for (const id of ["room", "lanes", "runs"]) resized.observe(byId(id));
  }

  /**
   * Start on another round.
   * @param {Piles} piles
   * @param {boolean} dealing
   * @param {boolean} won
   */
  begin(piles, dealing, won) {
    this.#stopCelebrating();
    [this.#piles, this.#lens, this.#won] = [piles, null, won];
    this.frame = this.#measure();
    const { cards } = this.#deck;
    const [pack] = fanned(this.frame.stock, 1, 5, 1);
    this.#without(cards, () => {
      this.#deck.gather();
      if (!dealing) this.#draw(true);
      else for (const card of cards) card.goTo(pack, fullWidth(this.frame));
    });
    if (dealing) this.#draw(false);
  }

  /**
   * @param {Piles} piles
   * @param {boolean} won
   * @param {Card[]} dropped  These are in their place at once.
   */
  show(piles, won, dropped = []) {
    if (this.#won) return;
    clearTimeout(this.#timer);
    if (!sameCards(piles, this.#piles)) this.#lens = null;
    soundChange(this.#piles, piles);
    this.#piles = piles;
    this.#without(dropped, () => this.#draw((card) => dropped.includes(card)));
    if (won) {
      const rested = Math.max(0, this.#deck.restsAt - performance.now());
      this.#timer = setTimeout(() => this.#celebrate(), rested);
    }
  }

  /**
   * One of several positions that follow each other quickly. Nothing is lit in it.
   * @param {Piles} piles
   */
  showInPassing(piles) {
    this.#marks = { ...UNMARKED, movable: piles.columns.map((pile) => pile.length) };
    this.show(piles, false);
  }

  /** Cards that are on their way are there at once. */
  hurry() {
    if (this.#won || this.#deck.restsAt < performance.now()) return;
    for (const card of this.#deck.cards) card.restsAt = 0;
    for (const animation of this.#layer.getAnimations({ subtree: true })) animation.finish();
  }

  /** @param {Marks} marks */
  mark(marks) {
    this.#marks = marks;
    const { movable, lit, cursor, targets, aimed } = marks;
    this.#deck.piles.forEach((pile, at) => {
      pile.forEach(({ element: { classList }, face }, index) => {
        const size = pile.length - index;
        const bare = size === 1 || (lit?.source === at && size === lit.size + 1 && marks.lifted);
        classList.toggle("covered", at < COLUMNS && !bare);
        if (movable) classList.toggle("stuck", Boolean(face) && size > movable[at]);
        classList.toggle("lit", lit?.source === at && size <= lit.size);
        classList.toggle("cursor", cursor?.source === at && size <= cursor.size);
        classList.toggle(
          "target",
          size === 1 && (at === STOCK ? marks.stock : targets.includes(at)),
        );
        classList.toggle("aimed", size === 1 && at === aimed);
      });
    });
    this.lanes.forEach(({ classList }, column) => {
      classList.toggle("lit", lit?.source === column);
      classList.toggle("target", targets.includes(column));
      classList.toggle("aimed", column === aimed);
      classList.toggle("empty", !this.#deck.piles[column].length);
    });
    this.#showCosts(marks);
  }

  /**
   * @param {number} column
   * @param {number} size
   */
  cards(column, size) {
    return this.#deck.piles[column].slice(-size);
  }

  /**
   * @param {number} x
   * @returns {number | null} Null on the felt well to the side of the columns.
   */
  columnAt(x) {
    const { left, width } = this.frame.field;
    if (Math.abs(x - left - width / 2) > width * 0.55) return null;
    return Math.max(0, Math.min(COLUMNS - 1, Math.floor((COLUMNS * (x - left)) / width)));
  }

  /**
   * How many cards there are from the one at this height to the column's end, or 0 below them.
   * @param {number} column
   * @param {number} y
   * @param {number} slack  A finger may land this far under the last card.
   */
  sizeAt(column, y, slack) {
    const spots = this.layout.spots[column];
    const half = (this.layout.width * TALL) / 2;
    const index = spots.findLastIndex((spot) => spot.y - half <= y);
    return index < 0 || y > spots[index].y + half + slack ? 0 : spots.length - index;
  }

  /**
   * Open a folded column round a card.
   * @param {number} column
   * @param {number} size
   * @returns {boolean} Whether that card was folded away.
   */
  unfold(column, size) {
    const spots = this.layout.spots[column];
    const index = spots.length - size;
    const faceUp = size > 1 && index >= hiddenIn(this.#piles.columns[column]);
    if (!faceUp || spots[index + 1].y - spots[index].y > 0.4 * this.layout.width) return false;
    const folded = spots[index].print === 0;
    this.#lens = { column, index };
    this.#draw(false);
    return folded;
  }

  /**
   * @param {Card[]} cards
   * @param {Spot} head  Where the first of them is.
   * @param {number} lift  How much larger they are in the hand.
   */
  drag(cards, head, lift) {
    const strip = Math.max(0.41 * head.width, (cards[1]?.spot.y ?? 0) - cards[0].spot.y);
    const lean = Math.tan(((head.turn ?? 0) * Math.PI) / 180);
    cards.forEach((card, place) => {
      const down = place * strip * lift;
      const spot = { ...head, width: head.width * lift, x: head.x - down * lean, y: head.y + down };
      card.dragTo(spot, fullWidth(this.frame), place);
    });
  }

  /** @param {Card[]} cards */
  slideBack(cards) {
    for (const card of cards) card.goTo(card.spot, fullWidth(this.frame), 0);
  }

  /**
   * Ghosts of the cards make the hinted move.
   * @param {Route} route
   */
  demonstrate([source, target, size]) {
    if (!mayAnimate()) return;
    const columns = this.#piles.columns.map((pile) => [...pile]);
    columns[target].push(...columns[source].splice(-size));
    const after = layOut({ ...this.#piles, columns }, this.frame, null, floor());
    const ends = after.spots[target].slice(-size);
    this.cards(source, size).forEach((card, place) => {
      const ghost = make("div", "card lit ghost", card.paper.cloneNode(true));
      const [from, to] = [card.spot, ends[place]].map((at) =>
        transformTo(at, fullWidth(this.frame)),
      );
      const frames = [
        { transform: from, opacity: 0.9, easing: "ease-in-out" },
        { transform: to, opacity: 0.9, offset: 0.55 },
        { transform: to, opacity: 0.9, offset: 0.8 },
        { transform: to, opacity: 0 },
      ];
      this.#layer.appendChild(ghost).animate(frames, 1100).onfinish = () => ghost.remove();
    });
  }

  #measure() {
    const [lanes, stock, runs] = ["lanes", "stock", "runs"].map((id) =>
      byId(id).getBoundingClientRect(),
    );
    const numbers = this.lanes[0].firstElementChild?.getBoundingClientRect().bottom ?? lanes.top;
    const top = numbers + 3;
    const field = new DOMRect(lanes.left, top, lanes.width, lanes.bottom - top - 4);
    const frame = { field, stock, runs };
    byId("room").style.setProperty("--full", `${fullWidth(frame)}px`);
    return frame;
  }

  /** @param {boolean | ((card: Card) => boolean)} atOnce */
  #draw(atOnce) {
    this.layout = layOut(this.#piles, this.frame, this.#lens, floor());
    follow(this.layout, this.frame);
    const { spots, width } = this.layout;
    if (this.#won) spots[RUNS] = wreath(clearing(this.frame.field), spots[RUNS].length);
    const still = typeof atOnce === "boolean" ? () => atOnce : atOnce;
    this.#deck.show(this.#piles, spots, fullWidth(this.frame), still);
    byId("lanes").style.setProperty("--width", `${width}px`);
    byId("room").classList.toggle("won", this.#won);
    for (const ghost of this.#layer.querySelectorAll(".ghost")) ghost.remove();
    if (this.#marks) this.mark(this.#marks);
  }

  /**
   * Make a change in which these cards do not glide.
   * @param {Card[]} cards
   * @param {() => void} change
   */
  #without(cards, change) {
    for (const card of cards) card.element.classList.add("still");
    change();
    if (cards.length) this.#layer.getBoundingClientRect(); // has the browser take it in
    for (const card of cards) card.element.classList.remove("still");
  }

  /**
   * Over each column that would take a pile, how many moves that costs.
   * @param {Marks} marks
   */
  #showCosts({ costs, aimed }) {
    const piles = [...costs].filter(([, moves]) => moves > 1);
    this.#costs.forEach((label, column) => {
      const moves = costs.get(column) ?? 0;
      const inFull = piles.length === 1 || column === aimed;
      const text = moves < 2 ? "" : inFull ? phrase("pileCost", { moves }) : `${moves}×`;
      if (label.textContent !== text) label.textContent = text;
      if (!text) return;
      const { left, right, top } = this.frame.field;
      const middle = laneMiddle(this.frame, column) - label.offsetWidth / 2;
      const x = Math.max(left, Math.min(middle, right - label.offsetWidth));
      label.style.transform = `translate(${x}px, ${top}px) translateY(-100%)`;
      label.style.zIndex = inFull ? "601" : "";
    });
  }

  #celebrate() {
    this.#won = true;
    byId("room").classList.add("won");
    sound("win");
    const [cards, free] = [this.#deck.piles[RUNS], clearing(this.frame.field)];
    wreath(free, cards.length).forEach((spot, place) => {
      cards[place].goTo(spot, fullWidth(this.frame), 9 * place);
    });
    this.#endParty = celebrate(this.#layer, free, this.#piles.finished);
  }

  #stopCelebrating() {
    clearTimeout(this.#timer);
    this.#endParty?.();
    this.#endParty = null;
  }
}

/** @param {number} column */
function lane(column) {
  const gap = make("span", "gap", drawing("-55 -55 110 110", "spider"));
  const button = make("button", "lane", make("span", "number", String(column + 1)), gap);
  button.type = "button";
  return button;
}

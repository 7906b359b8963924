// Playing by keyboard, and by a screen reader's own ways of pressing a button.

/** @import { Hand } from "./hand.js" */
/** @import { Stage } from "./stage.js" */

import { byId } from "./dom.js";
import { announce, announceHeld, nameCards } from "./speech.js";
import { phrase } from "./words.js";

/** @type {Record<string, string>} */
const VERBS = { d: "draw", h: "hint", a: "auto", u: "undo", r: "redo", n: "ask-deal" };
const MAY_REPEAT = ["auto", "undo", "redo"];

export class Keys {
  #last = 0;
  #pointedAt = -Infinity;
  #hand;
  #stage;
  #ask;
  #cancelDrag;

  /**
   * @param {Hand} hand
   * @param {Stage} stage
   * @param {(verb: string) => void} ask
   * @param {() => void} cancelDrag
   */
  constructor(hand, stage, ask, cancelDrag) {
    this.#hand = hand;
    this.#stage = stage;
    this.#ask = ask;
    this.#cancelDrag = cancelDrag;
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("pointerup", (event) => (this.#pointedAt = event.timeStamp), true);
    stage.lanes.forEach((lane, column) => {
      lane.addEventListener("focus", () => {
        this.#last = column;
        this.#point(lane.matches(":focus-visible") ? column : null, 0);
      });
      lane.addEventListener("blur", () => this.#point(null, 0));
      lane.addEventListener("click", (event) => {
        // A click that follows a pointer has been dealt with as a tap.
        if (event.timeStamp - this.#pointedAt > 500) this.#choose(column);
      });
    });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (byId("sheet").hasAttribute("open") || event.altKey) return;
    // On a keyboard of another script, the key in the Latin letter's place does its work.
    const latin = /^[a-z]$/i.test(event.key) ? event.key : /^Key(.)$/.exec(event.code)?.[1];
    const letter = latin?.toLowerCase() ?? "";
    let verb = VERBS[letter];
    if (event.ctrlKey || event.metaKey) {
      if (letter === "z") verb = event.shiftKey ? "redo" : "undo";
      else if (letter === "y" && event.ctrlKey) verb = "redo";
      else return;
    }
    if (!verb && !this.#steer(event)) return;
    event.preventDefault();
    if (verb && (!event.repeat || (MAY_REPEAT.includes(verb) && !this.#hand.round.busy))) {
      this.#ask(verb);
    }
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key is one of ours.
   */
  #steer({ key, repeat }) {
    const piles = [...this.#stage.lanes, byId("stock")];
    const at = piles.findIndex((pile) => pile.contains(document.activeElement));
    const onColumn = at >= 0 && at < this.#stage.lanes.length;
    if (key === "Escape") {
      if (this.#hand.held) announce(phrase("putBack"));
      this.#cancelDrag();
      this.#hand.hold(null);
    } else if (key === "Enter" || key === " ") {
      if (!onColumn) return false;
      if (!repeat) this.#choose(at);
    } else if (!key.startsWith("Arrow")) {
      return false;
    } else if (at < 0) {
      piles[this.#last].focus();
    } else if (key === "ArrowLeft" || key === "ArrowRight") {
      piles.at((at + (key === "ArrowLeft" ? -1 : 1)) % piles.length)?.focus();
    } else if (onColumn) {
      this.#climb(at, key === "ArrowUp" ? 1 : -1);
    }
    return true;
  }

  /**
   * @param {number | null} column
   * @param {number} size
   */
  #point(column, size) {
    this.#hand.cursor = column === null ? null : this.#hand.cards(column, size);
    this.#hand.mark();
  }

  /**
   * @param {number} column
   * @param {number} by
   */
  #climb(column, by) {
    const hand = this.#hand;
    const holding = hand.held?.source === column;
    const from = (holding ? hand.held : (hand.cursor ?? hand.cards(column, 0)))?.size;
    if (!from || (hand.held && !holding)) return;
    const size = Math.max(1, Math.min(hand.faceUp(column), from + by));
    this.#point(column, size);
    const cards = hand.cursor;
    if (!cards) return;
    this.#stage.unfold(column, size);
    if (holding) hand.hold(hand.canLift(cards) ? cards : null);
    if (hand.held) announceHeld(hand.held, hand.costs);
    else if (hand.canLift(cards)) announce(nameCards(cards));
    else announce(phrase("cannotLift", { cards: nameCards(cards) }));
  }

  /** @param {number} column */
  #choose(column) {
    const hand = this.#hand;
    const { held } = hand;
    if (held?.source === column) {
      hand.hold(null);
      announce(phrase("putBack"));
    } else if (held) {
      if (!hand.play(held, column)) hand.hold(held);
      this.#point(column, 0);
    } else {
      const cards = hand.cursor?.source === column ? hand.cursor : hand.cards(column, 0);
      if (!cards) return;
      if (!hand.canLift(cards)) hand.play(cards, null);
      else {
        hand.hold(cards);
        announceHeld(cards, hand.round.settled && hand.costs);
      }
    }
  }
}

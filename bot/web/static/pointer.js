// Mouse, pen and finger: dragging, tapping, and tapping twice.

/** @import { Card } from "./card.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Cards } from "./round.js" */
/** @import { Spot } from "./shapes.js" */
/** @import { Stage } from "./stage.js" */

import { device } from "./device.js";
import { byId } from "./dom.js";
import { COLUMNS, laneMiddle } from "./layout.js";
import { TWICE_MS, distance } from "./presses.js";
import { say } from "./talk.js";
import { phrase } from "./words.js";

// A press that never strays further than this is a tap, even if it has lifted a card.
const SLIP_PX = 15;
const TWICE_PX = 24;
// Two taps this close are on one card, even with a column's edge between them.
const SAME_SPOT_PX = 10;
// A card that lies this many lanes from a column where it fits is taken to be meant for it.
const PULL = 0.6;

/**
 * @typedef {object} Press
 * @property {PointerEvent} down
 * @property {number} column
 * @property {number} size  From the card that was pressed to the column's end, or 0 on the felt.
 * @property {Cards | null} held  Before the press.
 * @property {boolean} blind  It skipped moves that have changed this column.
 * @property {number} strayed  The furthest that the pointer has been from where it came down.
 * @property {{cards: Card[], held: Cards, from: Spot, x: number, tilt: number}} [drag]
 */

export class Pointer {
  /** @type {Press | null} */
  #press = null;
  /** @type {{down: PointerEvent, column: number, second: () => void} | null} */
  #lastTap = null;
  #hand;
  #stage;
  #catchUp;

  /**
   * @param {Hand} hand
   * @param {Stage} stage
   * @param {() => boolean} catchUp  Brings the cards on the screen up to date, if it may.
   */
  constructor(hand, stage, catchUp) {
    this.#hand = hand;
    this.#stage = stage;
    this.#catchUp = catchUp;
    const felt = byId("felt");
    felt.addEventListener("pointerdown", (event) => this.#down(event));
    felt.addEventListener("pointermove", (event) => this.#move(event));
    felt.addEventListener("pointerup", (event) => this.#up(event));
    felt.addEventListener("pointercancel", () => this.cancel());
    felt.addEventListener("contextmenu", (event) => event.preventDefault());
    // Or a quick drag ends in an unseen fling, and the browser spends the next tap on stopping it.
    felt.addEventListener(
      "touchmove",
      (event) => event.touches.length === 1 && this.#press?.size && event.preventDefault(),
    );
    addEventListener("pointerdown", (event) => event.isPrimary || this.cancel(), true);
    addEventListener("blur", () => this.cancel());
  }

  cancel() {
    const drag = this.#press?.drag;
    this.#press = null;
    if (!drag) return;
    this.#letGo(drag.cards);
    this.#stage.slideBack(drag.cards);
    this.#hand.hold(null);
  }

  /** The cards in hand may have been moved from elsewhere. */
  check() {
    if (this.#press?.drag && this.#hand.held !== this.#press.drag.held) this.cancel();
  }

  /** @param {PointerEvent} down */
  #down(down) {
    this.cancel();
    // On a Mac, Control makes it a right click.
    if (down.button !== 0 || down.ctrlKey || !down.isPrimary) return;
    const stage = this.#stage;
    const column = stage.columnAt(down.clientX);
    const seen = column === null ? null : stage.layout.spots[column].length;
    if (!this.#catchUp()) return;
    if (column === null) {
      this.#hand.hold(null);
      return;
    }
    const size = stage.sizeAt(column, down.clientY, down.pointerType === "touch" ? 10 : 0);
    const blind = seen !== stage.layout.spots[column].length;
    this.#press = { down, column, size, held: this.#hand.held, blind, strayed: 0 };
    byId("felt").setPointerCapture(down.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (!press) return this.#hover(event);
    if (event.pointerId !== press.down.pointerId) return;
    // A second button of the mouse comes as a move.
    if (event.button > 0) return this.cancel();
    press.strayed = Math.max(press.strayed, distance(event, press.down));
    if (!press.drag && press.strayed > (event.pointerType === "touch" ? 8 : 4)) this.#lift(press);
    const { drag, down } = press;
    if (!drag) return;
    const x = drag.from.x + event.clientX - down.clientX;
    const y = drag.from.y + event.clientY - down.clientY;
    drag.tilt = Math.max(-5, Math.min(5, 0.75 * drag.tilt + 0.08 * (x - drag.x)));
    drag.x = x;
    // Large enough to be seen round a finger.
    const lift = event.pointerType === "touch" ? 1.3 : 1.05;
    const aimed = onTheFelt(event) ? this.#fitting(drag.held, x) : null;
    this.#stage.drag(drag.cards, { ...drag.from, x, y, turn: drag.tilt }, lift);
    if (aimed !== this.#hand.aimed) {
      this.#hand.aimed = aimed;
      this.#hand.mark();
    }
  }

  /** @param {Press} press */
  #lift(press) {
    const hand = this.#hand;
    const held = press.size ? hand.cards(press.column, press.size) : null;
    if (!held) return;
    const aiming = press.held && press.held.source !== press.column;
    if (press.strayed < SLIP_PX && (aiming || !hand.canLift(held))) return;
    if (!hand.canLift(held)) {
      this.#press = null;
      hand.play(held, null);
      return;
    }
    held.dragged = true;
    const cards = this.#stage.cards(held.source, held.size);
    press.drag = { cards, held, from: cards[0].spot, x: cards[0].spot.x, tilt: 0 };
    byId("felt").classList.add("dragging");
    hand.hold(held);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (event.pointerId !== press?.down.pointerId) return;
    const { drag } = press;
    if (Math.max(press.strayed, distance(event, press.down)) < SLIP_PX) {
      this.cancel();
      if (drag) this.#hand.hold(press.held);
      this.#tap(press);
      return;
    }
    this.#lastTap = null;
    const target = drag && (this.#fitting(drag.held, drag.x) ?? this.#stage.columnAt(drag.x));
    if (!drag || typeof target !== "number" || target === press.column || !onTheFelt(event)) {
      this.cancel();
      return;
    }
    this.#press = null;
    this.#letGo(drag.cards);
    const { round } = this.#hand;
    // A pile goes part by part, from where it lay.
    const lands = !round.settled || round.find(drag.held, target)?.[3] === false;
    if (!lands) this.#stage.slideBack(drag.cards);
    if (!this.#hand.play(drag.held, target, lands ? drag.cards : []) && lands) {
      this.#stage.slideBack(drag.cards);
    }
  }

  /** @param {Press} press */
  #tap({ down, column, size, blind }) {
    const [hand, last] = [this.#hand, this.#lastTap];
    this.#lastTap = null;
    if (
      last &&
      down.timeStamp - last.down.timeStamp < TWICE_MS &&
      distance(down, last.down) < (last.column === column ? TWICE_PX : SAME_SPOT_PX)
    ) {
      last.second();
      return;
    }
    if (blind) return;
    /** @param {() => void} second */
    const ifTappedAgain = (second) => {
      this.#lastTap = { down, column, second };
    };
    const { held } = hand;
    const elsewhere = held && held.source !== column;
    const unfolded = !elsewhere && size > 0 && this.#stage.unfold(column, size);
    const touched = size ? hand.cards(column, size) : null;
    if (elsewhere && hand.play(held, column)) {
      if (device.oneTap) ifTappedAgain(() => {});
      return;
    }
    if (device.oneTap && !elsewhere && !unfolded && !hand.isPile(touched)) {
      // A habit of tapping twice must not send the card beneath as well.
      ifTappedAgain(() => {});
      this.#send(touched, column, size);
      return;
    }
    ifTappedAgain(() => this.#send(touched, column, size));
    const cards = touched && hand.canLift(touched) ? touched : hand.cards(column, 0);
    // With one tap, cards left in hand would turn the next tap into a choice of their target.
    if (device.oneTap && (elsewhere || !hand.isPile(touched))) hand.hold(null);
    // After a tap on a column that does not fit, its own cards are picked up if they can move.
    else if (elsewhere) hand.hold(cards && hand.round.find(cards, null) ? cards : null);
    else hand.hold(held && (cards?.loose || held.size === cards?.size) ? null : cards);
  }

  /**
   * The very cards that were tapped go to their best place, or none do.
   * @param {Cards | null} touched
   * @param {number} column
   * @param {number} size
   */
  #send(touched, column, size) {
    const hand = this.#hand;
    if (touched) {
      hand.play(touched, null);
      return;
    }
    hand.hold(null);
    if (size && hand.faceUp(column)) say(phrase("faceDownStays"), true, [column]);
  }

  /**
   * The nearest column on which the cards fit, if they are near enough and have left their own.
   * @param {Cards} held
   * @param {number} x
   */
  #fitting(held, x) {
    const { frame } = this.#stage;
    const away = (/** @type {number} */ column) =>
      (Math.abs(laneMiddle(frame, column) - x) * COLUMNS) / frame.field.width;
    const [nearest] = this.#hand.targets.sort((one, other) => away(one) - away(other));
    return nearest !== undefined && away(nearest) < PULL && away(held.source) > 0.5
      ? nearest
      : null;
  }

  /** @param {PointerEvent} event */
  #hover(event) {
    const column = this.#stage.columnAt(event.clientX);
    const size = column === null ? 0 : this.#stage.sizeAt(column, event.clientY, 0);
    const cards = column !== null && size ? this.#hand.cards(column, size) : null;
    byId("felt").classList.toggle("grabbable", Boolean(cards && this.#hand.canLift(cards)));
  }

  /** @param {Card[]} cards */
  #letGo(cards) {
    for (const card of cards) card.letGo();
    byId("felt").classList.remove("dragging");
  }
}

/**
 * And not over the heading, a control or the finished runs, or outside the window.
 * @param {PointerEvent} event
 */
function onTheFelt({ clientX, clientY }) {
  return Boolean(document.elementFromPoint(clientX, clientY)?.closest("#felt"));
}

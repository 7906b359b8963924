// A player who moves cards by touch is offered the one-tap setting, once, for a few moves.

/** @import { Ask, Choice, Table } from "./shapes.js" */

import { device, setDevice } from "./device.js";
import { phrase } from "./words.js";

const VERB = "one-tap";
const FROM_MOVE = 3;
const TO_MOVE = 12;

export class OneTapOffer {
  #touching = false;
  #moves = 0;

  constructor() {
    addEventListener("pointerdown", ({ pointerType }) => {
      this.#touching = pointerType === "touch";
    });
  }

  noteMove() {
    if (this.#touching && ++this.#moves === TO_MOVE) setDevice("offeredOneTap", true);
  }

  /**
   * The table's own offers come first.
   * @param {Table} table
   * @returns {Choice[]}
   */
  among({ offers, over, study }) {
    const due = this.#moves >= FROM_MOVE && !device.oneTap && !device.offeredOneTap;
    if (!due || offers.length || over || study) return offers;
    return [{ label: phrase("offerOneTap"), ask: { do: VERB }, emphasis: "plain", on: true }];
  }

  /**
   * @param {Ask} ask
   * @returns {boolean} Whether it was this offer's.
   */
  accept(ask) {
    if (ask.do !== VERB) return false;
    setDevice("oneTap", true);
    setDevice("offeredOneTap", true);
    return true;
  }
}

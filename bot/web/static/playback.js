// Several moves that came in one answer, shown one after another.

/** @import { Piles } from "./shapes.js" */

import { GLIDE_MS } from "./card.js";

const ALL_MOVES_MS = 2000;
const QUICKEST_MS = 35;

export class Playback {
  /** @type {Piles[]} */
  #left = [];
  #pace = 0;
  #timer = 0;
  #show;

  /** @param {(ended: boolean) => void} show  Called whenever `piles` has changed. */
  constructor(show) {
    this.#show = show;
  }

  /** @returns {Piles | undefined} The position to show, while there is one. */
  get piles() {
    return this.#left[0];
  }

  /**
   * @param {Piles[]} steps
   * @param {Piles} end
   */
  start(steps, end) {
    this.#left = [...steps];
    this.#pace = Math.max(QUICKEST_MS, Math.min(GLIDE_MS, ALL_MOVES_MS / steps.length));
    this.#wait(end);
  }

  stop() {
    clearTimeout(this.#timer);
    this.#left = [];
  }

  skip() {
    if (!this.piles) return;
    this.stop();
    this.#show(true);
  }

  /** @param {Piles} end */
  #wait(end) {
    const [now, next = end] = this.#left;
    // The cards that finish a run land on it before it leaves.
    const finishes = next.finished.length > now.finished.length;
    const advance = () => {
      this.#left.shift();
      if (this.piles) this.#wait(end);
      this.#show(!this.piles);
    };
    this.#timer = setTimeout(advance, finishes ? GLIDE_MS : this.#pace);
  }
}

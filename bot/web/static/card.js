// One card on the screen: how it glides and turns.

/** @import { Face, Spot } from "./shapes.js" */

import { drawing, make, mayAnimate } from "./dom.js";
import { TALL } from "./layout.js";

export const GLIDE_MS = 230;
const IN_THE_AIR = 200;
const FLIP_MS = 90;

export class Card {
  /** @type {Face} */
  face = null;
  /** @type {Spot} */
  spot = { x: 0, y: 0, width: 1, z: 0 };
  /** When its glide ends, on the page's clock. */
  restsAt = 0;
  dragged = false;
  paper = drawing("3 0 94 137", "top-back", "rest-back");
  element = make("div", "card", this.paper);
  #transform = "";
  #printScale = 1;
  #landing = 0;

  /**
   * @param {Spot} spot
   * @param {number} fullWidth  Of the element, which is scaled to the spot's.
   * @param {number} [delay]  Given if it flies over other cards: after how many milliseconds.
   */
  goTo(spot, fullWidth, delay) {
    this.spot = spot;
    if (this.dragged) return;
    const { style, classList } = this.element;
    const { print = 1 } = spot;
    if (print !== this.#printScale) {
      this.#printScale = print;
      style.setProperty("--print", String(print));
      classList.toggle("folded", !print);
    }
    const transform = transformTo(spot, fullWidth);
    if (transform !== this.#transform) {
      style.transitionDelay = `${delay ?? 0}ms`;
      style.transform = this.#transform = transform;
    }
    if (delay !== undefined && mayAnimate()) {
      this.restsAt = performance.now() + delay + GLIDE_MS;
      style.zIndex = String(IN_THE_AIR + spot.z);
      clearTimeout(this.#landing);
      this.#landing = setTimeout(() => this.#land(), delay + GLIDE_MS);
    } else if (!this.#landing) {
      style.zIndex = String(spot.z);
    }
  }

  /**
   * Follow the pointer. The cards of a run trail a little behind the first.
   * @param {Spot} spot
   * @param {number} fullWidth
   * @param {number} place  In the run.
   */
  dragTo(spot, fullWidth, place) {
    const { style, classList } = this.element;
    this.dragged = true;
    clearTimeout(this.#landing);
    this.#landing = 0;
    classList.add("dragged");
    style.transitionDelay = "0s";
    style.transitionDuration = `${Math.min(place * 14, 110)}ms, 0s`;
    style.zIndex = String(2 * IN_THE_AIR + place);
    style.transform = this.#transform = transformTo(spot, fullWidth);
  }

  letGo() {
    this.dragged = false;
    this.element.classList.remove("dragged");
    this.element.style.transitionDuration = "";
  }

  /**
   * It turns as it lands.
   * @param {Face} face
   * @param {boolean} atOnce
   */
  turnTo(face, atOnce) {
    if (face === this.face) return;
    this.face = face;
    this.element.dataset.card = face ?? "";
    if (atOnce || !mayAnimate()) {
      this.#print();
      return;
    }
    const delay = Math.max(0, this.restsAt - performance.now() - 2 * FLIP_MS);
    const edgeOn = { transform: "scale(0.02, 1.08)" };
    const closing = this.paper.animate(edgeOn, { duration: FLIP_MS, delay, easing: "ease-in" });
    closing.onfinish = () => {
      this.#print();
      this.paper.animate([{ ...edgeOn, offset: 0 }], { duration: FLIP_MS, easing: "ease-out" });
    };
  }

  shake() {
    if (!mayAnimate()) return;
    const translate = ["0", "-7%", "6%", "-4%", "2%", "0"];
    this.paper.animate({ translate }, { duration: 300 });
  }

  #print() {
    const [top, rest] = this.paper.children;
    top.setAttribute("href", `#top-${this.face ?? "back"}`);
    rest.setAttribute("href", `#rest-${this.face ?? "back"}`);
  }

  #land() {
    this.#landing = 0;
    this.element.style.transitionDelay = "0s";
    this.element.style.zIndex = String(this.spot.z);
  }
}

/**
 * On whole pixels of the screen, so that edges stay sharp.
 * @param {Spot} spot
 * @param {number} fullWidth
 */
export function transformTo({ x, y, width, turn = 0 }, fullWidth) {
  const [left, top] = [x - fullWidth / 2, y - (fullWidth * TALL) / 2].map(
    (length) => Math.round(length * devicePixelRatio) / devicePixelRatio,
  );
  return `translate(${left}px, ${top}px) rotate(${turn}deg) scale(${width / fullWidth})`;
}

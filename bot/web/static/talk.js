// What is said at the table, and where. Room is kept for it at the foot of the felt, so that it
// covers no card, and from there it rises towards the columns that it speaks of.

/** @import { Frame, Layout } from "./layout.js" */

import { byId, make } from "./dom.js";
import { COLUMNS, TALL, laneMiddle } from "./layout.js";

const MARGIN = 6;
const [said, bubble, ending] = ["said", "bubble", "ending"].map(byId);
/** @type {number[]} */
let about = [];
/** @type {[Layout, Frame] | null} */
let drawn = null;
let lastFloor = 0;

/**
 * @param {string} text
 * @param {boolean} refusal  It is read out even if it is the same again.
 * @param {number[]} columns  Those that it speaks of.
 */
export function say(text, refusal = false, columns = []) {
  if (refusal || said.textContent !== text) {
    said.replaceChildren(...(text ? [make("span", "", text)] : []));
  }
  said.className = refusal ? "refusal" : "";
  about = columns;
  if (drawn) follow(...drawn);
}

/** The line on the screen that no card may reach below. */
export function floor() {
  lastFloor = bubble.getBoundingClientRect().top;
  return lastFloor;
}

/** @param {() => void} redraw  For when the words need another amount of room. */
export function whenWordsMove(redraw) {
  const resized = new ResizeObserver(() => {
    if (lastFloor !== floor()) redraw();
  });
  resized.observe(bubble);
}

/**
 * Bring the words up under the cards that lie over them.
 * @param {Layout} layout
 * @param {Frame} frame
 */
export function follow(layout, frame) {
  drawn = [layout, frame];
  if (!about.length || !said.textContent) {
    said.style.transform = "";
    return;
  }
  const { field } = frame;
  const { offsetLeft, offsetTop, offsetWidth: width } = said;
  const home = bubble.getBoundingClientRect();
  const middle = about.reduce((sum, column) => sum + laneMiddle(frame, column), 0) / about.length;
  const left = Math.max(field.left + 2, Math.min(middle - width / 2, field.right - width - 2));
  const reach = (width + field.width / COLUMNS) / 2;
  const ends = layout.spots
    .slice(0, COLUMNS)
    .filter((_, column) => Math.abs(laneMiddle(frame, column) - left - width / 2) < reach)
    .map((spots) => spots.at(-1)?.y ?? field.top + (layout.width * TALL) / 2);
  const top = Math.max(...ends) + (layout.width * TALL) / 2 + MARGIN;
  const [across, up] = [left - home.left - offsetLeft, home.top + offsetTop - top];
  // Only once it is clear of the buttons on its line may it move sideways.
  const clear = up >= said.offsetHeight || !byId("offers").firstChild;
  said.style.transform = `translate(${clear ? Math.round(across) : 0}px, ${-Math.max(0, Math.round(up))}px)`;
}

/**
 * The part of the field that the words of a win leave free. "You won" is put in its middle.
 * @param {DOMRect} field
 */
export function clearing({ x, y, width, height }) {
  const words = bubble.getBoundingClientRect();
  const free = new DOMRect(x, y, width, Math.max(80, Math.min(height, words.top - y)));
  if (ending.firstChild && words.width < 0.7 * width) {
    const onTheRight = words.x > x + (width - words.width) / 2;
    free.x = onTheRight ? x : words.right;
    free.width = onTheRight ? words.x - x : x + width - words.right;
    free.height = height;
  }
  const felt = byId("felt").getBoundingClientRect();
  Object.assign(byId("victory").style, {
    left: `${free.x - felt.x}px`,
    top: `${free.y - felt.y}px`,
    width: `${free.width}px`,
    height: `${free.height}px`,
    fontSize: `${Math.min(free.width, free.height) * 0.075}px`,
  });
  return free;
}

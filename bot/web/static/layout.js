// Where each card lies. A column always fits the screen: it closes up, its print gets
// smaller, and then it folds.

/** @import { Face, Piles, Spot } from "./shapes.js" */

/**
 * @typedef {object} Frame  The page's own boxes, in pixels.
 * @property {DOMRect} field  Of the ten columns.
 * @property {DOMRect} stock
 * @property {DOMRect} runs
 */

/** @typedef {{column: number, index: number}} Lens  A card that must not be folded away. */

/**
 * @typedef {object} Layout
 * @property {number} width  Of a card in a column.
 * @property {Spot[][]} spots  For the ten columns, the stock and the finished runs.
 */

export const COLUMNS = 10;
export const RUN = 13;
export const TALL = 137 / 94;

// Strips that show of a covered card, in card widths. A legible one shows its rank and suit.
const LEGIBLE = 0.41;
const ROOMY = 0.47;
const FOLDED = 0.085;
const BACK = 0.17;
const TIGHT_BACK = 0.06;
const FINGER_PX = 25;
// A strip may be narrower than a legible one, with smaller print, down to this.
const SQUEEZED = 0.24;
const SQUEEZED_PX = 12;
const NARROWEST_PX = 28;
const COMFORTABLE_PX = 62;
const WIDEST_PX = 132;

/**
 * How wide a card in a column is. It depends on the screen alone. Where there is height to spare,
 * it leaves room for a whole run.
 * @param {Frame} frame
 */
export function fullWidth({ field }) {
  const lane = field.width / COLUMNS;
  const byHeight = Math.max(field.height / 7.2, Math.min(COMFORTABLE_PX, field.height / 5.8));
  const widest = Math.min(lane - Math.max(2, lane * 0.16 - 5), byHeight, WIDEST_PX);
  return Math.max(NARROWEST_PX, Math.floor(widest));
}

/**
 * @param {Piles} piles
 * @param {Frame} frame
 * @param {Lens | null} lens
 * @param {number} floor  No card reaches below it.
 * @returns {Layout}
 */
export function layOut(piles, frame, lens, floor = Infinity) {
  const { field } = frame;
  const width = fullWidth(frame);
  const room = Math.max(width, Math.min(field.bottom, floor - 3) - field.top - width * TALL);
  const columns = piles.columns.map((pile, column) => {
    const x = laneMiddle(frame, column);
    const focus = lens?.column === column ? lens.index : pile.length;
    let y = field.top + (width * TALL) / 2;
    return strips(pile, room, width, focus).map((strip, z) => {
      const covered = pile[z] && z < pile.length - 1;
      const print = covered ? printFor(strip, width) : 1;
      const spot = { x, y, width, z, print };
      y += strip;
      return spot;
    });
  });
  const stock = fanned(frame.stock, piles.draws, 5, COLUMNS);
  return { width, spots: [...columns, stock, fanned(frame.runs, piles.finished.length, 8, RUN)] };
}

/**
 * @param {Frame} frame
 * @param {number} column
 */
export function laneMiddle({ field }, column) {
  return field.left + (field.width * (column + 0.5)) / COLUMNS;
}

/**
 * Packets of cards side by side in a box, overlapping if they must.
 * @param {DOMRect} box
 * @param {number} packets
 * @param {number} most
 * @param {number} size
 * @returns {Spot[]}
 */
export function fanned(box, packets, most, size) {
  const width = box.height / TALL;
  const step = (box.width - width) / (most - 1);
  return Array.from({ length: packets * size }, (_, z) => ({
    x: box.left + width / 2 + step * Math.floor(z / size),
    y: box.top + box.height / 2,
    width,
    z,
  }));
}

/**
 * The whole pack as a ring, for a win.
 * @param {DOMRect} field
 * @param {number} count
 * @returns {Spot[]}
 */
export function wreath(field, count) {
  const reach = Math.min(field.width, field.height) / 2;
  const width = reach * 0.21;
  const radius = reach * 0.96 - (width * TALL) / 2;
  return Array.from({ length: count }, (_, z) => {
    const angle = (2 * Math.PI * z) / count;
    const x = field.left + field.width / 2 + radius * Math.sin(angle);
    const y = field.top + field.height / 2 - radius * Math.cos(angle);
    return { x, y, width, turn: (360 * z) / count, z };
  });
}

/** @param {Face[]} pile */
export function hiddenIn(pile) {
  const first = pile.findIndex(Boolean);
  return first < 0 ? Math.max(0, pile.length - 1) : first;
}

/** @param {number} width */
function squeezed(width) {
  return Math.min(LEGIBLE * width, Math.max(SQUEEZED * width, SQUEEZED_PX));
}

/**
 * The scale of a covered card's rank and suit, or 0 if it is folded.
 * @param {number} strip
 * @param {number} width
 */
function printFor(strip, width) {
  return strip < 0.6 * squeezed(width) ? 0 : Math.min(1, strip / (LEGIBLE * width));
}

/**
 * How much shows of each card.
 * @param {Face[]} pile
 * @param {number} room  For all but the last.
 * @param {number} width
 * @param {number} focus  Folding spares the cards round this one.
 */
function strips(pile, room, width, focus) {
  const hidden = hiddenIn(pile);
  const covered = Math.max(0, pile.length - hidden - 1);
  const [legible, tightBack] = [LEGIBLE * width, TIGHT_BACK * width];
  const tight = hidden * tightBack + covered * legible;
  if (tight <= room) {
    const roomy = Math.max(ROOMY * width, Math.min(FINGER_PX, 0.72 * width));
    const back = Math.max(BACK * width, Math.min(8, 0.24 * width));
    const ease = Math.min(1, (room - tight) / (hidden * back + covered * roomy - tight || 1));
    const [down, up] = [tightBack + (back - tightBack) * ease, legible + (roomy - legible) * ease];
    return pile.map((_, index) => (index < hidden ? down : up));
  }
  const backs = Math.min(tightBack, (0.2 * room) / hidden);
  const left = room - hidden * backs;
  const narrow = squeezed(width);
  if (covered * narrow <= left) {
    return pile.map((_, index) => (index < hidden ? backs : left / (covered || 1)));
  }
  const least = Math.min(FOLDED * width, (0.4 * left) / covered);
  const open = Math.max(0, Math.floor((left - covered * least) / (narrow - least)));
  const folded = (left - open * narrow) / (covered - open);
  // The end of the column is what can be played, so some of it always stays open.
  const tail = hidden + covered - Math.ceil(open / 3);
  const around = open - Math.ceil(open / 3);
  const from = Math.max(hidden, Math.min(focus - Math.floor(around / 2), tail - around));
  return pile.map((_, index) => {
    if (index < hidden) return backs;
    return index >= tail || (index >= from && index < from + around) ? narrow : folded;
  });
}

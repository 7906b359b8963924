// A press counts only if the player could see what it would do. So a control that has just
// appeared takes none for a moment, whether it comes from a pointer or from a key.

import { byId } from "./dom.js";

/** Two presses this close in time may be one double press. */
export const TWICE_MS = 500;
const UNSEEN_MS = 500;
const SAME_PLACE_PX = 40;

/** @typedef {{what: string, box: DOMRect, since: number}} Appearance */

const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));
/** @type {Map<Element, Appearance>} */
let controls = new Map();
/** When the sheet last opened or closed. */
let sheetMovedAt = -Infinity;
/** @type {PointerEvent | KeyboardEvent | null} */
let last = null;
let again = false;
let refused = false;

const changes = new MutationObserver(takeStock);
for (const id of ["bubble", "sheet-body"]) {
  changes.observe(byId(id), { childList: true, subtree: true });
}
new MutationObserver(() => {
  sheetMovedAt = performance.now();
  takeStock();
}).observe(sheet, { attributeFilter: ["open"] });

addEventListener("pointerdown", judge, true);
addEventListener("keydown", judge, true);
for (const type of ["mousedown", "click"]) {
  addEventListener(type, (event) => refused && stop(event), true);
}
// A screen reader's click comes with no press before it.
for (const type of ["pointerup", "keyup"]) {
  addEventListener(type, forgetRefusal, true);
}

/** Whether the press that is under way is the second of a double one. */
export function isSecondPress() {
  return again;
}

/**
 * @param {MouseEvent} one
 * @param {MouseEvent} other
 */
export function distance(one, other) {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
}

/** @param {PointerEvent | KeyboardEvent} event */
function judge(event) {
  if (event instanceof KeyboardEvent && event.key !== "Enter" && event.key !== " ") {
    [last, again, refused] = [null, false, false];
    return;
  }
  const held = event instanceof KeyboardEvent && event.repeat;
  again = held || (last !== null && repeats(event, last));
  // Whoever drums on a place has not looked at it in between.
  refused = (again && refused) || held || isUnseen(event);
  last = event;
  if (refused) stop(event);
}

/**
 * @param {PointerEvent | KeyboardEvent} event
 * @param {PointerEvent | KeyboardEvent} before
 */
function repeats(event, before) {
  if (event.timeStamp - before.timeStamp >= TWICE_MS) return false;
  if (event instanceof KeyboardEvent) return before instanceof KeyboardEvent;
  return before instanceof MouseEvent && distance(event, before) < SAME_PLACE_PX;
}

/** @param {Event} event */
function isUnseen({ target, timeStamp }) {
  // What a closing sheet uncovers was there before, so only the hand that closed it must wait.
  if (timeStamp - sheetMovedAt < UNSEEN_MS && (sheet.open || again)) return true;
  const control = target instanceof Element && target.closest("button, a");
  return timeStamp - ((control && controls.get(control)?.since) || -Infinity) < UNSEEN_MS;
}

/** A control that is drawn again, the same and in the same place, is not new. */
function takeStock() {
  const [before, now] = [controls, performance.now()];
  controls = new Map();
  for (const control of document.querySelectorAll(":is(#bubble, #sheet[open]) :is(button, a)")) {
    const verb = control.getAttribute("data-ask")?.split(" ")[0];
    const what = `${verb} ${control.matches(".grave")} ${control.textContent}`;
    const box = control.getBoundingClientRect();
    const old =
      before.get(control) ??
      [...before.values()].find((one) => one.what === what && overlap(one.box, box));
    controls.set(control, { what, box, since: old?.since ?? now });
  }
}

/**
 * @param {DOMRect} one
 * @param {DOMRect} other
 */
function overlap(one, other) {
  const across = Math.abs(one.left + one.right - other.left - other.right) < one.width;
  return across && one.top < other.bottom && other.top < one.bottom;
}

function forgetRefusal() {
  const press = last;
  setTimeout(() => {
    if (last === press) refused = false;
  }, TWICE_MS);
}

/** @param {Event} event */
function stop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

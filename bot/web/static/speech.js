// What a screen reader is told: what each pile holds, and each thing that changes.

/** @import { Cards } from "./round.js" */
/** @import { Face, Table } from "./shapes.js" */

import { byId, make } from "./dom.js";
import { hiddenIn } from "./layout.js";
import { sameCards } from "./round.js";
import { fill, phrase, words } from "./words.js";

const KEPT = 6;

/** @param {string} text */
export function announce(text) {
  const log = byId("heard");
  log.append(make("p", "", text));
  if (log.childElementCount > KEPT) log.firstElementChild?.remove();
}

/** @param {Cards} cards */
export function nameCards({ head, size }) {
  return size > 1 ? fill(words.covered[size - 1], { card: name(head) }) : name(head);
}

/**
 * @param {Cards} held
 * @param {Map<number, number> | null} costs  Of each target, in moves. Null while not known.
 */
export function announceHeld(held, costs) {
  const targets = [...(costs ?? [])].map(([to, moves]) =>
    moves > 1 ? `${to + 1} (${phrase("pileCost", { moves })})` : to + 1,
  );
  const facts = { cards: nameCards(held), columns: targets.join(words.comma) };
  announce(costs ? phrase(costs.size ? "pickedUp" : "pickedUpInVain", facts) : facts.cards);
}

/**
 * @param {Table} table
 * @param {HTMLElement[]} lanes
 */
export function labelPiles(table, lanes) {
  table.columns.forEach((pile, index) => {
    if (table.paused) {
      label(lanes[index], String(index + 1));
      return;
    }
    const hidden = hiddenIn(pile);
    const cards = [...(hidden ? [words.faceDown[hidden]] : []), ...pile.slice(hidden).map(name)];
    const facts = { column: index + 1, cards: cards.join(words.comma) };
    label(lanes[index], phrase(pile.length ? "column" : "emptyColumn", facts));
  });
  label(byId("stock"), words.stock[table.draws]);
  label(byId("runs"), words.runs[table.finished.length]);
}

/**
 * @param {Table | null} before
 * @param {Table} table
 */
export function announceChange(before, table) {
  if (table.paused || (before?.paused && before.round === table.round)) return;
  if (before?.round !== table.round) {
    announce(
      [table.title, ...(table.won ? [] : [ends(table), words.stock[table.draws]])].join(" · "),
    );
    return;
  }
  if (sameCards(before, table)) return;
  const told = [];
  if (table.last)
    told.push(phrase("moved", { source: table.last[0] + 1, target: table.last[1] + 1 }));
  const runs = [...table.finished];
  for (const suit of before.finished) if (runs.includes(suit)) runs.splice(runs.indexOf(suit), 1);
  told.push(...runs.map((suit) => words.runFinished[suit]));
  table.columns.forEach((pile, index) => {
    const hidden = hiddenIn(pile);
    if (pile.length && hidden < hiddenIn(before.columns[index])) {
      told.push(phrase("turned", { column: index + 1, card: name(pile[hidden]) }));
    }
  });
  if (table.draws < before.draws) told.push(ends(table), words.stock[table.draws]);
  if (told.length) announce(told.join(" "));
}

/** @param {Table} table */
function ends({ columns }) {
  const cards = columns.map((pile) => (pile.length ? name(pile[pile.length - 1]) : phrase("gap")));
  return phrase("ends", { cards: cards.join(words.comma) });
}

/** @param {Face} face */
function name(face) {
  return words.cards[face ?? ""];
}

/**
 * Setting the same label again would have it read again.
 * @param {HTMLElement} element
 * @param {string} text
 */
function label(element, text) {
  if (element.getAttribute("aria-label") !== text) element.setAttribute("aria-label", text);
}

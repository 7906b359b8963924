// All that stands round the cards: the heading, the counters, what is said, and the controls.

/** @import { Ask, Choice, Racer, Sheet, Table } from "./shapes.js" */

import { byId, make } from "./dom.js";
import { showLook } from "./look.js";
import { askOf, choiceButton, laidOut } from "./sheet.js";

export const tools = [...byId("tools").querySelectorAll("button")];
let clock = { seconds: 0, since: 0, runsFor: 0, of: "" };
/** @type {WeakMap<HTMLElement, string>} */
const contents = new WeakMap();

setInterval(tick, 250);

/**
 * @param {Table} table
 * @param {(ask: Ask) => void} send
 */
export function showStanding(table, send) {
  showLook(table);
  byId("title").textContent = table.title;
  byId("ranking").textContent = table.ranking;
  byId("who").textContent = table.who ?? "";
  byId("score").textContent = String(table.score);
  byId("moves").textContent = String(table.moves);
  byId("stock").classList.toggle("spent", !table.draws);
  byId("room").classList.toggle("paused", Boolean(table.paused));
  byId("room").classList.toggle("study", Boolean(table.study));
  byId("room").classList.toggle("celebrating", Boolean(table.won && table.ending && !table.study));
  const { seconds, runsFor = 0 } = table;
  const of = `${table.round} ${table.revision} ${seconds} ${runsFor}`;
  if (clock.of !== of) clock = { seconds, since: performance.now(), runsFor, of };
  tick();
  /** @type {Record<string, boolean>} */
  const can = {
    undo: table.canUndo,
    redo: table.canRedo,
    hint: table.canHelp,
    auto: table.canHelp,
  };
  // They stay within reach of a key or a tap, which is told why not.
  for (const tool of tools) {
    tool.setAttribute("aria-disabled", String(can[tool.dataset.do ?? ""] === false));
  }
  const { offers, ending, strip, race = [] } = table;
  showPause(table.pause, send);
  fill("strip", strip, () => (strip ? [laidOut(strip, send)] : []));
  fill("offers", offers, () => offers.map((offer) => choiceButton(offer, send)));
  fill("ending", ending, () => (ending ? panel(ending, send) : []));
  fill("race", race, () => race.map(bar));
}

/** @param {string} text  Why nothing can be played, or nothing. */
export function warn(text) {
  if (byId("banner").textContent !== text) byId("banner").textContent = text;
}

/**
 * Draw a part again if it has changed. The focus stays on its button, or else where that was.
 * @param {string} id
 * @param {unknown} content
 * @param {() => HTMLElement[]} draw
 */
function fill(id, content, draw) {
  const part = byId(id);
  if (contents.get(part) === JSON.stringify(content)) return;
  contents.set(part, JSON.stringify(content));
  const was = part.contains(document.activeElement) ? document.activeElement : null;
  part.replaceChildren(...draw());
  if (!was) return;
  const again = [...part.querySelectorAll("button")].find((one) => askOf(one) === askOf(was));
  (again ?? byId("bubble")).focus({ preventScroll: true });
}

/**
 * @param {Choice | null | undefined} choice
 * @param {(ask: Ask) => void} send
 */
function showPause(choice, send) {
  const button = byId("pause");
  if (!choice && button === document.activeElement) byId("bubble").focus({ preventScroll: true });
  button.classList.toggle("absent", !choice);
  if (!choice) return;
  button.title = choice.label;
  button.setAttribute("aria-label", choice.label);
  button.onclick = () => send(choice.ask);
}

/**
 * @param {Sheet} ending
 * @param {(ask: Ask) => void} send
 */
function panel({ title, blocks }, send) {
  const parts = blocks.map((block) => laidOut(block, send));
  const answers = parts.filter((part) => part.matches(".choices"));
  const told = make("div", "told", ...parts.filter((part) => !answers.includes(part)));
  if (title) told.prepend(make("h2", "", title));
  told.tabIndex = 0; // it may have to be scrolled
  return [told, make("div", "choices", ...answers.flatMap((row) => [...row.children]))];
}

/** @param {Racer} racer */
function bar({ name, share, text, mine }) {
  const done = make("i", "");
  done.style.width = `${100 * share}%`;
  const parts = [make("bdi", "", name), make("b", "", text), make("span", "bar", done)];
  return make("li", mine ? "mine" : "", ...parts);
}

function tick() {
  const gap = (performance.now() - clock.since) / 1000;
  const seconds = clock.seconds + Math.floor(Math.min(gap, clock.runsFor));
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  const text = parts
    .slice(parts[0] ? 0 : 1)
    .map((part, index) => String(part).padStart(index ? 2 : 1, "0"))
    .join(":");
  if (byId("time").textContent !== text) byId("time").textContent = text;
}

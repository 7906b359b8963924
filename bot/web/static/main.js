// Puts the page together: input becomes a request, and an answer becomes what is shown.

/** @import { Card } from "./card.js" */
/** @import { Intent } from "./round.js" */
/** @import { Ask, Message, Table } from "./shapes.js" */

import { byId, mayAnimate } from "./dom.js";
import { Hand } from "./hand.js";
import { Keys } from "./keys.js";
import { Connection } from "./connection.js";
import { keepKey } from "./own-key.js";
import { Pointer } from "./pointer.js";
import { say, showStanding, tools, warn } from "./rail.js";
import { Round } from "./round.js";
import { closeSheet, openSheet, refuseInSheet } from "./sheet.js";
import { announceChange, labelPiles } from "./speech.js";
import { Stage } from "./stage.js";
import { learn, phrase, words } from "./words.js";

const DOUBLE_TAP_MS = 250;

learn(words);
const room = byId("room");
const connection = new Connection(receive, connectionIs);
const round = new Round((request) => connection.send(request));
const stage = new Stage();
const hand = new Hand(round, stage, submit);
const pointer = new Pointer(hand, stage, catchUp);
new Keys(hand, stage, ask, () => pointer.cancel());

let linkSpent = false;
/** @type {{table: Table | null, unconfirmed: boolean} | null} How things stood when the connection went. */
let outage = null;
let drewAt = -Infinity;

for (const tool of tools) tool.addEventListener("click", () => ask(tool.dataset.do ?? ""));
byId("stock").addEventListener("click", (event) => {
  if (!event.detail || event.timeStamp - drewAt > DOUBLE_TAP_MS) ask("draw");
  drewAt = event.timeStamp;
});
addEventListener("hashchange", enter);
addEventListener("storage", enter); // another tab has opened a newer link
enter();

/** Swap a link's secret for a cookie, or keep it if it is this machine's key, and connect. */
async function enter() {
  const secret = location.hash.slice(1);
  if (secret) {
    const answer = await fetch("enter", { method: "POST", body: secret }).catch(() => null);
    if (!answer || answer.status >= 500) {
      warn(phrase("offline"));
      setTimeout(enter, 2000);
      return;
    }
    linkSpent = !answer.ok;
    if (answer.status === 200) keepKey(secret);
    history.replaceState(null, "", location.pathname);
  }
  round.abandon();
  connection.connect();
}

/** @param {string} state */
function connectionIs(state) {
  if (state === "open") {
    warn("");
    send({ do: "look" });
    return;
  }
  const unconfirmed = round.abandon();
  if (state === "offline") outage ??= { table: round.table, unconfirmed };
  if (state === "signedOut" || state === "keyNeeded") room.classList.add("bare");
  warn(phrase(state === "signedOut" && linkSpent ? "linkSpent" : state));
  closeSheet();
  hand.hold(null);
  refresh();
}

/** @param {string} verb */
function ask(verb) {
  pointer.cancel();
  hand.held = null;
  if (round.table) submit({ ask: { do: verb } }, []);
}

/**
 * A choice that the server offered. A second tap on it does nothing.
 * @param {Ask} request
 */
function send(request) {
  if (!round.busy) submit({ ask: request, asItIs: true }, []);
}

/**
 * @param {Intent} intent
 * @param {Card[]} dropped
 */
function submit(intent, dropped) {
  if (!connection.open) {
    if (mayAnimate()) byId("banner").animate({ scale: [1, 1.05, 1] }, 250);
    return false;
  }
  round.submit(intent);
  refresh(dropped);
  return true;
}

/** @param {Message} message */
function receive(message) {
  if (message.edition && message.edition !== document.documentElement.dataset.edition) {
    location.reload();
  }
  if (message.words) learn(message.words);
  const before = round.table;
  const answered = round.receive(message);
  const { table } = round;
  const news = table && table === message.table;
  if (news) showTable(before, table);
  if (message.sheet) openSheet(message.sheet, send);
  else if (answered && !message.refusal) closeSheet();
  if (message.waiting) say(message.waiting);
  else if (message.sheet && !answered) say(table?.said ?? "");
  if (message.refusal && !refuseInSheet(message.refusal)) say(message.refusal, true);
  refresh();
  if (news && table.revision !== before?.revision && Array.isArray(table.hint)) {
    stage.demonstrate(table.hint);
  }
}

/**
 * @param {Table | null} before
 * @param {Table} table
 */
function showTable(before, table) {
  room.classList.remove("bare");
  linkSpent = false;
  showStanding(table, send);
  labelPiles(table, stage.lanes);
  announceChange(before, table);
  let said = table.said;
  if (outage) {
    const lost = outage.unconfirmed && outage.table?.revision === table.revision;
    said = `${phrase(lost ? "unconfirmed" : "backOnline")} ${said}`.trim();
    outage = null;
  }
  say(said);
  if (before?.round !== table.round) {
    hand.held = null;
    pointer.cancel();
    stage.begin(table, !table.canUndo && !table.over, table.won);
  }
}

/** @param {Card[]} dropped */
function refresh(dropped = []) {
  const { piles, table } = round;
  room.classList.toggle("busy", round.busy);
  if (!piles || !table) return;
  stage.show(piles, table.won, dropped);
  hand.mark();
  pointer.check();
}

function catchUp() {
  stage.hurry();
  refresh();
}

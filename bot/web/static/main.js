// Puts the page together: input becomes a request, and an answer becomes what is shown.

/** @import { Card } from "./card.js" */
/** @import { Intent } from "./round.js" */
/** @import { Ask, Message, Table } from "./shapes.js" */

// First, so that it hears of each press before anything else does.
import { TWICE_MS, isSecondPress } from "./presses.js";

import { Connection } from "./connection.js";
import { byId, mayAnimate } from "./dom.js";
import { Hand } from "./hand.js";
import { Keys } from "./keys.js";
import { OneTapOffer } from "./one-tap.js";
import { keepKey } from "./own-key.js";
import { Playback } from "./playback.js";
import { Pointer } from "./pointer.js";
import { showStanding, tools, warn } from "./rail.js";
import { Round } from "./round.js";
import { closeSheet, openSheet, refuseInSheet } from "./sheet.js";
import { announceChange, labelPiles } from "./speech.js";
import { Stage } from "./stage.js";
import { say } from "./talk.js";
import { hear, learn, phrase, words } from "./words.js";

learn(words);
const room = byId("room");
const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));
const connection = new Connection(receive, connectionIs);
const round = new Round((request) => connection.send(request));
const stage = new Stage();
const hand = new Hand(round, stage, submit);
const pointer = new Pointer(hand, stage, catchUp);
const playback = new Playback(showStep);
const oneTap = new OneTapOffer();
new Keys(hand, stage, ask, () => pointer.cancel());

let linkSpent = false;
/** @type {{table: Table | null, unconfirmed: boolean} | null} How things stood when the connection went. */
let outage = null;
let stockClickedAt = -Infinity;

for (const tool of tools) tool.addEventListener("click", () => ask(tool.dataset.do ?? ""));
byId("stock").addEventListener("click", (event) => {
  if (!event.detail || event.timeStamp - stockClickedAt > TWICE_MS) ask("draw");
  stockClickedAt = event.timeStamp;
});
addEventListener("pointerdown", catchUp);
addEventListener("keydown", catchUp, true);
sheet.addEventListener("close", sheetClosed);
addEventListener("hashchange", enter);
// Another tab has opened a newer link.
addEventListener("storage", ({ key }) => key === "key" && enter());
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
    keepWayBack(undefined);
    history.replaceState(null, "", location.pathname);
  }
  round.abandon();
  connection.connect();
}

/** @param {string} state */
function connectionIs(state) {
  if (state === "open") {
    warn("");
    send(history.state?.again ? { ...history.state.again, resumed: true } : { do: "look" });
    return;
  }
  const unconfirmed = round.abandon();
  if (state === "offline") outage ??= { table: round.table, unconfirmed };
  if (["signedOut", "keyNeeded", "erased"].includes(state)) room.classList.add("bare");
  warn(phrase(state === "signedOut" && linkSpent ? "linkSpent" : state));
  closeSheet();
  hand.hold(null);
  refresh();
}

/**
 * The tab's history holds the request for its table, so that a reload keeps a puzzle in view.
 * @param {Ask | undefined} again
 */
function keepWayBack(again) {
  const state = { again };
  // Safari allows only so many changes of history.
  if (JSON.stringify(state) !== JSON.stringify(history.state)) history.replaceState(state, "");
}

/** Closing a sheet takes back what was asked in it, if the answer has not come. */
function sheetClosed() {
  if (sheet.open || !connection.open) return;
  const id = round.withdraw();
  if (id) connection.tell({ cancel: id });
  // With no table, the sheet is the only way on.
  if (!round.table) send({ do: "look" });
  refresh();
}

/** @param {string} verb */
function ask(verb) {
  pointer.cancel();
  hand.held = null;
  if (round.table) submit({ ask: { do: verb } }, []);
}

/**
 * A choice that was offered. A second tap on it does nothing.
 * @param {Ask} request
 */
function send(request) {
  if (oneTap.accept(request)) {
    showWords();
    say(phrase("oneTapIsOn"));
  } else if (!round.busy) {
    submit({ ask: request, asItIs: true, inSheet: sheet.open }, []);
  }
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
  playback.skip();
  const taken = round.submit(intent);
  if (intent.cards && !intent.illegal) oneTap.noteMove();
  refresh(dropped);
  return taken;
}

/** @param {Message} message */
function receive(message) {
  if (message.edition && message.edition !== document.documentElement.dataset.edition) {
    location.reload();
  }
  hear(message);
  if (message.reset) startAfresh();
  if (round.isOutdated(message)) return;
  const before = round.table;
  const answered = round.receive(message);
  const { table } = round;
  const news = table && table === message.table;
  if (news) showTable(before, table);
  if (message.sheet && !round.wasWithdrawn(message)) {
    pointer.cancel();
    openSheet(message.sheet, send);
  } else if (answered && !message.refusal) closeSheet();
  if (message.waiting) say(message.waiting);
  else if (message.sheet && !answered) say(table?.said ?? "");
  if (message.refusal && !refuseInSheet(message.refusal)) {
    say(message.refusal, true, answered?.cards ? columnsOf(answered) : []);
  }
  refresh();
  if (news && table.revision !== before?.revision && !playback.piles && Array.isArray(table.hint)) {
    stage.demonstrate(table.hint);
  }
}

/** @param {Intent} intent */
function columnsOf({ ask }) {
  return [ask.source, ask.target].filter((column) => typeof column === "number");
}

function startAfresh() {
  playback.skip();
  round.table = null;
  room.classList.add("bare");
  keepWayBack(undefined);
}

/**
 * @param {Table | null} before
 * @param {Table} table
 */
function showTable(before, table) {
  room.classList.remove("bare");
  linkSpent = false;
  keepWayBack(table.again);
  const sameRound = before?.round === table.round;
  if (!sameRound || before?.revision !== table.revision) {
    playback.stop();
    // A player who has already gone on is not kept waiting.
    const watching = sameRound && mayAnimate() && !round.busy && !hand.held && !document.hidden;
    if (watching && table.steps?.length) playback.start(table.steps, table);
  }
  showWords();
  labelPiles(table, stage.lanes);
  announceChange(before, table);
  if (outage) {
    const lost = outage.unconfirmed && outage.table?.revision === table.revision;
    say(`${phrase(lost ? "unconfirmed" : "backOnline")} ${table.said}`.trim());
    outage = null;
  }
  if (!sameRound) {
    hand.held = null;
    pointer.cancel();
    const untouched = !table.canUndo && !table.over && !table.study && !table.paused;
    stage.begin(table, untouched, isWon(table));
  }
}

/** What stands round the cards. An ending and what to do next wait for the cards to get there. */
function showWords() {
  const { table } = round;
  if (!table) return;
  if (playback.piles) {
    showStanding({ ...table, offers: [], ending: null }, send);
    say("");
    return;
  }
  showStanding({ ...table, offers: oneTap.among(table) }, send);
  say(table.said, false, Array.isArray(table.hint) ? table.hint.slice(0, 2).map(Number) : []);
}

/** @param {boolean} ended */
function showStep(ended) {
  if (ended) showWords();
  refresh();
}

/** @param {Card[]} dropped */
function refresh(dropped = []) {
  const { piles, table } = round;
  room.classList.toggle("busy", round.busy);
  room.classList.toggle("playing", Boolean(playback.piles));
  if (!piles || !table) return;
  if (playback.piles) {
    stage.showInPassing(playback.piles);
    return;
  }
  hand.check();
  pointer.check();
  stage.show(piles, isWon(table), dropped);
  hand.mark();
}

/** @param {Table} table */
function isWon(table) {
  return table.won && !table.study;
}

/**
 * The player is reaching for something, so the cards are at once where they are going.
 * @returns {boolean} False for the second half of a double press that has set moves playing.
 */
function catchUp() {
  if (playback.piles && isSecondPress()) return false;
  playback.skip();
  stage.hurry();
  return true;
}

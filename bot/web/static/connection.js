// The connection to the bot, which comes back by itself.

/** @import { Message } from "./shapes.js" */

import { keptKey } from "./own-key.js";

/** @type {Record<number, string>} */
const PARTINGS = { 4401: "signedOut", 4403: "keyNeeded", 4410: "erased", 4429: "tooManyTabs" };
const PATIENCE_MS = 2500;
const IDLE_MS = 20_000;
const SILENCE_MS = 5000;
const LONGEST_RETRY_MS = 5000;
// A forgotten tab must not keep the bot's database awake.
const HIDDEN_MS = 60_000;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #parted = false;
  #timer = 0;
  #hiding = 0;
  #onMessage;
  #onState;

  /**
   * @param {(message: Message) => void} onMessage
   * @param {(state: string) => void} onState  "open", or the name of the phrase that says why not.
   */
  constructor(onMessage, onState) {
    this.#onMessage = onMessage;
    this.#onState = onState;
    addEventListener("offline", () => this.#ping());
    addEventListener("online", () => this.#wake());
    // The bot stops the clock of a table that nobody can see.
    addEventListener("pagehide", () => this.tell({ hidden: true }));
    document.addEventListener("visibilitychange", () => {
      this.tell({ hidden: document.hidden });
      clearTimeout(this.#hiding);
      if (document.hidden) this.#hiding = setTimeout(() => this.#drop("connecting"), HIDDEN_MS);
      else this.#wake();
    });
  }

  get open() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  connect() {
    this.#release();
    this.#parted = false;
    const address = new URL("table", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    if (keptKey()) address.searchParams.set("key", keptKey());
    const socket = new WebSocket(address);
    this.#socket = socket;
    this.#after(2 * SILENCE_MS, () => this.#drop("offline"));
    socket.onmessage = (event) => {
      this.#after(IDLE_MS, () => this.#ping());
      /** @type {Message} */
      const message = JSON.parse(event.data);
      this.#onMessage(message);
      // A tab that was opened in the background says so once it has its table.
      if (message.table && document.hidden) this.tell({ hidden: true });
      if (message.edition) {
        this.#failures = 0;
        this.#onState("open");
      }
    };
    socket.onclose = (event) => {
      this.#parted = event.code in PARTINGS;
      this.#drop(PARTINGS[event.code] ?? "offline");
    };
  }

  /** @param {object} request */
  send(request) {
    this.#socket?.send(JSON.stringify(request));
    this.#after(PATIENCE_MS, () => this.#ping());
  }

  /** @param {object} news  It needs no answer. */
  tell(news) {
    if (this.open) this.#socket?.send(JSON.stringify(news));
  }

  /** A dead connection can look open for minutes, so ask. */
  #ping() {
    if (!this.open) return;
    this.#socket?.send(JSON.stringify({ ping: true }));
    this.#after(SILENCE_MS, () => this.#drop("offline"));
  }

  #wake() {
    if (this.#socket) this.#ping();
    else if (!this.#parted) this.connect();
  }

  /** @param {string} state */
  #drop(state) {
    if (!this.#socket) return;
    this.#release();
    this.#onState(state);
    if (this.#parted || document.hidden) return;
    // Spread out, so that a restart is not met by every table at once.
    const wait = Math.min(LONGEST_RETRY_MS, 300 * 1.6 ** this.#failures++);
    this.#after(wait * (0.5 + Math.random() / 2), () => this.connect());
  }

  #release() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /**
   * @param {number} ms
   * @param {() => void} then
   */
  #after(ms, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, ms);
  }
}

// The round as the server last confirmed it, and the requests that wait for their answers.
// A request is shown at once. They go one at a time, each for the revision that it follows.

/** @import { Ask, Face, Legal, Message, Piles, Table } from "./shapes.js" */

import { mayAnimate } from "./dom.js";

/**
 * @typedef {object} Cards  Some cards at the end of a column.
 * @property {number} source
 * @property {number} index  Of the first of them in the column.
 * @property {number} size
 * @property {Face} head  Null if it had yet to turn.
 * @property {boolean} [loose]  The player chose the column, and any size that fits will do.
 * @property {boolean} [dragged]
 */

/**
 * @typedef {object} Intent
 * @property {Ask} ask
 * @property {Cards} [cards]
 * @property {number | null} [target]  With none, the cards go to their best place.
 * @property {boolean} [asItIs]  The server wrote it, with whichever board it is for.
 * @property {boolean} [inSheet]
 * @property {boolean} [illegal]  It is sent only to hear why.
 * @property {boolean} [overtaken]
 * @property {number} [id]
 */

const MOST_WAITING = 100;

export class Round {
  /** @type {Table | null} */
  table = null;
  /** @type {Intent[]} */
  #queue = [];
  /** @type {Piles[]} What Undo will show, as far back as this page has seen. */
  #past = [];
  #serial = 0;
  /** The first request whose answer can be about the round that is shown. */
  #roundSince = 0;
  #withdrawn = 0;
  #send;

  /** @param {(request: object) => void} send */
  constructor(send) {
    this.#send = send;
  }

  get busy() {
    return this.#queue.length > 0;
  }

  /** The table, if nothing on its way can change it. */
  get settled() {
    return this.#queue.every((intent) => intent.illegal) ? this.table : null;
  }

  /** @returns {Piles | null} The cards as they will be if all goes through. */
  get piles() {
    /** @type {Piles | null} */
    let piles = this.table;
    const past = [...this.#past];
    for (const intent of this.#queue) {
      if (!piles || intent.illegal || intent.overtaken) continue;
      const next = foreseen(piles, intent, past);
      if (!next) break;
      piles = next;
    }
    return piles;
  }

  /**
   * The server's move for these cards, if it lists one.
   * @param {Cards} cards
   * @param {number | null} target
   * @param {Table | null} table
   * @returns {Legal | undefined}
   */
  find(cards, target, table = this.settled) {
    return table?.legal.find(
      ([from, to, size]) =>
        from === cards.source && (target ?? to) === to && (cards.loose || size === cards.size),
    );
  }

  /**
   * @param {Cards} cards
   * @param {number | null} target
   * @returns {number} How many moves it takes, or 0 if the server lists no way.
   */
  cost(cards, target) {
    return this.find(cards, target)?.[4] ?? 0;
  }

  /**
   * @param {Intent} intent
   * @returns {boolean} False if too many are waiting.
   */
  submit(intent) {
    if (this.#queue.length >= MOST_WAITING) return false;
    if (this.settled) this.#judge(intent, this.settled);
    this.#queue.push(intent);
    this.#sendNext();
    return true;
  }

  /** @returns {number | undefined} The id of a sheet's request, which is no longer waited for. */
  withdraw() {
    const [first] = this.#queue;
    this.#queue = this.#queue.filter((intent) => !intent.inSheet);
    if (!first?.inSheet || !first.id) return undefined;
    this.#withdrawn = first.id;
    this.#sendNext();
    return first.id;
  }

  /** @param {Message} message */
  wasWithdrawn({ id }) {
    return id === this.#withdrawn;
  }

  /**
   * Whether it is a slow search's answer, for a round that the player has left since.
   * @param {Message} message
   */
  isOutdated({ id }) {
    return typeof id === "number" && id < this.#roundSince && id !== this.#queue[0]?.id;
  }

  /**
   * @param {Message} message
   * @returns {Intent | null} The request that was on its way, if it answers that.
   */
  receive(message) {
    const { table } = message;
    const [first] = this.#queue;
    const answered = first?.id !== undefined && first.id === message.id ? first : null;
    if (answered) this.#queue.shift();
    const before = this.table;
    const sameRound = table?.round === before?.round;
    if (table && !(before && sameRound && table.revision < before.revision)) {
      this.table = table;
      if (!sameRound) this.#roundSince = message.id ?? this.#serial + 1;
      if (before && !(sameRound && sameCards(before, table))) {
        const verb = sameRound && !message.stale ? answered?.ask.do : undefined;
        if (verb === "move" || verb === "draw") this.#past.push(before);
        else if (verb === "undo") this.#past.pop();
        else this.#past = [];
        if (!verb) this.#overtake();
      }
    }
    // What was to follow was meant for a position that did not come about.
    if (answered && !answered.illegal && (message.refusal || message.stale || message.sheet)) {
      this.#queue = [];
    }
    this.#sendNext();
    return answered;
  }

  /** @returns {boolean} Whether a move was among what is given up. */
  abandon() {
    const moved = this.#queue.some(({ ask, illegal }) => !illegal && /^(move|draw)$/.test(ask.do));
    this.#queue = [];
    return moved;
  }

  #overtake() {
    this.#queue = this.#queue.filter((intent) => intent.id !== undefined);
    for (const intent of this.#queue) intent.overtaken = true;
  }

  /**
   * @param {Intent} intent
   * @param {Table} table
   */
  #judge(intent, table) {
    const { cards } = intent;
    if (intent.ask.do === "draw") intent.illegal = !table.canDraw;
    if (!cards) return;
    const legal = this.find(cards, intent.target ?? null, table);
    const [source, target, size, pile] = legal ?? [cards.source, intent.target, cards.size, false];
    intent.ask = { do: "move", source, target, size, pile };
    intent.illegal = !legal;
  }

  #sendNext() {
    const [intent] = this.#queue;
    if (!intent || intent.id !== undefined) return;
    const { table } = this;
    if (table) {
      const { cards } = intent;
      // What follows a move that was shown was chosen in the belief that it had been played.
      const wasShown = !intent.illegal && intent.target !== null;
      if (cards && !sizeIn(table, cards)) {
        this.#queue = wasShown ? [] : this.#queue.slice(1);
        this.#sendNext();
        return;
      }
      if (cards) intent.cards = { ...cards, size: sizeIn(table, cards) };
      this.#judge(intent, table);
      if (wasShown && intent.illegal) this.#queue = [intent];
    }
    intent.id = ++this.#serial;
    const board = table && !intent.asItIs ? { round: table.round, revision: table.revision } : {};
    this.#send({ ...board, ...intent.ask, id: intent.id });
  }
}

/**
 * @param {Piles} one
 * @param {Piles} other
 */
export function sameCards(one, other) {
  return JSON.stringify(one.columns) === JSON.stringify(other.columns);
}

/**
 * How many cards there now are from the first of these on, or 0 if it has left its place.
 * @param {Piles} piles
 * @param {Cards} cards
 */
export function sizeIn({ columns }, { source, index, head }) {
  const pile = columns[source];
  const there = index < pile.length && (head === null || pile[index] === head);
  return there ? pile.length - index : 0;
}

/**
 * Cards only change places here. What turns up, or leaves the table, is for the server to say.
 * @param {Piles} piles
 * @param {Intent} intent
 * @param {Piles[]} past
 * @returns {Piles | undefined}
 */
function foreseen(piles, { ask, cards, target }, past) {
  const { draws, finished } = piles;
  if (ask.do === "undo") return past.pop();
  if (ask.do === "draw" && draws) {
    past.push(piles);
    return { columns: piles.columns.map((pile) => [...pile, null]), draws: draws - 1, finished };
  }
  const to = ask.target ?? target;
  // A pile is shown on its way once the server has said what that is.
  if (!cards || typeof to !== "number" || (ask.pile && mayAnimate())) return undefined;
  past.push(piles);
  const columns = piles.columns.map((pile) => [...pile]);
  columns[to].push(...columns[cards.source].splice(-Number(ask.size ?? cards.size)));
  return { columns, draws, finished };
}

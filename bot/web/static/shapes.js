// The shapes of what the server sends, for the type checker. No browser loads this file.

/** @typedef {string | null} Face  A card such as "TH", or null if it is face down. */

/**
 * @typedef {object} Piles
 * @property {Face[][]} columns
 * @property {number} draws
 * @property {string[]} finished  The suit of each run that has left.
 */

/** @typedef {[source: number, target: number, size: number]} Route */
/** @typedef {[source: number, target: number, size: number, pile: boolean, cost: number]} Legal */

/**
 * @typedef {object} Standing
 * @property {string} round
 * @property {number} revision
 * @property {number[]} movable
 * @property {Legal[]} legal  The best first.
 * @property {boolean} canDraw
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {boolean} canHelp
 * @property {boolean} over
 * @property {boolean} won
 * @property {Route | null} last
 * @property {Route | "draw" | null} hint
 * @property {number} score
 * @property {number} moves
 * @property {number} seconds
 * @property {string} title
 * @property {string} ranking
 * @property {string} said
 * @property {Choice[]} offers
 * @property {string} theme
 * @property {number} colours
 * @property {Piles[]} steps  The positions on the way here, if several moves were played at once.
 * @property {Ask} again  The request that brings this table back.
 * @property {boolean} study  It is a puzzle, or a position of a review.
 * @property {string} who
 * @property {Choice | null} pause
 * @property {boolean} paused
 * @property {number} runsFor  How many more seconds the clock may run.
 * @property {Sheet | null} ending
 * @property {Racer[]} race
 * @property {Block | null} [strip]  A small picture to lie beside the cards.
 */

/** @typedef {Piles & Standing} Table */

/** @typedef {{name: string, share: number, text: string, mine: boolean}} Racer */

/** @typedef {{do: string} & Record<string, unknown>} Ask */

/**
 * @typedef {object} Choice
 * @property {string} label
 * @property {string} [detail]
 * @property {Ask} ask
 * @property {string} emphasis
 * @property {boolean} on
 * @property {string} [swatch]
 * @property {string} [href]
 * @property {string} [download]
 */

/** @typedef {{tag: "" | "strong" | "code", text: string} | {seconds: number, form: string}} Span */

/**
 * @typedef {{kind: "text" | "note", spans: Span[]}
 *   | {kind: "choices", choices: Choice[], heading?: string}
 *   | {kind: "copy", text: string, label: string, done: string}
 *   | {kind: "entry", text: string, detail: Span[], choices: Choice[]}
 *   | {kind: "items", items: Span[][]}
 *   | {kind: "grid", heads: string[], rows: string[][]}
 *   | {kind: "image", source: string, text: string}
 *   | {kind: "field", name: string, text: string, options: [string, string][] | null}} Block
 */

/** @typedef {{title: string, blocks: Block[], device?: boolean, question?: boolean}} Sheet */

/**
 * @typedef {object} Words
 * @property {string} language
 * @property {string} comma
 * @property {Record<string, string>} phrases
 * @property {Record<string, string>} cards
 * @property {Record<string, string>} runFinished
 * @property {string[]} faceDown
 * @property {string[]} covered
 * @property {string[]} stock
 * @property {string[]} runs
 */

/**
 * @typedef {object} Message
 * @property {number | null} [id]  Of the request that it answers.
 * @property {Table} [table]
 * @property {boolean} [stale]
 * @property {Sheet} [sheet]
 * @property {string} [refusal]
 * @property {string} [waiting]  A search has begun, and its answer will come by itself.
 * @property {boolean} [reset]  The player has no table any more.
 * @property {Words} [words]
 * @property {string} [edition]
 */

/**
 * Where a card lies: its centre, its width, and the scale of its print, which is 0 if it is folded.
 * @typedef {{x: number, y: number, width: number, turn?: number, print?: number, z: number}} Spot
 */

export {};

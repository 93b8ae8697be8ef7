// The data that dealerless/web/present.py sends, as far as all games share it.

/**
 * Where some clicks have led: to a legal `move`, to `why` there is none, or on to `next`.
 * @typedef {object} Node
 * @property {string} [move]
 * @property {string} [why]
 * @property {Record<string, Node>} [next] By step: a card as "PLACE:NAME", a button as "say:LABEL".
 * @property {string} [ask]
 * @property {string} [tag]
 * @property {"plain" | "grave"} [weight]
 */

/**
 * @typedef {object} Prompt
 * @property {number} number
 * @property {Node} tree
 * @property {{pass: string, use: string | null} | null} response
 * @property {{topic: string, text: string} | null} hint
 */

/** @typedef {[sign: string, value: number, meaning: string]} Term */

/**
 * @typedef {object} Cue
 * @property {boolean} [scene]
 * @property {string} [title]
 * @property {string} [card]
 * @property {string} [keyword]
 * @property {number[][]} [dice]
 * @property {Term[]} [sum]
 * @property {string} [at]
 * @property {number} [change]
 * @property {string} [banner]
 * @property {any} [clash]
 * @property {[seat: number, cards: string[]]} [loot]
 * @property {boolean} [answered]
 */

/** @typedef {{text: string, tone: string, cue?: Cue}} Told */
/** @typedef {{phase?: string, turn: number, turns: number, over: boolean, winners: number[], prompt: Prompt | null}} View */
/** @typedef {Record<string, string>} Names */

/**
 * What a game's board is drawn from.
 * @template V, C
 * @typedef {{view: View & V, catalogue: C, names: Names, me: number | null}} Board
 */

/** @typedef {import("@/vendor/preact.js").ComponentChildren} Children */

export {};

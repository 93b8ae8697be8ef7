// The data that the free table is drawn from.

/**
 * @typedef {object} Face
 * @property {string | null} name Null if the viewer cannot see it.
 * @property {string} [type]
 * @property {string} [text]
 * @property {string} [flavour]
 * @property {string} [corner]
 * @property {string} [colour]
 * @property {string} [author]
 * @property {[label: string, value: string][]} [lines]
 * @property {number} [copies]
 */

/** @typedef {Record<string, number>} Counters */

/**
 * @typedef {object} Lying
 * @property {number} id Below 0 for a card that is still on its way from the pile.
 * @property {boolean} face_down
 * @property {boolean} tapped
 * @property {Counters} counters
 * @property {number[]} seen_by
 * @property {number} [depth] In the pile, from 1 at the top.
 * @property {boolean} [pending] It is shown where an action of this player's will put it.
 */

/** @typedef {Face & Lying} Card */

/**
 * @typedef {object} Seat
 * @property {Card[]} hand
 * @property {Card[]} area
 * @property {Counters} counters
 * @property {boolean} sealed
 * @property {string | null} seal
 * @property {boolean} gone
 */

/**
 * @typedef {object} Proposal
 * @property {number} number
 * @property {number} seat
 * @property {string} verb
 * @property {string} text
 * @property {number[]} waiting
 * @property {Face | null} face
 */

/**
 * @typedef {object} View
 * @property {number} pile_size
 * @property {Card[]} pile Those of its cards that somebody has seen.
 * @property {Card[]} discard
 * @property {Card[]} centre
 * @property {Card[]} aside
 * @property {Seat[]} seats
 * @property {Proposal[]} proposals
 * @property {{seat: number, cards: Card[]} | null} search
 * @property {number} turn
 * @property {boolean} over
 * @property {[reached: number, seats: number] | null} [shuffling]
 * @property {number} [settled] The number of this player's last action that is done or refused.
 */

/** @typedef {{title: string, designer: string, rules: string, playing: boolean}} Catalogue */

/** @typedef {string} Place "pile", "discard", "aside", "centre", "hand:SEAT" or "area:SEAT". */

/**
 * A move as it is typed, with what to show until the table has taken it.
 * @typedef {object} Action
 * @property {string} line
 * @property {number} [id] The card that it moves or changes.
 * @property {Place} [to]
 * @property {Partial<Card>} [change]
 * @property {number} [fromPile] How many cards it brings from the pile.
 * @property {number} [answers] The number of a proposal.
 * @property {[holder: string, name: string, change: number]} [count]
 */

/** @typedef {{label: string, key?: string, action?: Action | string, run?: () => void}} Choice */

/**
 * @typedef {object} Shared
 * @property {View} view With this player's pending actions made.
 * @property {Catalogue} catalogue
 * @property {import("@/tables/types.js").Names} names
 * @property {number} me 0 for someone with no seat.
 * @property {boolean} canAct
 * @property {number[]} seats Those still at the table.
 * @property {(action: Action | string) => Promise<boolean>} act
 * @property {(part: any, props?: object, anchor?: Element) => void} open A menu or a dialog.
 * @property {() => void} close
 * @property {Element} [anchor] What the open menu belongs to.
 * @property {ReturnType<typeof import("@/games/free/hand.js").useHandOrder>} hand
 */

export {};

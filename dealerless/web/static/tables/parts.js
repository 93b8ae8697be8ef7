// Components that every board uses.

import { counted } from "@/parts/words.js";
import { Piece } from "@/tables/piece.js";
import { html } from "@/ui.js";

/** @import { Children, Names } from "@/tables/types.js" */

/**
 * Gives each card a key that lasts while it lies there, so that only new cards are dealt in.
 * @template T
 * @param {T[]} cards
 * @returns {{card: T, key: string}[]}
 */
export function keyed(cards) {
  return cards.map((card, at) => ({
    card,
    key: `${card} ${cards.slice(0, at).filter((each) => each === card).length}`,
  }));
}

/**
 * @template T
 * @param {T[]} cards
 * @returns {[card: T, copies: number][]}
 */
export function stacks(cards) {
  return [...new Set(cards)].map((card) => [card, cards.filter((each) => each === card).length]);
}

/** @param {string[]} cards */
export function tally(cards) {
  const named = stacks(cards).map(([card, copies]) => (copies > 1 ? `${card} ×${copies}` : card));
  return named.join(", ") || "nothing";
}

/** @param {{title: string, note?: string, look?: string, empty?: string, children: Children}} props */
export function Zone({ title, note, look = "", empty, children }) {
  const isEmpty = ![children].flat(2).some(Boolean);
  return html`<div class="t-zone ${look}" role="group" aria-label=${title}>
    <p class="t-label"><b>${title}</b> ${note}</p>
    <div class="t-row">${isEmpty && empty ? html`<p class="t-empty">${empty}</p>` : children}</div>
  </div>`;
}

/**
 * A card's name. `--letters` lets a style shrink it until its longest word fits.
 * @param {{text: string}} props
 */
export function Title({ text }) {
  const letters = Math.min(Math.max(...text.split(/[ -]/).map((word) => word.length), 8), 14);
  return html`<span class="t-title" style=${{ "--letters": letters }}>${text}</span>`;
}

/**
 * A hand whose cards narrow to stay in one row.
 * @param {{label: string, cards: number, children: Children}} props
 */
export function Hand({ label, cards, children }) {
  return html`<div class="t-hand t-spread" role="group" aria-label=${label} style=${{ "--cards": cards || 1 }}>
    ${children}
  </div>`;
}

/** @param {{seat: number, names: Names, me: number | null, turn: number, winners: number[]}} props */
export function SeatName({ seat, names, me, turn, winners }) {
  const hasTurn = !winners.length && turn === seat && Object.keys(names).length > 1;
  const [sign, mark] = winners.includes(seat) ? ["★", "winner"] : hasTurn ? ["▶", "turn"] : [];
  return html`<h2 class="t-name">
    <bdi>${names[seat]}</bdi>
    ${seat === me && html` <small>you</small>`} ${mark && html`<span class="t-mark"><span aria-hidden="true">${sign}</span> <span>${mark}</span></span>`}
  </h2>`;
}

/** @param {{label: string, value: number, full: number, look?: string}} props */
export function Meter({ label, value, full, look = "" }) {
  const share = Math.min(Math.max(value / (full || 1), 0), 1);
  return html`<p class="t-meter ${look}" data-low=${share <= 0.3} style=${{ "--share": share }}>
    <span>${label}</span> <b>${value}${value <= full && html`<small>/${full}</small>`}</b>
    <i aria-hidden="true"></i>
  </p>`;
}

/** @param {{name: string, size: number, spot?: string, detail: Children, children?: Children}} props */
export function Pile({ name, size, spot, detail, children }) {
  const look = `t-pile ${size ? "" : "t-bare"}`;
  return html`<${Piece} spot=${spot} name=${name} summary=${counted(size, "card")} detail=${detail} look=${look}>
    <span class="t-pile-top ${size && !children ? "t-back" : ""}">${children}</span>
    <span class="t-pile-name">${name} <b>${size}</b></span>
  <//>`;
}

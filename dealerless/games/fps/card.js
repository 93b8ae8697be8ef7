// The cards of First-Person Shooter.

import { ARSENAL, GAMEPAD } from "@/tables/art/arsenal.js";
import { drawingOf, Picture } from "@/tables/art/picture.js";
import { Title } from "@/tables/parts.js";
import { Piece } from "@/tables/piece.js";
import { html } from "@/ui.js";

/** @typedef {{kind: string, av?: number, damage?: number, text: string, rule: string}} Face */
/** @typedef {{cards: Record<string, Face>, full_health: number}} Catalogue */

/** @param {string} card */
export function titleOf(card) {
  return card === "default" ? "Default weapon" : card;
}

/** @param {{card: string}} props */
export function Art({ card }) {
  return html`<${Picture} drawing=${drawingOf(ARSENAL, card, GAMEPAD)} />`;
}

/**
 * @param {{card: string, catalogue: Catalogue, spot?: string, note?: string, chip?: boolean}} props
 *   A `chip` is the small, sideways form of a card that a player has in play.
 */
export function FpsCard({ card, catalogue, spot, note, chip }) {
  const { kind, av, text, rule } = catalogue.cards[card];
  const value = av === undefined ? "" : `value ${av}`;
  const title = av === undefined ? titleOf(card) : card.replace(new RegExp(` ${av}$`), "");
  return html`<${Piece}
    spot=${spot}
    name=${titleOf(card)}
    summary=${[kind, value, text, note].filter(Boolean).join(", ")}
    look="${chip ? "t-chip" : "t-card"} t-kind-${kind}"
    detail=${html`<p class="t-kind">${[kind, value, note].filter(Boolean).join(" · ")}</p><p>${rule}</p>`}
  >
    ${av !== undefined && !chip && html`<b class="t-value">${av}</b>`}
    ${!chip && html`<span class="t-kind">${kind}</span>`}
    <span class="t-art"><${Art} card=${card} /></span>
    <${Title} text=${title} />
    <span class="t-text">${text}</span>
    ${note && html`<span class="t-note">${note}</span>`}
  <//>`;
}

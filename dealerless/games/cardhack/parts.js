// What the boards of both CardHacks share.

import { CHALLENGES, ITEMS, SEAT_PORTRAITS } from "@/games/cardhack/art.js";
import { CHEST, ROGUE } from "@/tables/art/creatures.js";
import { BACKPACK, SCROLL } from "@/tables/art/gear.js";
import { drawingOf, Picture } from "@/tables/art/picture.js";
import { useTable } from "@/tables/context.js";
import { Floats } from "@/tables/effects.js";
import { keyed, SeatName, Zone } from "@/tables/parts.js";
import { Piece } from "@/tables/piece.js";
import { html } from "@/ui.js";

/** @import { Children, Names, View } from "@/tables/types.js" */
/** @typedef {{flavour: string, by?: string, technique?: boolean}} Printed */
/** @typedef {{hits: number, out: boolean, resigned: boolean, ran?: boolean}} Condition */

const HEART = "M10 18C-6 7 4-3 10 5c6-8 16 2 0 13Z";

/**
 * The other seats above the scene, and the viewer's own below it.
 * @param {{seats: unknown[], me: number | null, drawSeat: (seat: number, far: boolean) => Children, children: Children}} props
 */
export function PartyLayout({ seats, me, drawSeat, children }) {
  const others = seats.map((_, at) => at + 1).filter((seat) => seat !== (me ?? 1));
  return html`
    ${others.length > 0 && html`<div class="t-party">${others.map((seat) => drawSeat(seat, true))}</div>`}
    <div class="t-scene">${children}</div>
    ${drawSeat(me ?? 1, false)}
  `;
}

/** @param {{card: string, face: Printed}} props */
export function ItemArt({ card, face }) {
  const drawing = drawingOf(ITEMS, card, face.technique ? SCROLL : CHEST);
  return html`<span class="t-art"><${Picture} drawing=${drawing} /></span>`;
}

/** @param {{card: string}} props */
export function ChallengeArt({ card }) {
  return html`<span class="t-art"><${Picture} drawing=${drawingOf(CHALLENGES, card, ROGUE)} /></span>`;
}

/** @param {{face: Printed}} props */
export function Flavour({ face }) {
  return html`<p class="t-flavour">${face.flavour}${face.by && ` (Card by ${face.by}.)`}</p>`;
}

/** @param {{size: number, spot?: string, children: Children}} props */
export function Backpack({ size, spot, children }) {
  return html`<${Piece} spot=${spot} name="Backpack" summary="${size} in it" detail=${children} look="t-backpack">
    <${Picture} drawing=${BACKPACK} /><span>Backpack <b>${size}</b></span>
  <//>`;
}

/**
 * The end of an adventure, with what one hero takes home.
 * @param {{heading: string, names: Names, me: number | null, drawCard: (card: string, key: string) => Children}} props
 */
export function Ending({ heading, names, me, drawCard }) {
  const loot = useTable().scene.lootOf(me ?? 1);
  return html`<div class="t-ending">
    <p class="t-heading"><${Picture} drawing=${CHEST} />${heading}</p>
    ${
      loot.length > 0 &&
      html`<${Zone} title=${me ? "You take home" : `${names[1]} takes home`}>
        ${keyed(loot).map(({ card, key }) => drawCard(card, key))}
      <//>`
    }
  </div>`;
}

/**
 * A seat's name, portrait and hits.
 * @param {{view: View, names: Names, me: number | null, seat: number, hero: Condition, limit: number, gold?: number}} props
 *   Off the road, `gold` is given, and matters more than hits.
 */
export function SeatStatus({ view, names, me, seat, hero, limit, gold }) {
  const absence = hero.resigned ? "left" : hero.out ? "knocked out" : hero.ran && "ran away";
  return html`<div class="t-seat-status" data-turn=${view.turn === seat} data-away=${Boolean(absence)}>
    <span class="t-portrait"><${Picture} drawing=${SEAT_PORTRAITS[seat - 1]} /></span>
    <${SeatName} seat=${seat} names=${names} me=${me} turn=${view.turn} winners=${view.winners} />
    <p class="t-hearts">
      ${Array.from(
        { length: limit },
        (_, at) =>
          html`<svg viewBox="0 0 20 20" aria-hidden="true" data-lost=${at >= limit - hero.hits}><path d=${HEART} /></svg>`,
      )}
      <span data-plain=${!absence && gold === undefined}>${absence || (gold === undefined ? `${hero.hits} of ${limit} hits` : `${gold} gold`)}</span>
    </p>
    <${Floats} at="seat:${seat}" />
  </div>`;
}

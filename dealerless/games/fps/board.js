// The board of First-Person Shooter.

import { Art, FpsCard } from "@/games/fps/card.js";
import { Clash } from "@/games/fps/clash.js";
import { counted } from "@/parts/words.js";
import { HELMET, SKULL } from "@/tables/art/arsenal.js";
import { Picture, reinked } from "@/tables/art/picture.js";
import { Floats } from "@/tables/effects.js";
import { Hand, keyed, Meter, Pile, SeatName, tally, Zone } from "@/tables/parts.js";
import { html } from "@/ui.js";

/**
 * @typedef {object} Player
 * @property {number} health
 * @property {number} armour
 * @property {string | null} armour_card
 * @property {number} frags
 * @property {(string | null)[] | null} hand
 * @property {number} hand_size
 * @property {string} weapon
 * @property {string[]} spares
 * @property {string[]} things
 * @property {boolean} dormant
 */

/**
 * @typedef {import("@/tables/types.js").Board<{
 *   seats: Player[], frag_limit: number, centre: string[], hard_to_reach: string | null,
 *   mod: string | null, discard: string[], draw_size: number,
 *   attack: import("@/games/fps/clash.js").Attack | null,
 * }, import("@/games/fps/card.js").Catalogue>} Props
 */

const MOST_SKULLS = 5;
const HELMETS = [HELMET, reinked(HELMET, { orange: "blue", ice: "gold" })];

/** @param {Props} props */
export function Board(props) {
  const { view, catalogue, names, me } = props;
  const [far, near] = me === 2 ? [1, 2] : [2, 1];
  const awkward = view.hard_to_reach ? view.centre.indexOf(view.hard_to_reach) : -1;
  const lastOut = view.discard.at(-1);
  return html`
    <${PlayerArea} ...${props} seat=${far} far />
    <div class="t-field" style=${{ "--things": view.centre.length }}>
      <${Corridor} />
      <div class="t-piles">
        <${Pile} name="Pile" size=${view.draw_size} detail="Each turn starts with a card from here." />
        <${Pile} name="Discards" size=${view.discard.length} detail=${tally(view.discard.toSorted())}>
          ${lastOut && html`<${Art} card=${lastOut} />`}
        <//>
        ${view.mod && html`<${FpsCard} key=${view.mod} chip card=${view.mod} note="Mod" catalogue=${catalogue} />`}
      </div>
      <${Zone} title="The centre" look="t-centre" empty="Weapons, armour and health turn up here.">
        ${keyed(view.centre).map(
          ({ card, key }, at) =>
            html`<${FpsCard} key=${key} card=${card} spot="centre:${card}" catalogue=${catalogue} note=${at === awkward ? "Hard to Reach" : ""} />`,
        )}
      <//>
      <${Clash} attack=${view.attack} catalogue=${catalogue} names=${names} />
    </div>
    <${PlayerArea} ...${props} seat=${near} />
  `;
}

/** @param {Props & {seat: number, far?: boolean}} props */
function PlayerArea({ view, catalogue, names, me, seat, far }) {
  const player = view.seats[seat - 1];
  const spot = (/** @type {string} */ step) => (seat === me ? step : undefined);
  const strength = (/** @type {string | null} */ card) => (card && catalogue.cards[card].av) || 0;
  const hand = (player.hand ?? Array(player.hand_size).fill(null)).toSorted(
    (one, other) => strength(other) - strength(one),
  );
  const chip = (/** @type {string} */ card, /** @type {object} */ more = {}) =>
    html`<${FpsCard} key=${card} chip card=${card} catalogue=${catalogue} ...${more} />`;
  return html`<section class="t-player ${far ? "t-far" : "t-near"}" aria-label="Seat ${seat}: ${names[seat]}">
    <div class="t-hud" data-turn=${view.turn === seat}>
      <span class="t-helmet"><${Picture} drawing=${HELMETS[seat - 1]} /></span>
      <${SeatName} seat=${seat} names=${names} me=${me} turn=${view.turn} winners=${view.winners} />
      <${Meter} label="Health" value=${Math.max(player.health, 0)} full=${catalogue.full_health} />
      <p class="t-armour">Armour <b>${player.armour}</b></p>
      <${Frags} frags=${player.frags} limit=${view.frag_limit} />
      <${Floats} at="seat:${seat}" />
    </div>
    <div class="t-gear" role="group" aria-label="In play, the active weapon first">
      ${chip(player.weapon, { spot: spot("gun:active"), note: `${catalogue.cards[player.weapon].damage} damage` })}
      ${player.spares.map((card) =>
        chip(card, { spot: spot(`spare:${card}`), note: player.dormant ? "dormant" : "spare" }),
      )}
      ${[player.armour_card, ...player.things].map((card) => card && chip(card))}
    </div>
    <${Hand} label="Hand of ${counted(hand.length, "card")}" cards=${hand.length}>
      ${keyed(hand).map(({ card, key }) =>
        card
          ? html`<${FpsCard} key=${key} card=${card} spot=${spot(`hand:${card}`)} catalogue=${catalogue} />`
          : html`<span key=${key} class="t-card t-back"></span>`,
      )}
      ${!hand.length && html`<p class="t-empty">No cards in hand</p>`}
    <//>
  </section>`;
}

/** @param {{frags: number, limit: number}} props */
function Frags({ frags, limit }) {
  const skulls = Array.from({ length: limit > MOST_SKULLS ? 0 : limit }, (_, at) =>
    at < frags ? html`<${Picture} drawing=${SKULL} />` : html`<i></i>`,
  );
  return html`<p class="t-frags">
    Frags <b>${frags}<small>/${limit}</small></b><span aria-hidden="true">${skulls}</span>
  </p>`;
}

/** One half of a bulkhead, from the ceiling round to the floor, seen from the middle. */
const BULKHEAD = [
  [330, -210],
  [520, -110],
  [520, 120],
  [400, 210],
];
const CORNERS = [...BULKHEAD, ...BULKHEAD.map(([x, y]) => [-x, y]).reverse()];
const DEPTHS = [1.3, 0.98, 0.72, 0.53, 0.39, 0.29];

function Corridor() {
  return html`<svg class="t-scenery t-corridor" viewBox="-500 -200 1000 400" preserveAspectRatio="none" aria-hidden="true">
    ${DEPTHS.map(
      (depth) => html`<g transform="scale(${depth})">
        <polygon points=${CORNERS.join(" ")} />
        <path class="t-lamp" d="M-90-204h180M505-60v110M-505-60v110" />
      </g>`,
    )}
    <path class="t-seam" d=${[...CORNERS, [135, 210], [-135, 210]].map(([x, y]) => `M${x * 0.29} ${y * 0.29}L${x * 1.3} ${y * 1.3}`).join("")} />
  </svg>`;
}

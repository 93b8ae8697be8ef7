// The board of First-Person Shooter.

import { html } from "../ui.js";
import { Floats } from "./acting.js";
import { HELMET, SKULL } from "./art/arsenal.js";
import { Picture, reinked } from "./art/picture.js";
import { Art, FpsCard } from "./fps-card.js";
import { Clash } from "./fps-clash.js";
import { counted, Hand, keyed, Meter, Pile, SeatName, tally, Zone } from "./parts.js";
import { Corridor } from "./scenery.js";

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
 * @typedef {import("./types.js").Board<{
 *   seats: Player[], frag_limit: number, centre: string[], hard_to_reach: string | null,
 *   mod: string | null, discard: string[], draw_size: number,
 *   attack: import("./fps-clash.js").Attack | null,
 * }, import("./fps-card.js").Catalogue>} Props
 */

const MOST_SKULLS = 5;
const HELMETS = [HELMET, reinked(HELMET, { orange: "blue", ice: "gold" })];

/** @param {Props} props */
export function Arena(props) {
  const { view, catalogue, names, me } = props;
  const [far, near] = me === 2 ? [1, 2] : [2, 1];
  const awkward = view.hard_to_reach ? view.centre.indexOf(view.hard_to_reach) : -1;
  const lastOut = view.discard.at(-1);
  return html`
    <${Combatant} ...${props} seat=${far} far />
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
    <${Combatant} ...${props} seat=${near} />
  `;
}

/** @param {Props & {seat: number, far?: boolean}} props */
function Combatant({ view, catalogue, names, me, seat, far }) {
  const player = view.seats[seat - 1];
  const spot = (/** @type {string} */ step) => (seat === me ? step : undefined);
  const strength = (/** @type {string | null} */ card) => (card && catalogue.cards[card].av) || 0;
  const hand = (player.hand ?? Array(player.hand_size).fill(null)).toSorted(
    (one, other) => strength(other) - strength(one),
  );
  const chip = (/** @type {string} */ card, /** @type {object} */ more = {}) =>
    html`<${FpsCard} key=${card} chip card=${card} catalogue=${catalogue} ...${more} />`;
  return html`<section class="t-combatant ${far ? "t-far" : "t-near"}" aria-label="Seat ${seat}: ${names[seat]}">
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

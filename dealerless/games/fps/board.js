// The board of First-Person Shooter.

import { Art, FpsCard } from "@/games/fps/card.js";
import { Clash } from "@/games/fps/clash.js";
import { Hud } from "@/games/fps/hud.js";
import { Rival } from "@/games/fps/rival.js";
import { counted } from "@/parts/words.js";
import { Hand, keyed, Pile, stacks, tally, Zone } from "@/tables/parts.js";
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
 * @property {boolean} gone
 */

/**
 * @typedef {import("@/tables/types.js").Board<{
 *   seats: Player[], frag_limit: number, centre: string[], all_hard_to_reach: string[],
 *   mod: string | null, discard: string[], draw_size: number,
 *   attack: import("@/games/fps/clash.js").Attack | null,
 * }, import("@/games/fps/card.js").Catalogue>} Props
 */

/** @param {Props} props */
export function Board(props) {
  const { view, catalogue, names, me } = props;
  const near = me ?? 1;
  const far = view.seats.slice(1).map((_, after) => ((near + after) % view.seats.length) + 1);
  const lastOut = view.discard.at(-1);
  return html`
    ${
      far.length === 1
        ? html`<${PlayerArea} ...${props} seat=${far[0]} far />`
        : html`<div class="t-rivals" role="group" aria-label="The other players, in turn order">
          ${far.map((seat) => html`<${Rival} key=${seat} ...${props} seat=${seat} />`)}
        </div>`
    }
    <div class="t-field" style=${{ "--things": new Set(view.centre).size }}>
      <${Corridor} />
      <div class="t-piles">
        <${Pile} name="Pile" size=${view.draw_size} detail="Each turn starts with a card from here." />
        <${Pile} name="Discards" size=${view.discard.length} detail=${tally(view.discard.toSorted())}>
          ${lastOut && html`<${Art} card=${lastOut} />`}
        <//>
        ${view.mod && html`<${FpsCard} key=${view.mod} chip card=${view.mod} note="Mod" catalogue=${catalogue} />`}
      </div>
      <${Zone} title="The centre" look="t-centre" empty="Weapons, armour and health turn up here.">
        ${stacks(view.centre).map(
          ([card, copies]) =>
            html`<${FpsCard} key=${card} card=${card} spot="centre:${card}" catalogue=${catalogue} note=${stackNote(card, copies, view.all_hard_to_reach)} />`,
        )}
      <//>
      <${Clash} attack=${view.attack} catalogue=${catalogue} names=${names} />
    </div>
    <${PlayerArea} ...${props} seat=${near} />
  `;
}

/** @param {string} thing @param {number} copies @param {string[]} hardToReach */
function stackNote(thing, copies, hardToReach) {
  const awkward = hardToReach.filter((each) => each === thing).length;
  const notes = [
    copies > 1 && `×${copies}`,
    awkward && `${awkward < copies ? `${awkward} ` : ""}Hard to Reach`,
  ];
  return notes.filter(Boolean).join(", ");
}

/** @param {Props & {seat: number, far?: boolean}} props */
function PlayerArea(props) {
  const { view, catalogue, names, me, seat, far } = props;
  const player = view.seats[seat - 1];
  const spot = (/** @type {string} */ step) => (seat === me ? step : undefined);
  const strength = (/** @type {string | null} */ card) => (card && catalogue.cards[card].av) || 0;
  const hand = (player.hand ?? Array(player.hand_size).fill(null)).toSorted(
    (one, other) => strength(other) - strength(one),
  );
  const chip = (/** @type {string} */ card, /** @type {object} */ more = {}) =>
    html`<${FpsCard} chip card=${card} catalogue=${catalogue} ...${more} />`;
  return html`<section class="t-player ${far ? "t-far" : "t-near"}" aria-label="Seat ${seat}: ${names[seat]}">
    <${Hud} ...${props} />
    <div class="t-gear" role="group" aria-label="In play, the active weapon first">
      ${!player.gone && chip(player.weapon, { key: player.weapon, spot: spot("gun:active"), note: `${catalogue.cards[player.weapon].damage} damage` })}
      ${keyed(player.gone ? [] : player.spares).map(({ card, key }) =>
        chip(card, {
          key,
          spot: spot(`spare:${card}`),
          note: player.dormant ? "dormant" : "spare",
        }),
      )}
      ${keyed([player.armour_card, ...player.things]).map(({ card, key }) => card && chip(card, { key }))}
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

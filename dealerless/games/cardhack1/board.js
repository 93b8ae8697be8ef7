// The board of CardHack 1.

import { Backpack, ChallengeArt, Ending, PartyLayout, SeatStatus } from "@/games/cardhack/parts.js";
import { FoeCard, ItemCard, Keywords, Line } from "@/games/cardhack1/card.js";
import { counted } from "@/parts/words.js";
import { SKULL } from "@/tables/art/arsenal.js";
import { BONE, TORCH } from "@/tables/art/gear.js";
import { Floats, Recap } from "@/tables/effects.js";
import { Hand, keyed, Meter, SeatName, tally, Zone } from "@/tables/parts.js";
import { Scenery } from "@/tables/scenery.js";
import { html } from "@/ui.js";

/**
 * @typedef {import("@/games/cardhack/parts.js").Condition & {
 *   hand: (string | null)[] | null, hand_size: number, seen_in_hand?: string[],
 *   backpack: (string | null)[], owns: string[], spent: string[],
 * }} Hero
 */

/**
 * @typedef {import("@/games/cardhack1/card.js").Threat & {
 *   card: string, wounds: number, stunned: number, enraged: boolean, restless: boolean,
 * }} Foe
 */

/**
 * @typedef {import("@/tables/types.js").Board<{
 *   phase: string, won: boolean, challenges: number, beaten: string[], challenge: Foe | null,
 *   attack: string | null, rewards: string[], dealer: number | null, seats: Hero[],
 * }, import("@/games/cardhack1/card.js").Catalogue>} Props
 */

/** @type {import("@/tables/scenery.js").Prop[]} */
const WALL = [
  [TORCH, 4, 9, 6],
  [TORCH, 96, 9, 6],
  [SKULL, 3, 96, 4],
  [BONE, 7, 98, 4],
];

/** @param {Props} props */
export function Board(props) {
  const { view, me } = props;
  const Scene = view.phase === "packing" ? StartingGear : view.won ? Rewards : Encounter;
  const drawSeat = (/** @type {number} */ seat, /** @type {boolean} */ far) =>
    html`<${seat === view.dealer ? Dealer : Adventurer} key=${seat} ...${props} seat=${seat} far=${far} />`;
  return html`<${PartyLayout} seats=${view.seats} me=${me} drawSeat=${drawSeat}>
    <${Scenery} props=${WALL} /><${Scene} ...${props} />
  <//>`;
}

/** @param {Props} props */
function StartingGear({ view, catalogue, me }) {
  const party = view.seats.filter((_, at) => at + 1 !== view.dealer);
  const packers = me && me !== view.dealer ? [view.seats[me - 1]] : party;
  const isGrown = packers.every(({ owns }) => (owns?.length ?? 0) >= catalogue.starting_items);
  if (isGrown) return html`<p class="t-heading">The party packs for the dungeon</p>`;
  return Object.entries(catalogue.starters).map(
    ([type, cards]) => html`<${Zone} title="${type} gear" note="a new hero takes two">
      ${cards.map((card) => html`<${ItemCard} card=${card} spot="starter:${card}" catalogue=${catalogue} />`)}
    <//>`,
  );
}

/** @param {Props} props */
function Rewards({ view, catalogue, names, me }) {
  if (!view.rewards.length) {
    const drawCard = (/** @type {string} */ card, /** @type {string} */ key) =>
      html`<${ItemCard} key=${key} card=${card} catalogue=${catalogue} />`;
    return html`<${Ending} heading="The dungeon is beaten" ...${{ names, me, drawCard }} />`;
  }
  return html`<${Zone} title="The party has won" note="rewards are drafted in turn">
    ${keyed(view.rewards).map(
      ({ card, key }) =>
        html`<${ItemCard} key=${key} card=${card} spot="loot:${card}" catalogue=${catalogue} />`,
    )}
  <//>`;
}

/** @param {Props} props */
function Encounter({ view, catalogue }) {
  const foe = view.challenge;
  const stages = Array.from({ length: view.challenges }, (_, at) => view.beaten[at]);
  return html`<div class="t-encounter">
    <div class="t-progress">
      <${Zone} title="Challenges" note="${view.beaten.length}/${view.challenges}">
        ${stages.map((card, at) =>
          card
            ? html`<span class="t-stage" role="img" aria-label="${card}, beaten" title=${card}><${ChallengeArt} card=${card} /></span>`
            : html`<span class="t-stage" data-next=${at === view.beaten.length} aria-hidden="true">${at + 1}</span>`,
        )}
      <//>
      <${Zone} title="Rewards" empty="One for each challenge beaten.">
        ${keyed(view.rewards).map(
          ({ card, key }) =>
            html`<${ItemCard} key=${key} chip card=${card} catalogue=${catalogue} />`,
        )}
      <//>
    </div>
    ${foe ? html`<${CurrentFoe} key=${foe.card} foe=${foe} attack=${view.attack} catalogue=${catalogue} />` : html`<p class="t-heading">Something stirs…</p>`}
    <${Recap}
      most=${4}
      drawCard=${(/** @type {string} */ card) => html`<b>${card}</b>`}
      drawKeyword=${(/** @type {string} */ word) => html`<${Keywords} words=${[word]} catalogue=${catalogue} />`}
    />
  </div>`;
}

/** @param {{foe: Foe, attack: string | null, catalogue: Props["catalogue"]}} props */
function CurrentFoe({ foe, attack, catalogue }) {
  const moods = [
    foe.enraged && "Enraged: no blocks or heals",
    foe.restless && "Wound it this round, or it is enraged",
    foe.stunned && `Stunned: misses ${counted(foe.stunned, "attack")}`,
  ];
  return html`<section class="t-current-foe" aria-label="The challenge" data-enraged=${foe.enraged}>
    <div class="t-flip">
      <${FoeCard} card=${foe.card} met=${foe} spot="foe:met" catalogue=${catalogue} />
      <span class="t-card t-back"></span>
    </div>
    <div class="t-foe-facts">
      <h2>${foe.card}</h2>
      <p class="t-flavour">${catalogue.foes[foe.card].flavour}</p>
      <${Meter} label="Wounds to go" value=${Math.max(foe.toughness - foe.wounds, 0)} full=${foe.toughness} />
      <${Line} label="Weak to" words=${foe.weaknesses} catalogue=${catalogue} />
      <${Line} label="Attacks" words=${foe.attacks} marked=${[attack]} catalogue=${catalogue} />
      ${moods.map((mood) => (mood ? html`<p class="t-mood">${mood}</p>` : null))}
    </div>
    <${Floats} at="foe" />
  </section>`;
}

/** @param {Hero} hero */
function handOf({ hand, hand_size, seen_in_hand = [] }) {
  return keyed(hand ?? Array.from({ length: hand_size }, (_, at) => seen_in_hand[at] ?? null));
}

/** @param {Props & {seat: number, far?: boolean}} props */
function Adventurer({ view, catalogue, names, me, seat, far }) {
  const hero = view.seats[seat - 1];
  const travelling = view.phase === "adventuring" && !view.won;
  const place = travelling ? "hand" : "owned";
  const cards = travelling ? handOf(hero) : keyed(far ? [] : hero.owns);
  const discards = hero.backpack.filter((card) => card !== null);
  const unseen = hero.backpack.length - discards.length;
  return html`<section class="t-adventurer ${far ? "t-far" : ""}" aria-label="Seat ${seat}: ${names[seat]}">
    <${SeatStatus} ...${{ view, names, me, seat, hero }} limit=${catalogue.knock_out} />
    <${Hand} label=${travelling ? "Hand" : "Backpack"} cards=${cards.length}>
      ${cards.map(({ card, key }) =>
        card
          ? html`<${ItemCard} key=${key} card=${card} chip=${far || (!travelling && cards.length > 6)} foe=${view.challenge} spot=${seat === me ? `${place}:${card}` : undefined} catalogue=${catalogue} />`
          : html`<span key=${key} class="t-token t-back" role="img" aria-label="A hidden card"></span>`,
      )}
    <//>
    <${Backpack} size=${travelling ? hero.backpack.length : hero.owns.length}>
      ${travelling && html`<p>From the top: ${[unseen ? `${unseen} unseen` : "", ...discards].filter(Boolean).join(", ") || "nothing"}.</p>`}
      <p>Owns: ${tally(hero.owns)}.</p>
      ${hero.spent.length > 0 && html`<p>Spent: ${tally(hero.spent)}.</p>`}
    <//>
  </section>`;
}

/** @param {Props & {seat: number, far?: boolean}} props */
function Dealer({ view, catalogue, names, me, seat, far }) {
  return html`<section class="t-adventurer t-dealer ${far ? "t-far" : ""}" aria-label="Seat ${seat}: ${names[seat]}">
    <div class="t-seat-status">
      <span class="t-portrait"><${ChallengeArt} card="Lich Emeritus" /></span>
      <${SeatName} seat=${seat} names=${names} me=${me} turn=${view.turn} winners=${view.winners} />
      <p class="t-hearts">deals the challenges</p>
    </div>
    <${Hand} label="Hand" cards=${view.seats[seat - 1].hand_size}>
      ${handOf(view.seats[seat - 1]).map(({ card, key }) =>
        card
          ? html`<${FoeCard} key=${key} card=${card} chip=${far} spot=${seat === me ? `hand:${card}` : undefined} catalogue=${catalogue} />`
          : html`<span key=${key} class="t-token t-back" role="img" aria-label="A hidden card"></span>`,
      )}
    <//>
  </section>`;
}

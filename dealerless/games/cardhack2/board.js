// The board of CardHack 2.

import { Backpack, PartyLayout, SeatStatus } from "@/games/cardhack/parts.js";
import { ItemCard } from "@/games/cardhack2/card.js";
import { Outfitter, Road, Store, Treasure } from "@/games/cardhack2/scenes.js";
import { PEAK, SHIP, TENT, TREE, WIND_ROSE } from "@/tables/art/places.js";
import { Hand, keyed, tally } from "@/tables/parts.js";
import { Scenery } from "@/tables/scenery.js";
import { html } from "@/ui.js";

/**
 * @typedef {import("@/games/cardhack/parts.js").Condition & {
 *   hand: string[], tapped: string[], backpack: ([card: string, tapped: boolean] | null)[],
 *   unseen: string[], owns: string[], gold: number, share: string[], agreed: boolean,
 *   packed: boolean,
 * }} Hero
 */

/**
 * @typedef {import("@/tables/types.js").Board<{
 *   phase: string, difficulty: string, store: string[], locations: number, visited: string[],
 *   location: string | null, cleared: number, must_clear: number, cache: number,
 *   challenges: import("@/games/cardhack2/card.js").Challenge[], treasure: string[], seats: Hero[],
 * }, import("@/games/cardhack2/card.js").Catalogue>} Props
 */

/** @type {Record<string, Function>} */
const SCENES = { packing: Outfitter, shopping: Store, adventuring: Road };

/** @type {import("@/tables/scenery.js").Prop[]} */
const LANDMARKS = [
  [PEAK, 5, 14, 9],
  [PEAK, 11, 22, 6],
  [TREE, 3, 82, 4],
  [TREE, 7, 78, 5],
  [TREE, 10, 88, 4],
  [TENT, 15, 91, 4],
  [WIND_ROSE, 94, 18, 10],
  [SHIP, 93, 85, 7],
];

/** @param {Props} props */
export function Board(props) {
  const { view, me } = props;
  const drawSeat = (/** @type {number} */ seat, /** @type {boolean} */ far) =>
    html`<${Adventurer} key=${seat} ...${props} seat=${seat} far=${far} />`;
  return html`<${PartyLayout} seats=${view.seats} me=${me} drawSeat=${drawSeat}>
    <${Scenery} props=${LANDMARKS} /><${SCENES[view.phase] ?? Treasure} ...${props} />
  <//>`;
}

/** @param {Props & {seat: number, far?: boolean}} props */
function Adventurer({ view, catalogue, names, me, seat, far }) {
  const hero = view.seats[seat - 1];
  const travelling = view.phase === "adventuring";
  const wanted = view.challenges.flatMap((challenge) => challenge.keywords);
  const row = (/** @type {string[]} */ cards, /** @type {string} */ place) =>
    keyed(cards).map(
      ({ card, key }) =>
        html`<${ItemCard}
          key="${place} ${key}"
          spot=${seat === me ? `${place}:${card}` : undefined}
          tapped=${place === "tapped"}
          chip=${far || !travelling}
          ...${{ card, catalogue, wanted }}
        />`,
    );
  return html`<section class="t-adventurer ${far ? "t-far" : ""}" aria-label="Seat ${seat}: ${names[seat]}">
    <${SeatStatus} ...${{ view, names, me, seat, hero }} limit=${catalogue.knock_out} gold=${travelling ? undefined : hero.gold} />
    <${Hand} label=${travelling ? "Held" : "Owned"} cards=${hero.hand.length + hero.tapped.length}>
      ${travelling ? [...row(hero.hand, "hand"), ...row(hero.tapped, "tapped")] : !far && row(hero.owns, "owned")}
    <//>
    <${Backpack} size=${travelling ? hero.backpack.length : hero.owns.length} spot=${seat === me ? "backpack:mine" : undefined}>
      ${
        travelling
          ? html`<p>From the top: ${order(hero.backpack)}.</p>
              ${hero.unseen.length > 0 && html`<p>Unseen: ${tally(hero.unseen)}.</p>`}`
          : html`<p>${hero.owns.length} of ${catalogue.full_backpack} items: ${tally(hero.owns)}.</p>`
      }
    <//>
  </section>`;
}

/** @param {Hero["backpack"]} backpack */
function order(backpack) {
  /** @type {(string | number)[]} */
  const runs = [];
  for (const piece of backpack) {
    const last = runs.at(-1);
    if (piece) runs.push(piece[1] ? `${piece[0]} (tapped)` : piece[0]);
    else if (typeof last === "number") runs[runs.length - 1] = last + 1;
    else runs.push(1);
  }
  return (
    runs.map((run) => (typeof run === "number" ? `${run} unseen` : run)).join(", ") || "nothing"
  );
}

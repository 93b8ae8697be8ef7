// The board of CardRPG, in every mode.

import { CourtCard, MONSTERS, NumberCard } from "@/games/cardrpg/card.js";
import { Character } from "@/games/cardrpg/sheet.js";
import { counted } from "@/parts/words.js";
import { DRAGON } from "@/tables/art/creatures.js";
import { SHIELD, SWORD } from "@/tables/art/gear.js";
import { Picture } from "@/tables/art/picture.js";
import { useTable } from "@/tables/context.js";
import { Floats, Recap } from "@/tables/effects.js";
import { Meter, Pile, stacks, tally, Zone } from "@/tables/parts.js";
import { Scenery } from "@/tables/scenery.js";
import { html } from "@/ui.js";

/** @typedef {{card: string, hp: number, hits: number, cards: number[]}} Monster */

/**
 * @typedef {import("@/tables/types.js").Board<{
 *   mode: string, friendly: boolean, battles: number, round: number, monsters: Monster[],
 *   waiting: Monster | null, attack: number[], played: number[], dead: string[],
 *   monster_deck_size: number, seats: import("@/games/cardrpg/sheet.js").Player[],
 * }, {monsters: Record<string, string>}>} Props
 */

/** @type {Record<string, string>} */
const MODES = { solo: "Solo", quest: "Quest", coop: "Co-op", pvp: "Duel" };

/** @type {import("@/tables/scenery.js").Prop[]} */
const PRINT = [
  [DRAGON, 13, 62, 19],
  [SHIELD, 87, 62, 17],
];

/** @param {Props} props */
export function Board(props) {
  const { view, me } = props;
  const near = me ?? 1;
  const dead = view.dead.at(-1);
  return html`
    <${Scenery} props=${PRINT} />
    ${view.seats.length > 1 && html`<${Character} ...${props} seat=${3 - near} far />`}
    <div class="t-green">
      <div class="t-decks" data-unused=${view.mode === "pvp"}>
        <${Pile} name="Monsters" size=${view.monster_deck_size} spot="deck:monsters" detail="Each battle is against the top card." />
        <${Pile} name="Dead" size=${view.dead.length} detail="Slain so far: ${tally(view.dead)}.">
          ${dead && html`<${Picture} drawing=${MONSTERS[dead]} />`}
        <//>
      </div>
      <${Zone} title=${`${view.friendly ? "Friendly " : ""}${MODES[view.mode]}`} note=${progress(view)} look="t-battle">
        <${Foes} ...${props} />
      <//>
      <${Recap} most=${view.seats.length > 1 ? 3 : 4} />
    </div>
    <${Zone} title="Attack deck" note="each costs its number in gold" look="t-shop" empty="Empty: cards are borrowed.">
      ${stacks(view.attack).map(
        ([rank, copies]) =>
          html`<${NumberCard} key=${rank} rank=${rank} copies=${copies} spot="shop:${rank}" detail="For sale. Monsters take their cards from here too." />`,
      )}
    <//>
    <${Character} ...${props} seat=${near} />
  `;
}

/** @param {Props["view"]} view */
function progress({ mode, battles, round }) {
  const isHunt = mode === "solo" || mode === "coop";
  if (!round) return isHunt ? `${counted(battles, "battle")} fought` : "";
  return isHunt ? `battle ${battles}, round ${round}` : `round ${round}`;
}

/** @param {Props} props */
function Foes({ view, catalogue }) {
  const slain = useTable().scene.cues.findLast((cue) => cue.card)?.card;
  const foe = (/** @type {Monster} */ monster, /** @type {number} */ number, stamp = "") =>
    html`<${Foe} key="${view.battles} ${number}" ...${{ monster, number, stamp }}
      name=${catalogue.monsters[monster.card]} isNumbered=${view.monsters.length > 1} />`;
  if (view.monsters.length) {
    return view.monsters.map((each, at) =>
      foe(each, at + 1, each.hp && each.hits >= each.hp ? "slain" : ""),
    );
  }
  if (view.waiting) return foe(view.waiting, 1, "waiting");
  if (slain) return foe({ card: slain, hp: 0, hits: 0, cards: [] }, 1, "slain");
  if (view.mode !== "pvp") return html`<span class="t-card t-slot">No monster</span>`;
  return html`<span class="t-crossed"><${Picture} drawing=${SWORD} /><${Picture} drawing=${SWORD} /></span>`;
}

/** @param {{monster: Monster, number: number, name: string, stamp: string,
 *   isNumbered: boolean}} props */
function Foe({ monster, number, name, stamp, isNumbered }) {
  const left = Math.max(monster.hp - monster.hits, 0);
  const holding = monster.cards.toReversed();
  const threat = holding.length
    ? `It strikes with one of ${holding.join(", ")}.`
    : "It holds no cards.";
  return html`<div class="t-monster" data-stamp=${stamp}>
    <div class="t-flip">
      <${CourtCard}
        rank=${monster.card}
        drawing=${MONSTERS[monster.card]}
        name=${name}
        stamp=${stamp}
        spot="monster:${number}"
        detail=${stamp === "slain" ? "Slain." : `${left} of ${monster.hp} HP. ${threat}`}
      />
      <span class="t-card t-back"></span>
    </div>
    <div class="t-threat">
      ${monster.hp > 0 && html`<${Meter} label=${isNumbered ? `#${number} HP` : "HP"} value=${left} full=${monster.hp} />`}
      <p class="t-claws">
        ${holding.length > 0 && html`<small>Holds </small>`}
        ${holding.map((rank) => html`<b>${rank}</b> `)}
      </p>
    </div>
    <${Floats} at="monster:${number}" />
  </div>`;
}

// The middle of CardHack 2's board: the outfitter, the store, the road and the treasure.

import { LOCATIONS } from "@/games/cardhack/art.js";
import { Ending } from "@/games/cardhack/parts.js";
import { ChallengeCard, ItemCard, Keywords, KitCard } from "@/games/cardhack2/card.js";
import { counted } from "@/parts/words.js";
import { CHEST } from "@/tables/art/creatures.js";
import { drawingOf, Picture } from "@/tables/art/picture.js";
import { SIGNPOST } from "@/tables/art/places.js";
import { Recap } from "@/tables/effects.js";
import { keyed, Zone } from "@/tables/parts.js";
import { html } from "@/ui.js";

/** @typedef {import("@/games/cardhack2/board.js").Props} Props */

/**
 * @param {string[]} cards
 * @param {Props["catalogue"]} catalogue
 */
export function keywordsOf(cards, catalogue) {
  return cards.flatMap((card) => catalogue.items[card].keywords);
}

/** @param {Props & {cards: string[], place: string, priced?: boolean, chip?: boolean}} props */
function Items({ view, catalogue, me, cards, place, ...look }) {
  const owned = keywordsOf(view.seats[(me ?? 1) - 1].owns, catalogue);
  const lacking = owned.length ? catalogue.keywords.filter((word) => !owned.includes(word)) : [];
  return keyed(cards).map(
    ({ card, key }) =>
      html`<${ItemCard} key=${key} spot="${place}:${card}" wanted=${lacking} ...${{ card, catalogue, ...look }} />`,
  );
}

/** @param {Props} props */
export function Outfitter(props) {
  const { view, catalogue, me } = props;
  const hero = view.seats[(me ?? 1) - 1];
  if (hero.packed) return html`<p class="t-heading">The party packs for the road</p>`;
  return html`
    ${
      !hero.owns.length &&
      html`<${Zone} title="Kits" note="all that a new hero needs" look="t-kits">
        ${Object.keys(catalogue.kits).map((name) => html`<${KitCard} name=${name} catalogue=${catalogue} />`)}
      <//>`
    }
    <details key="catalogue" class="t-catalogue" open=${hero.owns.length > 0 || !Object.keys(catalogue.kits).length || undefined}>
      <summary>Pick item by item from the catalogue</summary>
      <div class="t-row">
        <${Items} ...${props} cards=${Object.keys(catalogue.items).toSorted()} place="store" priced />
      </div>
    </details>
  `;
}

/** @param {Props} props */
export function Store(props) {
  return html`<${Zone} title="The store" note="◆ marks keywords that the backpack lacks" look="t-store" empty="Sold out.">
    ${props.view.store.length > 0 && html`<${Items} ...${props} cards=${props.view.store} place="store" priced />`}
  <//>`;
}

/** @param {Props} props */
export function Road(props) {
  const { view, catalogue, names, me } = props;
  const held = keywordsOf(view.seats[(me ?? 1) - 1].hand, catalogue);
  return html`
    <${Route} ...${props} />
    <${Zone} title="In the way" note="tap a shared keyword" look="t-obstacles" empty="The way is clear.">
      ${view.challenges.map(
        (challenge) =>
          html`<${ChallengeCard} key=${challenge.card} helpers=${challenge.answerers.map((seat) => names[seat])} ...${{ challenge, catalogue, held }} />`,
      )}
    <//>
    <${Recap}
      most=${2}
      drawCard=${(/** @type {string} */ card) => html`<b>${card}</b>`}
      drawKeyword=${(/** @type {string} */ word) => html`<${Keywords} words=${[word]} />`}
    />
  `;
}

/** @param {Props} props */
function Route({ view, catalogue }) {
  const here = view.location;
  const place = here ? catalogue.locations[here] : null;
  const twists = [
    place?.helps && `${place.helps} beats everything here`,
    place?.fails && `${place.fails} fails here`,
  ];
  const stops = Array.from({ length: view.locations }, (_, at) => view.visited[at]);
  return html`<div class="t-route">
    <div class="t-place">
      <h2>${here ?? "On the road"}</h2>
      <p class="t-flavour">${place?.flavour}</p>
      ${twists.map((twist) => twist && html`<p class="t-mood">${twist}</p>`)}
    </div>
    <div class="t-stops" role="img" aria-label="Location ${view.visited.length} of ${view.locations}">
      ${stops.map(
        (name) => html`<span class="t-stop" title=${name} data-here=${name === here}>
          ${name ? html`<${Picture} drawing=${drawingOf(LOCATIONS, name, SIGNPOST)} />` : "?"}
        </span>`,
      )}
      <${Picture} drawing=${CHEST} />
    </div>
    <p class="t-tally">
      <span>Treasure in the cache: <b>${view.cache}</b></span>
      <span>Places cleared: <b>${view.cleared}</b> of ${view.locations}</span>
      <span>To win on ${view.difficulty}, clear the last${view.must_clear > 1 && ` and ${view.must_clear - 1} more`}</span>
    </p>
  </div>`;
}

/** @param {Props} props */
export function Treasure(props) {
  const { view, catalogue, names, me } = props;
  const heading = `${view.cleared} of ${counted(view.locations, "place")} cleared`;
  if (!view.treasure.length) {
    const drawCard = (/** @type {string} */ card, /** @type {string} */ key) =>
      html`<${ItemCard} key=${key} card=${card} catalogue=${catalogue} />`;
    return html`<${Ending} ...${{ heading, names, me, drawCard }} />`;
  }
  if (!view.seats.some((hero) => hero.share.length)) {
    return html`<${Zone} title="The treasure" note=${heading}>
      <${Items} ...${props} cards=${view.treasure} place="loot" />
    <//>`;
  }
  const sharers = view.seats.flatMap((hero, at) => (hero.ran || hero.resigned ? [] : at + 1));
  return sharers
    .toSorted((one, other) => Number(other === me) - Number(one === me))
    .map(
      (seat) =>
        html`<${Share} key=${seat} ...${props} seat=${seat} chip=${seat !== me && sharers.length > 2} />`,
    );
}

/** @param {Props & {seat: number, chip: boolean}} props */
function Share({ seat, ...props }) {
  const { view, catalogue, names, me } = props;
  const { share, agreed } = view.seats[seat - 1];
  const worth = share.reduce((sum, card) => sum + catalogue.items[card].price, 0);
  const title = seat === me ? "Your share" : `${names[seat]}'s share`;
  return html`<${Zone} title=${title} note="worth ${worth} gold${agreed ? " · ✓ agreed" : ""}" look="t-share" empty="Nothing.">
    ${share.length > 0 && html`<${Items} ...${props} cards=${share} place="share${seat}" />`}
  <//>`;
}

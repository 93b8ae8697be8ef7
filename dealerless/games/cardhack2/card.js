// The cards of CardHack 2.

import { KITS } from "@/games/cardhack/art.js";
import { ChallengeArt, Flavour, ItemArt } from "@/games/cardhack/parts.js";
import { BACKPACK } from "@/tables/art/gear.js";
import { drawingOf, Picture } from "@/tables/art/picture.js";
import { Title, tally } from "@/tables/parts.js";
import { Piece } from "@/tables/piece.js";
import { html } from "@/ui.js";

/** @import { Printed } from "@/games/cardhack/parts.js" */
/** @typedef {{card: string, keywords: string[], taps: number, answerers: number[]}} Challenge */

/**
 * @typedef {object} Catalogue
 * @property {Record<string, Printed & {keywords: string[], price: number}>} items
 * @property {Record<string, Printed>} challenges
 * @property {Record<string, Printed & {helps: string, fails: string}>} locations
 * @property {Record<string, Printed & {items: string[], price: number}>} kits
 * @property {string[]} keywords
 * @property {number} knock_out
 * @property {number} full_backpack
 */

/** @param {{words: string[], marked?: string[]}} props */
export function Keywords({ words, marked = [] }) {
  return html`<span class="t-line">
    ${words.map((word) => html`<span class="t-keyword" data-marked=${marked.includes(word)}>${word}</span> `)}
  </span>`;
}

/**
 * @param {object} props
 * @param {string} props.card
 * @param {Catalogue} props.catalogue
 * @param {string} [props.spot]
 * @param {string[]} [props.wanted] Keywords to mark.
 * @param {boolean} [props.tapped]
 * @param {boolean} [props.priced]
 * @param {boolean} [props.chip]
 */
export function ItemCard({ card, catalogue, spot, wanted, tapped, priced, chip }) {
  const item = catalogue.items[card];
  const keywords = () =>
    html`<${Keywords} words=${item.keywords} marked=${tapped ? [] : wanted} />`;
  const kind = [item.technique ? "technique" : "item", `${item.price} gold`, tapped && "tapped"];
  return html`<${Piece}
    spot=${spot}
    name=${card}
    summary=${[item.keywords.join(" "), priced && `${item.price} gold`, tapped && "tapped"].filter(Boolean).join(", ")}
    look="${chip ? "t-token" : "t-card"} t-item ${tapped ? "t-tapped" : ""}"
    detail=${html`<p class="t-kind">${kind.filter(Boolean).join(" · ")}</p>${keywords()}<${Flavour} face=${item} />`}
  >
    <${ItemArt} card=${card} face=${item} />
    <${Title} text=${card} />
    ${!chip && keywords()}
    ${priced && html`<span class="t-price">${item.price}</span>`}
    ${tapped && !chip && html`<span class="t-stamp">tapped</span>`}
  <//>`;
}

/** @param {{challenge: Challenge, catalogue: Catalogue, held: string[], helpers: string[]}} props */
export function ChallengeCard({ challenge: { card, keywords, taps }, catalogue, held, helpers }) {
  const needs = taps > 1 ? `takes ${taps} more items` : "takes one item";
  const answered = `Answers in hand: ${helpers.join(", ") || "nobody"}.`;
  const line = () => html`<${Keywords} words=${keywords} marked=${held} />`;
  return html`<${Piece}
    spot="challenge:${card}"
    name=${card}
    summary="beaten by ${keywords.join(" or ")}, ${needs}"
    look="t-card t-obstacle"
    detail=${html`<p class="t-kind">challenge · ${needs}</p>${line()}<p>${answered}</p><${Flavour} face=${catalogue.challenges[card]} />`}
  >
    <${ChallengeArt} card=${card} />
    <${Title} text=${card} />
    ${line()}
    ${taps > 1 && html`<span key=${taps} class="t-price">×${taps}</span>`}
  <//>`;
}

/** @param {{name: string, catalogue: Catalogue}} props */
export function KitCard({ name, catalogue }) {
  const kit = catalogue.kits[name];
  return html`<${Piece}
    spot="kit:${name}"
    name=${name}
    summary="kit, ${kit.price} gold"
    look="t-card t-kit"
    detail=${html`<p class="t-kind">kit · ${kit.price} gold</p><p>${tally(kit.items)}.</p>`}
  >
    <span class="t-art"><${Picture} drawing=${drawingOf(KITS, name, BACKPACK)} /></span>
    <${Title} text=${name} />
    <span class="t-flavour">${kit.flavour}</span>
    <span class="t-contents">
      ${kit.items.map((card) => html`<${ItemArt} card=${card} face=${catalogue.items[card]} />`)}
    </span>
    <span class="t-price">${kit.price}</span>
  <//>`;
}

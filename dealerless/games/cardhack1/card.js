// The cards of CardHack 1.

import { ChallengeArt, Flavour, ItemArt } from "@/games/cardhack/parts.js";
import { Title } from "@/tables/parts.js";
import { Piece } from "@/tables/piece.js";
import { html } from "@/ui.js";

/** @import { Printed } from "@/games/cardhack/parts.js" */
/** @typedef {Printed & {type: string, attacks: string[], blocks: string[], effect: string}} Item */
/** @typedef {{weaknesses: string[], attacks: string[], toughness: number}} Threat */

/**
 * @typedef {object} Catalogue
 * @property {Record<string, Item>} items
 * @property {Record<string, Printed & Threat>} foes
 * @property {Record<string, string[]>} types
 * @property {Record<string, string[]>} starters
 * @property {number} knock_out
 * @property {number} starting_items
 */

/** @param {{words: string[], catalogue: Catalogue, marked?: string[]}} props */
export function Keywords({ words, catalogue, marked = [] }) {
  return words.map((word) => {
    const [type, covered] = Object.entries(catalogue.types).find(
      ([name, each]) => each.includes(word) || word === `any ${name}`,
    ) ?? ["", []];
    const matters =
      marked.includes(word) ||
      (!covered.includes(word) && covered.some((each) => marked.includes(each)));
    return html`<span class="t-keyword t-${type}" data-marked=${matters}>${word}</span> `;
  });
}

/** @param {{label: string, words: string[], catalogue: Catalogue, marked?: string[]}} props */
export function Line({ label, ...keywords }) {
  return (
    keywords.words.length > 0 &&
    html`<span class="t-line"><small>${label}</small> <${Keywords} ...${keywords} /></span>`
  );
}

/**
 * @param {{card: string, catalogue: Catalogue, spot?: string, foe?: Threat | null, chip?: boolean}} props
 *   The keywords that matter against `foe` are marked.
 */
export function ItemCard({ card, catalogue, spot, foe, chip }) {
  const item = catalogue.items[card];
  const kind = `${item.type}${item.technique ? " technique" : ""}`;
  const text = html`
    <${Line} label="Attacks" words=${item.attacks} marked=${foe?.weaknesses} catalogue=${catalogue} />
    <${Line} label="Blocks" words=${item.blocks} marked=${foe?.attacks} catalogue=${catalogue} />
    ${item.effect && html`<span class="t-effect">${item.effect}</span>`}
  `;
  const summary =
    item.effect ||
    `attacks ${item.attacks.join(" ") || "nothing"}, blocks ${item.blocks.join(" ") || "nothing"}`;
  return html`<${Piece}
    spot=${spot}
    name=${card}
    summary="${kind}, ${summary}"
    look="${chip ? "t-token" : "t-card"} t-${item.type}"
    detail=${html`<p class="t-kind">${kind}</p>${text}<${Flavour} face=${item} />`}
  >
    <${Title} text=${card} />
    <${ItemArt} card=${card} face=${item} />
    ${!chip && html`<span class="t-kind">${item.type}</span><span class="t-text">${text}</span>`}
  <//>`;
}

/** @param {{card: string, catalogue: Catalogue, spot?: string, met?: Threat, chip?: boolean}} props */
export function FoeCard({ card, catalogue, spot, met, chip }) {
  const face = catalogue.foes[card];
  const { weaknesses, attacks } = met ?? face;
  const toughness = `${face.toughness} wounds each`;
  const text = html`
    <${Line} label="Weak to" words=${weaknesses} catalogue=${catalogue} />
    <${Line} label="Attacks" words=${attacks} catalogue=${catalogue} />
  `;
  return html`<${Piece}
    spot=${spot}
    name=${card}
    summary="${toughness}, weak to ${weaknesses.join(" ")}, attacks with ${attacks.join(" ")}"
    look="${chip ? "t-token" : "t-card"} t-foe"
    detail=${html`<p class="t-kind">challenge · ${toughness}</p>${text}<${Flavour} face=${face} />`}
  >
    ${!met && html`<${Title} text=${card} />`}
    <${ChallengeArt} card=${card} />
    ${!met && !chip && html`<span class="t-kind">${toughness}</span><span class="t-text">${text}</span>`}
  <//>`;
}

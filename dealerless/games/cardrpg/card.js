// The playing cards of CardRPG. Suits never matter, so every pip is a sword.

import * as creatures from "@/tables/art/creatures.js";
import { Picture } from "@/tables/art/picture.js";
import { Piece } from "@/tables/piece.js";
import { html } from "@/ui.js";

/** @type {Record<string, string>} */
export const MONSTERS = {
  2: creatures.RAT,
  3: creatures.BAT,
  4: creatures.SLIME,
  5: creatures.SPIDER,
  6: creatures.GOBLIN,
  7: creatures.WOLF,
  8: creatures.SKELETON,
  9: creatures.GHOST,
  10: creatures.OGRE,
  J: creatures.MINOTAUR,
  Q: creatures.WITCH,
  K: creatures.LICH,
  A: creatures.DRAGON,
};

/** @type {Record<string, string>} */
export const PORTRAITS = {
  J: creatures.KNIGHT,
  Q: creatures.QUEEN,
  K: creatures.KING,
  A: creatures.WIZARD,
};

const SWORD = "M0-9l2.2 3v8.5H5.5v2H1.2V8h-2.4V4.5H-5.5v-2h3.3V-6Z";

/**
 * The heights of the pips down each side, and down the middle, as on a standard deck.
 * @type {Record<number, [number[], number[]]>}
 */
const PIPS = {
  2: [[], [18, 66]],
  3: [[], [16, 42, 68]],
  4: [[18, 66], []],
  5: [[18, 66], [42]],
  6: [[16, 42, 68], []],
  7: [[16, 42, 68], [29]],
  8: [
    [16, 42, 68],
    [29, 55],
  ],
  9: [[13, 32, 52, 71], [42]],
  10: [
    [13, 32, 52, 71],
    [23, 61],
  ],
};

/** @param {{rank: number}} props */
function Pips({ rank }) {
  const [sides, middle] = PIPS[rank];
  const pip = (/** @type {number} */ x, /** @type {number} */ y) =>
    html`<path d=${SWORD} transform="translate(${x} ${y}) scale(${rank > 3 ? 0.78 : 1.15}) rotate(${y > 42 ? 180 : 0})" />`;
  return html`<svg class="t-pips" viewBox="0 0 60 84" aria-hidden="true">
    ${sides.flatMap((y) => [pip(21.5, y), pip(38.5, y)])}${middle.map((y) => pip(30, y))}
  </svg>`;
}

/** @param {{rank: number, detail: string, spot?: string, copies?: number}} props */
export function NumberCard({ rank, detail, spot, copies = 1 }) {
  return html`<${Piece}
    spot=${spot}
    name=${copies > 1 ? `${rank} (${copies} of them)` : `${rank}`}
    detail=${detail}
    look="t-card t-playing ${copies > 1 ? "t-stacked" : ""}"
  >
    <b class="t-index">${rank}</b><b class="t-index">${rank}</b><${Pips} rank=${rank} />
    ${copies > 1 && html`<span class="t-copies">×${copies}</span>`}
  <//>`;
}

/** @param {{rank: string, drawing: string, name: string, detail: string, spot?: string, stamp?: string}} props */
export function CourtCard({ rank, drawing, name, detail, spot, stamp }) {
  return html`<${Piece} spot=${spot} name=${name} summary=${stamp} detail=${detail} look="t-card t-playing t-court">
    <span class="t-art"><${Picture} drawing=${drawing} /></span>
    <b class="t-index">${rank}</b>
    ${stamp && html`<span class="t-stamp">${stamp}</span>`}
  <//>`;
}

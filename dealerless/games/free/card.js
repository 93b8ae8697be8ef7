// How a card looks: a playing card, a Dvorak card, or a back. All of its text stays text.

import { html } from "@/ui.js";

/** @import { Card, Face } from "@/games/free/types.js" */

/** Each suit's shape, within 10 of the origin. Fonts may draw the characters as emoji. */
const SUITS = /** @type {Record<string, string>} */ ({
  "♠": "M0-10C3-5 9-2 9 2.5a4.4 4.4 0 01-8 2.5Q1.5 9 4 10H-4Q-1.5 9-1 5a4.4 4.4 0 01-8-2.5C-9-2-3-5 0-10z",
  "♥": "M0 10C-3 5-9 0-9-4.5A4.6 4.6 0 010-5.5 4.6 4.6 0 019-4.5C9 0 3 5 0 10z",
  "♣": "M-2.5-1.5A4.6 4.6 0 112.5-1.5 4.6 4.6 0 111 4.5Q1.3 9 4 10H-4Q-1.3 9-1 4.5A4.6 4.6 0 11-2.5-1.5z",
  "♦": "M0-10Q3.5-4.5 8 0 3.5 4.5 0 10-3.5 4.5-8 0-3.5-4.5 0-10z",
  "★": "M0-10l2.9 6.5 7.1.7-5.3 4.7 1.5 7L0 5.3l-6.2 3.6 1.5-7L-10-2.8l7.1-.7z",
});
const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", ""];

/** The pips of 2 to 10: the heights of those in both side columns, and of those in the middle. */
const PIPS = [
  [[], [-40, 40]],
  [[], [-40, 0, 40]],
  [[-40, 40], []],
  [[-40, 40], [0]],
  [[-40, 0, 40], []],
  [[-40, 0, 40], [-20]],
  [
    [-40, 0, 40],
    [-20, 20],
  ],
  [[-40, -13, 13, 40], [0]],
  [
    [-40, -13, 13, 40],
    [-27, 27],
  ],
];
/** The headwear that tells the court cards apart. */
const HATS = /** @type {Record<string, string>} */ ({
  J: "M-11-27q-5-12 9-13 8 0 12-5 5 9 1 18z",
  Q: "M-10-27l-4-11q6 3 8 6l6-11 6 11q2-3 8-6l-4 11z",
  K: "M-11-27l-2-16 7 7 6-9 6 9 7-7-2 16z",
});
const BANDS = { thing: "#1c3f94", action: "#a32222", other: "#3d4a4f" };

/** A playing card's rank and suit, with their places in a sorted hand. Null for any other card.
 * @param {Face} face */
export function playingCard({ type, corner = "", text }) {
  const [rank, suit] = [corner.slice(0, -1), corner.slice(-1)];
  const [high, kind] = [RANKS.indexOf(rank), Object.keys(SUITS).indexOf(suit)];
  return type === "Playing card" && !text && high >= 0 && kind >= 0
    ? { rank, suit, high, kind }
    : null;
}

/** @param {Card} card */
export const nameOf = (card) => card.name ?? "Hidden card";

/** @param {{face: Face, rank: string, suit: string}} props */
function PlayingCard({ face, rank, suit }) {
  /** @param {number} x @param {number} y @param {number} size */
  const pip = (x, y, size) =>
    html`<path d=${SUITS[suit]} transform="translate(${x} ${y}) scale(${y > 0 ? -size : size})" />`;
  const index = html`<text x="-36" y="-43" textLength=${rank.length > 1 ? 24 : undefined}
    lengthAdjust="spacingAndGlyphs">${rank}</text>${pip(-36, rank ? -29 : -52, 1)}`;
  const half = html`<path d="M-18 0q0-11 10-13H8Q18-11 18 0z" />
    <circle class="f-skin" cy="-20" r="9" /><path class="f-gold" d=${HATS[rank]} />`;
  const [sides, middle] = PIPS[Number(rank) - 2] ?? [];
  const picture = sides
    ? [sides.map((y) => [pip(-14, y, 0.95), pip(14, y, 0.95)]), middle.map((y) => pip(0, y, 0.95))]
    : rank in HATS
      ? html`<rect class="f-court" x="-22" y="-50" width="44" height="100" rx="3" />
          ${half}<g transform="rotate(180)">${half}</g>`
      : [pip(0, 0, 2.4), !rank && html`<text y="46" font-size="17">JOKER</text>`];
  return html`<svg class="f-face f-playing" data-red=${face.colour === "red"}
    viewBox="-50 -70 100 140" font-size="27" aria-hidden="true">
    ${index}<g transform="rotate(180)">${index}</g>${picture}
  </svg>`;
}

/** The wiki writes a colour as three or six hex digits. Things are blue and Actions red.
 * @param {Face} face */
function bandOf({ colour = "", type = "" }) {
  if (/^#?([\da-f]{3}){1,2}$/i.test(colour)) return `#${colour.replace("#", "")}`;
  if (/^[a-z]+$/i.test(colour) && CSS.supports("color", colour)) return colour;
  return /^acti|^acci/i.test(type) ? BANDS.action : /thing/i.test(type) ? BANDS.thing : BANDS.other;
}

/** @param {{face: Face}} props */
function DvorakCard({ face }) {
  return html`<span class="f-face f-dvorak" style=${{ "--band": bandOf(face) }}>
    <span class="f-band">
      <b dir="auto">${face.corner && html`<i>${face.corner}</i>`}${face.name}</b>
      <small dir="auto">${face.type}</small>
    </span>
    <span class="f-text">
      <span dir="auto">${face.text}</span>
      ${face.lines?.map(([label, value]) => html`<span dir="auto"><b>${label}:</b> ${value}</span>`)}
      ${face.flavour && html`<i dir="auto">${face.flavour}</i>`}
      ${face.author && html`<small>Card by <bdi>${face.author}</bdi></small>`}
    </span>
  </span>`;
}

/** With no name, it is a back. @param {{face?: Face | null}} props */
export function CardFace({ face }) {
  if (!face?.name) return html`<span class="f-face f-back" />`;
  const playing = playingCard(face);
  return html`<${playing ? PlayingCard : DvorakCard} face=${face} ...${playing} />`;
}

/** A card at a size at which all of it can be read. @param {{face?: Face | null}} props */
export const LargeCard = ({ face }) =>
  html`<div class="f-large"><${CardFace} face=${face} /></div>`;

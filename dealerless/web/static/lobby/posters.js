// A picture and a line for each game in the lobby.

import { html } from "../ui.js";

/** @param {{at: string, face: string, ink?: string, paper?: string, children?: any}} props */
function Card({ at, face, ink = "#20242b", paper = "#f7f2e4", children }) {
  return html`<g transform=${at}>
    <rect x="-33" y="-44" width="72" height="100" rx="7" fill="#0005" />
    <rect x="-36" y="-50" width="72" height="100" rx="7" fill=${paper} stroke=${ink}
      stroke-opacity=".5" />
    <g fill=${ink}>
      <text x="-29" y="-29" font-size="19" font-weight="700">${face}</text>${children}
    </g>
  </g>`;
}

const SPADE =
  "M0-16C-7-7-17-2-17 6c0 9 11 11 15 4 0 6-2 9-5 11H7c-3-2-5-5-5-11 4 7 15 5 15-4C17-2 7-7 0-16z";
const HEART = "M0 20C-8 10-18 3-18-5c0-11 15-13 18-2 3-11 18-9 18 2C18 3 8 10 0 20z";
const DIAMOND = "M0-17L14 3 0 23-14 3z";

const arena = () => html`
  <rect width="320" height="200" fill="#101a26" />
  <circle cx="160" cy="112" r="120" fill="#ff6a2b" opacity=".09" />
  <circle cx="160" cy="112" r="78" fill="#ff6a2b" opacity=".12" />
  <path d="M0 112V52h26v22h22V38h30v50h24v24zM320 112V44h-30v34h-20V58h-28v34h-22v20zH0v88h320z"
    fill="#0b121b" />
  <path stroke="#38c6e8" opacity=".3" d="M0 112H320M0 124H320M0 143H320M0 174H320M160 112V200
    M130 112L80 200M190 112L240 200M100 112L0 200M220 112L320 200M70 112L0 152M250 112L320 152" />
  <${Card} at="translate(76 122) rotate(-13)" face="10" ink="#ffa066" paper="#2a1c1a">
    <path d="M4-16L-14 10H-2L-6 32 15 2H2z" />
  <//>
  <${Card} at="translate(244 122) rotate(13)" face="8" ink="#7ddcf5" paper="#15293a">
    <path d="M0-14l17 6V8C17 19 9 26 0 31-9 26-17 19-17 8V-8z" />
  <//>
  <g fill="none" stroke="#ff6a2b" stroke-width="3">
    <circle cx="160" cy="72" r="27" /><path d="M160 32v24M160 88v24M120 72h24M176 72h24" />
  </g>
  <circle cx="160" cy="72" r="3.5" fill="#fff" />`;

const baize = () => html`
  <rect width="320" height="200" fill="#124433" />
  <circle cx="150" cy="120" r="135" fill="#1a5b43" />
  <circle cx="150" cy="120" r="90" fill="#1f6a4e" />
  <rect x="9" y="9" width="302" height="200" rx="10" fill="none" stroke="#e5c476" opacity=".45" />
  <${Card} at="translate(92 112) rotate(-18)" face="7" ink="#b3262c"><path d=${DIAMOND} /><//>
  <${Card} at="translate(140 100) rotate(-2)" face="10" ink="#b3262c"><path d=${HEART} /><//>
  <${Card} at="translate(196 108) rotate(15)" face="K">
    <path transform="translate(0 12)" d=${SPADE} />
    <path d="M-12-8l-3-14 9 6 6-10 6 10 9-6-3 14z" fill="#c8961e" />
  <//>
  <g transform="translate(266 150) rotate(-16)">
    <rect x="-17" y="-14" width="38" height="38" rx="8" fill="#0005" />
    <rect x="-19" y="-19" width="38" height="38" rx="8" fill="#b3262c" />
    <path d="M-9-9h0M9-9h0M0 0h0M-9 9h0M9 9h0" stroke="#fff" stroke-width="7"
      stroke-linecap="round" />
  </g>`;

/** @param {{x: number}} props */
const Torch = ({ x }) => html`<g transform="translate(${x} 84)">
  <circle r="52" fill="#ff9d3c" opacity=".09" /><circle r="30" fill="#ff9d3c" opacity=".14" />
  <path d="M-6 10H6L2 44H-2z" fill="#6b4428" />
  <path d="M0-22C3-12 11-8 11 1A11 11 0 0 1-11 1C-11-7-3-10 0-22z" fill="#ff9d3c" />
  <path d="M0-6C2-2 5 0 5 4A5 5 0 0 1-5 4C-5 0-2-2 0-6z" fill="#ffe9a8" />
</g>`;

const ARCH = "M101 180V92a59 59 0 0 1 118 0v88";

const dungeon = () => html`
  <rect width="320" height="200" fill="#282132" />
  <g stroke="#17121f" stroke-width="2">
    <path d="M0 25H320M0 50H320M0 75H320M0 100H320M0 125H320M0 150H320" />
    <path stroke-dasharray="25" d="M20 0V175M76 0V175M132 0V175M188 0V175M244 0V175M300 0V175
      M48 25V175M104 25V175M160 25V175M216 25V175M272 25V175" />
  </g>
  <path d=${ARCH} fill="#09070d" stroke="#17121f" stroke-width="22" />
  <path d=${ARCH} fill="none" stroke="#554966" stroke-width="18" stroke-dasharray="22 2" />
  <rect y="176" width="320" height="24" fill="#17121f" />
  <path d="M134 84l19 9c-8 7-19 3-19-9zM186 84l-19 9c8 7 19 3 19-9z" fill="#ff5b4d" />
  <${Torch} x=${50} /><${Torch} x=${270} />
  <text x="160" y="174" text-anchor="middle" font-size="58" fill="#f0c261">@</text>`;

const trail = () => html`
  <rect width="320" height="200" fill="#e6d3a3" />
  <path d="M0 150c40-14 52 18 92 22s44 14 52 28H0z" fill="#8fb4ad" />
  <g stroke="#5d4527" stroke-width="2" stroke-linejoin="round">
    <path d="M96 78l30-50 30 50M196 74l20-34 22 34" fill="#cdb57e" />
    <path d="M140 84l34-62 36 62" fill="#cdb57e" />
    <path d="M164 40l10-18 11 19-10-5zM118 41l8-13 8 14-8-4z" fill="#fffaf0" />
    <path fill="#6f8f55" d="M30 72l12-30 12 30zM56 96l12-30 12 30zM22 112l12-30 12 30z
      M196 182l11-28 11 28zM222 190l11-28 11 28z" />
    <path fill="#b9a06a" d="M256 104V60h8v7h7v-7h8v7h7v-7h8v44zM269 104V92a6 6 0 0 1 12 0v12z" />
    <path d="M275 60V36l18 6-18 6" fill="#a8322a" />
  </g>
  <path d="M62 132c34-24 52 26 90 10s24-38 58-26 56 24 64-4" fill="none" stroke="#a8322a"
    stroke-width="3.5" stroke-linecap="round" stroke-dasharray="1 9" />
  <g fill="#fffaf0" stroke="#a8322a" stroke-width="3">
    <circle cx="62" cy="132" r="7" /><circle cx="152" cy="142" r="7" />
    <circle cx="210" cy="116" r="7" />
  </g>
  <path d="M286 148l5 15 15 5-15 5-5 15-5-15-15-5 15-5z" fill="#5d4527" />`;

/** @type {Record<string, {pitch: string, draw: () => any}>} */
const POSTERS = {
  fps: { pitch: "A deathmatch of bluffs. Grab a gun, lay a card, and hope.", draw: arena },
  cardrpg: { pitch: "Raise a hero on a plain deck: alone, together or in a duel.", draw: baize },
  cardhack1: { pitch: "A dungeon crawl. Find each foe's weakness in your pack.", draw: dungeon },
  cardhack2: { pitch: "Shop for gear, cross the wilds, and split the treasure.", draw: trail },
};

/** @param {string} game */
export const pitchFor = (game) => POSTERS[game].pitch;

/** @param {{game: string}} props */
export const Poster = ({ game }) =>
  html`<svg class="poster" viewBox="0 0 320 200" aria-hidden="true">${POSTERS[game].draw()}</svg>`;

// CardHack 1's picture and line in the lobby.

import { html } from "@/ui.js";

/** @param {{x: number}} props */
const Torch = ({ x }) => html`<g transform="translate(${x} 84)">
  <circle r="52" fill="#ff9d3c" opacity=".09" /><circle r="30" fill="#ff9d3c" opacity=".14" />
  <path d="M-6 10H6L2 44H-2z" fill="#6b4428" />
  <path d="M0-22C3-12 11-8 11 1A11 11 0 0 1-11 1C-11-7-3-10 0-22z" fill="#ff9d3c" />
  <path d="M0-6C2-2 5 0 5 4A5 5 0 0 1-5 4C-5 0-2-2 0-6z" fill="#ffe9a8" />
</g>`;

const ARCH = "M101 180V92a59 59 0 0 1 118 0v88";

export const pitch = "A dungeon crawl. Find each foe's weakness in your pack.";

export const draw = () => html`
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

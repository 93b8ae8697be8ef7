// First-Person Shooter's picture and line in the lobby.

import { Card } from "@/games/poster.js";
import { html } from "@/ui.js";

export const pitch = "A deathmatch of bluffs. Grab a gun, lay a card, and hope.";

export const draw = () => html`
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

// CardRPG's picture and line in the lobby.

import { Card } from "@/games/poster.js";
import { html } from "@/ui.js";

const SPADE =
  "M0-16C-7-7-17-2-17 6c0 9 11 11 15 4 0 6-2 9-5 11H7c-3-2-5-5-5-11 4 7 15 5 15-4C17-2 7-7 0-16z";
const HEART = "M0 20C-8 10-18 3-18-5c0-11 15-13 18-2 3-11 18-9 18 2C18 3 8 10 0 20z";
const DIAMOND = "M0-17L14 3 0 23-14 3z";

export const pitch = "Raise a hero on a plain deck: alone, together or in a duel.";

export const draw = () => html`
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

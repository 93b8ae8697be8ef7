// CardHack 2's picture and line in the lobby.

import { html } from "@/ui.js";

export const pitch = "Shop for gear, cross the wilds, and split the treasure.";

export const draw = () => html`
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

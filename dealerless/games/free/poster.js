// The free table's picture and line in the lobby.

import { Card } from "@/games/poster.js";
import { html } from "@/ui.js";

export const pitch = "Dvorak, poker or any deck of your own. You keep the rules.";

/** @param {string} colour */
const written = (colour) => html`
  <path d="M-36-22V-43a7 7 0 017-7H29a7 7 0 017 7v21z" fill=${colour} />
  <path d="M-27-36H14" stroke="#fff" stroke-width="5" />
  <path d="M-27-6H26M-27 6H18M-27 18H4" stroke="#8b8f94" stroke-width="3" />`;

export const draw = () => html`
  <rect width="320" height="200" fill="#14432f" />
  <ellipse cx="160" cy="110" rx="150" ry="92" fill="#1c5a40" />
  <${Card} at="translate(82 112) rotate(-16)" face="A" ink="#c51f2b">
    <path d="M0 28C-6 18-18 8-18-1A9.2 9.2 0 010-3 9.2 9.2 0 0118-1C18 8 6 18 0 28z" />
  <//>
  <${Card} at="translate(160 96)" face="">${written("#1c3f94")}<//>
  <${Card} at="translate(238 112) rotate(16)" face="">${written("#a32222")}<//>
  <path d="M246 132l34-62 9 5-34 62-10 8z" fill="#f0c261" stroke="#20242b" stroke-width="1.5" />`;

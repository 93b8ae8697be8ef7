// The poster of a game that has none of its own, and a card for others to draw.

import { html } from "@/ui.js";

/** @param {{at: string, face: string, ink?: string, paper?: string, children?: any}} props */
export function Card({ at, face, ink = "#20242b", paper = "#f7f2e4", children }) {
  return html`<g transform=${at}>
    <rect x="-33" y="-44" width="72" height="100" rx="7" fill="#0005" />
    <rect x="-36" y="-50" width="72" height="100" rx="7" fill=${paper} stroke=${ink}
      stroke-opacity=".5" />
    <g fill=${ink}>
      <text x="-29" y="-29" font-size="19" font-weight="700">${face}</text>${children}
    </g>
  </g>`;
}

export const pitch = "";

export const draw = () => html`
  <rect width="320" height="200" fill="#124433" />
  <${Card} at="translate(160 100) rotate(-6)" face="?" />`;

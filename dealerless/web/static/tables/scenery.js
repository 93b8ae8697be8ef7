// What is painted on each table, behind the cards.

import { html } from "../ui.js";
import { Picture } from "./art/picture.js";

/** @typedef {[drawing: string, left: number, top: number, width: number]} Prop In percent. */

/** @param {{props: Prop[]}} props */
export function Scenery({ props }) {
  return html`<div class="t-scenery" aria-hidden="true">
    ${props.map(
      ([drawing, left, top, width]) =>
        html`<span style=${{ left: `${left}%`, top: `${top}%`, width: `${width}%` }}>
          <${Picture} drawing=${drawing} />
        </span>`,
    )}
  </div>`;
}

/** One half of a bulkhead, from the ceiling round to the floor, seen from the middle. */
const BULKHEAD = [
  [330, -210],
  [520, -110],
  [520, 120],
  [400, 210],
];
const CORNERS = [...BULKHEAD, ...BULKHEAD.map(([x, y]) => [-x, y]).reverse()];
const DEPTHS = [1.3, 0.98, 0.72, 0.53, 0.39, 0.29];

export function Corridor() {
  return html`<svg class="t-scenery t-corridor" viewBox="-500 -200 1000 400" preserveAspectRatio="none" aria-hidden="true">
    ${DEPTHS.map(
      (depth) => html`<g transform="scale(${depth})">
        <polygon points=${CORNERS.join(" ")} />
        <path class="t-lamp" d="M-90-204h180M505-60v110M-505-60v110" />
      </g>`,
    )}
    <path class="t-seam" d=${[...CORNERS, [135, 210], [-135, 210]].map(([x, y]) => `M${x * 0.29} ${y * 0.29}L${x * 1.3} ${y * 1.3}`).join("")} />
  </svg>`;
}

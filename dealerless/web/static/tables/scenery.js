// What is painted on each table, behind the cards.

import { Picture } from "@/tables/art/picture.js";
import { html } from "@/ui.js";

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

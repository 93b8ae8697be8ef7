// Animations of events: dice, sums, numbers that float away, and banners. None of it takes input.

import { useTable } from "@/tables/context.js";
import { html } from "@/ui.js";

/** @import { Children, Term } from "@/tables/types.js" */

/** Which of a die's nine places have a pip, for each face. */
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];

/** @param {{throws: number[], order: number}} props */
function Die({ throws, order }) {
  const face = throws[throws.length - 1];
  const earlier = throws.slice(0, -1).join(" ");
  return html`<span
    class="t-die"
    style=${{ "--order": order }}
    role="img"
    aria-label=${earlier ? `${face}, after ${earlier} rolled again` : face}
  >
    <svg viewBox="0 0 36 36" aria-hidden="true">
      <rect x="1" y="1" width="34" height="34" rx="7" />
      ${[...PIPS[face - 1]]
        .map(Number)
        .map(
          (at) =>
            html`<circle cx=${9.5 + 8.5 * (at % 3)} cy=${9.5 + 8.5 * Math.floor(at / 3)} r="3.3" />`,
        )}
    </svg>
    ${earlier && html`<s>${earlier}</s>`}
  </span>`;
}

/** @param {number} value */
export function signed(value) {
  return `${value < 0 ? "−" : "+"}${Math.abs(value)}`;
}

/** @param {{terms: Term[]}} props */
export function Sum({ terms }) {
  return html`<span class="t-sum">
    ${terms.map(
      ([sign, value, meaning], order) => html`<span class="t-term" style=${{ "--order": order }}>
        ${sign && html`<i>${sign}</i>`}
        <span><b>${String(value).replace("-", "−")}</b> <small>${meaning}</small></span>
      </span>`,
    )}
  </span>`;
}

/**
 * The last few things that happened, with their dice and arithmetic.
 * @param {{most: number, drawCard?: (card: string) => Children, drawKeyword?: (word: string) => Children}} props
 */
export function Recap({ most, drawCard, drawKeyword }) {
  const cues = useTable().scene.cues.filter((cue) => cue.title);
  return html`<ol class="t-recap" aria-label="Just now">
    ${cues.slice(-most).map(
      ({ index, fresh, title, card, keyword, dice, sum }) =>
        html`<li key=${index} class=${fresh ? "t-fresh" : ""}>
          <span class="t-recap-title">${title}</span>
          ${card && drawCard?.(card)} ${keyword && drawKeyword?.(keyword)}
          ${dice && html`<span class="t-dice">${dice.map((throws, order) => html`<${Die} throws=${throws} order=${order} />`)}</span>`}
          ${sum && html`<${Sum} terms=${sum} />`}
        </li>`,
    )}
  </ol>`;
}

/** @param {{at: string}} props */
export function Floats({ at }) {
  const cues = useTable().scene.cues.filter((cue) => cue.at === at && cue.fresh);
  return cues.map(
    ({ index, change = 0 }) =>
      html`<span key=${index} class="t-float ${change < 0 ? "t-harm" : ""}" aria-hidden="true">
        <b>${signed(change)}</b>
      </span>`,
  );
}

export function Banner() {
  const { banner } = useTable().scene;
  return (
    banner && html`<p key=${banner.index} class="t-banner" aria-hidden="true">${banner.banner}</p>`
  );
}

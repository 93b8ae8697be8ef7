// An attack: the two cards, face down and then face up, and how they add up.

import { Art, FpsCard, titleOf } from "@/games/fps/card.js";
import { useTable } from "@/tables/context.js";
import { Recap, signed } from "@/tables/effects.js";
import { html } from "@/ui.js";

/** @import { Catalogue } from "@/games/fps/card.js" */
/** @import { Names } from "@/tables/types.js" */

/**
 * @typedef {object} Side
 * @property {boolean} face_down
 * @property {string | null} card
 * @property {number | null} av
 * @property {number | null} value
 * @property {[number, string][]} modifiers
 */
/** @typedef {{attacker: number, defender: number, weapon: string, source: string | null, strike: Side, guard: Side, outright?: boolean}} Attack */

/**
 * The last attack stays on show until the next, since it may be over in an instant.
 * @param {{attack: Attack | null, catalogue: Catalogue, names: Names}} props
 */
export function Clash({ attack, catalogue, names }) {
  const { cues, number } = useTable().scene;
  /** @type {(Attack & {hit: boolean}) | undefined} */
  const judged = cues.findLast((cue) => cue.clash)?.clash;
  const shown = judged ?? attack;
  if (!shown) {
    return html`<div class="t-clash t-quiet"><${Art} card="Careful Aim" /><p>All quiet</p></div>`;
  }
  const answered = judged || cues.some((cue) => cue.answered);
  const verdict = judged ? (judged.hit ? "hit" : "miss") : "vs";
  const usual = attack ? ["attacks", "defends"] : ["attacked", "defended"];
  const [does, suffers] = shown.outright ? ["fired", "was hit"] : usual;
  return html`<div key=${number} class="t-clash" role="group" aria-label=${attack ? "Attack" : "Last attack"} data-live=${Boolean(attack)} data-verdict=${verdict}>
    <${Laid} who=${names[shown.attacker]} does=${does} side=${shown.strike} standIn=${shown.source} catalogue=${catalogue} outright=${shown.outright} />
    <div class="t-versus">
      <${Art} card=${shown.weapon} />
      <small>${titleOf(shown.weapon)}</small>
      <b key=${verdict}>${verdict}</b>
    </div>
    <${Laid} who=${names[shown.defender]} does=${suffers} side=${answered ? shown.guard : null} catalogue=${catalogue} outright=${shown.outright} />
    <${Recap} most=${1} />
  </div>`;
}

/**
 * @param {{who: string, does: string, side: Side | null, standIn?: string | null, catalogue: Catalogue, outright?: boolean}} props
 *   An `outright` hit compares no values.
 */
function Laid({ who, does, side, standIn, catalogue, outright }) {
  const card = side && (side.card ?? (side.av === null ? null : standIn));
  let face = html`<span class="t-card t-slot">${side ? "no card" : "…"}</span>`;
  if (side?.face_down) {
    face = html`<span class="t-card t-back" role="img" aria-label="${card ?? "A card"}, face down">
      ${card && html`<span class="t-note">${card}</span>`}
    </span>`;
  } else if (card) {
    face = html`<div class="t-flip">
      <${FpsCard} card=${card} catalogue=${catalogue} /><span class="t-card t-back"></span>
    </div>`;
  }
  const working =
    side?.modifiers.map(([amount, source]) => html` <span>${signed(amount)} ${source}</span>`) ??
    [];
  const known = side && !side.face_down;
  return html`<div class="t-laid">
    <p class="t-label"><bdi>${who}</bdi> <b>${does}</b></p>
    ${face}
    <p class="t-total" hidden=${outright}>
      <b>${known ? String(side.value).replace("-", "−") : "?"}</b>
      ${working.length > 0 && html` <small>(${known ? (side.av ?? 0) : "?"}${working})</small>`}
    </p>
  </div>`;
}

// Who sat at a table. Anyone can take a name, so each comes with its key's fingerprint.

import { html } from "@/ui.js";

/** @param {{match: MatchInfo}} props */
export function Seats({ match }) {
  return html`<dl class="facts">
    ${Object.entries(match.players).map(
      ([seat, name]) => html`
        <dt>Seat ${seat}</dt>
        <dd>
          <bdi>${name}</bdi>
          ${match.names[seat] !== name && html`<span>as <bdi>${match.names[seat]}</bdi></span>`}
          <code>${match.fingerprints[seat]}</code>
          ${match.operators[seat] && html`<${Operator} ...${match.operators[seat]} />`}
        </dd>`,
    )}
    <dt>Match</dt>
    <dd><code>${match.id.slice(0, 16)}</code></dd>
  </dl>`;
}

/** @param {MatchInfo["operators"][0]} props */
function Operator({ bot, heldBy }) {
  return html`<small class="dim">
    ${bot && html`Played by the bot <bdi>${bot}</bdi>. `}
    ${heldBy && html`The program of <bdi>${heldBy}</bdi> holds this seat, and so its cards.`}
  </small>`;
}

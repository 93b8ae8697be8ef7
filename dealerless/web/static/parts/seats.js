// Who sat at a table. Anyone can take a name, so each comes with its key's fingerprint.

import { html } from "../ui.js";

/** @param {{match: Billing}} props */
export function Seats({ match }) {
  return html`<dl class="facts">
    ${Object.entries(match.names).map(
      ([seat, name]) => html`
        <dt>Seat ${seat}</dt>
        <dd><bdi>${name}</bdi> <code>${match.fingerprints[seat]}</code></dd>`,
    )}
    <dt>Match</dt>
    <dd><code>${match.id.slice(0, 16)}</code></dd>
  </dl>`;
}

// The player's record.

import { useAnswer } from "@/api.js";
import { Problem } from "@/parts/forms.js";
import { html } from "@/ui.js";

export function Record() {
  /** @type {Asked<{games: Score[], opponents: Score[]}>} */
  const { answer, error } = useAnswer("record");
  if (error) return html`<${Problem} text=${error} />`;
  if (!answer) return html`<p class="empty">Auditing your matches…</p>`;
  if (answer.games.length === 0) return html`<p class="empty">You have not finished a match.</p>`;
  return html`
    <${Scores} heading="Game" scores=${answer.games} />
    <${Scores} heading="Opponent or partner" scores=${answer.opponents} />
    <p class="dim">Counted from audited logs alone.</p>`;
}

/** @param {{heading: string, scores: Score[]}} props */
function Scores({ heading, scores }) {
  if (scores.length === 0) return null;
  const headings = [heading, "Played", "Won", "Lost"];
  return html`<table class="scores">
    <tr>${headings.map((text) => html`<th scope="col" class="overline">${text}</th>`)}</tr>
    ${scores.map(
      ({ name, fingerprint, played, won, lost }) => html`<tr>
        <th scope="row">
          <bdi>${name}</bdi> ${fingerprint && html`<code class="dim">${fingerprint}</code>`}
        </th>
        <td>${played}</td><td>${won}</td><td>${lost}</td>
      </tr>`,
    )}
  </table>`;
}

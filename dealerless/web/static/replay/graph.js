// Health over the match. Each seat has its own dashes as well as its own colour.

import { counted } from "../parts/words.js";
import { html, useMemo } from "../ui.js";

/** @param {Film} film */
const seatsOn = (film) => Object.keys(film.names).filter((s) => film.vitals.some((v) => s in v));

/** @param {{film: Film, moment: number}} props */
export function Graph({ film, moment }) {
  const span = Math.max(film.vitals.length - 1, 1);
  const lines = useMemo(() => {
    const top = film.vitals.reduce((most, each) => Math.max(most, ...Object.values(each)), 1);
    const summary =
      `${film.catalogue.vital} over the match, from 0 to ${top}, ` +
      `with ${counted(film.highlights.length, "kill")} marked`;
    return html`
      <svg viewBox="0 0 ${span} ${top}" preserveAspectRatio="none" role="img" aria-label=${summary}>
        <path class="turns" d=${film.turns.map((at) => `M${at} 0V${top}`).join("")} />
        ${seatsOn(film).map(
          (seat) => html`<path class="trace seat-${seat}" d=${steps(film.vitals, seat, top)} />`,
        )}
      </svg>
      <span class="scale" aria-hidden="true">${top}</span>
      ${film.highlights.map(
        (at) => html`<span class="kill" style=${{ left: `${(100 * at) / span}%` }} />`,
      )}`;
  }, [film]);
  return html`<div class="graph">
    ${lines}<span class="ahead" style=${{ left: `${(100 * moment) / span}%` }} />
  </div>`;
}

/** @param {Film["vitals"]} vitals @param {string} seat @param {number} top */
function steps(vitals, seat, top) {
  const heights = vitals.map((each) => top - Math.max(each[seat] ?? 0, 0));
  const corners = heights.map((y, at) => (at && y !== heights[at - 1] ? `H${at}V${y}` : ""));
  return `M0 ${heights[0]}${corners.join("")}H${heights.length - 1}`;
}

/** @param {{film: Film, moment: number}} props */
export function Legend({ film, moment }) {
  return html`<ul class="legend" aria-label=${film.catalogue.vital}>
    <li class="overline" aria-hidden="true">${film.catalogue.vital}</li>
    ${seatsOn(film).map(
      (seat) => html`<li>
        <svg viewBox="0 0 24 4" aria-hidden="true"><path class="trace seat-${seat}" d="M0 2H24" /></svg>
        <bdi>${film.names[seat]}</bdi> <b>${film.vitals[moment][seat] ?? 0}</b>
      </li>`,
    )}
  </ul>`;
}

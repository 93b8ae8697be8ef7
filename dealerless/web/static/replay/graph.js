// The graph of health over the match. Each seat has its own dashes as well as its own colour.

import { counted } from "@/parts/words.js";
import { html, useMemo } from "@/ui.js";

/** @param {Replay} replay */
const seatsOn = (replay) =>
  Object.keys(replay.names).filter((s) => replay.vitals.some((v) => s in v));

/** @param {{replay: Replay, moment: number, graded: Graded[]}} props */
export function Graph({ replay, moment, graded }) {
  const span = Math.max(replay.vitals.length - 1, 1);
  const lines = useMemo(() => {
    const top = replay.vitals.reduce((most, each) => Math.max(most, ...Object.values(each)), 1);
    const summary =
      `${replay.catalogue.vital ?? "Turns"} over the match, from 0 to ${top}, ` +
      `with ${counted(replay.highlights.length, "kill")} marked`;
    return html`
      <svg viewBox="0 0 ${span} ${top}" preserveAspectRatio="none" role="img" aria-label=${summary}>
        <path class="turns" d=${replay.turns.map((at) => `M${at} 0V${top}`).join("")} />
        ${seatsOn(replay).map(
          (seat) => html`<path class="trace seat-${seat}" d=${steps(replay.vitals, seat, top)} />`,
        )}
      </svg>
      <span class="scale" aria-hidden="true">${top}</span>
      ${replay.highlights.map(
        (at) => html`<span class="kill" style=${{ left: `${(100 * at) / span}%` }} />`,
      )}`;
  }, [replay]);
  return html`<div class="graph">
    ${lines}<span class="ahead" style=${{ left: `${(100 * moment) / span}%` }} />
    ${graded.map(
      ({ grade, moment: at }) =>
        grade !== "fine" &&
        html`<span class="fault ${grade}" style=${{ left: `${(100 * at) / span}%` }} />`,
    )}
  </div>`;
}

/** @param {Replay["vitals"]} vitals @param {string} seat @param {number} top */
function steps(vitals, seat, top) {
  const heights = vitals.map((each) => top - Math.max(each[seat] ?? 0, 0));
  const corners = heights.map((y, at) => (at && y !== heights[at - 1] ? `H${at}V${y}` : ""));
  return `M0 ${heights[0]}${corners.join("")}H${heights.length - 1}`;
}

/** @param {{replay: Replay, moment: number}} props */
export function Legend({ replay, moment }) {
  return html`<ul class="legend" aria-label=${replay.catalogue.vital}>
    <li class="overline" aria-hidden="true">${replay.catalogue.vital}</li>
    ${seatsOn(replay).map(
      (seat) => html`<li>
        <svg viewBox="0 0 24 4" aria-hidden="true"><path class="trace seat-${seat}" d="M0 2H24" /></svg>
        <bdi>${replay.names[seat]}</bdi> <b>${replay.vitals[moment][seat] ?? 0}</b>
      </li>`,
    )}
  </ul>`;
}

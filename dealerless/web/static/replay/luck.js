// Each side's draws and dice, against what chance gives on average.

import { counted } from "@/parts/words.js";
import { html } from "@/ui.js";

/** @param {{lines: LuckLine[]}} props */
export function Luck({ lines }) {
  if (lines.length === 0) return html`<p>Nothing was drawn or rolled.</p>`;
  return html`
    <div class="luck">${lines.map((line) => html`<${Line} line=${line} />`)}</div>
    <p class="dim">Each draw and roll is set against what it could have been at that moment: bars show
      what came up, and dashes what comes up on average. In a fair game, one result in ten is very
      lucky or very unlucky. It is the audit that shows whether anyone could steer it.</p>`;
}

/** @param {number | null} percentile */
function judge(percentile) {
  if (percentile === null) return "Too few to judge";
  if (percentile < 5) return "Very unlucky";
  if (percentile < 25) return "Unlucky";
  if (percentile <= 75) return "About average";
  return percentile <= 95 ? "Lucky" : "Very lucky";
}

/** @param {{line: LuckLine}} props */
function Line({ line }) {
  const { side, measure, count, unshown, total, expected, percentile, varies, values } = line;
  const share = Math.min(Math.max(Math.round(percentile ?? 0), 1), 99);
  /** @param {number} sum */
  const average = (sum) => (sum / count).toFixed(2);
  const outcome =
    typeof values[0]?.value === "boolean"
      ? `${total} of ${count}, against ${expected.toFixed(1)}`
      : `${count} in all, averaging ${average(total)} against ${average(expected)}`;
  return html`<section class="luck-line">
    <h3><bdi>${side}</bdi> <small>${measure}</small></h3>
    ${
      varies
        ? html`<p class="judgement">${judge(percentile)}</p>`
        : html`<p>This could not have come out any other way, so it is not luck.</p>`
    }
    ${
      percentile !== null &&
      html`<div class="meter"><span style=${{ left: `${share}%` }} /></div>
        <p>Better than in about ${share}% of fair matches.</p>`
    }
    ${
      count > 0 &&
      html`<p class="dim">${outcome} expected.</p>
        <${Spread} values=${values} />`
    }
    ${
      unshown > 0 &&
      html`<p class="dim">This leaves out ${counted(unshown, "card")} that the log never shows, so
        it leans towards the cards that were played.</p>`
    }
  </section>`;
}

/** @param {number | boolean} value */
const spell = (value) => (typeof value === "number" ? value : value ? "Yes" : "No");

/** @param {{values: LuckLine["values"]}} props */
function Spread({ values }) {
  const most = Math.max(...values.flatMap(({ seen, expected }) => [seen, expected]));
  /** @param {number} count */
  const height = (count) => ({ height: `${(100 * count) / most}%` });
  return html`<table class="spread">
    <tr aria-hidden="true">
      <td />
      ${values.map(
        ({ seen, expected }) => html`<td><div class="column">
          <span class="seen" style=${height(seen)} /><span class="par" style=${height(expected)} />
        </div></td>`,
      )}
    </tr>
    <tr><th scope="row">Value</th>${values.map((v) => html`<th scope="col">${spell(v.value)}</th>`)}</tr>
    <tr><th scope="row">Got</th>${values.map((v) => html`<td>${v.seen}</td>`)}</tr>
    <tr class="dim">
      <th scope="row">Par</th>
      ${values.map(({ expected }) => html`<td>${expected.toFixed(expected < 9.95 ? 1 : 0)}</td>`)}
    </tr>
  </table>`;
}

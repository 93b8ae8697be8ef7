// A league for each game, from this player's matches or from a folder of anyone's logs.

import { attempt, upload, useAnswer } from "@/api.js";
import { Problem } from "@/parts/forms.js";
import { counted, listed } from "@/parts/words.js";
import { html, useState } from "@/ui.js";

export function Standings() {
  const [logs, setLogs] = useState(/** @type {Record<string, string> | null} */ (null));
  const [progress, setProgress] = useState("");
  /** @type {Asked<Leagues>} */
  const { answer, error } = useAnswer("standings", { logs });

  /** @param {{target: HTMLInputElement}} event */
  const choose = async ({ target }) => {
    const files = [...(target.files ?? [])].filter(({ name }) => /^[^.].*\.dlog$/i.test(name));
    target.value = "";
    await attempt(async () => {
      if (files.length === 0) throw new Error("That folder holds no logs, which end in .dlog.");
      const sent = [];
      for (const file of files) {
        setProgress(`Auditing log ${sent.length + 1} of ${files.length}…`);
        sent.push([file.webkitRelativePath || file.name, await upload("add-to-standings", file)]);
      }
      setLogs(Object.fromEntries(sent));
    });
    setProgress("");
  };

  const source = logs ? counted(Object.keys(logs).length, "log") : "your own matches";
  return html`
    <${Problem} text=${error} />
    ${!answer && !error && html`<p class="empty">Auditing your matches…</p>`}
    ${answer?.leagues.length === 0 && html`<p class="empty">No network match has finished.</p>`}
    ${answer?.leagues.map((league) => html`<${League} ...${league} />`)}
    ${answer && html`<${Skipped} skipped=${answer.skipped} />`}
    ${Boolean(answer?.leagues.length) && html`<p class="dim">${answer?.note}</p>`}
    <div class="row">
      <label class="button picker">
        Count a folder of logs…
        <input type="file" class="unseen" webkitdirectory multiple onChange=${choose} />
      </label>
      ${
        logs &&
        html`<button type="button" class="button" onClick=${() => setLogs(null)}>
          Count my own
        </button>`
      }
      <small class="dim" role="status">${progress || `From ${source}.`}</small>
    </div>`;
}

/** @param {Leagues["leagues"][number]} props */
function League({ title, rows }) {
  const headings = [title, "Rating", "Played", "Won"];
  return html`<table class="scores">
    <tr>${headings.map((text) => html`<th scope="col" class="overline">${text}</th>`)}</tr>
    ${rows.map(
      (row, place) => html`<tr>
        <th scope="row">${place + 1}. <bdi>${row.name}</bdi></th>
        <td>${row.rating.toFixed(1)}</td><td>${row.played}</td><td>${row.won}</td>
      </tr>
      <tr class="notes dim">
        <td colspan="4"><small><code>${row.fingerprint}</code></small><${Notes} row=${row} /></td>
      </tr>`,
    )}
  </table>`;
}

/** @param {{row: LeagueRow}} props */
function Notes({ row }) {
  const rivals = row.head_to_head.filter(({ won, lost }) => won || lost);
  const notes = {
    Against: rivals.map(({ name, won, lost }) => `${name} ${won}–${lost}`),
    "Yet to play": row.yet_to_play.map(({ name }) => name),
    Counts: row.marks,
  };
  return Object.entries(notes).map(
    ([label, items]) =>
      items.length > 0 && html`<small>${label} <bdi>${listed(items)}</bdi></small>`,
  );
}

/** @param {{skipped: Leagues["skipped"]}} props */
function Skipped({ skipped }) {
  if (skipped.length === 0) return null;
  return html`<details>
    <summary>${counted(skipped.length, "log")} left out</summary>
    ${skipped.map(([log, reason]) => html`<p class="dim"><bdi>${log}</bdi>: ${reason}</p>`)}
  </details>`;
}

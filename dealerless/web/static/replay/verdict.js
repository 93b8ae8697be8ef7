// What the audit found.

import { Drawer } from "../parts/dialog.js";
import { Seats } from "../parts/seats.js";
import { named } from "../parts/words.js";
import { html } from "../ui.js";

const VERDICTS = {
  complete: { icon: "sound", tone: "good", label: "Audit: complete" },
  decided: { icon: "sound", tone: "good", label: "Audit: decided" },
  unfinished: { icon: "clock", tone: "", label: "Audit: unfinished" },
  cheating: { icon: "warning", tone: "bad", label: "Audit: cheating" },
  corrupt: { icon: "warning", tone: "bad", label: "Audit: corrupt" },
};

/** @param {{film: Film, offline: boolean}} props */
export function Verdict({ film, offline }) {
  const { culprit, winners, names } = film;
  return html`<${Drawer} ...${VERDICTS[film.verdict]}>
    <p class="lead">${film.reason}</p>
    ${winners.length > 0 && html`<p>${named(winners, names)} won.</p>`}
    ${
      culprit &&
      html`<p>Seat ${culprit} is <bdi>${film.players[culprit]}</bdi>. The log holds the forbidden step under
        their own signature, so anyone can check it. The replay stops just before it.</p>`
    }
    ${
      film.verdict === "corrupt" &&
      html`<p>The file was damaged or altered, which proves nothing against any player. The replay
        stops where the log stops being sound.</p>`
    }
    <${Seats} match=${film} />
    <p class="dim">State hash <code>${film.stateHash}</code></p>
    <p class="dim">
      ${
        offline
          ? html`This page is not the proof, since anyone could edit it. The log inside it is: choose
            Save log, and run <code>dealerless audit</code> on the file.`
          : "This program has just checked the log's signatures, shuffles, rolls and moves itself."
      }
    </p>
  <//>`;
}

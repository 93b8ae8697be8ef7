// What the audit found.

import { Drawer } from "@/parts/dialog.js";
import { Seats } from "@/parts/seats.js";
import { named } from "@/parts/words.js";
import { html } from "@/ui.js";

const VERDICTS = {
  complete: { icon: "sound", tone: "good", label: "Audit: complete" },
  decided: { icon: "sound", tone: "good", label: "Audit: decided" },
  unfinished: { icon: "clock", tone: "", label: "Audit: unfinished" },
  cheating: { icon: "warning", tone: "bad", label: "Audit: cheating" },
  corrupt: { icon: "warning", tone: "bad", label: "Audit: corrupt" },
};

/** @param {{replay: Replay, offline: boolean}} props */
export function Verdict({ replay, offline }) {
  const { culprit, winners, names } = replay;
  return html`<${Drawer} ...${VERDICTS[replay.verdict]}>
    <p class="lead">${replay.reason}</p>
    ${winners.length > 0 && html`<p>${named(winners, names)} won.</p>`}
    ${
      culprit &&
      html`<p>Seat ${culprit} is <bdi>${replay.players[culprit]}</bdi>. The log holds the forbidden step under
        their own signature, so anyone can check it. The replay stops just before it.</p>`
    }
    ${
      replay.verdict === "corrupt" &&
      html`<p>The file was damaged or altered, which proves nothing against any player. The replay
        stops where the log stops being sound.</p>`
    }
    <${Seats} match=${replay} />
    <p class="dim">State hash <code>${replay.stateHash}</code></p>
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

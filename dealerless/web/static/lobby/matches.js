// Saved matches: to resume, to close for good, or to watch again.

import { ask, tell, useAnswer } from "@/api.js";
import { Dialog } from "@/parts/dialog.js";
import { FilePicker, Form, Problem } from "@/parts/forms.js";
import { Reroute } from "@/parts/reroute.js";
import { listed, whenOf } from "@/parts/words.js";
import { openLogs } from "@/replay/loader.js";
import { linkTo } from "@/route.js";
import { html, useState } from "@/ui.js";

const PAGE = 5;

export function Matches() {
  /** @type {Asked<SavedMatch[]>} */
  const { answer: matches, error, refresh } = useAnswer("matches");
  const [shown, setShown] = useState(PAGE);
  const older = html`<button type="button" class="button" onClick=${() => setShown(shown * 4)}>
    Show older
  </button>`;
  return html`
    <${Problem} text=${error} />
    ${!matches && !error && html`<p class="empty">Auditing your matches…</p>`}
    ${
      matches?.length === 0 &&
      html`<p class="empty">Each match that you play is saved here, to resume or watch again.</p>`
    }
    <ul class="list">
      ${matches
        ?.slice(0, shown)
        .map((match) => html`<${Match} key=${match.log} match=${match} onChange=${refresh} />`)}
    </ul>
    <div class="row">
      ${(matches?.length ?? 0) > shown && older}
      <${FilePicker} label="Open a log…" accept=".dlog,.html" onChoose=${openLogs} />
      <small class="dim">Or drop anyone's log on this page, to audit and watch it.</small>
    </div>`;
}

/** @param {{match: SavedMatch, onChange: () => void}} props */
function Match({ match, onChange }) {
  const { log, title, players, outcome, canResume } = match;
  const [open, setOpen] = useState(false);
  const when = whenOf(match);
  const onClose = () => {
    setOpen(false);
    onChange();
  };
  return html`<li>
    <div>
      <span><b>${title ?? "Unreadable log"}</b> <span class="status">${outcome}</span></span>
      <small><bdi>${listed(players)}</bdi> · ${when}</small>
    </div>
    ${
      canResume &&
      html`
        <button type="button" class="button quiet" aria-haspopup="dialog"
          onClick=${() => setOpen(true)}>More…</button>
        <button type="button" class="button primary" onClick=${() => tell("resume", { log })}>
          Resume
        </button>`
    }
    ${title && html`<a class="button" href=${linkTo({ replay: log })}>Replay</a>`}
    ${open && html`<${Unfinished} match=${match} onClose=${onClose} />`}
  </li>`;
}

/** @param {{match: SavedMatch, onClose: () => void}} props */
function Unfinished({ match: { log, isLocal }, onClose }) {
  const meaning = isLocal ? "That counts as resigning." : "It is abandoned, and awards nothing.";
  return html`<${Dialog} title="An unfinished match" onClose=${onClose}>
    ${!isLocal && html`<${Reroute} log=${log} />`}
    <${Form} send=${() => ask("close", { log }).then(onClose)} kind="stack choice">
      <p>You can close this match for good, which frees any hero who is in it. ${meaning}</p>
      <button type="submit" class="button bad">Close the match</button>
    <//>
  <//>`;
}

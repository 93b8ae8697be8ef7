// What a player must settle before sitting down: which hero, and whether to accept the stakes.

import { ask, tell } from "@/api.js";
import { Confirm, Dialog } from "@/parts/dialog.js";
import { Form, Kept, Problem } from "@/parts/forms.js";
import { DRAFT } from "@/parts/kept.js";
import { capitalised } from "@/parts/words.js";
import { html, useState } from "@/ui.js";

/** @param {{questions: Question[]}} props */
export function Questions({ questions }) {
  return questions.map(({ id, hero, consent }) => {
    if (hero) return html`<${Hero} key=${id} id=${id} offer=${hero} />`;
    return consent && html`<${Consent} key=${id} id=${id} lines=${consent} />`;
  });
}

/** @param {{id: string, offer: NonNullable<Question["hero"]>}} props */
function Hero({ id, offer: { title, saved, unfit, unfinished, newName, noNew, complaint } }) {
  const matches = new Map(Object.entries(unfinished));
  /** @param {object} form */
  const makeNew = (form) => ask("answer", { id, isNew: true, ...form });
  return html`<${Dialog} title="Your hero for ${title}" onClose=${() => tell("answer", { id, yes: false })}>
    <ul class="list">
      ${saved.map(([name, outline], at) => {
        const log = matches.get(name);
        const play = () => tell("answer", { id, name });
        return html`<li>
          <div><b><bdi>${name}</bdi></b><small>${capitalised(outline)}</small></div>
          ${
            log
              ? html`<${Unfinished} name=${name} log=${log} onStopped=${play} />`
              : html`<button type="button" class="button primary" aria-label="Play as ${name}"
                  autofocus=${at === 0} onClick=${play}>Play</button>`
          }
        </li>`;
      })}
      ${unfit.map(
        ([name, why]) =>
          html`<li class="dim"><div><bdi>${name}</bdi><small>${why}</small></div></li>`,
      )}
    </ul>
    <${Problem} text=${complaint} />
    ${
      noNew
        ? html`<p class="dim">A new hero cannot go. ${noNew}</p>`
        : html`<${Form} send=${makeNew} kind="stack">
            <${Kept} form=${DRAFT} label="A new hero's name" name="name" initial=${newName} required
              autofocus=${saved.length === 0} help="Heroes last from one match to the next." />
            <button type="submit" class="button big ${saved.length > 0 ? "" : "primary"}">
              Play as a new hero
            </button>
          <//>`
    }
  <//>`;
}

/** The ways to free a hero from another match.
 * @param {{name: string, log: string, onStopped: () => void}} props */
function Unfinished({ name, log, onStopped }) {
  const [asking, setAsking] = useState(false);
  const resume = async () => (await tell("leave")) && tell("resume", { log });
  const stop = async () => (await tell("close", { log })) && onStopped();
  return html`
    <button type="button" class="button" onClick=${resume}>Resume that match</button>
    <button type="button" class="button" onClick=${() => setAsking(true)}>Stop it…</button>
    ${
      asking &&
      html`<${Confirm} verb="Stop it and play" onConfirm=${stop} onClose=${() => setAsking(false)}>
        That match is closed for good. If it was on this machine, <bdi>${name}</bdi> resigns it, and
        in the middle of a CardRPG battle that is a death, which takes all gold and EXP.
      <//>`
    }`;
}

/** @param {{id: string, lines: string[]}} props */
function Consent({ id, lines }) {
  /** @param {boolean} yes */
  const answer = (yes) => () => tell("answer", { id, yes });
  return html`<${Dialog} title="Play this match?" onClose=${answer(false)}>
    ${lines.map((line) => html`<p>${line}</p>`)}
    <div class="row">
      <button type="button" class="button primary" onClick=${answer(true)}>Accept</button>
      <button type="button" class="button" onClick=${answer(false)}>Decline</button>
    </div>
  <//>`;
}

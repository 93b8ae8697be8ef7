// What a player must settle before sitting down: which hero, and whether to accept the stakes.

import { ask, tell } from "@/api.js";
import { Dialog } from "@/parts/dialog.js";
import { Form, Kept, Problem } from "@/parts/forms.js";
import { DRAFT } from "@/parts/kept.js";
import { capitalised } from "@/parts/words.js";
import { html } from "@/ui.js";

/** @param {{questions: Question[]}} props */
export function Questions({ questions }) {
  return questions.map(({ id, hero, consent }) => {
    if (hero) return html`<${Hero} key=${id} id=${id} offer=${hero} />`;
    return consent && html`<${Consent} key=${id} id=${id} lines=${consent} />`;
  });
}

/** @param {{id: string, offer: NonNullable<Question["hero"]>}} props */
function Hero({ id, offer: { title, saved, newName, complaint } }) {
  return html`<${Dialog} title="Your hero for ${title}" onClose=${() => tell("answer", { id, yes: false })}>
    <ul class="list">
      ${saved.map(
        ([name, outline], at) => html`<li>
          <div><b><bdi>${name}</bdi></b><small>${capitalised(outline)}</small></div>
          <button type="button" class="button primary" aria-label="Play as ${name}"
            autofocus=${at === 0} onClick=${() => tell("answer", { id, name })}>Play</button>
        </li>`,
      )}
    </ul>
    <${Form} send=${(/** @type {object} */ form) => ask("answer", { id, ...form })} kind="stack">
      <${Kept} form=${DRAFT} label="A new hero's name" name="name" initial=${newName} required
        autofocus=${saved.length === 0} help="Heroes last from one match to the next." />
      <${Problem} text=${complaint} />
      <button type="submit" class="button big ${saved.length > 0 ? "" : "primary"}">
        Play as a new hero
      </button>
    <//>
  <//>`;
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

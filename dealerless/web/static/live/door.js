// Letting people in: invites, safety phrases and knocks.

import { attempt, tell } from "../api.js";
import { Field, Problem } from "../parts/forms.js";
import { Icon } from "../parts/icon.js";
import { html, useState } from "../ui.js";

/** @param {{door: NonNullable<State["door"]>}} props */
export function Invites({ door }) {
  return html`
    <${Invite} label="Invite" invite=${door.invite}
      help="Send this to your friends. Whoever holds it can take a free seat." />
    <${Invite} label="Watch-only invite" invite=${door.watchInvite}
      help="It seats nobody, and shows only what is public." />`;
}

/** @param {{label: string, invite: string, help: string}} props */
function Invite({ label, invite, help }) {
  const [copied, setCopied] = useState(false);
  const copy = async () => setCopied(await attempt(() => navigator.clipboard.writeText(invite)));
  return html`<div class="invite">
    <${Field} label=${label} help=${help} value=${invite} readonly
      onFocus=${(/** @type {any} */ event) => event.target.select()} />
    <button type="button" class="button" aria-live="polite" onClick=${copy}
      onBlur=${() => setCopied(false)}>
      <${Icon} name="copy" />${copied ? "Copied" : "Copy"}<span class="unseen">${label}</span>
    </button>
  </div>`;
}

/** @param {{phrase: string}} props */
export function Phrase({ phrase }) {
  return html`<div>
    <p class="overline">Safety phrase</p>
    <p class="phrase">${phrase}</p>
    <p class="dim">Check that your friend sees the same words. If not, someone is in between.</p>
  </div>`;
}

/** @param {{questions: Question[]}} props */
export function Knocks({ questions }) {
  return questions.map(({ id, knock }) => {
    if (!knock) return null;
    /** @param {boolean} yes */
    const answer = (yes) => () => tell("answer", { id, yes });
    return html`<div key=${id} class="banner">
      <div>
        <p>
          <b><bdi>${knock.name}</bdi></b> asks to ${knock.onlyToWatch ? "watch" : "join"}.
          ${" "}<code class="dim">${knock.fingerprint}</code>
        </p>
        <p class="phrase">${knock.phrase}</p>
        <p class="dim">Let them in only if they see the same words.</p>
        <${Problem} text=${knock.warning} />
      </div>
      <div class="row">
        <button type="button" class="button primary" onClick=${answer(true)}>Let in</button>
        <button type="button" class="button" onClick=${answer(false)}>Refuse</button>
      </div>
    </div>`;
  });
}

// Letting people in: invites, safety phrases and knocks.

import { attempt, tell } from "@/api.js";
import { Field, Problem } from "@/parts/forms.js";
import { Icon } from "@/parts/icon.js";
import { listed } from "@/parts/words.js";
import { html, useState } from "@/ui.js";

/** @param {{invites: NonNullable<State["invites"]>}} props */
export function Invites({ invites: { seat, watch, addresses, isOnInternet } }) {
  const places = [
    ...addresses.map((it) => `at ${it}`),
    ...(isOnInternet ? ["on the internet"] : []),
  ];
  const reach = places.length > 0 ? ` You are ${listed(places)}.` : "";
  return html`
    <${Invite} label="Invite" invite=${seat}
      help="Send this to your friends. It lasts all evening.${reach}" />
    <${Invite} label="Watch-only invite" invite=${watch}
      help="It seats nobody, and shows only what is public." />`;
}

/** @param {{label: string, invite: string, help: string}} props */
function Invite({ label, invite, help }) {
  return html`<div class="invite">
    <${Field} label=${label} help=${help} value=${invite} readonly
      onFocus=${(/** @type {any} */ event) => event.target.select()} />
    <${Copy} text=${invite}><span class="unseen">${label}</span><//>
  </div>`;
}

/** @param {{text: string, children: any}} props */
export function Copy({ text, children }) {
  const [copied, setCopied] = useState(false);
  const copy = async () => setCopied(await attempt(() => navigator.clipboard.writeText(text)));
  return html`<button type="button" class="button" aria-live="polite" onClick=${copy}
    onBlur=${() => setCopied(false)}>
    <${Icon} name="copy" /><span>${copied ? "Copied" : "Copy"}${children}</span>
  </button>`;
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
    const answer = (yes) => (/** @type {MouseEvent} */ click) =>
      // The second half of a double click would answer whoever knocked next.
      click.detail < 2 && tell("answer", { id, yes });
    return html`<div key=${id} class="banner" role="group" aria-label="${knock.name} is knocking">
      <div>
        <p class="row">
          <span><b><bdi>${knock.name}</bdi></b> asks to ${knock.onlyToWatch ? "watch" : "join"}.</span>
          <code class="dim">${knock.fingerprint}</code>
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

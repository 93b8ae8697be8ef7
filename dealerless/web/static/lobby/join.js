// Joining or watching a friend's table.

import { ask, tell, useAnswer } from "@/api.js";
import { Doctor } from "@/lobby/doctor.js";
import { Form, Kept, Problem } from "@/parts/forms.js";
import { Icon } from "@/parts/icon.js";
import { html, useState } from "@/ui.js";

/** @param {{home: Home}} props */
export function Join({ home }) {
  // Only on request, since listening to the network can make a firewall ask questions.
  const [looks, setLooks] = useState(0);
  /** @param {Record<string, string>} fields */
  const join = ({ target, watch }) => ask("join", { target, onlyToWatch: !!watch });
  return html`<section class="panel" aria-labelledby="join">
    <h2 id="join">Join a friend</h2>
    <${Form} send=${join} kind="stack">
      <${Kept} form="join" name="target" label="Invite or address" required
        placeholder="Paste it here"
        onFocus=${(/** @type {any} */ event) => event.target.select()} />
      <div class="row">
        <button type="submit" class="button primary">Join</button>
        <button type="submit" class="button" name="watch" value="yes">
          <${Icon} name="eye" />Watch
        </button>
      </div>
    <//>
    <h3 class="overline">On this network</h3>
    <div aria-live="polite">${looks > 0 && html`<${Nearby} key=${looks} />`}</div>
    <div class="row">
      <button type="button" class="button" onClick=${() => setLooks(looks + 1)}>
        ${looks ? "Look again" : "Look for tables nearby"}
      </button>
      <${Doctor} home=${home} />
    </div>
  </section>`;
}

function Nearby() {
  /** @type {Asked<{name: string, title: string, target: string}[]>} */
  const { answer: tables, error } = useAnswer("nearby");
  if (error) return html`<${Problem} text=${error} />`;
  if (!tables) return html`<p class="dim">Looking…</p>`;
  if (tables.length === 0) return html`<p class="dim">Nobody is hosting on this network.</p>`;
  return html`<ul class="list">
    ${tables.map(
      ({ name, title, target }) => html`<li>
        <div><b><bdi>${name}</bdi></b><small>${title}</small></div>
        <button type="button" class="button" aria-label="Ask to join ${name}"
          onClick=${() => tell("join", { target })}>Ask to join</button>
      </li>`,
    )}
  </ul>`;
}

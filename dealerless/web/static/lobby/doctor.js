// Checking how friends can reach this machine, or whether a friend's table answers.

import { ask } from "@/api.js";
import { Dialog } from "@/parts/dialog.js";
import { Button, Check, Field, Form, Problem } from "@/parts/forms.js";
import { readKept } from "@/parts/kept.js";
import { html, useState } from "@/ui.js";

const TITLE = "Check the connection";

/** @typedef {{routes: {title: string, found: boolean, detail: string}[], steps: string[],
 *   problem: string | null}} Report */

/** @param {{home: Home}} props */
export function Doctor({ home }) {
  const [open, setOpen] = useState(false);
  return html`
    <${Button} aria-haspopup="dialog" onClick=${() => setOpen(true)}>${TITLE}<//>
    ${
      open &&
      html`<${Dialog} title=${TITLE} onClose=${() => setOpen(false)}><${Checkup} home=${home} /><//>`
    }`;
}

/** @param {{home: Home}} props */
function Checkup({ home }) {
  const [target, setTarget] = useState(() => readKept("join target") ?? "");
  const [report, setReport] = useState(/** @type {Report | null} */ (null));
  const [busy, setBusy] = useState(false);
  /** @param {Record<string, string>} fields */
  const check = async ({ internet }) => {
    setReport(null);
    setBusy(true);
    setReport(await ask("doctor", { target, internet: !!internet }).finally(() => setBusy(false)));
  };
  const isOwn = !target.trim();
  return html`
    <${Form} send=${check} kind="stack">
      <${Field} label="A friend's invite" value=${target}
        onInput=${(/** @type {any} */ event) => setTarget(event.target.value)}
        help="It is tried without taking a seat. Leave it empty to check this machine as a host." />
      ${
        isOwn &&
        home.hasInternetRoute &&
        html`<${Check} name="internet" label="Try the relays too" defaultChecked=${home.internet}
          help=${home.aboutInternet} />`
      }
      <button type="submit" class="button primary">
        ${isOwn ? "Check this machine" : "Try the invite"}
      </button>
    <//>
    <div aria-live="polite">
      ${busy && html`<p class="pulse">Checking, which takes a few seconds</p>`}
      ${report && html`<${Findings} ...${report} />`}
    </div>`;
}

/** @param {Report} props */
function Findings({ routes, steps, problem }) {
  return html`
    <${Problem} text=${problem} />
    ${steps.length > 0 && html`<h3 class="overline">What to try next</h3>`}
    ${steps.map((step) => html`<p>${step}</p>`)}
    <h3 class="overline">Routes</h3>
    <ul class="list">
      ${routes.map(
        ({ title, found, detail }) => html`<li>
          <div><b>${title}</b><small>${detail}</small></div>
          <b class=${found ? "" : "dim"}>${found ? "Yes" : "No"}</b>
        </li>`,
      )}
    </ul>`;
}

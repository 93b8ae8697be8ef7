// Going on with a match somewhere else: at a new host's table, or as its host.

import { ask } from "@/api.js";
import { Form, Kept, MoreFields } from "@/parts/forms.js";
import { html } from "@/ui.js";

/** @param {{log: string}} props */
export function Reroute({ log }) {
  const form = `reroute ${log.slice(0, 16)}`;
  /** @param {Record<string, string>} fields */
  const rejoin = ({ target }) => ask("resume", { log, target });
  /** @param {Record<string, string>} fields */
  const host = ({ port, listen }) =>
    ask("resume", { log, hosting: { port: port ? Number(port) : null, listen } });
  return html`
    <${Form} send=${rejoin} kind="stack choice">
      <${Kept} form=${form} label="The host's new invite or address" name="target" required
        help="If the table has moved, or another player has taken over." />
      <button type="submit" class="button">Resume there</button>
    <//>
    <${Form} send=${host} kind="stack choice">
      <p>Any one player can take over as host, and send the others the new invite.</p>
      <${MoreFields} form=${form}>
        <${Kept} form=${form} name="port" label="Port" type="number" min="0" max="65535"
          placeholder="As usual" help="0 picks a free one." />
        <${Kept} form=${form} name="listen" label="Listen on" placeholder="As usual" />
      <//>
      <button type="submit" class="button">Host it myself</button>
    <//>`;
}

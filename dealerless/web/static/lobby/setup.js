// Starting a game, on this machine or as a host.

import { ask } from "@/api.js";
import { Dialog } from "@/parts/dialog.js";
import { Form, Kept, MoreFields, Switch } from "@/parts/forms.js";
import { CLOCK_FIELD, GameFields, useGameForm } from "@/parts/game_fields.js";
import { DRAFT, useKept } from "@/parts/kept.js";
import { Rules } from "@/parts/manual.js";
import { capitalised } from "@/parts/words.js";
import { html } from "@/ui.js";

const HERE = "Play now";
const HOST = "Host for friends";

/** @param {{game: GameOnOffer, home: Home, onClose: () => void}} props */
export function SetUp({ game, home, onClose }) {
  const name = `${DRAFT} ${game.name}`;
  const [where, setWhere] = useKept(`${name} where`, game.isFree ? HOST : HERE);
  const hosting = where === HOST;
  const form = useGameForm(name, game, hosting);

  /** @param {Record<string, string>} fields */
  const start = async (fields) => {
    const details = hosting ? readHosting(fields) : fields;
    await ask(hosting ? "host" : "play", { wanted: form.read(), ...details });
  };
  const close = () => {
    form.change({ cards: null }); // the file may have changed by the next time
    onClose();
  };

  return html`<${Dialog} title=${game.title} onClose=${close}>
    <${Switch} label="Where to play" choices=${[HERE, HOST]} chosen=${where} onChoose=${setWhere} />
    ${
      form.terms &&
      html`<${Form} send=${start} kind="stack">
        <${GameFields} form=${form} />
        <${hosting ? Hosting : Start} seats=${form.terms.seats} home=${home} />
      <//>`
    }
    <div class="credit">
      <small class="dim">Designed by ${game.designer}.</small>
      <${Rules} title=${game.title} manual=${game.manual} />
    </div>
  <//>`;
}

/** @param {{seats: number, home: Home}} props */
function Start({ seats, home }) {
  if (seats === 1) return html`<button type="submit" class="button primary big">Play</button>`;
  return html`<fieldset class="levels">
    <legend class="overline">Play with ${seats > 2 ? "bots" : "a bot"}</legend>
    ${home.levels.map(
      (level) => html`<button type="submit" name="level" value=${level}
        class="button big ${level === "normal" ? "primary" : ""}">${capitalised(level)}</button>`,
    )}
  </fieldset>`;
}

/** @param {{home: Home}} props */
function Hosting({ home }) {
  const mapPort = html`<${Kept} form=${DRAFT} name="mapPort" initial=${home.mapPort}
    label="Ask my router to let friends in"
    help="It opens a port until the table closes. Your answer is remembered." />`;
  const internet = html`<${Kept} form=${DRAFT} name="internet" initial=${home.internet}
    label="Friends are on other networks" help=${home.aboutInternet}
    disabled=${!home.hasInternetRoute} />`;
  return html`
    ${internet}${!home.hasInternetRoute && mapPort}
    <${MoreFields} form=${DRAFT}>
      ${home.hasInternetRoute && mapPort}
      <${Kept} form=${DRAFT} name="announce" initial=${true} label="Show it on this network"
        help="Those who find it there still need your approval." />
      <${Kept} form=${DRAFT} name="spectators" initial=${true} label="Allow spectators"
        help="They see only what is public." />
      <${Kept} form=${DRAFT} name="port" label="Port" type="number" min="0" max="65535" required
        initial=${home.port} help="0 picks a free one." />
      <${Kept} form=${DRAFT} name="listen" label="Listen on" placeholder="Every address" />
      <${Kept} form=${DRAFT} name="advertise" label="Address to advertise" placeholder="HOST:PORT"
        help="For a port that you forwarded yourself." />
      <${Kept} form=${DRAFT} name="internetRelays" label="Your own iroh relay"
        initial=${home.internetRelays} placeholder="https://" disabled=${!home.hasInternetRoute}
        help="Used in place of the public ones, if friends are on other networks." />
      <${Kept} form=${DRAFT} name="relay" label="Transit relay" placeholder="HOST:PORT"
        help="A fallback, which sees only encrypted traffic." />
      <${Kept} form=${DRAFT} ...${CLOCK_FIELD} />
    <//>
    <button type="submit" class="button primary big pinned">Open the table</button>`;
}

/** @param {Record<string, string>} fields */
function readHosting({ port, clock, ...fields }) {
  const ticks = ["internet", "mapPort", "announce", "spectators"];
  const ticked = Object.fromEntries(ticks.map((name) => [name, name in fields]));
  return { ...fields, ...ticked, port: Number(port), clock: clock ? Number(clock) : null };
}

// Starting a game. The program says which options and seats go together.

import { ask, useAnswer } from "../api.js";
import { Dialog } from "../parts/dialog.js";
import { Check, Field, Form, Problem, Switch } from "../parts/forms.js";
import { Rules } from "../parts/manual.js";
import { capitalised } from "../parts/words.js";
import { html, useState } from "../ui.js";

const HERE = "Play now";
const HOST = "Host for friends";

/** @param {{game: GameOnOffer, home: Home, onClose: () => void}} props */
export function SetUp({ game, home, onClose }) {
  const [where, setWhere] = useState(HERE);
  const [options, setOptions] = useState({});
  const [seats, setSeats] = useState(/** @type {number | null} */ (null));
  const [cards, setCards] = useState(/** @type {string | null} */ (null));
  const hosting = where === HOST;
  const wanted = { game: game.name, hosting, seats, options, cards };
  /** @type {Asked<GameForm>} */
  const { answer: terms, error } = useAnswer("terms", wanted);

  /** @param {Record<string, string>} fields */
  const start = (fields) =>
    hosting ? ask("host", { wanted, ...readDoor(fields) }) : ask("play", { wanted, ...fields });
  /** @param {any} event */
  const readCards = async (event) => setCards((await event.target.files[0]?.text()) ?? null);
  /** @param {string} name @param {Value} value */
  const choose = (name, value) => setOptions((old) => ({ ...old, [name]: value }));

  return html`<${Dialog} title=${game.title} onClose=${onClose}>
    <${Switch} label="Where to play" choices=${[HERE, HOST]} chosen=${where} onChoose=${setWhere} />
    ${
      terms &&
      html`<${Form} send=${start} kind="stack">
        <div class="fields">
          ${terms.options.map(
            (option) => html`<${Option} key=${option.name} option=${option} onChoose=${choose} />`,
          )}
          ${
            terms.seatChoices.length > 1 &&
            html`<${Field} label="Players" value=${terms.seats}
              help=${hosting ? "You included." : "Bots take the other seats."}
              choices=${terms.seatChoices.map((count) => [count, count])}
              onChange=${(/** @type {any} */ event) => setSeats(Number(event.target.value))} />`
          }
          ${
            game.takesCards &&
            html`<${Field} label="Your own card set" type="file" accept=".toml"
              help="Optional: a TOML file, as the rules describe." onChange=${readCards} />`
          }
        </div>
        <${Problem} text=${error} />
        <${hosting ? Hosting : Start} seats=${terms.seats} home=${home} />
      <//>`
    }
    <div class="credit">
      <small class="dim">Designed by ${game.designer}.</small>
      <${Rules} title=${game.title} manual=${game.manual} />
    </div>
  <//>`;
}

/** @param {{option: GameForm["options"][0], onChoose: (name: string, value: Value) => void}} props */
function Option({ option: { name, meaning, value, values }, onChoose }) {
  const label = capitalised(name.replaceAll("-", " "));
  if (typeof value === "boolean") {
    return html`<${Check} label=${label} help=${meaning} defaultChecked=${value}
      onChange=${(/** @type {any} */ event) => onChoose(name, event.target.checked)} />`;
  }
  return html`<${Field} label=${label} help=${meaning} value=${value}
    choices=${values.map((each) => [each, each])}
    onChange=${(/** @type {any} */ event) => onChoose(name, event.target.value)} />`;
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
  const mapping =
    "For friends who are not on your network. The port is closed again afterwards, " +
    "and your answer is remembered.";
  return html`
    <${Check} name="mapPort" defaultChecked=${home.mapPort} help=${mapping}
      label="Ask my router to let friends in" />
    <details>
      <summary>More about the table</summary>
      <div class="fields">
        <${Check} name="announce" defaultChecked label="Show it on this network"
          help="Those who find it there still need your approval." />
        <${Check} name="spectators" defaultChecked label="Allow spectators"
          help="They see only what is public." />
        <${Field} name="port" label="Port" type="number" min="0" max="65535" required
          defaultValue=${home.port} help="0 picks a free one." />
        <${Field} name="listen" label="Listen on" placeholder="Every address" />
        <${Field} name="advertise" label="Address to advertise" placeholder="HOST:PORT"
          help="For a port that you forwarded yourself." />
        <${Field} name="relay" label="Relay" placeholder="HOST:PORT"
          help="A fallback, which sees only encrypted traffic." />
        <${Field} name="clock" label="Seconds for a move" type="number" min="1" max="604800"
          placeholder="No limit" />
      </div>
    </details>
    <button type="submit" class="button primary big pinned">Open the table</button>`;
}

/** @param {Record<string, string>} fields */
function readDoor({ mapPort, announce, spectators, port, clock, ...addresses }) {
  const ticked = { mapPort: !!mapPort, announce: !!announce, spectators: !!spectators };
  return { ...addresses, ...ticked, port: Number(port), clock: clock ? Number(clock) : null };
}

// Starting a game. The program says which options and seats go together.

import { ask, useAnswer } from "@/api.js";
import { Dialog } from "@/parts/dialog.js";
import {
  Check,
  Field,
  FilePicker,
  Form,
  Kept,
  MoreFields,
  Problem,
  Switch,
} from "@/parts/forms.js";
import { DRAFT, useKept } from "@/parts/kept.js";
import { Rules } from "@/parts/manual.js";
import { capitalised } from "@/parts/words.js";
import { html } from "@/ui.js";

const HERE = "Play now";
const HOST = "Host for friends";
const MAX_CARDS_KB = 100;

/** @typedef {{name: string, text?: string, problem?: string}} CardFile */

/** @param {{game: GameOnOffer, home: Home, onClose: () => void}} props */
export function SetUp({ game, home, onClose }) {
  const form = `${DRAFT} ${game.name}`;
  const [where, setWhere] = useKept(`${form} where`, HERE);
  const [options, setOptions] = useKept(`${form} options`, {});
  const [seats, setSeats] = useKept(`${form} seats`, /** @type {number | null} */ (null));
  const [cards, setCards] = useKept(`${form} cards`, /** @type {CardFile | null} */ (null));
  const hosting = where === HOST;
  const wanted = { game: game.name, hosting, seats, options, cards: cards?.text };
  /** @type {Asked<GameForm>} */
  const { answer, error } = useAnswer("terms", wanted);
  // A kept card file that is refused must not hide the button that replaces it.
  const terms = answer ?? (error && { seats: 1, seatChoices: [], options: [] });

  /** @param {Record<string, string>} fields */
  const start = async (fields) => {
    if (cards?.problem) throw new Error("Choose the card file again, or remove it.");
    await ask(hosting ? "host" : "play", { wanted, ...(hosting ? readDoor(fields) : fields) });
  };
  /** @param {string} name @param {Value} value */
  const choose = (name, value) => setOptions({ ...options, [name]: value });
  const close = () => {
    setCards(null); // the file may have changed by the next time
    onClose();
  };

  return html`<${Dialog} title=${game.title} onClose=${close}>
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
        </div>
        ${game.takesCards && html`<${Cards} file=${cards} onChoose=${setCards} />`}
        <${Problem} text=${cards?.problem ?? error} />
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

/** @param {{file: CardFile | null, onChoose: (file: CardFile | null) => void}} props */
function Cards({ file, onChoose }) {
  return html`<div class="row">
    <${FilePicker} label="Your own card set…" accept=".toml"
      onChoose=${(/** @type {File} */ chosen) => readCards(chosen).then(onChoose)} />
    ${
      file
        ? html`<button type="button" class="button quiet" onClick=${() => onChoose(null)}>
              Remove
            </button>
            <small class="dim"><bdi>${file.name}</bdi>. If you edit it, choose it again.</small>`
        : html`<small class="dim">Optional: a TOML file, as the rules describe.</small>`
    }
  </div>`;
}

/** @param {File} file @returns {Promise<CardFile>} */
async function readCards(file) {
  const { name, size } = file;
  if (size > MAX_CARDS_KB * 1024) {
    return { name, problem: `A card set may be at most ${MAX_CARDS_KB} kB.` };
  }
  try {
    const strict = new TextDecoder("utf-8", { fatal: true });
    return { name, text: strict.decode(await file.arrayBuffer()) };
  } catch (error) {
    const cause =
      error instanceof TypeError ? "is not UTF-8 text. Save it again as UTF-8" : "cannot be read";
    return { name, problem: `${name} ${cause}.` };
  }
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
    <${Kept} form=${DRAFT} name="mapPort" initial=${home.mapPort} help=${mapping}
      label="Ask my router to let friends in" />
    <${MoreFields} form=${DRAFT}>
      <${Kept} form=${DRAFT} name="announce" initial=${true} label="Show it on this network"
        help="Those who find it there still need your approval." />
      <${Kept} form=${DRAFT} name="spectators" initial=${true} label="Allow spectators"
        help="They see only what is public." />
      <${Kept} form=${DRAFT} name="port" label="Port" type="number" min="0" max="65535" required
        initial=${home.port} help="0 picks a free one." />
      <${Kept} form=${DRAFT} name="listen" label="Listen on" placeholder="Every address" />
      <${Kept} form=${DRAFT} name="advertise" label="Address to advertise" placeholder="HOST:PORT"
        help="For a port that you forwarded yourself." />
      <${Kept} form=${DRAFT} name="relay" label="Relay" placeholder="HOST:PORT"
        help="A fallback, which sees only encrypted traffic." />
      <${Kept} form=${DRAFT} name="clock" label="Seconds for a move" type="number" min="1"
        max="604800" placeholder="No limit" />
    <//>
    <button type="submit" class="button primary big pinned">Open the table</button>`;
}

/** @param {Record<string, string>} fields */
function readDoor({ mapPort, announce, spectators, port, clock, ...addresses }) {
  const ticked = { mapPort: !!mapPort, announce: !!announce, spectators: !!spectators };
  return { ...addresses, ...ticked, port: Number(port), clock: clock ? Number(clock) : null };
}

// Choosing, dropping or pasting a deck for the free table, and showing what was read.

import { ask, useAnswer } from "@/api.js";
import { Spread } from "@/games/free/card_menu.js";
import { Field, FilePicker } from "@/parts/forms.js";
import { readText } from "@/parts/save.js";
import { capitalised, listed, whenOf } from "@/parts/words.js";
import { html, useEffect, useRef, useState } from "@/ui.js";

/** @import { Face } from "@/games/free/types.js" */
/** @typedef {{name: string, text?: string, problem?: string, notes?: string[], isReading?: boolean}} Deck */
/** @typedef {{name: string, text: string, columns: Record<string, string>}} Source */

const MAX_KB = 4096;
const MOST_EARLIER = 20;
const FIELDS = ["name", "copies", "type", "text"];

/** Takes a file that is dropped anywhere, before the page can take it for a log.
 * @param {(file: File) => void} onDrop */
function useDrop(onDrop) {
  useEffect(() => {
    /** @param {DragEvent} event */
    const take = (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.type === "drop") onDrop(event.dataTransfer.files[0]);
    };
    const kinds = /** @type {const} */ (["dragover", "dragleave", "drop"]);
    for (const kind of kinds) addEventListener(kind, take, true);
    return () => {
      for (const kind of kinds) removeEventListener(kind, take, true);
    };
  });
}

/** @param {{file: Deck | null, onChoose: (deck: Deck | null) => void, problem: any}} props */
export function DeckChooser({ file: deck, onChoose, problem }) {
  const [source, setSource] = useState(/** @type {Source | null} */ (null));
  const [sheet, setSheet] = useState({ headers: [], columns: {} });
  const [isPasting, setPasting] = useState(false);
  /** @type {Asked<SavedMatch[]>} */
  const { answer: matches = [] } = useAnswer("matches");
  const earlier = matches.filter(({ game }) => game === "free").slice(0, MOST_EARLIER);
  // A reading comes late, and must change the form as it is by then.
  const latest = useRef({ onChoose, turn: 0 }).current;
  latest.onChoose = onChoose;

  /** @param {string} name @param {Source | null} from @param {() => Promise<any>} [reading] */
  async function show(name, from, reading) {
    const turn = ++latest.turn;
    setSource(from);
    if (reading) latest.onChoose({ ...deck, name, isReading: true });
    const read = await reading?.().catch(({ message }) => ({ problem: message }));
    if (turn !== latest.turn) return;
    const { headers = [], columns = {}, ...chosen } = read ?? {};
    setSheet({ headers, columns });
    latest.onChoose(read ? { name, ...chosen } : null);
  }
  /** @param {Source} from */
  const read = (from) => show(from.name, from, () => ask("deck", from));
  /** @param {File} file */
  const open = async (file) => {
    const { name, text, problem } = await readText(file, MAX_KB);
    setPasting(false);
    if (text === undefined) show(name, null, async () => ({ problem }));
    else read({ name, text, columns: {} });
  };
  /** @param {{target: HTMLTextAreaElement}} event */
  const paste = ({ target: { value: text } }) =>
    text.trim() ? read({ name: "Pasted text", text, columns: {} }) : show("", null);
  /** @param {{target: HTMLSelectElement}} event */
  const recall = ({ target: { value: log } }) =>
    show("From an earlier match", null, log ? () => ask("grown", { log }) : undefined);
  useDrop(open);

  const columns = /** @type {Record<string, string>} */ ({ ...sheet.columns, ...source?.columns });
  const headers = [["", "None"], ...sheet.headers.map((header) => [header, header])];
  /** @param {string} field */
  const column = (field) =>
    html`<${Field} label=${capitalised(field)} value=${columns[field] ?? ""} choices=${headers}
      onChange=${(/** @type {any} */ { target }) =>
        source && read({ ...source, columns: { ...source.columns, [field]: target.value } })} />`;
  return html`<div class="f-chooser">
    <div class="row">
      <${FilePicker} label="Your own deck…" accept="" onChoose=${open} />
      <button type="button" class="button" aria-expanded=${isPasting}
        onClick=${() => setPasting(!isPasting)}>Paste one</button>
      ${deck && html`<button type="button" class="button quiet" onClick=${() => show("", null)}>Remove</button>`}
    </div>
    ${
      !deck &&
      html`<small class="dim">
        Or drop a file here: a spreadsheet's CSV, a list of names, a Lackey file or a Dvorak page.
      </small>`
    }
    ${
      isPasting &&
      html`<label class="field">
        The deck's text<textarea rows="5" spellcheck=${false} onInput=${paste} />
      </label>`
    }
    ${
      earlier.length > 0 &&
      !deck &&
      html`<${Field} label="Or a deck as an earlier match left it" onChange=${recall}
        choices=${[["", "Choose…"], ...earlier.map((each) => [each.log, `${whenOf(each)}: ${listed(each.players)}`])]} />`
    }
    ${problem}
    ${
      sheet.headers.length > 0 &&
      html`<div class="fields" role="group" aria-label="Columns">${FIELDS.map(column)}</div>`
    }
    <p role="status">
      ${deck && html`<b><bdi>${deck.name}</bdi></b>. ${deck.isReading ? "Reading…" : deck.notes?.join(" ")}`}
    </p>
    ${deck?.text && html`<${Preview} text=${deck.text} />`}
  </div>`;
}

/** @param {{text: string}} props */
function Preview({ text }) {
  /** @type {Face[]} */
  const faces = JSON.parse(text).cards;
  return html`
    <div class="f-preview" tabindex="0" role="group" aria-label="The deck's cards">
      <${Spread} cards=${faces} under=${(/** @type {Face} */ { copies = 1 }) => `× ${copies}`} />
    </div>`;
}

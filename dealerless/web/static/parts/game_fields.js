// A game's options, seats and cards. The program says which of them go together.

import { ask, attempt, useAnswer } from "@/api.js";
import { DeckChooser } from "@/games/free/deck_chooser.js";
import { Check, Field, FilePicker, Problem, Switch } from "@/parts/forms.js";
import { useKept } from "@/parts/kept.js";
import { readText, saveFile } from "@/parts/save.js";
import { capitalised } from "@/parts/words.js";
import { html } from "@/ui.js";

const MAX_CARDS_KB = 100;
export const CLOCK_FIELD = {
  name: "clock",
  label: "Seconds for a move",
  type: "number",
  min: "1",
  max: "604800",
  placeholder: "No limit",
};

/** @typedef {{name: string, text?: string, problem?: string, isReading?: boolean}} CardFile */
/** @typedef {{options: Record<string, Value>, seats: number | null, cards: CardFile | null}} Chosen */

/** What has been chosen so far, which is kept under `name`, and the program's view of it.
 * @param {string} name @param {GameOnOffer} game @param {boolean} hosting @param {Chosen} [initial] */
export function useGameForm(
  name,
  game,
  hosting,
  initial = { options: {}, seats: null, cards: null },
) {
  const [chosen, keep] = useKept(`${name} choices`, initial);
  const { options, seats, cards } = chosen;
  const wanted = { game: game.name, hosting, seats, options, cards: cards?.text };
  /** @type {Asked<GameForm>} */
  const { answer, error } = useAnswer("terms", wanted);
  /** @param {Partial<Chosen>} changes */
  const change = (changes) => keep({ options, seats, cards, ...changes });
  const read = () => {
    if (cards?.isReading) throw new Error("The deck is still being read.");
    if (cards?.problem) throw new Error("Choose the card file again, or remove it.");
    return wanted;
  };
  // A kept card file that is refused must not hide the button that replaces it.
  const terms = answer ?? (error ? { seats: 1, seatChoices: [], options: [] } : null);
  return { game, hosting, options, cards, terms, error, change, read };
}

/** @param {{form: ReturnType<typeof useGameForm>}} props */
export function GameFields({ form: { game, hosting, options, cards, terms, error, change } }) {
  if (!terms) return null;
  /** @param {string} name @param {Value} value */
  const choose = (name, value) => change({ options: { ...options, [name]: value } });
  const presets = Object.entries(terms.presets ?? {});
  const preset = presets.find(([, values]) =>
    terms.options.every(({ name, value }) => (values[name] ?? value) === value),
  );
  /** @param {string} name */
  const choosePreset = (name) => change({ options: { ...options, ...terms.presets?.[name] } });
  const onCards = (/** @type {CardFile | null} */ cards) => change({ cards });
  const problem = html`<${Problem} text=${cards?.problem ?? error} />`;
  return html`
    ${game.isFree && html`<${DeckChooser} file=${cards} onChoose=${onCards} problem=${problem} />`}
    ${
      presets.length > 0 &&
      html`<${Switch} label="Preset" choices=${presets.map(([name]) => name)} chosen=${preset?.[0]}
        onChoose=${choosePreset} />`
    }
    <div class="fields">
      ${terms.options.map(
        (option) => html`<${Option} key=${option.name} option=${option} onChoose=${choose} />`,
      )}
      ${
        terms.seatChoices.length > 1 &&
        html`<${Field} label="Players" value=${terms.seats}
          help=${hosting ? "You included." : "Bots take the other seats."}
          choices=${terms.seatChoices.map((count) => [count, count])}
          onChange=${(/** @type {any} */ event) => change({ seats: Number(event.target.value) })} />`
      }
    </div>
    ${game.takesCards && !game.isFree && html`<${Cards} game=${game} file=${cards} onChoose=${onCards} />`}
    ${terms.reason && html`<p role="status">${terms.reason}</p>`}
    ${!game.isFree && problem}`;
}

/** @param {{option: GameForm["options"][0], onChoose: (name: string, value: Value) => void}} props */
function Option({ option: { name, meaning, value, values }, onChoose }) {
  const label = capitalised(name.replaceAll("-", " "));
  if (typeof value === "boolean") {
    return html`<${Check} label=${label} help=${meaning} checked=${value}
      onChange=${(/** @type {any} */ event) => onChoose(name, event.target.checked)} />`;
  }
  return html`<${Field} label=${label} help=${meaning} value=${value}
    choices=${values}
    onChange=${(/** @type {any} */ event) => onChoose(name, event.target.value)} />`;
}

/** @param {{game: GameOnOffer, file: CardFile | null,
 *   onChoose: (file: CardFile | null) => void}} props */
function Cards({ game: { name: game }, file, onChoose }) {
  const saveStandard = () =>
    attempt(async () => {
      saveFile(`${game}-cards.toml`, await ask("standard-cards", { game }), "text/plain");
    });
  return html`<div class="row">
    <${FilePicker} label="Your own card set…" accept=".toml"
      onChoose=${(/** @type {File} */ chosen) => readText(chosen, MAX_CARDS_KB).then(onChoose)} />
    ${
      file
        ? html`<button type="button" class="button quiet" onClick=${() => onChoose(null)}>
              Remove
            </button>
            <small class="dim"><bdi>${file.name}</bdi>. If you edit it, choose it again.</small>`
        : html`<button type="button" class="button quiet" onClick=${saveStandard}>
              Download the standard set
            </button>
            <small class="dim">To make your own, edit that in any text editor. It begins by
              describing the format.</small>`
    }
  </div>`;
}

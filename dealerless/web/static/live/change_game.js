// The host's form for choosing the next match.

import { ask, useAnswer } from "@/api.js";
import { Dialog } from "@/parts/dialog.js";
import { Button, Field, Form, Problem } from "@/parts/forms.js";
import { CLOCK_FIELD, GameFields, useGameForm } from "@/parts/game_fields.js";
import { forgetKept } from "@/parts/kept.js";
import { Rules } from "@/parts/manual.js";
import { posterOf } from "@/parts/poster.js";
import { html, useState } from "@/ui.js";

const FORM = "next game";

export function ChangeGame() {
  const [open, setOpen] = useState(false);
  const close = () => {
    forgetKept(FORM);
    setOpen(false);
  };
  return html`
    <${Button} aria-haspopup="dialog" onClick=${() => setOpen(true)}>Change game…<//>
    ${open && html`<${Dialog} title="The next match" onClose=${close}><${Games} onDone=${close} /><//>`}`;
}

/** @param {{onDone: () => void}} props */
function Games({ onDone }) {
  /** @type {Asked<NextGameForm>} */
  const { answer: now, error } = useAnswer("next");
  const [chosen, setChosen] = useState("");
  const game = now?.games.find(({ name }) => name === (chosen || now.game));
  if (!now || !game) return html`<${Problem} text=${error} />`;
  return html`
    <div class="game-picker" role="group" aria-label="Games">
      ${now.games.map(
        ({ name, title }) => html`<button type="button" aria-pressed=${name === game.name}
          onClick=${() => setChosen(name)}>
          <svg class="poster" viewBox="0 0 320 200" aria-hidden="true">${posterOf(name).draw()}</svg>
          ${title}
        </button>`,
      )}
    </div>
    <${Settings} key=${game.name} game=${game} now=${now} onDone=${onDone} />
    <div class="credit">
      <small class="dim">Designed by ${game.designer}.</small>
      <${Rules} title=${game.title} manual=${game.manual} />
    </div>`;
}

/** @param {{game: GameOnOffer, now: NextGameForm, onDone: () => void}} props */
function Settings({ game, now, onDone }) {
  const cards = now.cards === null ? null : { name: "The set in use", text: now.cards };
  const initial =
    game.name === now.game ? { ...now, cards } : { seats: now.people, options: {}, cards: null };
  const form = useGameForm(`${FORM} ${game.name}`, game, true, initial);
  /** @param {Record<string, string>} fields */
  const choose = async ({ clock }) => {
    await ask("game", { wanted: form.read(), clock: Number(clock) || null });
    onDone();
  };
  return html`<${Form} send=${choose} kind="stack">
    <${GameFields} form=${form} />
    <${Field} ...${CLOCK_FIELD} defaultValue=${now.clock} />
    <button type="submit" class="button primary big pinned">Choose this game</button>
  <//>`;
}

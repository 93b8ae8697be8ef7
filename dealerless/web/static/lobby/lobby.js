// The lobby: games to start, tables to join, and what this player has saved.

import { ask, useAnswer } from "@/api.js";
import { Heroes } from "@/lobby/heroes.js";
import { Join } from "@/lobby/join.js";
import { Matches } from "@/lobby/matches.js";
import { Record } from "@/lobby/record.js";
import { SetUp } from "@/lobby/setup.js";
import { Standings } from "@/lobby/standings.js";
import { Dialog } from "@/parts/dialog.js";
import { Field, Form, Problem, Switch } from "@/parts/forms.js";
import { Logo } from "@/parts/icon.js";
import { useKept } from "@/parts/kept.js";
import { posterOf } from "@/parts/poster.js";
import { useTitle } from "@/route.js";
import { html, useState } from "@/ui.js";

/** @type {Record<string, Function>} */
const LISTS = { Matches, Heroes, Record, Standings };

export function Lobby() {
  /** @type {Asked<Home>} */
  const { answer: home, error, refresh } = useAnswer("home");
  const [chosen, setChosen] = useState(/** @type {GameOnOffer | null} */ (null));
  const [list, setList] = useKept("list", "Matches");
  useTitle("Dealerless");
  if (!home) return html`<main class="middle"><${Problem} text=${error} /></main>`;
  return html`<div class="lobby">
    <header class="masthead">
      <${Logo} />
      <div>
        <h1>Dealerless</h1>
        <p class="dim">Cards between friends, with no server and no need for trust.</p>
      </div>
      <${Player} player=${home.player} onRename=${refresh} />
    </header>
    <main>
      <section class="games" aria-label="Games">
        ${home.games.map(
          (game) => html`<button type="button" class="game" aria-haspopup="dialog"
            onClick=${() => setChosen(game)}>
            <svg class="poster" viewBox="0 0 320 200" aria-hidden="true">${posterOf(game.name).draw()}</svg>
            <span class="game-title">${game.title}</span>
            <span class="dim pitch">${posterOf(game.name).pitch}</span>
            <span class="overline">${game.players}</span>
          </button>`,
        )}
      </section>
      <${Join} home=${home} />
      <section class="panel" aria-label="Saved on this machine">
        <${Switch} label="What to list" choices=${Object.keys(LISTS)} chosen=${list}
          onChoose=${setList} />
        <${LISTS[list]} onRestore=${refresh} />
      </section>
    </main>
    ${chosen && html`<${SetUp} game=${chosen} home=${home} onClose=${() => setChosen(null)} />`}
  </div>`;
}

/** @param {{player: Home["player"], onRename: () => void}} props */
function Player({ player, onRename }) {
  const [open, setOpen] = useState(false);
  /** @param {object} fields */
  const rename = async (fields) => {
    await ask("rename", fields);
    setOpen(false);
    onRename();
  };
  return html`
    <button type="button" class="button player" aria-haspopup="dialog"
      onClick=${() => setOpen(true)}>
      <span class="dim">Playing as</span> <bdi>${player.name}</bdi>
    </button>
    ${
      open &&
      html`<${Dialog} title="Who you are" onClose=${() => setOpen(false)}>
        <${Form} send=${rename} kind="stack">
          <${Field} label="Name" name="name" defaultValue=${player.name} required autofocus />
          <p class="dim">Anyone can take a name, so friends know you by your key:
            ${" "}<code>${player.fingerprint}</code></p>
          <button type="submit" class="button primary">Save</button>
        <//>
      <//>`
    }`;
}

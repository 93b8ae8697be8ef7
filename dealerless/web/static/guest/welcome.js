// A browser guest's own small lobby: their name, the trust that they place, and their matches.

import { tell, useAnswer } from "@/api.js";
import { Confirm } from "@/parts/dialog.js";
import { Button, Field, Form } from "@/parts/forms.js";
import { Logo } from "@/parts/icon.js";
import { listed } from "@/parts/words.js";
import { linkTo, useTitle } from "@/route.js";
import { html, useState } from "@/ui.js";

/** @param {{greeting: Greeting, onJoin: (fields: Record<string, string>) => Promise<void>}} props */
export function Welcome({ greeting: { lender, name }, onJoin }) {
  useTitle(`Cards with ${lender} · Dealerless`);
  return html`<main class="waiting">
    <div class="panel stack">
      <div class="masthead">
        <${Logo} /><h1>${name ? "Welcome back" : html`Cards with <bdi>${lender}</bdi>`}</h1>
      </div>
      <${Form} send=${onJoin} kind="stack">
        <${Field} label="Your name" name="name" defaultValue=${name} required autofocus=${!name}
          maxlength="64" autocomplete="nickname" enterkeyhint="go" />
        <button type="submit" class="button primary big">Join the room</button>
      <//>
      <p>You play through <bdi>${lender}</bdi>'s program, so <b>their machine holds your cards</b>.
        Their screen does not show them, but you are trusting them not to look. To trust nobody,
        install Dealerless and join with an invite.</p>
      <p class="dim">It also keeps your key and heroes, and knows this browser by a cookie.
        ${location.protocol === "http:" && " The way between you and it is not encrypted."}</p>
      ${name && html`<${Matches} />`}
    </div>
  </main>`;
}

function Matches() {
  /** @type {Asked<SavedMatch[]>} */
  const { answer: matches, refresh } = useAnswer("matches");
  const [closing, setClosing] = useState("");
  if (!matches?.length) return null;
  const close = () => tell("close", { log: closing }).then(refresh);
  return html`<section>
    <h2>Your matches</h2>
    <ul class="list">
      ${matches.map(
        ({ log, title, outcome, players, canResume }) => html`<li key=${log}>
          <div>
            <span><b>${title ?? "Unreadable log"}</b> <span class="status">${outcome}</span></span>
            <small><bdi>${listed(players)}</bdi></small>
          </div>
          ${canResume && html`<${Button} kind="quiet" onClick=${() => setClosing(log)}>More…<//>`}
          ${title && html`<a class="button" href=${linkTo({ replay: log })}>Replay</a>`}
        </li>`,
      )}
    </ul>
    ${
      closing &&
      html`<${Confirm} verb="Close the match" onConfirm=${close} onClose=${() => setClosing("")}>
        If the room is still playing it, joining takes you back to your seat. Otherwise you can
        close it for good, which frees any hero who is in it, and awards nothing.
      <//>`
    }
  </section>`;
}

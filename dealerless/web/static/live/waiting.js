// Before the first deal: the invite, who is knocking, and how connecting is going.

import { tell } from "../api.js";
import { Problem } from "../parts/forms.js";
import { Logo } from "../parts/icon.js";
import { html } from "../ui.js";
import { HoldUp, Resume } from "./banners.js";
import { Invites, Knocks, Phrase } from "./door.js";

/** @param {{state: State}} props */
export function WaitingRoom({ state }) {
  const { sitting, match, door, phrase, questions, notices, holdUp, ending } = state;
  const isOver = sitting?.isOver;
  const isGathering = !isOver && !match;
  let doing = door ? "Waiting for players" : phrase ? "Waiting for the host" : "Getting ready";
  if (match) doing = "Shuffling and dealing";
  // Word of progress, such as "Reaching the table…", is stale once anything follows it.
  const news = notices.filter(
    (text, at) => !text.endsWith("…") || (at === notices.length - 1 && !isOver),
  );
  return html`<main class="waiting">
    <div class="panel stack">
      <div class="masthead"><${Logo} /><h1>${match?.title ?? sitting?.title}</h1></div>
      ${isGathering && door && html`<${Invites} door=${door} />`}
      ${isGathering && phrase && html`<${Phrase} phrase=${phrase} />`}
      <div aria-live="polite" class="stack">
        <${Knocks} questions=${questions} />
        ${holdUp && html`<${HoldUp} state=${state} />`}
        ${news.map((text) => html`<p class="dim">${text}</p>`)}
      </div>
      <${Problem} text=${ending?.text} />
      <div class="row apart">
        ${!isOver && html`<p class="pulse">${doing}</p>`}
        <${Resume} ending=${ending} />
        <button type="button" class="button" onClick=${() => tell("leave")}>
          ${isOver ? "Back to the lobby" : "Cancel"}
        </button>
      </div>
    </div>
  </main>`;
}

// The way into a room, and the way out: how connecting is going, or why the room has closed.

import { tell } from "@/api.js";
import { HoldUp, Resume } from "@/live/banners.js";
import { Phrase } from "@/live/invites.js";
import { Scores } from "@/live/people.js";
import { Button, Problem } from "@/parts/forms.js";
import { Logo } from "@/parts/icon.js";
import { html } from "@/ui.js";

/** @param {{state: State}} props */
export function Connecting({ state }) {
  const { session, room, match, phrase, notices, holdUp, ending } = state;
  const isOver = session?.isOver;
  const doing = match ? "Shuffling and dealing" : phrase ? "Waiting for the host" : "Getting ready";
  // Word of progress, such as "Reaching the table…", is stale once anything follows it.
  const news = notices.filter(
    (text, at) => !text.endsWith("…") || (at === notices.length - 1 && !isOver),
  );
  const title = isOver && room && !room.isLocal ? "The evening is over" : session?.title;
  return html`<main class="waiting">
    <div class="panel stack">
      <div class="masthead"><${Logo} /><h1>${(!isOver && match?.title) || title}</h1></div>
      ${!isOver && !match && phrase && html`<${Phrase} phrase=${phrase} />`}
      <div aria-live="polite" class="stack">
        ${holdUp && html`<${HoldUp} state=${state} />`}
        ${!room && news.map((text) => html`<p class="dim">${text}</p>`)}
      </div>
      <${Problem} text=${ending?.text} />
      ${isOver && room && html`<${Scores} room=${room} />`}
      <div class="row apart">
        ${!isOver && !ending && html`<p class="pulse">${doing}</p>`}
        <${Resume} ending=${ending} />
        <${Button} onClick=${() => tell("leave")}>${isOver ? "Back to the lobby" : "Cancel"}<//>
      </div>
    </div>
  </main>`;
}

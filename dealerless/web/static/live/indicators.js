// The two quiet signs in the top bar: what has been verified, and who is connected.

import { tell } from "../api.js";
import { Drawer } from "../parts/dialog.js";
import { Seats } from "../parts/seats.js";
import { counted } from "../parts/words.js";
import { html } from "../ui.js";
import { Invites } from "./door.js";

/** @param {{state: State}} props */
export function Fairness({ state: { verified, match, ending } }) {
  const shuffles = counted(verified.shuffles, "shuffle");
  const rolls = counted(verified.rolls, "roll");
  const plays = counted(verified.plays, "play");
  const tally = [shuffles, rolls, plays].filter((count) => !count.startsWith("0 ")).join(", ");
  const sign = ending?.isCheat
    ? { icon: "warning", tone: "bad", label: "Cheat caught" }
    : { icon: "sound", tone: "good", label: `Verified: ${tally || "nothing yet"}` };
  return html`<${Drawer} ...${sign} title="What has been verified">
    <p>Nobody deals. Your own program checks each step as it arrives, and stops the match at the
      first that is false.</p>
    <dl class="facts proofs">
      <dt>${shuffles}</dt>
      <dd>Hidden cards are encrypted, and each shuffle comes with a proof that no card was added,
        lost or changed.</dd>
      <dt>${rolls}</dt>
      <dd>Dice, and cards that turn face up, come from secrets that every player committed to in
        advance.</dd>
      <dt>${plays}</dt>
      <dd>Each is signed and checked against the rules. A face-down card is sealed, so it cannot be
        swapped.</dd>
    </dl>
    <${Seats} match=${match} />
  <//>`;
}

/** @param {{state: State}} props */
export function Connection({ state: { sitting, holdUp, door, phrase, spectators, notices } }) {
  const watching = spectators.length > 0 ? `, ${spectators.length} watching` : "";
  let sign = { icon: "link", tone: "", label: `Connected${watching}` };
  let text = "Everyone is connected, over an encrypted link.";
  if (holdUp) [sign, text] = [{ icon: "warning", tone: "bad", label: "Held up" }, holdUp.text];
  if (sitting?.isOver) {
    [sign, text] = [{ icon: "door", tone: "", label: "Not connected" }, "The table has closed."];
  }
  return html`<${Drawer} ...${sign} title="At this table">
    <div class="stack">
      <p>${text}</p>
      ${phrase && html`<p>Safety phrase: <b>${phrase}</b></p>`}
      ${door && html`<${Invites} door=${door} /><${Spectators} all=${spectators} />`}
      ${notices.map((notice) => html`<p class="dim">${notice}</p>`)}
    </div>
  <//>`;
}

/** @param {{all: Person[]}} props */
function Spectators({ all }) {
  return html`<div>
    <h3 class="overline">Watching</h3>
    ${all.length === 0 && html`<p class="dim">Nobody.</p>`}
    <ul class="list">
      ${all.map(
        ({ name, fingerprint }) => html`<li key=${fingerprint}>
          <div><b><bdi>${name}</bdi></b><small><code>${fingerprint}</code></small></div>
          <button type="button" class="button" aria-label="Refuse ${name}"
            onClick=${() => tell("order", { text: `refuse ${fingerprint}` })}>Refuse</button>
        </li>`,
      )}
    </ul>
  </div>`;
}

// What must not be missed, above the table: a result, a stop, a hold-up, a warning or a knock.

import { ask, attempt, tell } from "../api.js";
import { Confirm, Dialog } from "../parts/dialog.js";
import { Icon } from "../parts/icon.js";
import { useKept } from "../parts/kept.js";
import { Reroute } from "../parts/reroute.js";
import { saveLog } from "../parts/save.js";
import { capitalised, named } from "../parts/words.js";
import { linkTo } from "../route.js";
import { html, useEffect, useRef, useState } from "../ui.js";
import { Copy, Knocks } from "./door.js";

/** @param {string} label @param {() => unknown} act @param {string} [kind] */
const button = (label, act, kind = "") =>
  html`<button type="button" class="button ${kind}" onClick=${act}>${label}</button>`;

/** @param {{state: State & {match: {}}, children: any}} props */
export function Banners({ state, children }) {
  const { match, result, ending, holdUp, questions } = state;
  const [warnedAt, setWarnedAt] = useKept("warned");
  return html`<div class="banners" aria-live="polite">
    ${(result || ending) && html`<${Outcome} state=${state} />`}
    ${holdUp && html`<${HoldUp} state=${state} />`}
    ${
      match.warnings.length > 0 &&
      warnedAt !== match.id &&
      html`<div class="banner grave">
        <${Icon} name="warning" /><span>${match.warnings.join(" ")}</span>
        ${button("Understood", () => setWarnedAt(match.id))}
      </div>`
    }
    <${Knocks} questions=${questions} />
    ${children}
  </div>`;
}

/** @param {State & {match: {}}} state */
function headline({ match: { seat, names }, result, ending }) {
  if (ending?.isCheat) return "A cheat was caught";
  if (!result) return "The match has stopped";
  if (result.wasRemoved) return "The others removed you for being away";
  if (!result.isOver) return "You are out, and the others play on";
  if (seat && result.winners.includes(seat)) return "You won";
  return result.winners.length > 0 ? `${named(result.winners, names)} won` : "The match is over";
}

/** @param {{state: State & {match: {}}}} props */
function Outcome({ state }) {
  const { match, sequels, ending, notices, events } = state;
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    // The table's buttons have gone, and the focus with them.
    if (document.activeElement?.matches("body, .felt *")) heading.current?.focus();
  }, []);
  const save = () => attempt(async () => saveLog(match, await ask("log", { log: match.id })));
  return html`<section class="banner ${ending?.isCheat ? "grave" : ""}" aria-label="Outcome">
    <div>
      <h2 ref=${heading} tabindex="-1">${headline(state)}</h2>
      <p>${ending?.text ?? notices.at(-1) ?? events.at(-1)?.text}</p>
      ${sequels?.chosen && html`<p>You chose ${sequels.chosen}. Everyone must choose the same.</p>`}
      ${
        ending?.isCheat &&
        html`<p class="dim">Your program refused the step, so it gained them nothing. It carries
          their signature, so anyone who audits the log will reach the same verdict.</p>`
      }
    </div>
    <div class="row">
      ${sequels?.names.map((text, at) =>
        button(capitalised(text), () => tell("sequel", { text }), at ? "" : "primary"),
      )}
      <${Resume} ending=${ending} />
      <a class="button" href=${linkTo({ replay: match.id })}>Replay</a>
      ${button("Save log", save)}
      ${button("Back to the lobby", () => tell("leave"))}
    </div>
  </section>`;
}

/** @param {{ending: State["ending"]}} props */
export const Resume = ({ ending }) =>
  ending?.resumes && button("Resume", () => tell("resume", { log: ending.resumes }), "primary");

/** @param {{state: State & {match: {}, holdUp: {}}}} props */
export function HoldUp({ state: { match, door, holdUp } }) {
  const { text, noHost, canRemove, canAbandon, hasVoted } = holdUp;
  const [moving, setMoving] = useState(false);
  const [asking, setAsking] = useState(false);
  /** @param {string} word */
  const order = (word) => () => tell("order", { text: word });
  return html`<section class="banner" aria-label="Connection">
    <${Icon} name="clock" />
    <span>${text} ${hasVoted && "Your vote is cast, and counts once it is their move."}</span>
    <div class="row">
      ${canRemove && !hasVoted && button("Vote to play on without them", order("remove"))}
      ${door && canAbandon && html`<${Copy} text=${door.invite}> invite<//>`}
      ${noHost && canAbandon && button("Change host…", () => setMoving(true))}
      ${canAbandon && button("Leave and resume later", () => tell("leave"))}
      ${canAbandon && button("Abandon", () => setAsking(true))}
    </div>
    ${
      moving &&
      html`<${Dialog} title="Change host" onClose=${() => setMoving(false)}>
        <${Reroute} log=${match.id} />
      <//>`
    }
    ${
      asking &&
      html`<${Confirm} verb="Abandon the match" onConfirm=${order("abandon")}
        onClose=${() => setAsking(false)}>It is closed for good, and awards nothing to anyone.<//>`
    }
  </section>`;
}

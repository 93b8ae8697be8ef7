// What must not be missed, above the table: a result, a stop, a hold-up, a warning or a knock.

import { ask, attempt, tell, useAnswer } from "@/api.js";
import { Copy, Knocks } from "@/live/invites.js";
import { Ready, Terms, waitingFor } from "@/live/next_match.js";
import { Confirm, Dialog } from "@/parts/dialog.js";
import { Button } from "@/parts/forms.js";
import { Icon } from "@/parts/icon.js";
import { useKept } from "@/parts/kept.js";
import { Reroute } from "@/parts/reroute.js";
import { fileStem, saveFile, saveLog } from "@/parts/save.js";
import { capitalised, named } from "@/parts/words.js";
import { linkTo } from "@/route.js";
import { html, useEffect, useRef, useState } from "@/ui.js";

/** @param {string} label @param {() => unknown} act @param {string} [kind] */
const button = (label, act, kind) => html`<${Button} kind=${kind} onClick=${act}>${label}<//>`;

/** @param {{state: State & {match: {}}, onRoom?: () => void, children: any}} props */
export function Banners({ state, onRoom, children }) {
  const { room, match, result, ending, holdUp, questions, isOut } = state;
  const [warnedAt, setWarnedAt] = useKept("warned");
  const hasEnded = result || ending;
  const warnings =
    match.hasOwnCards && !room?.isHost ? [OWN_CARDS, ...match.warnings] : match.warnings;
  return html`<div class="banners" aria-live="polite">
    ${hasEnded && html`<${Outcome} state=${state} onRoom=${onRoom} />`}
    ${hasEnded && onRoom && html`<${UpNext} state=${state} />`}
    ${!hasEnded && room && (isOut || !match.seat) && html`<${Watching} state=${state} />`}
    ${holdUp && html`<${HoldUp} state=${state} />`}
    ${
      warnings.length > 0 &&
      !hasEnded &&
      warnedAt !== match.id &&
      html`<div class="banner ${match.warnings.length > 0 ? "grave" : ""}">
        <${Icon} name="warning" /><span>${warnings.join(" ")}</span>
        ${button("Understood", () => setWarnedAt(match.id))}
      </div>`
    }
    <${Knocks} questions=${questions} />
    ${children}
  </div>`;
}

const OWN_CARDS = "This match is played with the host's own card set.";

/** How the match ended, without the tidying up that can follow. @param {Told[]} events */
function lastWord(events) {
  const endings = events.slice(-8).filter(({ tone }) => tone === "outcome");
  const isTidied = endings.length > 0 && endings.at(-1) !== events.at(-1);
  return (isTidied ? endings.slice(-2) : events.slice(-1)).map(({ text }) => text).join(" ");
}

/** @param {State & {match: {}}} state */
function headline({ match: { seat, names }, result, ending }) {
  if (ending?.isCheat) return "A cheat was caught";
  if (!result) return "The match has stopped";
  if (result.wasRemoved) return "The others removed you for being away";
  if (!result.isOver) return "You are out, and the others play on";
  if (seat && result.winners.includes(seat)) return "You won";
  if (result.winners.length > 0) return `${named(result.winners, names)} won`;
  return result.hasLost ? "You lost" : "The match is over";
}

/** @param {{state: State & {match: {}}, onRoom?: () => void}} props */
function Outcome({ state, onRoom }) {
  const { session, room, match, ending, events, news } = state;
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    // The table's buttons have gone, and the focus with them.
    if (document.activeElement?.matches("body, .felt *")) heading.current?.focus();
  }, []);
  return html`<section class="banner ${ending?.isCheat ? "grave" : ""}" aria-label="Outcome">
    <div>
      <h2 ref=${heading} tabindex="-1">${headline(state)}</h2>
      <p>${ending?.text ?? (!onRoom && news ? news : lastWord(events))}</p>
      ${
        ending?.isCheat &&
        html`<p class="dim">Your program refused the step, so it gained them nothing. It carries
          their signature, so anyone who audits the log will reach the same verdict.</p>`
      }
    </div>
    <div class="row">
      ${room?.isLocal && !session?.isOver && html`<${Sequels} room=${room} />`}
      <${Resume} ending=${ending} />
      ${!match.isPractice && html`<${Keepsakes} match=${match} />`}
      ${
        onRoom
          ? button("Back to the room", onRoom)
          : button("Back to the lobby", () => tell("leave"))
      }
    </div>
  </section>`;
}

/** @param {{match: MatchInfo}} props */
function Keepsakes({ match }) {
  // Fetched now, since a lender's program may be gone by the time that it is wanted.
  const { answer: kept } = useAnswer("log", { log: match.id });
  const log = () => ask("log", { log: match.id }).catch((error) => kept ?? Promise.reject(error));
  const save = () => attempt(async () => saveLog(match, await log()));
  const saveDeck = () =>
    attempt(async () => {
      const sheet = await ask("sheet", { log: match.id });
      saveFile(`${fileStem(match)}.csv`, `\ufeff${sheet}`, "text/csv"); // marked as UTF-8
    });
  return html`
    <a class="button" href=${linkTo({ replay: match.id })}>Replay</a>${button("Save log", save)}
    ${match.game === "free" && button("Save the deck", saveDeck)}`;
}

/** @param {{state: State & {match: {}}, onShow: () => void}} props */
export function LastMatch({ state, onShow }) {
  const { match, view, ending } = state;
  return html`<section class="panel last-match" aria-label="The last match">
    <div>
      <p class="overline">Last match: ${match.title}</p>
      <h2>${headline(state)}</h2>
      ${ending && html`<p>${ending.text}</p>`}
    </div>
    <div class="row">
      <${Resume} ending=${ending} />
      ${view && html`${button("See the table", onShow)}<${Keepsakes} match=${match} />`}
    </div>
  </section>`;
}

/** @param {{room: RoomData}} props */
const Sequels = ({ room: { sequels, revision } }) =>
  sequels.map((text, at) =>
    button(capitalised(text), () => tell("sequel", { text, revision }), at ? "" : "primary"),
  );

/** The next match, for someone who is still looking at the last.
 * @param {{state: State & {room: {}}}} props */
function UpNext({ state: { room, news } }) {
  const { next, isHost, isStarting, phase, sequels } = room;
  const offersSequels = isHost && !isStarting && phase === "between" && next.canStart;
  return html`<section class="banner up-next" aria-label="Next match">
    <div>
      <div class="row">
        <b>Next: ${next.title}${next.sequel && `, ${next.sequel}`}</b><${Terms} next=${next} />
      </div>
      <p class="dim">${news} ${waitingFor(room)}.</p>
    </div>
    <div class="row">
      <${offersSequels && sequels.length > 0 ? Sequels : Ready} room=${room} />
    </div>
  </section>`;
}

/** @param {{state: State & {room: {}}}} props */
function Watching({ state: { room, isOut } }) {
  const me = room.people.find((person) => person.isMe);
  if (!me || room.isLocal) return null;
  let next = me.wantsSeat ? "You can play the next match." : "You are sitting out.";
  if (room.isHost) next = "You are the host, so stay: leaving would cut the others off.";
  return html`<section class="banner" aria-label="Watching">
    <${Icon} name="eye" />
    <span>${isOut ? "You are out, and the others play on." : "You are watching."} ${next}</span>
    ${!me.wantsSeat && button("Play the next match", () => tell("sit", { wantsSeat: true }))}
  </section>`;
}

/** @param {{ending: State["ending"]}} props */
export const Resume = ({ ending }) =>
  ending?.resumes && button("Resume", () => tell("resume", { log: ending.resumes }), "primary");

/** @param {{state: State & {match: {}, holdUp: {}}}} props */
export function HoldUp({ state: { room, match, invites, lender, holdUp } }) {
  const { text, noHost, canRemove, canAbandon, canClaim, hasVoted } = holdUp;
  const [moving, setMoving] = useState(false);
  const [asking, setAsking] = useState(false);
  return html`<section class="banner" aria-label="Connection">
    <${Icon} name="clock" /><span>${text}</span>
    <div class="row">
      ${canClaim && button("Claim the win", () => tell("abandon"), "primary")}
      ${canRemove && !hasVoted && button("Vote to play on without them", () => tell("remove"))}
      ${invites && canAbandon && html`<${Copy} text=${invites.seat}> invite<//>`}
      ${noHost && canAbandon && !lender && button("Change host…", () => setMoving(true))}
      ${canAbandon && !room?.isHost && button("Leave and resume later", () => tell("leave"))}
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
      html`<${Confirm} verb="Abandon the match" onConfirm=${() => tell("abandon")}
        onClose=${() => setAsking(false)}>It is closed for good, and awards nothing to anyone.<//>`
    }
  </section>`;
}

// What a player must not miss: proposals, a look at the pile, dice, and what the table is busy with.

import { LargeCard } from "@/games/free/card.js";
import { SeenDialog, Spread } from "@/games/free/card_menu.js";
import { useFree } from "@/games/free/context.js";
import { Choices } from "@/games/free/popover.js";
import { Dialog } from "@/parts/dialog.js";
import { Button } from "@/parts/forms.js";
import { Icon } from "@/parts/icon.js";
import { named } from "@/parts/words.js";
import { useCues } from "@/tables/cues.js";
import { html, useEffect, useState } from "@/ui.js";

/** @import { Action, Card, Proposal } from "@/games/free/types.js" */
/** @import { Told } from "@/tables/types.js" */

const TOO_SOON_MILLISECONDS = 400;
const ANNOUNCED_MILLISECONDS = 7000;

/** Over the top of the table: the oldest question for this player, and the latest announcement.
 * @param {{events: Told[], deferred: number[], defer: (numbers: number[]) => void}} props */
export function Notices({ events, deferred, defer }) {
  const { view, me, canAct } = useFree();
  const asking = view.proposals.find(
    ({ waiting, number }) => canAct && waiting.includes(me) && !deferred.includes(number),
  );
  const later = () => asking && defer([...deferred, asking.number]);
  return html`<div class="f-notices">
    <div role="alert">
      ${asking && html`<${Question} key=${asking.number} proposal=${asking} onLater=${later} />`}
    </div>
    <${Announcement} events=${events} />
  </div>`;
}

/** @param {{proposal: Proposal, onLater: () => void}} props */
function Question({ proposal: { number, text, face, verb, seat }, onLater }) {
  const { act, names } = useFree();
  const [shownAt] = useState(performance.now());
  /** A click that was meant for the card or the question that was there before is no answer.
   * @param {string} word */
  const answer = (word) => () =>
    performance.now() - shownAt > TOO_SOON_MILLISECONDS &&
    act({ line: `${word} ${number}`, answers: number });
  return html`<section class="f-notice f-urgent" aria-label="A proposal">
    ${face && html`<${LargeCard} face=${face} />`}
    <div>
      <p>${verb === "create" ? `${names[seat]} asks to add this card.` : text}</p>
      <div class="row">
        <${Button} kind="primary" aria-keyshortcuts="a" onClick=${answer("yes")}>Yes<//>
        <${Button} onClick=${answer("no")}>No<//>
        <${Button} kind="quiet" onClick=${onLater}>Later<//>
      </div>
    </div>
  </section>`;
}

/** The story beside the table speaks it, so this is only for the eye. @param {{events: Told[]}} props */
function Announcement({ events }) {
  const { banner } = useCues(events);
  const { me, canAct, open } = useFree();
  const [gone, setGone] = useState(-1);
  useEffect(() => {
    if (canAct && banner?.keyword === "peek" && banner.at === `seat:${me}`) open(SeenDialog);
    const timer = banner && setTimeout(() => setGone(banner.index), ANNOUNCED_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [banner?.index]);
  if (!banner || banner.index === gone) return null;
  if (!canAct && banner.index < events.length - 2) return null; // a replay has skipped past it
  const isLook = banner.keyword !== undefined;
  return html`<p class="f-notice f-announcement ${isLook ? "f-urgent" : ""}" aria-hidden="true">
    ${isLook && html`<${Icon} name="eye" />`}<span>${banner.banner}</span>
  </p>`;
}

/** Beside the hand: whatever is still open, and then what is happening or has just happened.
 * @param {{events: Told[], waiting: Action[], deferred: number[], defer: (numbers: number[]) => void}} props */
export function Latest({ events, waiting, deferred, defer }) {
  const { view, me, names, canAct, act } = useFree();
  /** @param {Proposal} proposal */
  function open({ number, seat, text, waiting: seats }) {
    const isMine = canAct && seats.includes(me);
    if (seats.length === 0 || (isMine && !deferred.includes(number))) return null;
    const recall = () => defer(deferred.filter((each) => each !== number));
    return html`<p key=${number} class="f-open">
      <b>Waiting for ${isMine ? "you" : named(seats, names)}</b><span>${text}</span>
      ${isMine && html`<${Button} kind="primary" aria-keyshortcuts="a" onClick=${recall}>Answer<//>`}
      ${canAct && seat === me && html`<${Button} onClick=${() => act(`no ${number}`)}>Withdraw<//>`}
    </p>`;
  }
  const [reached, seats = 1] = view.shuffling ?? [];
  const shuffling = reached && `Shuffling: seat ${reached} of ${seats}…`;
  const pending = waiting.length > 0 && `${waiting.map(({ line }) => line).join(", ")}…`;
  const opening = view.pile_size > 0 ? "Shuffling and dealing…" : "Nobody has written a card yet.";
  return html`
    <div class="f-opens">${view.proposals.map(open)}${view.search && html`<${Search} />`}</div>
    <p class="f-latest" data-place="area:${me}">
      ${reached && html`<progress aria-label="The shuffle" value=${reached - 0.5} max=${seats} />`}
      <span>${shuffling || pending || events.at(-1)?.text || opening}</span>
    </p>`;
}

function Search() {
  const { view, names, me, canAct, open, act } = useFree();
  const isMine = canAct && view.search?.seat === me;
  useEffect(() => {
    if (isMine) open(SearchDialog);
  }, [isMine]);
  return html`<p class="f-open">
    <b>Searching the pile</b><span>${names[view.search?.seat ?? 0]}</span>
    ${
      isMine &&
      html`<${Button} kind="primary" onClick=${() => open(SearchDialog)}>Choose<//>
        <${Button} onClick=${() => act("take none")}>Take none<//>`
    }
  </p>`;
}

function SearchDialog() {
  const { view, close } = useFree();
  /** @param {Card} card */
  const under = ({ id }) => html`<${Choices} of=${[{ label: "Take", action: `take #${id}` }]} />`;
  return html`<${Dialog} title="The pile, sorted" kind="wide" onClose=${close}>
    ${view.search ? html`<${Choices} of=${[{ label: "Take none, and shuffle", action: "take none" }]} />` : "The search is over."}
    <${Spread} cards=${view.search?.cards ?? []} under=${under} />
  <//>`;
}

// A live match, with all that stands round its table.

import { ask, attempt, tell } from "@/api.js";
import { AutoBanners, AutoSwitches } from "@/live/auto.js";
import { Banners } from "@/live/banners.js";
import { Bubble, Chat } from "@/live/chat.js";
import { MoveClock } from "@/live/clock.js";
import { Fairness, WhoIsHere } from "@/live/indicators.js";
import { Leave } from "@/live/leave.js";
import { Account } from "@/parts/account.js";
import { BarButton, GuardedBarButton } from "@/parts/dialog.js";
import { Icon } from "@/parts/icon.js";
import { Rules } from "@/parts/manual.js";
import { listed } from "@/parts/words.js";
import { Table } from "@/tables/table.js";
import { html, useState } from "@/ui.js";

/** `onRoom` is given while there is a room to go back to.
 * @param {{state: State & {match: {}, view: {}}, onRoom?: () => void}} props */
export function Match({ state, onRoom }) {
  const { room, match, view, events, holdUp } = state;
  const [hint, setHint] = useState(/** @type {{number: number, move: string} | null} */ (null));
  const isUnderway = !(state.result || state.ending || state.session?.isOver || view.over);
  const isPlaying = isUnderway && match.seat !== null && !state.isOut && !holdUp?.isResigning;
  const number = view.prompt?.number;
  const suggested = isPlaying && hint && hint.number === number ? hint.move : undefined;

  /** @param {string} move @param {number} answered */
  const onMove = (move, answered) => tell("move", { move, number: answered });
  const askForHint = () =>
    number !== undefined &&
    attempt(async () => setHint({ number, move: await ask("hint", { number }) }));
  const players = listed(Object.values(match.players));
  const hasChat = !match.local && room?.people.some((person) => person.isMe);
  const showSide = () => document.querySelector(".side")?.scrollIntoView();

  return html`<div class="layout">
    <header class="bar">
      <${Leave} state=${state} />
      <h1>${match.title} <small>${match.seat === null && "Watching "}${match.isPractice ? "Practice" : players}</small></h1>
      ${
        isUnderway &&
        state.deadline &&
        html`<${MoveClock} deadline=${state.deadline} allowed=${match.clock}
          isMine=${!!view.prompt} />`
      }
      ${!match.isPractice && html`<${Fairness} state=${state} />`}
      ${!match.local && html`<${WhoIsHere} state=${state} />`}
      ${
        isPlaying &&
        match.local &&
        match.game !== "free" &&
        html`<${BarButton} icon="bulb" label="Hint" aria-disabled=${!view.prompt}
          onClick=${askForHint} />`
      }
      <${BarButton} icon="lines" tone="narrow" onClick=${showSide}
        label=${hasChat ? "What happened, and chat" : "What happened"} />
      <${Rules} title=${match.title} manual=${match.manual} />
      ${
        isPlaying &&
        html`<${GuardedBarButton} icon="flag" label="Resign" verb="Resign"
          act=${() => tell("resign")}>
          You give up this match.
          ${!match.isPractice && " That is signed into its log, and cannot be taken back."}
          ${" "}<b>${state.resignCost}</b>
        <//>`
      }
    </header>
    <main class="stage">
      <${Banners} state=${state} onRoom=${onRoom}>
        ${
          suggested &&
          html`<p class="banner advice">
            <${Icon} name="bulb" /><span>The hard bot would play: <b>${suggested}</b></span>
          </p>`
        }
        ${isPlaying && html`<${AutoBanners} switches=${state.switches} />`}
      <//>
      <div class="felt">
        <${Table} game=${match.game} view=${view} catalogue=${match.catalogue}
          names=${match.names} me=${match.seat} events=${events} hints=${state.showsHints}
          suggested=${suggested} onMove=${isPlaying ? onMove : undefined} />
      </div>
    </main>
    <aside class="side" aria-label="About the match">
      ${isPlaying && html`<${AutoSwitches} switches=${state.switches} />`}
      <${Account} events=${events} preface=${match.remarks} />
      ${hasChat && html`<${Chat} lines=${state.chat} />`}
    </aside>
    <${Bubble} lines=${state.chat} />
  </div>`;
}

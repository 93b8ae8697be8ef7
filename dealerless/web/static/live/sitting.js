// A live table, with all that stands round it.

import { ask, attempt, tell } from "../api.js";
import { Account } from "../parts/account.js";
import { BarButton, Confirm } from "../parts/dialog.js";
import { Icon } from "../parts/icon.js";
import { Rules } from "../parts/manual.js";
import { listed } from "../parts/words.js";
import { useTitle } from "../route.js";
import { Table } from "../tables/table.js";
import { html, useState } from "../ui.js";
import { Banners } from "./banners.js";
import { Bubble, Chat } from "./chat.js";
import { MoveClock } from "./clock.js";
import { Connection, Fairness } from "./indicators.js";
import { Questions } from "./questions.js";
import { WaitingRoom } from "./waiting.js";

/** @param {{state: State}} props */
export function Sitting({ state }) {
  useTitle(tabTitle(state));
  return html`
    <${state.view ? Room : WaitingRoom} key=${state.match?.id} state=${state} />
    <${Questions} questions=${state.questions} />`;
}

/** @param {State} state */
function tabTitle({ sitting, match, view, questions, result, ending }) {
  const title = match?.title ?? sitting?.title;
  if (questions.some(({ knock }) => knock)) return `● Someone is knocking · ${title}`;
  if (questions.length > 0) return `● Your answer · ${title}`;
  if (ending || result) return `${result ? "Finished" : "Stopped"} · ${title}`;
  return view?.prompt ? `● Your move · ${title}` : `${title} · Dealerless`;
}

/** @param {{state: State & {match: {}, view: {}}}} props */
function Room({ state }) {
  const { match, view, events } = state;
  const [hint, setHint] = useState(/** @type {{number: number, move: string} | null} */ (null));
  const isPlaying = !state.result && !state.sitting?.isOver && match.seat !== null && !view.over;
  const number = view.prompt?.number;
  const suggested = isPlaying && hint && hint.number === number ? hint.move : undefined;

  /** @param {string} move @param {number} answered */
  const onMove = (move, answered) => tell("move", { move, number: answered });
  const askForHint = () =>
    number !== undefined &&
    attempt(async () => setHint({ number, move: await ask("hint", { number }) }));
  const leave = () => tell("leave");
  const players = listed(Object.values(match.players));
  const hasChat = !match.local && match.seat !== null;
  const showSide = () => document.querySelector(".side")?.scrollIntoView();

  return html`<div class="room">
    <header class="bar">
      ${
        isPlaying && !match.local
          ? html`<${Guarded} icon="back" label="Lobby" verb="Leave the table" act=${leave}>
              You can resume the match from the lobby. Until then, the others are kept waiting.
            <//>`
          : html`<${BarButton} icon="back" label="Lobby" onClick=${leave} />`
      }
      <h1>${match.title} <small>${match.seat === null && "Watching "}${players}</small></h1>
      ${
        isPlaying &&
        match.clock &&
        html`<${MoveClock} deadline=${state.deadline} allowed=${match.clock}
          isMine=${!!view.prompt} />`
      }
      <${Fairness} state=${state} />
      ${!match.local && html`<${Connection} state=${state} />`}
      ${
        isPlaying &&
        match.local &&
        html`<${BarButton} icon="bulb" label="Hint" aria-disabled=${!view.prompt}
          onClick=${askForHint} />`
      }
      <${BarButton} icon="lines" tone="narrow" onClick=${showSide}
        label=${hasChat ? "What happened, and chat" : "What happened"} />
      <${Rules} title=${match.title} manual=${match.manual} />
      ${
        isPlaying &&
        html`<${Guarded} icon="flag" label="Resign" verb="Resign"
          act=${() => tell("order", { text: "resign" })}>
          You give up this match. That is signed into its log, and cannot be taken back.
        <//>`
      }
    </header>
    <main class="stage">
      <${Banners} state=${state}>
        ${
          suggested &&
          html`<p class="banner advice">
            <${Icon} name="bulb" /><span>The hard bot would play: <b>${suggested}</b></span>
          </p>`
        }
      <//>
      <div class="felt">
        <${Table} game=${match.game} view=${view} catalogue=${match.catalogue}
          names=${match.names} me=${match.seat} events=${events} hints=${match.isFirst}
          suggested=${suggested} onMove=${isPlaying ? onMove : undefined} />
      </div>
    </main>
    <aside class="side" aria-label="About the match">
      <${Account} events=${events} preface=${match.remarks} />
      ${hasChat && html`<${Chat} lines=${state.chat} />`}
    </aside>
    <${Bubble} lines=${state.chat} />
  </div>`;
}

/** A button in the top bar that asks before it acts.
 * @param {{icon: string, label: string, verb: string, act: () => void, children: any}} props */
function Guarded({ icon, label, verb, act, children }) {
  const [open, setOpen] = useState(false);
  return html`
    <${BarButton} icon=${icon} label=${label} aria-haspopup="dialog"
      onClick=${() => setOpen(true)} />
    ${
      open &&
      html`<${Confirm} verb=${verb} onConfirm=${act} onClose=${() => setOpen(false)}>
        ${children}
      <//>`
    }`;
}

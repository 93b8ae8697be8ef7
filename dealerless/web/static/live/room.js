// A room between matches: the next game on the table, who sits round it, the score and the chat.

import { tell } from "@/api.js";
import { HoldUp, LastMatch } from "@/live/banners.js";
import { Bubble, Chat } from "@/live/chat.js";
import { Invites, Knocks, Phrase } from "@/live/invites.js";
import { Leave } from "@/live/leave.js";
import { NextMatch } from "@/live/next_match.js";
import { Avatar, NotSeated, PersonButton, Scores, standing } from "@/live/people.js";
import { SeatLink, Trade } from "@/live/seat_link.js";
import { SoundSwitch } from "@/live/sound.js";
import { Dialog } from "@/parts/dialog.js";
import { Button } from "@/parts/forms.js";
import { Icon } from "@/parts/icon.js";
import { posterOf } from "@/parts/poster.js";
import { capitalised, counted } from "@/parts/words.js";
import { html, useState } from "@/ui.js";

/** @param {{state: State & {room: {}}, onLastMatch: () => void}} props */
export function Room({ state, onLastMatch }) {
  const { room, invites, link, phrase, notices, chat, result, ending } = state;
  const here = room.people.filter((person) => person.presence === "here");
  const hasChat = room.people.some((person) => person.isMe);
  return html`<div class="layout room">
    <header class="bar">
      <${Leave} state=${state} />
      <h1><bdi>${room.host}</bdi>'s room <small>${here.length} here</small></h1>
      <${SoundSwitch} />
    </header>
    <main class="stage">
      <div class="banners" aria-live="polite">
        ${
          state.holdUp
            ? html`<${HoldUp} state=${state} />`
            : !room.isConnected &&
              html`<p class="banner">
                <${Icon} name="clock" /><span>The host is out of reach. Trying again…</span>
              </p>`
        }
        <${Knocks} questions=${state.questions} />
      </div>
      <div class="floor">
        <div class="stack">
          <section class="card-table" aria-label="The next match">
            <${Chairs} room=${room} />
            <div class="baize">
              <svg class="poster" viewBox="0 0 320 200" aria-hidden="true">
                ${posterOf(room.next.game).draw()}
              </svg>
              <${NextMatch} state=${state} />
            </div>
          </section>
          <${NotSeated} room=${room} />
          <${Trade} room=${room} />
          ${(result || ending) && html`<${LastMatch} state=${state} onShow=${onLastMatch} />`}
        </div>
        ${
          hasChat &&
          !state.lender &&
          html`<section class="panel stack ${invites || link ? "beside" : ""}"
            aria-label="Invite friends">
            ${invites && html`<${Invites} invites=${invites} />`}
            ${notices.map((text) => html`<p class="dim">${text}</p>`)}
            ${phrase && html`<${Phrase} phrase=${phrase} />`}
            <${SeatLink} link=${link} />
          </section>`
        }
      </div>
    </main>
    <aside class="side" aria-label="Score and chat">
      <${Scores} room=${room} />
      ${hasChat && html`<${Chat} lines=${chat} />`}
    </aside>
    <${Bubble} lines=${chat} />
  </div>`;
}

/** @param {{room: RoomData}} props */
function Chairs({ room }) {
  const { roles } = room.next;
  return html`<ol class="chairs" aria-label="Seats">
    ${roles.map((role, at) => {
      const person = room.people.find(({ seat }) => seat === at + 1);
      const place = `Seat ${at + 1}${role && `, ${role}`}`;
      return html`<li key=${person?.key ?? at} class=${at < roles.length / 2 ? "far" : "near"}>
        ${
          person
            ? html`<${PersonButton} room=${room} person=${person} kind="chair">
                <${Avatar} person=${person} />
                <b><bdi>${person.name}</bdi></b>
                <small>${place}</small>
                <small class=${person.isReady ? "is-ready" : ""}>${standing(person, room)}</small>
              <//>`
            : html`<${FreeChair} room=${room} seat=${at + 1} place=${place} />`
        }
      </li>`;
    })}
  </ol>`;
}

/** @param {{room: RoomData, seat: number, place: string}} props */
function FreeChair({ room, seat, place }) {
  const [open, setOpen] = useState(false);
  const face = html`<span class="avatar free"><${Icon} name="plus" /></span>
    <b>Free</b><small>${place}</small>`;
  if (!room.isHost) return html`<div class="chair">${face}</div>`;
  /** @param {string} action @param {object} details */
  const choose = (action, details) => () => {
    setOpen(false);
    tell(action, details);
  };
  const me = room.people.find((person) => person.isMe);
  const free = room.next.roles.length - room.people.filter((person) => person.seat).length;
  return html`
    <button type="button" class="chair" aria-haspopup="dialog" onClick=${() => setOpen(true)}>
      ${face}${room.levels.length > 0 && html`<small class="offer">Seat a bot</small>`}
    </button>
    ${
      open &&
      html`<${Dialog} title=${place} onClose=${() => setOpen(false)}><div class="stack">
        <p>There ${free === 1 ? "is" : "are"} ${counted(free, "free seat")}. A friend with the
          invite takes one as they arrive.</p>
        ${
          room.levels.length > 0 &&
          html`<fieldset class="levels">
            <legend class="overline">Seat a bot, which your program runs</legend>
            ${room.levels.map(
              (level) => html`<${Button} kind="big" onClick=${choose("bot", { level })}>
                ${capitalised(level)}
              <//>`,
            )}
          </fieldset>`
        }
        <${Button} onClick=${choose("seat", { key: me?.key, seat })}>Sit here myself<//>
      </div><//>`
    }`;
}

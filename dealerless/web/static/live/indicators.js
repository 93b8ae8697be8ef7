// The two quiet signs in the top bar: what has been verified, and who is in the room.

import { Invites } from "@/live/invites.js";
import { Choices, Terms } from "@/live/next_match.js";
import { People, Scores } from "@/live/people.js";
import { SeatLink, Trade } from "@/live/seat_link.js";
import { SoundSwitch } from "@/live/sound.js";
import { Drawer } from "@/parts/dialog.js";
import { Seats } from "@/parts/seats.js";
import { counted } from "@/parts/words.js";
import { html } from "@/ui.js";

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
export function WhoIsHere({ state }) {
  const { session, room, holdUp, invites, link, lender, phrase, notices } = state;
  if (!room || session?.isOver) return null;
  const here = room.people.filter((person) => person.presence === "here").length;
  const watching = room.spectators.length > 0 ? `, ${room.spectators.length} watching` : "";
  const sign = holdUp
    ? { icon: "warning", tone: "bad", label: "Held up" }
    : { icon: "people", label: `${here} here${watching}` };
  return html`<${Drawer} ...${sign} title="${room.host}'s room">
    <div class="stack">
      ${holdUp && html`<p>${holdUp.text}</p>`}
      <${People} room=${room} people=${[...room.people, ...room.spectators]} />
      <${Trade} room=${room} />
      <${Scores} room=${room} />
      <h3 class="overline">Next: ${room.next.title}</h3>
      <${Terms} next=${room.next} />
      <div class="row"><${Choices} room=${room} /><${SoundSwitch} /></div>
      ${phrase && html`<p>Safety phrase: <b>${phrase}</b></p>`}
      ${invites && html`<${Invites} invites=${invites} />`}
      ${notices.map((notice) => html`<p class="dim">${notice}</p>`)}
      ${!lender && room.people.some((it) => it.isMe) && html`<${SeatLink} link=${link} />`}
    </div>
  <//>`;
}

// The next match: its terms, who it waits for, and what this player can do about it.

import { tell } from "@/api.js";
import { ChangeGame } from "@/live/change_game.js";
import { Button, Check } from "@/parts/forms.js";
import { capitalised, counted, listed } from "@/parts/words.js";
import { html } from "@/ui.js";

/** @param {{state: State & {room: {}}}} props */
export function NextMatch({ state: { room, news, match, result, ending } }) {
  const isDealing = room.phase === "playing" && match && !result && !ending;
  return html`<div class="next">
    <p class="overline">${room.phase === "gathering" ? "First game" : "Next game"}</p>
    <h2>${room.next.title}</h2>
    <${Terms} next=${room.next} />
    <div role="status">
      ${news && html`<p>${news}</p>`}
      <p class="pulse">${isDealing ? "Shuffling and dealing" : waitingFor(room)}</p>
    </div>
    ${!isDealing && html`<div class="row"><${Choices} room=${room} /></div>`}
    ${room.isHost && room.phase === "gathering" && html`<${StartWhenFull} room=${room} />`}
  </div>`;
}

/** @param {{next: RoomData["next"]}} props */
export function Terms({ next: { roles, options, hasOwnCards, clock } }) {
  const shown = options.filter(({ isUsual }, at) => at === 0 || !isUsual);
  return html`<ul class="terms" aria-label="Terms">
    <li>${counted(roles.length, "seat")}</li>
    ${shown.map(({ name, meaning, value }) => {
      const said = value === true ? "" : `: ${value === false ? "no" : value}`;
      return html`<li title=${meaning}>${capitalised(name.replaceAll("-", " "))}${said}</li>`;
    })}
    ${hasOwnCards && html`<li class="notable">The host's own card set</li>`}
    ${clock && html`<li>${counted(clock, "second")} a move</li>`}
  </ul>`;
}

/** @param {RoomData} room */
export function waitingFor({ phase, people, next, host, isHost, isStarting }) {
  const seated = people.filter((person) => person.seat);
  const free = next.roles.length - seated.length;
  const late = seated.filter((person) => !person.isReady && !person.isHost);
  if (phase === "playing") return "The others are still playing";
  if (phase === "agreeing") return "Everyone is sitting down";
  if (!isStarting && free > 0 && (phase === "gathering" || !next.canStart)) {
    return `Waiting for ${counted(free, "more player")}`;
  }
  if (late.length > 0) {
    const names = listed(late.map((person) => (person.isMe ? "you" : person.name)));
    return `${isStarting ? "It starts when" : "Waiting until"} ${names} ${
      late.length > 1 || late[0].isMe ? "are" : "is"
    } ready`;
  }
  return isHost ? "Everyone is ready" : `Waiting for ${host} to start`;
}

/** A yes names the revision that was on the page, so it cannot count for terms that were not.
 * @param {{room: RoomData}} props */
export function Ready({ room: { people, revision, isHost, isStarting, next, phase } }) {
  const me = people.find((person) => person.isMe);
  if (!me || phase === "playing") return null;
  if (isHost ? isStarting || phase === "agreeing" : me.seat && me.isReady) {
    return html`<${Button} onClick=${() => tell("ready")}>Not yet<//>`;
  }
  if (!isHost) {
    const ready = () => tell("ready", { revision });
    return me.seat && html`<${Button} kind="primary" onClick=${ready}>I'm ready<//>`;
  }
  const seated = people.filter((person) => person.seat).length;
  return html`<${Button} kind="primary" disabled=${!next.canStart}
    onClick=${() => tell("start", { revision })}>
    ${next.canStart && seated < next.roles.length ? `Start with ${seated}` : "Start"}
  <//>`;
}

/** @param {{room: RoomData}} props */
export function Choices({ room }) {
  const me = room.people.find((person) => person.isMe);
  if (!me) return null;
  return html`
    <${Ready} room=${room} />
    ${room.isHost && html`<${ChangeGame} />`}
    <${Button} onClick=${() => tell("sit", { wantsSeat: !me.wantsSeat })}>
      ${me.wantsSeat ? "Sit out" : "Take a seat"}${room.phase === "playing" && " next time"}
    <//>`;
}

/** @param {{room: RoomData}} props */
function StartWhenFull({ room: { people, revision } }) {
  const isOn = people.some((person) => person.isMe && person.isReady);
  return html`<${Check} label="Start as soon as the seats are full" checked=${isOn}
    onChange=${() => tell("ready", isOn ? {} : { revision })} />`;
}

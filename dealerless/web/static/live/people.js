// The people in a room, what the host can do about each, and the evening's score.

import { tell } from "@/api.js";
import { Confirm, Dialog } from "@/parts/dialog.js";
import { Button, Field } from "@/parts/forms.js";
import { Icon } from "@/parts/icon.js";
import { html, useState } from "@/ui.js";

/** Its colour comes from the key, so that a friend has the same one every evening.
 * @param {{person: Named & Partial<Person>}} props */
export function Avatar({ person: { name, key, bot, presence = "here", isReady } }) {
  const style = { "--hue": Number.parseInt(key.slice(0, 4), 16) % 360 };
  return html`<span class="avatar ${presence} ${isReady ? "ready" : ""}" style=${style}
    aria-hidden="true">${bot ? html`<${Icon} name="bot" />` : [...name][0]}</span>`;
}

/** How someone stands, in a few words. @param {Person} person @param {RoomData} room */
export function standing(person, room) {
  let words = person.isReady ? "Ready" : "Not ready";
  if (person.isHost && !person.isReady) words = ""; // they say when, by starting
  if (!person.seat) words = person.wantsSeat ? "Waiting for a seat" : "Sitting out";
  if (room.phase === "playing") words = person.isPlaying ? "Playing" : "Watching";
  if (person.presence !== "here") words = person.presence === "left" ? "Left" : "Cut off";
  const tags = [
    person.isMe && "you",
    person.isHost && "host",
    person.bot && "bot",
    person.heldBy && `held by ${person.heldBy}`,
    person.isMuted && "muted",
  ];
  return [words, ...tags].filter(Boolean).join(" · ");
}

/** @param {{room: RoomData, people: (Person | Named)[]}} props */
export function People({ room, people }) {
  return html`<ul class="people">
    ${people.map(
      (person) => html`<li key=${person.key}>
        <${PersonButton} room=${room} person=${person} kind="person">
          <${Avatar} person=${person} />
          <b><bdi>${person.name}</bdi></b>
          <small>${"presence" in person ? standing(person, room) : "Spectator"}</small>
        <//>
      </li>`,
    )}
  </ul>`;
}

/** @param {{room: RoomData}} props */
export function NotSeated({ room }) {
  const people = [...room.people.filter((person) => !person.seat), ...room.spectators];
  if (people.length === 0) return null;
  return html`<section aria-label="Also here"><${People} room=${room} people=${people} /></section>`;
}

/** @param {{room: RoomData, person: Named & Partial<Person>, kind: string, children: any}} props */
export function PersonButton({ room, person, kind, children }) {
  const [open, setOpen] = useState(false);
  const { name, fingerprint, bot, heldBy } = person;
  return html`
    <button type="button" class=${kind} aria-haspopup="dialog" onClick=${() => setOpen(true)}>
      ${children}
    </button>
    ${
      open &&
      html`<${Dialog} title=${name} onClose=${() => setOpen(false)}><div class="stack">
        <p>Anyone can take a name, so know them by their key: <code>${fingerprint}</code></p>
        ${bot && html`<p>The bot <b><bdi>${bot}</bdi></b> makes this seat's moves.</p>`}
        ${heldBy && html`<p><bdi>${heldBy}</bdi>'s program holds this seat, and so its cards.</p>`}
        ${room.isHost && html`<${HostsChoices} room=${room} person=${person} />`}
      </div><//>`
    }`;
}

/** @param {{room: RoomData, person: Named & Partial<Person>}} props */
function HostsChoices({ room, person: { key, name, seat, presence, isMe, isMuted, bot, heldBy } }) {
  const [asking, setAsking] = useState(false);
  const seats = room.next.roles.map((role, at) => [at + 1, `${at + 1}${role && `, ${role}`}`]);
  const turnOut = () => tell("refuse", { key });
  const isOwnBot = bot && heldBy;
  /** @param {{target: HTMLSelectElement}} event */
  const move = ({ target }) => tell("seat", { key, seat: Number(target.value) || null });
  return html`
    ${
      presence &&
      html`<${Field} label="Seat in the next match" value=${seat ?? 0} onChange=${move}
        choices=${[...seats, [0, "None"]]} help="They change places with whoever has it." />`
    }
    <div class="row">
      ${
        presence &&
        !isMe &&
        !isOwnBot &&
        html`<${Button} onClick=${() => tell("mute", { key, isMuted: !isMuted })}>
          ${isMuted ? "Unmute" : "Mute"}
        <//>`
      }
      ${
        !isMe &&
        html`<${Button} kind="bad" onClick=${isOwnBot ? turnOut : () => setAsking(true)}>
          ${isOwnBot ? "Remove the bot" : "Turn out"}
        <//>`
      }
    </div>
    ${
      asking &&
      html`<${Confirm} verb="Turn them out" onConfirm=${turnOut} onClose=${() => setAsking(false)}>
        <bdi>${name}</bdi> cannot come back for as long as this room lasts.
      <//>`
    }`;
}

/** @param {{room: RoomData}} props */
export function Scores({ room: { scores } }) {
  if (scores.length === 0) return null;
  return html`<table class="scores tonight">
    <tr>
      ${["Tonight", "Played", "Won"].map(
        (text) => html`<th scope="col" class="overline">${text}</th>`,
      )}
    </tr>
    ${scores.map(
      ({ key, name, played, won }) => html`<tr key=${key}
        class=${won > 0 && won === scores[0].won ? "leads" : ""}>
        <th scope="row"><bdi>${name}</bdi></th><td>${played}</td><td>${won}</td>
      </tr>`,
    )}
  </table>`;
}

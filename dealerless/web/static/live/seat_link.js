// The link and QR code by which friends with only a browser take seats in this player's program.

import { tell } from "@/api.js";
import { Copy } from "@/live/invites.js";
import { Confirm } from "@/parts/dialog.js";
import { Button, Field } from "@/parts/forms.js";
import { Icon } from "@/parts/icon.js";
import { listed } from "@/parts/words.js";
import { html, useState } from "@/ui.js";

/** @param {{link: State["link"]}} props */
export function SeatLink({ link }) {
  const [chosen, setChosen] = useState(0);
  const [asking, setAsking] = useState(false);
  if (!link) {
    return html`<div class="seat-link">
      <div>A friend with only a phone or a browser can play through your program.</div>
      <${Button} onClick=${() => tell("link")}>Show a link and QR code<//>
    </div>`;
  }
  const { url, qr } = link[chosen] ?? link[0];
  const end = url.lastIndexOf("/") + 1;
  return html`<div class="seat-link">
    <${QrCode} rows=${qr} />
    <div class="stack">
      <p class="typed-link">${url.slice(0, end)}<wbr />${url.slice(end)}</p>
      <small class="dim">Friends scan or type it, and need nothing installed. Your program then holds
        their cards, though your screen never shows them. Everyone is told so.</small>
      ${
        link.length > 1 &&
        html`<${Field} label="If it does not open, try another address" value=${chosen}
          choices=${link.map((each, at) => [at, new URL(each.url).host])}
          onChange=${(/** @type {any} */ event) => setChosen(Number(event.target.value))} />`
      }
      <div class="row">
        <${Copy} text=${url}> link<//><${Button} onClick=${() => setAsking(true)}>Revoke…<//>
      </div>
    </div>
    ${
      asking &&
      html`<${Confirm} verb="Revoke the link" onConfirm=${() => tell("unlink")}
        onClose=${() => setAsking(false)}>
        It stops working, and all who came by it are cut off. Those to whom you show a new one get
        their seats back.
      <//>`
    }
  </div>`;
}

/** @param {{rows: string[]}} props */
function QrCode({ rows }) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((square, x) => (square === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return html`<svg class="qr" role="img" aria-label="The link as a QR code"
    viewBox="0 0 ${rows.length} ${rows.length}" shape-rendering="crispEdges">
    <path d=${squares.join("")} />
  </svg>`;
}

/** Whose program could read whose cards, for all to see. @param {{room: RoomData}} props */
export function Trade({ room: { people } }) {
  const guests = people.filter((person) => person.heldBy && !person.bot);
  return [...new Set(guests.map((guest) => guest.heldBy))].map((holder) => {
    const names = guests.filter((guest) => guest.heldBy === holder).map((guest) => guest.name);
    return html`<p class="trade"><${Icon} name="eye" /><span>
      ${listed(names)} ${names.length > 1 ? "play" : "plays"} from a browser, so ${holder}'s
      program holds their cards.
    </span></p>`;
  });
}

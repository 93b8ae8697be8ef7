// A player's name, health, armour and frags.

import { HELMET, SKULL } from "@/tables/art/arsenal.js";
import { Picture, reinked } from "@/tables/art/picture.js";
import { Floats } from "@/tables/effects.js";
import { Meter, SeatName } from "@/tables/parts.js";
import { html } from "@/ui.js";

/** @import { Props } from "@/games/fps/board.js" */

const MOST_SKULLS = 5;
const HELMETS = [
  HELMET,
  ...["blue", "green", "purple", "red", "bone"].map((orange) =>
    reinked(HELMET, { orange, ice: "gold" }),
  ),
];

/** @param {Props & {seat: number}} props */
export function Hud({ view, catalogue, names, me, seat }) {
  const player = view.seats[seat - 1];
  return html`<div class="t-hud" data-turn=${view.turn === seat} data-gone=${player.gone}>
    <span class="t-helmet"><${Picture} drawing=${HELMETS[seat - 1]} /></span>
    <${SeatName} seat=${seat} names=${names} me=${me} turn=${view.turn} winners=${view.winners} />
    ${
      player.gone
        ? html`<p class="t-gone">Is out</p>`
        : html`
          <${Meter} label="Health" value=${Math.max(player.health, 0)} full=${catalogue.full_health} />
          <p class="t-armour">Armour <b>${player.armour}</b></p>
          <${Frags} frags=${player.frags} limit=${view.frag_limit} />`
    }
    <${Floats} at="seat:${seat}" />
  </div>`;
}

/** @param {{frags: number, limit: number}} props */
function Frags({ frags, limit }) {
  const skulls = Array.from({ length: limit > MOST_SKULLS ? 0 : limit }, (_, at) =>
    at < frags ? html`<${Picture} drawing=${SKULL} />` : html`<i></i>`,
  );
  return html`<p class="t-frags">
    Frags <b>${frags}<small>/${limit}</small></b><span aria-hidden="true">${skulls}</span>
  </p>`;
}

// An opponent in a Deathmatch: one small panel, which is aimed at, or opened for the details.

import { Art, titleOf } from "@/games/fps/card.js";
import { Hud } from "@/games/fps/hud.js";
import { counted } from "@/parts/words.js";
import { tally } from "@/tables/parts.js";
import { Piece } from "@/tables/piece.js";
import { html } from "@/ui.js";

/** @import { Props } from "@/games/fps/board.js" */

/** @param {Props & {seat: number}} props */
export function Rival(props) {
  const { view, catalogue, names, seat } = props;
  const player = view.seats[seat - 1];
  const spares = player.spares.filter((card) => card !== "default");
  const things = [...(player.armour_card ? [player.armour_card] : []), ...player.things];
  const hand = (player.hand ?? []).flatMap((card) => card ?? []);
  const facts = player.gone
    ? ["Is out of the match"]
    : [
        `Health ${Math.max(player.health, 0)}, armour ${player.armour}, ${counted(player.frags, "frag")}`,
        `${titleOf(player.weapon)}, ${catalogue.cards[player.weapon].damage} damage`,
        ...spares.map((card) => `${card}, ${player.dormant ? "dormant" : "spare"}`),
        ...things.map((card) => `${card}: ${catalogue.cards[card].text}`),
        `Holds ${counted(player.hand_size, "card")}${hand.length ? `: ${tally(hand)}` : ""}`,
      ];
  return html`<${Piece}
    spot="seat:${seat}"
    name=${names[seat]}
    summary=${[`seat ${seat}`, ...(view.turn === seat ? ["has the turn"] : []), ...facts].join(", ")}
    look="t-rival"
    detail=${facts.map((fact) => html`<p>${fact}</p>`)}
  >
    <${Hud} ...${props} />
    ${
      !player.gone &&
      html`<span class="t-kit">
        <span class="t-gun"><${Art} card=${player.weapon} /> <b>${catalogue.cards[player.weapon].damage}</b></span>
        <span class="t-carried">${[...spares, ...things].map((card) => html`<${Art} card=${card} />`)}</span>
        <span class="t-held">Cards <b>${player.hand_size}</b></span>
      </span>`
    }
    ${
      hand.length > 0 &&
      html`<span class="t-known">
        ${hand.map((card) => html`<span><${Art} card=${card} />${catalogue.cards[card].av}</span>`)}
      </span>`
    }
  <//>`;
}

// A CardRPG player: the character sheet, and the hand beside it.

import { CourtCard, NumberCard, PORTRAITS } from "@/games/cardrpg/card.js";
import { counted } from "@/parts/words.js";
import { Floats } from "@/tables/effects.js";
import { Hand, Meter, SeatName, stacks } from "@/tables/parts.js";
import { html } from "@/ui.js";

/**
 * @typedef {Record<
 *   "level" | "hp" | "hp_left" | "str" | "exp" | "gold" | "kills" | "pks" | "deaths" | "quests"
 *   | "kills_to_quest", number
 * > & {
 *   next_level: number | null, hand: number[], portrait: string | null, fallen: boolean,
 *   throwaway: boolean,
 * }} Player
 */

/** @param {import("@/games/cardrpg/board.js").Props & {seat: number, far: boolean}} props */
export function Character({ view, names, me, seat, far }) {
  const player = view.seats[seat - 1];
  const hand = stacks(player.hand.toReversed());
  const turn = view.over ? 0 : view.turn;
  const isBeaten = view.mode === "pvp" && view.winners.includes(3 - seat);
  return html`<section class="t-character ${far ? "t-far" : ""}" aria-label="Seat ${seat}: ${names[seat]}">
    <div class="t-sheet">
      ${
        player.portrait &&
        html`<${CourtCard}
          rank=${player.portrait}
          drawing=${PORTRAITS[player.portrait]}
          name="Portrait"
          stamp=${isBeaten ? "beaten" : player.fallen ? "fallen" : ""}
          detail="HP is the damage that can be taken in one battle. STR sets the size of the first hand. Gold buys cards, and EXP buys levels."
        />`
      }
      <div class="t-entries">
        <${SeatName} seat=${seat} names=${names} me=${me} turn=${turn} winners=${view.winners} />
        <${Meter} label="HP" value=${player.hp_left} full=${player.hp} />
        <${Figures} player=${player} />
      </div>
      <${Floats} at="seat:${seat}" />
    </div>
    <${Hand} label="Hand of ${counted(player.hand.length, "card")}" cards=${hand.length}>
      ${hand.map(
        ([rank, copies]) =>
          html`<${NumberCard}
            key=${rank}
            rank=${rank}
            copies=${copies}
            spot=${seat === me ? `hand:${rank}` : undefined}
            detail="Hits for ${rank}, and is then spent."
          />`,
      )}
      ${!hand.length && html`<p class="t-empty">No cards: one is drawn for each attack.</p>`}
    <//>
  </section>`;
}

/** @param {{player: Player}} props */
function Figures({ player }) {
  const exp = player.next_level ? `${player.exp}/${player.next_level}` : player.exp;
  const figures = { Level: player.level, STR: player.str, Gold: player.gold, EXP: exp };
  const record = [
    counted(player.kills, "kill"),
    counted(player.deaths, "death"),
    player.pks && counted(player.pks, "PK"),
    player.quests
      ? `${counted(player.quests, "quest")} to spend`
      : `quest in ${player.kills_to_quest}`,
  ];
  return html`
    <dl class="t-figures">
      ${Object.entries(figures).map(
        ([name, value]) => html`<div><dt>${name}</dt><dd key=${value}>${value}</dd></div>`,
      )}
    </dl>
    <p class="t-record">
      ${player.throwaway ? "Rolled for this match alone" : record.filter(Boolean).join(" · ")}
    </p>
  `;
}

// Named counters on seats and cards, and chips, which are two counters on each seat.

import { useFree } from "@/games/free/context.js";
import { count } from "@/games/free/moves.js";
import { Choices, Entry, Popover } from "@/games/free/popover.js";
import { html, useState } from "@/ui.js";

/** @import { Counters, Shared } from "@/games/free/types.js" */

const [CHIPS, BET] = ["chips", "bet"];

/** @param {{counters: Counters}} props */
export const CounterTags = ({ counters }) =>
  Object.entries(counters).map(
    ([name, value]) => html`<span class="f-tag"><b>${value}</b> <bdi>${name}</bdi></span>`,
  );

/** Its buttons leave the menu open, since a counter often takes several presses.
 * @param {{holder: string | number, counters: Counters}} props */
export function CounterRows({ holder, counters }) {
  const { act } = useFree();
  /** @param {string} name @param {string} typed */
  const set = (name, typed) =>
    act(`count ${holder} ${name} ${/^[-+=]/.test(typed) ? "" : "="}${typed}`);
  const rows = Object.entries(counters).map(([name, value]) => {
    /** @param {string} sign @param {number} by */
    const step = (sign, by) => html`<button type="button" class="button"
      aria-label="${name} ${sign}1" onClick=${() => act(count(holder, name, by))}>${sign}</button>`;
    return html`<div key=${name} class="f-row">
      <span><bdi>${name}</bdi></span>${step("−", -1)}<b>${value}</b>${step("+", 1)}
      <${Entry} label="Set ${name}, or add with + or -" placeholder="+5" size="3"
        pattern="[\\-+=]?[0-9]+" onEnter=${(/** @type {string} */ typed) => set(name, typed)} />
    </div>`;
  });
  return html`${rows}<${Entry} label="A new counter's name" placeholder="New counter" verb="Add"
    onEnter=${(/** @type {string} */ name) => act(count(holder, name, 1))} />`;
}

/** Gives every seat the same counter. */
export function EverySeatMenu() {
  const { act, seats } = useFree();
  const [name, setName] = useState("score");
  /** @param {string} counter @param {string} value */
  const give = (counter, value) => {
    for (const seat of seats) act(`count ${seat} ${counter} =${value}`);
  };
  return html`<${Popover} label="A counter for every seat">
    <${Choices} label="Chips each"
      of=${["100", "500", "1000"].map((label) => ({ label, run: () => give(CHIPS, label) }))} />
    <div class="f-row">
      <input aria-label="Counter's name" size="8" value=${name}
        onInput=${(/** @type {any} */ event) => setName(event.target.value)} />
      <${Entry} label="Starting value" type="number" placeholder="0" verb="Give everyone"
        onEnter=${(/** @type {string} */ value) => give(name, value)} />
    </div>
  <//>`;
}

/** What each seat has bet since the pot was last taken. Nobody can move a counter of a seat that
 * has left, so its bet leaves with it. @param {Shared} table */
const betsOf = ({ view }) => view.seats.map(({ counters, gone }) => (!gone && counters[BET]) || 0);

/** @param {Shared} table */
const potOf = (table) => betsOf(table).reduce((sum, bet) => sum + bet, 0);

/** @param {Shared} table */
export const hasChips = ({ view }) => view.seats.some(({ counters }) => CHIPS in counters);

export function Pot() {
  const table = useFree();
  return html`<button type="button" class="f-pot" aria-haspopup="dialog" disabled=${!table.canAct}
    onClick=${(/** @type {any} */ event) => table.open(PotMenu, {}, event.currentTarget)}>
    Pot <b>${potOf(table)}</b>
  </button>`;
}

function PotMenu() {
  const table = useFree();
  const [{ act, names, seats }, bets, pot] = [table, betsOf(table), potOf(table)];
  /** @param {number} seat */
  const award = (seat) => {
    for (const [at, each] of bets.entries()) if (each) act(count(at + 1, BET, -each));
    act(count(seat, CHIPS, pot));
  };
  return html`<${Popover} label="The pot">
    <${Choices} label="Give it to"
      of=${seats.map((seat) => pot > 0 && { label: names[seat], run: () => award(seat) })} />
    <p class="dim">The pot is what everyone has bet. Each name's menu has its counters.</p>
  <//>`;
}

export function ChipsMenu() {
  const table = useFree();
  const { act, me, view } = table;
  const [bets, chips] = [betsOf(table), view.seats[me - 1].counters[CHIPS] ?? 0];
  const owed = Math.min(Math.max(...bets) - bets[me - 1], chips);
  /** @param {number} amount */
  const bet = (amount) => {
    act(count(me, CHIPS, -amount));
    act(count(me, BET, amount));
  };
  const raises = [1, 5, 10, 25].filter((each) => owed + each <= chips);
  return html`<${Popover} label="Chips">
    <${Choices} of=${[
      owed > 0 && { label: `Call ${owed}`, key: "c", run: () => bet(owed) },
      chips > 0 && { label: `All in, ${chips}`, run: () => bet(chips) },
    ]} />
    <${Choices} label=${owed ? "Raise by" : "Bet"}
      of=${raises.map((each) => ({ label: `${each}`, run: () => bet(owed + each) }))}>
      <${Entry} label="Another amount" type="number" min="1" max=${chips - owed} placeholder="…"
        onEnter=${(/** @type {string} */ typed) => bet(owed + Number(typed))} />
    <//>
    <p class="dim">You have ${chips} chips, and have bet ${bets[me - 1]}.</p>
  <//>`;
}

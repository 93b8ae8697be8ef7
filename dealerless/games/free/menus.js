// The menus of the pile, of a seat and of the table, and the dialogs that they open.

import { useFree } from "@/games/free/context.js";
import { CounterRows, EverySeatMenu } from "@/games/free/counters.js";
import { draw, turnUp } from "@/games/free/moves.js";
import { Choices, Entry, Popover } from "@/games/free/popover.js";
import { Dialog } from "@/parts/dialog.js";
import { Check, Form } from "@/parts/forms.js";
import { html } from "@/ui.js";

/** @import { Action } from "@/games/free/types.js" */

/** @param {{label: string, usual: number[], action: (count: number) => Action | string}} props */
function HowMany({ label, usual, action }) {
  const { act } = useFree();
  return html`<${Choices} label=${label}
    of=${usual.map((count) => ({ label: `${count}`, action: action(count) }))}>
    <${Entry} label="${label}: another number" type="number" min="1" max="600" placeholder="…"
      onEnter=${(/** @type {string} */ typed) => act(action(Number(typed)))} />
  <//>`;
}

export function PileMenu() {
  const { me, view } = useFree();
  /** @type {[string, number[], (count: number) => Action | string][]} */
  const rows = [
    ["Draw", [1, 2, 3, 5], (count) => draw(count, me)],
    ["Deal each", [1, 2, 5, 7], (count) => `deal ${count}`],
    ["Turn up", [1, 2, 3, 5], turnUp],
    ["Look at", [1, 2, 3, 5], (count) => `peek ${count}`],
  ];
  const hasCards = view.pile_size > 0;
  return html`<${Popover} label="The pile">
    ${
      hasCards &&
      rows.map(
        ([label, usual, action]) =>
          html`<${HowMany} label=${label} usual=${usual} action=${action} />`,
      )
    }
    <${Choices} label="Shuffle" of=${[
      hasCards && { label: "The pile", action: "shuffle" },
      view.discard.length > 0 && { label: "With the discards", action: "shuffle discards" },
      { label: "Every card, for a new deal", action: "shuffle all" },
    ]} />
    <${Choices} of=${[hasCards && { label: "Search the pile", action: "search" }]} />
    <p class="dim">Everyone is told when you look or search.</p>
  <//>`;
}

/** @param {{seat: number}} props */
export function SeatMenu({ seat }) {
  const { me, names, view, seats } = useFree();
  const { hand, counters } = view.seats[seat - 1];
  const [isMe, holds] = [seat === me, view.seats[me - 1].hand.length > 0];
  return html`<${Popover} label=${names[seat]}>
    <${Choices} of=${[
      !isMe && hand.length > 0 && { label: "Steal a random card", action: `steal ${seat}` },
      !isMe && holds && { label: "Show them my hand", action: `show hand to ${seat}` },
      isMe && holds && seats.length > 1 && { label: "Show my hand", action: "show hand" },
    ]} />
    <${CounterRows} holder=${seat} counters=${counters} />
  <//>`;
}

export function HandMenu() {
  const { hand, catalogue, act, me, seats } = useFree();
  const orders = catalogue.playing ? ["suit", "rank"] : ["name", "type"];
  /** @param {(id: number) => Action} action */
  const each = (action) => () => {
    for (const { id } of hand.cards) act(action(id));
  };
  const [holds, area] = [hand.cards.length > 0, `area:${me}`];
  const lay = (/** @type {number} */ id) => ({ line: `play #${id}`, id, to: area });
  /** @param {number} id */
  const fold = (id) => ({ line: `play #${id} down`, id, to: area, change: { face_down: true } });
  return html`<${Popover} label="Your hand">
    <${Choices} label="Sort by" of=${orders.map((by) => ({ label: by, run: () => hand.sort(by) }))} />
    <${Choices} label="Lay it all" of=${[
      holds && { label: "Face up", run: each(lay) },
      holds && { label: "Face down, to fold", run: each(fold) },
    ]} />
    <${Choices} of=${[
      holds && seats.length > 1 && { label: "Show it to everyone", action: "show hand" },
      holds && { label: "Shuffle it", action: "shuffle hand" },
    ]} />
  <//>`;
}

export function TypeMenu() {
  const { act } = useFree();
  return html`<${Popover} label="Type a move">
    <${Entry} label="A move" placeholder="draw 2" size="24" verb="Do it" autofocus onEnter=${act} />
    <p class="dim">Rules, at the top of the page, lists every move.</p>
  <//>`;
}

export function TableMenu() {
  const { act, open, anchor, view } = useFree();
  const dice = ["d6", "2d6", "d20", "d2"];
  return html`<${Popover} label="More">
    <${Choices} label="Roll" of=${dice.map((label) => ({ label, action: `roll ${label}` }))}>
      <${Entry} label="Other dice" placeholder="3d8" size="4"
        onEnter=${(/** @type {string} */ typed) => act(`roll ${typed}`)} />
    <//>
    <${Entry} label="A secret choice" placeholder="A secret choice" verb="Seal"
      onEnter=${(/** @type {string} */ typed) => act(`seal ${typed}`)} />
    <${Choices} of=${[
      view.seats.some(({ sealed }) => sealed) && { label: "Open every seal", action: "unseal" },
      { label: "Chips or scores…", run: () => open(EverySeatMenu, {}, anchor) },
    ]} />
    <${Choices} label="Propose to" of=${[
      { label: "Undo the last action", action: "undo" },
      { label: "End the match…", run: () => open(WinDialog) },
    ]} />
    <${Choices} of=${[
      { label: "Type a move…", key: "/", run: () => open(TypeMenu, {}, anchor) },
      { label: "Mouse and keys", key: "?", run: () => open(HelpDialog) },
    ]} />
  <//>`;
}

function WinDialog() {
  const { act, close, seats, names } = useFree();
  /** @param {Record<string, string>} ticked */
  const send = async (ticked) => {
    if (await act(["win", ...Object.keys(ticked)].join(" "))) close();
  };
  return html`<${Dialog} title="Who won?" onClose=${close}>
    <${Form} send=${send} kind="f-form">
      <p>The match ends once everyone agrees. It may have several winners, or none.</p>
      ${seats.map((seat) => html`<${Check} label=${names[seat]} name=${seat} />`)}
      <button class="button primary">${seats.length > 1 ? "Propose it" : "End the match"}</button>
    <//>
  <//>`;
}

const HELP = [
  ["Drag", "Moves a card. With Shift, it lands face down. On a touch screen, hold it first."],
  ["Click, Enter", "Opens the menu of a card, a seat or the pile."],
  ["Double click", "Plays a card from your hand, taps one on the table, or draws from the pile."],
  ["Arrows", "Go from card to card."],
  ["P, F, X, T, H", "On a card: play, face down or up, discard, tap, take into your hand."],
  ["D, E, W, B", "Draw, end your turn, write a card, bet."],
  ["A", "Goes to the answer to a proposal."],
  ["/", "Lets you type any move."],
];

export function HelpDialog() {
  return html`<${Dialog} title="Mouse and keys" onClose=${useFree().close}>
    <dl class="facts">${HELP.map(([how, what]) => html`<dt>${how}</dt><dd>${what}</dd>`)}</dl>
  <//>`;
}

export function DeckRules() {
  const { catalogue, close } = useFree();
  return html`<${Dialog} title=${catalogue.title || "This deck"} onClose=${close}>
    ${catalogue.designer && html`<p class="dim">By <bdi>${catalogue.designer}</bdi></p>`}
    ${catalogue.rules.split("\n").map((text) => html`<p dir="auto">${text}</p>`)}
  <//>`;
}

// What can be done with one card: its menu, and the dialog that lays out a whole stack.

import { LargeCard, nameOf } from "@/games/free/card.js";
import { useFree } from "@/games/free/context.js";
import { CounterRows } from "@/games/free/counters.js";
import { Editor } from "@/games/free/editor.js";
import { flip, isOnTable, locate, moveTo, putBack, tap } from "@/games/free/moves.js";
import { Choices, Popover } from "@/games/free/popover.js";
import { Dialog } from "@/parts/dialog.js";
import { Field } from "@/parts/forms.js";
import { html, useEffect, useState } from "@/ui.js";

/** @import { Card, Choice, Place, Shared } from "@/games/free/types.js" */

/** The commonest choices, each with its key. The first is what a double click does.
 * @param {Card} card @param {Place} place @param {Shared} table @returns {Choice[]} */
export function mainChoices(card, place, { me, canAct }) {
  /** @param {string} label @param {string} key @param {Place} to */
  const move = (label, key, to, down = false) => {
    const action = moveTo(card, place, to, me, down);
    return action ? [{ label, key, action }] : [];
  };
  const [discard, take] = [move("Discard", "x", "discard"), move("Take", "h", `hand:${me}`)];
  const play = move("Play", "p", `area:${me}`);
  if (!canAct || card.id < 0) return [];
  if (place === `hand:${me}`) {
    return [...play, ...move("Play face down", "f", `area:${me}`, true), ...discard];
  }
  if (!isOnTable(place)) return [...take, ...play, ...discard];
  return [
    { label: card.tapped ? "Untap" : "Tap", key: "t", action: tap(card) },
    { label: card.face_down ? "Turn face up" : "Turn face down", key: "f", action: flip(card) },
    ...discard,
    ...take,
  ];
}

/** @param {{card: Card, place: Place}} props */
function OtherChoices({ card, place }) {
  const { me, seats, names, hand, open } = useFree();
  const [id, inHand] = [`#${card.id}`, place === `hand:${me}`];
  const others = seats.filter((seat) => seat !== me);
  /** @param {string} label @param {Place} to */
  const move = (label, to) => {
    const action = moveTo(card, place, to, me);
    return action !== null && { label, action };
  };
  const at = hand.cards.findIndex((each) => each.id === card.id);
  const isSecret = (inHand || card.face_down) && card.name !== null;
  const isFaceUp = !inHand && !card.face_down;
  return html`
    <${Choices} label=${inHand ? "Play to" : "Move to"} of=${[
      move("Centre", "centre"),
      ...(inHand ? others : seats).map((seat) => move(names[seat], `area:${seat}`)),
    ]} />
    <${Choices} label="Give to"
      of=${others.map((seat) => move(names[seat], `hand:${seat}`))} />
    <${Choices} label="Show to" of=${[
      isSecret && others.length > 0 && { label: "Everyone", action: `show ${id}` },
      ...others.map((seat) => isSecret && { label: names[seat], action: `show ${id} to ${seat}` }),
    ]} />
    <${Choices} label="Into the pile" of=${[
      { label: "On top", action: putBack(card, "top") },
      { label: "At the bottom", action: putBack(card, "bottom") },
    ]} />
    <${Choices} label="In my hand" of=${[
      at > 0 && { label: "Left", run: () => hand.move(card.id, at - 1) },
      inHand &&
        at < hand.cards.length - 1 && { label: "Right", run: () => hand.move(card.id, at + 1) },
    ]} />
    <${Choices} of=${[
      !card.name && { label: "Look at it", action: `peek ${id}` },
      move("Set aside, out of the game", "aside"),
    ]} />
    <${Choices} label="Propose to" of=${[
      isFaceUp && { label: "Change it…", run: () => open(Editor, { card }) },
      isFaceUp && { label: "Repeal it", action: `repeal ${id}` },
    ]} />
    ${isOnTable(place) && html`<${CounterRows} holder=${id} counters=${card.counters} />`}`;
}

/** It closes if someone moves the card, so that a press never meets another menu's button.
 * @param {{id: number, place: Place}} props */
export function CardMenu({ id, place }) {
  const table = useFree();
  const found = locate(table.view, id);
  const isThere = found?.place === place;
  useEffect(() => {
    if (!isThere) table.close();
  });
  if (!found || !isThere) return null;
  const { card } = found;
  const main = mainChoices(card, place, table);
  return html`<${Popover} label=${nameOf(card)} beside=${html`<${LargeCard} face=${card} />`}>
    <${Choices} of=${main} />
    ${main.length > 0 && html`<${OtherChoices} card=${card} place=${place} />`}
    <p class="dim">
      <bdi>${nameOf(card)}</bdi>${id >= 0 && `, #${id}`}${card.face_down && ", face down"}
    </p>
  <//>`;
}

/** Cards laid out to be read, with a filter once there are many.
 * @template {import("@/games/free/types.js").Face} C
 * @param {{cards: C[], under: (card: C) => any}} props */
export function Spread({ cards, under }) {
  const [wanted, setWanted] = useState("");
  const fitting = cards.filter(({ name, type = "", text = "" }) =>
    `${name} ${type} ${text}`.toLowerCase().includes(wanted.toLowerCase()),
  );
  return html`
    ${
      (cards.length > 8 || wanted) &&
      html`<${Field} label="Find" value=${wanted}
        onKeyDown=${(/** @type {KeyboardEvent} */ it) => it.key === "Enter" && it.preventDefault()}
        onInput=${(/** @type {any} */ event) => setWanted(event.target.value)} />`
    }
    <ul class="f-spread">
      ${fitting.map(
        (card) => html`<li aria-label=${card.name}>
          <${LargeCard} face=${card} />${under(card)}
        </li>`,
      )}
    </ul>`;
}

/** The discards or the cards set aside, the latest first.
 * @param {{place: "discard" | "aside", title: string}} props */
export function StackDialog({ place, title }) {
  const table = useFree();
  const { view, close, open, canAct } = table;
  /** @param {Card} card */
  const under = (card) =>
    html`<${Choices} of=${[
      ...mainChoices(card, place, table)
        .slice(0, 1)
        .map(({ label, action }) => ({ label, action })),
      canAct && { label: "More…", run: () => open(CardMenu, { id: card.id, place }) },
    ]} />`;
  const refill = { label: "Shuffle them into the pile", action: "shuffle discards" };
  return html`<${Dialog} title=${title} kind="wide" onClose=${close}>
    <${Choices} of=${[canAct && place === "discard" && view.discard.length > 0 && refill]} />
    ${view[place].length === 0 && html`<p>There are none.</p>`}
    <${Spread} cards=${view[place].toReversed()} under=${under} />
  <//>`;
}

/** The cards that this player has seen, and that are still in the pile. */
export function SeenDialog() {
  const { view, close } = useFree();
  return html`<${Dialog} title="What you know of the pile" kind="wide" onClose=${close}>
    <${Spread} cards=${view.pile.filter(({ name }) => name)}
      under=${(/** @type {Card} */ { depth }) => (depth === 1 ? "On top" : `${depth} from the top`)} />
  <//>`;
}

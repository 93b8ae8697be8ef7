// A card on the table, as a button that can be dragged, and the places that hold cards.

import { CardFace, nameOf } from "@/games/free/card.js";
import { CardMenu, mainChoices, SeenDialog, StackDialog } from "@/games/free/card_menu.js";
import { useFree } from "@/games/free/context.js";
import { CounterTags } from "@/games/free/counters.js";
import { holdStill, watchDrag } from "@/games/free/drag.js";
import { PileMenu } from "@/games/free/menus.js";
import { draw, moveTo } from "@/games/free/moves.js";
import { choose } from "@/games/free/popover.js";
import { counted, named } from "@/parts/words.js";
import { html } from "@/ui.js";

/** @import { Card, Place, Shared } from "@/games/free/types.js" */

/** Where among the hand's other cards a point lies. @param {number} id @param {number} x */
function placeInHand(id, x) {
  const others = document.querySelectorAll(`.f-hand [data-card]:not([data-card="${id}"])`);
  return [...others].filter((each) => each.getBoundingClientRect().left < x).length;
}

/** With no card, it drags the top of the pile.
 * @param {Card | undefined} card @param {Place} from @param {Shared} table */
function dragging(card, from, { canAct, me, act, hand, close }) {
  if (!canAct || (card && card.id < 0)) return undefined;
  const isSorting = (/** @type {Place} */ to) => to === from && to === `hand:${me}`;
  /** @param {Place} to @param {PointerEvent} release */
  const drop = (to, { shiftKey, clientX }) => {
    close();
    const action = moveTo(card, from, to, me, shiftKey);
    if (action) act(action);
    else if (card) hand.move(card.id, placeInHand(card.id, clientX));
  };
  return (/** @type {PointerEvent} */ press) =>
    watchDrag(press, (to) => isSorting(to) || moveTo(card, from, to, me) !== null, drop);
}

/** @param {Card} card */
function spoken(card) {
  const counters = Object.entries(card.counters).map(([name, value]) => `${value} ${name}`);
  const states = [
    card.face_down && "face down",
    card.tapped && "tapped",
    card.pending && "pending",
  ];
  return [nameOf(card), ...states, ...counters].filter(Boolean).join(", ");
}

/** @param {{card: Card, place: Place}} props */
export function Piece({ card, place }) {
  const table = useFree();
  const [obvious] = mainChoices(card, place, table);
  return html`<div class="f-slot" data-tapped=${card.tapped}>
    <button type="button" class="f-card" data-card=${card.id} data-pending=${card.pending}
      data-down=${card.face_down && card.name !== null && !place.startsWith("hand:")}
      aria-label=${spoken(card)} aria-haspopup="dialog"
      onPointerDown=${dragging(card, place, table)} onTouchMove=${holdStill}
      onClick=${(/** @type {any} */ event) =>
        table.open(CardMenu, { id: card.id, place }, event.currentTarget)}
      onDblClick=${() => obvious && choose(obvious, table)}>
      <${CardFace} face=${card} />
      <span class="f-tags"><${CounterTags} counters=${card.counters} /></span>
    </button>
  </div>`;
}

/** @param {{place: Place, cards: Card[], label: string, kind: string, empty?: string}} props */
export function Zone({ place, cards, label, kind, empty }) {
  return html`<div class="f-zone ${kind}" data-place=${place} role="group" aria-label=${label}
    style=${{ "--cards": cards.length }}>
    ${cards.map((card) => html`<${Piece} key=${card.id} card=${card} place=${place} />`)}
    ${cards.length === 0 && empty && html`<p class="t-empty">${empty}</p>`}
  </div>`;
}

export function Pile() {
  const table = useFree();
  const { view, canAct, act, me, names, open, close } = table;
  const lookers = [...new Set(view.pile.flatMap((card) => card.seen_by))];
  const knows = view.pile.some((card) => card.name);
  const drawOne = () => {
    close();
    act(draw(1, me));
  };
  return html`<div class="f-stack" data-place="pile">
    <button type="button" class="f-card" aria-haspopup="dialog" disabled=${!canAct}
      aria-label="Pile, ${counted(view.pile_size, "card")}"
      onPointerDown=${view.pile_size > 0 ? dragging(undefined, "pile", table) : undefined}
      onClick=${(/** @type {any} */ event) => open(PileMenu, {}, event.currentTarget)}
      onDblClick=${drawOne}>
      ${view.pile_size > 0 && html`<${CardFace} />`}
    </button>
    <span aria-hidden="true">Pile <b>${view.pile_size}</b></span>
    ${
      lookers.length > 0 &&
      html`<button type="button" class="f-tag f-known" disabled=${!knows}
        onClick=${() => open(SeenDialog)}>Known to ${named(lookers, names)}</button>`
    }
  </div>`;
}

/** @param {{place: "discard" | "aside", title: string}} props */
export function Stack({ place, title }) {
  const table = useFree();
  const cards = table.view[place];
  const top = cards.at(-1);
  return html`<div class="f-stack" data-place=${place}>
    <button type="button" class="f-card" aria-haspopup="dialog" data-card=${top?.id}
      data-pending=${top?.pending}
      aria-label="${title}, ${counted(cards.length, "card")}${top ? `, with ${nameOf(top)} on top` : ""}"
      onPointerDown=${top && dragging(top, place, table)}
      onClick=${() => table.open(StackDialog, { place, title })}>
      ${top && html`<${CardFace} face=${top} />`}
    </button>
    <span aria-hidden="true">${title} <b>${cards.length}</b></span>
  </div>`;
}

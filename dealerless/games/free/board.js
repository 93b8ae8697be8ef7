// The free table. Anyone may act at any time, so it has its own controls, and no tree of choices.

import { LargeCard, playingCard } from "@/games/free/card.js";
import { FreeContext, useFree } from "@/games/free/context.js";
import { ChipsMenu, CounterTags, hasChips, Pot } from "@/games/free/counters.js";
import { Editor } from "@/games/free/editor.js";
import { useHandOrder } from "@/games/free/hand.js";
import { keyHandler, useKeptFocus } from "@/games/free/keys.js";
import { DeckRules, HandMenu, SeatMenu, TableMenu } from "@/games/free/menus.js";
import { useSliding } from "@/games/free/motion.js";
import { draw, locate } from "@/games/free/moves.js";
import { Latest, Notices } from "@/games/free/notices.js";
import { useActions } from "@/games/free/pending.js";
import { Pile, Stack, Zone } from "@/games/free/piece.js";
import { placeBeside } from "@/games/free/popover.js";
import { counted } from "@/parts/words.js";
import { useFit } from "@/tables/fit.js";
import { html, useLayoutEffect, useRef, useState } from "@/ui.js";

/** @import { Catalogue, Shared, View } from "@/games/free/types.js" */

/**
 * @param {object} props
 * @param {View} props.view
 * @param {Catalogue} props.catalogue
 * @param {Shared["names"]} props.names
 * @param {number | null} props.me
 * @param {import("@/tables/types.js").Told[]} props.events
 * @param {import("@/games/free/pending.js").Send} [props.onMove]
 */
export function Table({ view: given, catalogue, names, me: seat, events, onMove }) {
  const me = seat ?? 0;
  const { view, act, waiting } = useActions(given, onMove);
  const [shown, show] = useState(/** @type {{part: any, props?: {}, anchor?: Element}?} */ (null));
  const seats = view.seats.flatMap(({ gone }, at) => (gone ? [] : [at + 1]));
  /** @type {Shared} */
  const table = {
    ...{ view, catalogue, names, me, seats, act },
    canAct: Boolean(onMove) && seats.includes(me),
    hand: useHandOrder(view.seats[me - 1]?.hand ?? []),
    anchor: shown?.anchor,
    open: (part, props, anchor) =>
      show((old) =>
        anchor && old?.anchor === anchor && old.part === part ? null : { part, props, anchor },
      ),
    close: () => show(null),
  };
  const [deferred, defer] = useState([]);
  const news = { events, deferred, defer };
  const frame = useFit(seats.length);
  const root = useRef(/** @type {HTMLElement | null} */ (null));
  useSliding(root, view);
  useKeptFocus(root);

  // Round the table, from the player's left.
  const others = view.seats.map((_, at) => ((me + at) % view.seats.length) + 1);
  return html`<${FreeContext.Provider} value=${table}>
    <div ref=${frame} class="t-frame"><div ref=${root} class="t-table t-free" tabindex="-1"
      data-playing=${catalogue.playing} onKeyDown=${keyHandler(table)}>
      <${Notices} ...${news} />
      <div class="f-others">
        ${others.map((each) => each !== me && html`<${OtherSeat} key=${each} seat=${each} />`)}
      </div>
      <div class="f-middle">
        <div class="f-stacks">
          <${Pile} />
          <${Stack} place="discard" title="Discards" />
          ${view.aside.length > 0 && html`<${Stack} place="aside" title="Aside" />`}
          ${hasChips(table) && html`<${Pot} />`}
        </div>
        <${Zone} place="centre" cards=${view.centre} label="The centre" kind="f-centre"
          empty="The centre" />
        ${me > 0 && html`<${OwnArea} />`}
      </div>
      <div class="f-near">
        <${Latest} ...${news} waiting=${waiting} />
        ${
          me > 0 &&
          html`<${Zone} place="hand:${me}" cards=${table.hand.cards} label="Your hand" kind="f-hand"
            empty="Your hand is empty." />`
        }
        <${Tools} />
      </div>
      ${shown ? html`<${shown.part} ...${shown.props} />` : html`<${Magnifier} />`}
    </div></div>
  <//>`;
}

/** @param {{seat: number, children?: any}} props */
function Nameplate({ seat, children }) {
  const { view, names, me, canAct, open } = useFree();
  const { counters, sealed, seal, gone } = view.seats[seat - 1];
  return html`<button type="button" class="f-plate" aria-haspopup="dialog" disabled=${!canAct || gone}
    onClick=${(/** @type {any} */ event) => open(SeatMenu, { seat }, event.currentTarget)}>
    <b><bdi>${names[seat]}</bdi></b>
    ${view.turn === seat && !view.over && html`<span class="f-turn">${seat === me ? "Your turn" : "Turn"}</span>`}
    ${gone && html`<i>has left</i>`}
    ${sealed && html`<span class="f-tag">Sealed${seal && `: ${seal}`}</span>`}
    <${CounterTags} counters=${counters} />${children}
  </button>`;
}

/** @param {{seat: number}} props */
function OtherSeat({ seat }) {
  const { view, names } = useFree();
  const { hand, area } = view.seats[seat - 1];
  const [name, held] = [names[seat], counted(hand.length, "card")];
  const seen = hand.filter((card) => card.name);
  return html`<section class="f-seat" aria-label=${name} data-turn=${view.turn === seat}
    style=${{ "--cards": area.length + seen.length * 1.2 }}>
    <div class="f-head" data-place="hand:${seat}">
      <${Nameplate} seat=${seat}>
        <span class="f-fan" role="img" aria-label="${held} in hand">
          ${hand.slice(-7).map(({ id, name }) => html`<i key=${id} data-card=${name ? null : id} />`)}
          <b>${hand.length}</b>
        </span>
      <//>
    </div>
    <div class="f-cards">
      <${Zone} place="area:${seat}" cards=${area} label="In front of ${name}" kind="f-area" />
      ${
        seen.length > 0 &&
        html`<${Zone} place="hand:${seat}" cards=${seen} label="Seen in ${name}'s hand"
          kind="f-seen" />`
      }
    </div>
  </section>`;
}

function OwnArea() {
  const { view, me, canAct } = useFree();
  const { area } = view.seats[me - 1];
  return html`<section class="f-seat f-own" aria-label="Your seat" data-turn=${view.turn === me}
    style=${{ "--cards": area.length }}>
    <div class="f-head"><${Nameplate} seat=${me} /></div>
    <${Zone} place="area:${me}" cards=${area} label="In front of you"
      kind="f-area" empty=${canAct ? "Drag a card here to play it, or tap it for a menu." : ""} />
  </section>`;
}

function Tools() {
  const table = useFree();
  const { act, open, me, view, catalogue, canAct } = table;
  /** @param {string} label @param {string | undefined} key @param {(click: any) => unknown} run */
  const tool = (label, key, run, kind = "") =>
    html`<button key=${label} type="button" class="button ${kind}" aria-keyshortcuts=${key}
      onClick=${run}>${label}</button>`;
  const menu = (/** @type {any} */ part) => (/** @type {any} */ click) =>
    open(part, {}, click.currentTarget);
  // The second of a double click would end the next player's turn.
  const endTurn = (/** @type {MouseEvent} */ { detail }) => detail < 2 && act("end");
  return html`<div class="f-tools" role="group" aria-label="Actions">
    ${
      canAct && [
        tool("Draw", "d", () => act(draw(1, me))),
        hasChips(table) && tool("Bet", "b", menu(ChipsMenu)),
        tool("End turn", "e", endTurn, view.turn === me ? "primary" : ""),
        !catalogue.playing && tool("Write a card", "w", () => open(Editor)),
        tool("Hand", undefined, menu(HandMenu)),
        tool("More", undefined, menu(TableMenu)),
      ]
    }
    ${catalogue.rules && tool("Deck rules", undefined, () => open(DeckRules))}
  </div>`;
}

/** The card under a mouse, large enough to read. */
function Magnifier() {
  const { view } = useFree();
  const [over, setOver] = useState(/** @type {HTMLElement | null} */ (null));
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const note = (/** @type {PointerEvent} */ { target, pointerType, buttons }) => {
      const isHover = pointerType === "mouse" && !buttons && target instanceof Element;
      setOver(isHover ? target.closest("button[data-card]") : null);
    };
    addEventListener("pointermove", note);
    return () => removeEventListener("pointermove", note);
  }, []);
  useLayoutEffect(() => {
    box.current?.togglePopover?.(true);
    if (box.current && over) placeBeside(box.current, over);
  });
  const face = over?.isConnected ? locate(view, Number(over.dataset.card))?.card : null;
  if (!face?.name || playingCard(face)) return null;
  return html`<div ref=${box} class="f-magnifier" popover="manual" aria-hidden="true">
    <${LargeCard} face=${face} />
  </div>`;
}

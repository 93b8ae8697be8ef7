// Anything on the table that can be read or played, and the popover that opens beside it.

import { Choices } from "@/tables/choice.js";
import { buttonsOf, isLive, shortcutOf, stepToward } from "@/tables/clicks.js";
import { useTable } from "@/tables/context.js";
import { allOf } from "@/tables/keys.js";
import { html, useEffect, useId, useLayoutEffect, useRef, useState } from "@/ui.js";

/** @import { Children } from "@/tables/types.js" */

const HOVER_DELAY = 450;
const GAP = 10;

/**
 * @param {object} props
 * @param {string} [props.spot] The step that a click on it makes, if it can make one.
 * @param {string} props.name
 * @param {string} [props.summary] What its face shows, for those who cannot see it.
 * @param {Children} props.detail Its full text.
 * @param {string} [props.look]
 * @param {Children} props.children Its face.
 */
export function Piece({ spot = "", name, summary, detail, look = "", children }) {
  const { clicks, suggested } = useTable();
  const id = useId();
  const face = useRef(/** @type {HTMLElement | null} */ (null));
  const [peeking, peek] = usePeek();

  const node = clicks.node?.next?.[spot];
  const chosen = clicks.path.some((click) => click.piece === id);
  const live = isLive(node) && !chosen;
  const open = clicks.open === id;
  const uses = buttonsOf(node).filter((each) => isLive(each.node));
  const minor = uses.length > 0 && uses.every((each) => each.node.weight);
  const state = chosen ? "chosen" : live ? "playable" : node ? "unavailable" : "";
  const remark = live && (spot === stepToward(clicks.node, suggested) ? "★ suggested" : node?.tag);
  const tag = chosen ? "✓ chosen" : remark;

  return html`<div class="t-piece" data-state=${state} data-minor=${minor}>
    <button
      ref=${face}
      id=${id}
      type="button"
      class="t-face ${look}"
      data-spot=${spot || undefined}
      data-step=${live && !clicks.open ? spot : undefined}
      tabindex=${clicks.due && !live && !chosen ? -1 : 0}
      aria-label=${[name, summary, state, remark].filter(Boolean).join(", ")}
      aria-expanded=${open}
      onClick=${(/** @type {MouseEvent} */ event) => {
        peek(false);
        clicks.touch(spot, id, event.detail === 2);
      }}
      onPointerEnter=${(/** @type {PointerEvent} */ event) => peek(event.pointerType === "mouse")}
      onPointerLeave=${() => peek(false)}
      onFocus=${() => peek(Boolean(face.current?.matches(":focus-visible")))}
      onBlur=${() => peek(false)}
      onKeyDown=${(/** @type {KeyboardEvent} */ event) => event.key === "Escape" && peek(false)}
    >${children}</button>
    ${tag && html`<span class="t-tag" aria-hidden="true">${tag}</span>`}
    ${
      (open || (peeking && !clicks.open)) &&
      html`<${Popover} key=${open} anchor=${face} name=${name} open=${open}>
        <div class="t-detail">${detail}</div>
        ${open && html`<${Choices} node=${node} after=${[{ step: spot, piece: id }]} />`}
        ${open && shortcutOf(node) && html`<p class="t-shortcut" aria-hidden="true">Next time, double-click the card.</p>`}
        ${node?.why && !(open && buttonsOf(node).length) && html`<p class="t-refusal">${node.why}</p>`}
        ${open && spot && !node && html`<${Wait} />`}
      <//>`
    }
  </div>`;
}

function Wait() {
  const { due, node } = useTable().clicks;
  return due && html`<p class="t-refusal">Not just now. ${node?.ask}</p>`;
}

/** @returns {[boolean, (wanted: boolean) => void]} */
function usePeek() {
  const [wanted, want] = useState(false);
  const [shown, show] = useState(false);
  useEffect(() => {
    if (!wanted) return show(false);
    const timer = setTimeout(show, HOVER_DELAY, true);
    return () => clearTimeout(timer);
  }, [wanted]);
  return [wanted && shown, want];
}

/** @param {{anchor: {current: HTMLElement}, name: string, open: boolean, children: Children}} props */
function Popover({ anchor, name, open, children }) {
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  const text = useId();
  useLayoutEffect(() => {
    const popover = /** @type {HTMLElement} */ (ref.current);
    const follow = () => place(popover, anchor.current);
    popover.showPopover?.(); // without it, as before Safari 17, it stays a fixed box
    follow();
    if (open) (allOf(popover, "button")[0] ?? popover).focus({ preventScroll: true });
    addEventListener("scroll", follow, true);
    addEventListener("resize", follow);
    return () => {
      removeEventListener("scroll", follow, true);
      removeEventListener("resize", follow);
    };
  }, [anchor, open]);
  return html`<div
    ref=${ref}
    popover="manual"
    class="t-popover"
    role=${open ? "dialog" : "tooltip"}
    tabindex=${open ? -1 : undefined}
    aria-label=${name}
    aria-describedby=${text}
  ><strong class="t-popover-name">${name}</strong><div id=${text} class="t-popover-body">${children}</div></div>`;
}

/**
 * Above the card if there is room, or else below, and always within the window.
 * @param {HTMLElement} popover
 * @param {HTMLElement} anchor
 */
function place(popover, anchor) {
  const { top, bottom, left, width } = anchor.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  const within = (/** @type {number} */ wish, /** @type {number} */ room) =>
    `${Math.max(Math.min(wish, room - GAP), GAP)}px`;
  const above = top - popover.offsetHeight - GAP;
  popover.style.left = within(
    left + (width - popover.offsetWidth) / 2,
    clientWidth - popover.offsetWidth,
  );
  popover.style.top = within(
    above >= GAP ? above : bottom + GAP,
    clientHeight - popover.offsetHeight,
  );
}

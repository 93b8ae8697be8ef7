// A menu beside what it belongs to, and the buttons in it. On a phone it is a sheet at the bottom.

import { useFree } from "@/games/free/context.js";
import { html, useLayoutEffect, useRef } from "@/ui.js";

/** @import { Choice, Shared } from "@/games/free/types.js" */

const MARGIN = 8;

/** Above its anchor if there is room, or else below, or else beside it.
 * @param {HTMLElement} box @param {Element} anchor */
export function placeBeside(box, anchor) {
  const { left, right, top, bottom } = anchor.getBoundingClientRect();
  const [width, height] = [box.offsetWidth + MARGIN, box.offsetHeight + MARGIN];
  const middle = (left + right - width) / 2;
  const aside = right + width < innerWidth ? right + MARGIN : left - width;
  const [x, y] =
    top > height + MARGIN
      ? [middle, top - height]
      : bottom + height < innerHeight
        ? [middle, bottom + MARGIN]
        : [aside, (top + bottom - height) / 2];
  box.style.setProperty("--x", `${Math.max(Math.min(x, innerWidth - width), MARGIN)}px`);
  box.style.setProperty("--y", `${Math.max(Math.min(y, innerHeight - height), MARGIN)}px`);
}

/** @param {{label: string, beside?: any, children: any}} props */
export function Popover({ label, beside, children }) {
  const { anchor, close } = useFree();
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const element = /** @type {HTMLElement} */ (box.current);
    element.showPopover?.();
    if (anchor) placeBeside(element, anchor);
    // A sheet that one of the buttons under the hand has opened leaves the hand in sight.
    const near = anchor?.closest(".f-tools")?.parentElement?.getBoundingClientRect();
    element.style.setProperty("--lift", `${near ? innerHeight - near.top : 0}px`);
    element.focus({ preventScroll: true });
    const dismiss = (/** @type {Event} */ { target }) => {
      const within = /** @type {Node} */ (target);
      if (!element.contains(within) && !anchor?.contains(within)) close();
    };
    addEventListener("pointerdown", dismiss, true);
    addEventListener("focusin", dismiss, true);
    return () => {
      removeEventListener("pointerdown", dismiss, true);
      removeEventListener("focusin", dismiss, true);
    };
  }, [anchor]);
  return html`<div ref=${box} class="f-popover" popover="manual" role="dialog" tabindex="-1"
    aria-label=${label}>
    ${beside}
    <div class="f-choices">${children}</div>
  </div>`;
}

/** @param {Choice} choice @param {Shared} table */
export function choose({ action, run }, { act, close }) {
  close();
  if (action) act(action);
  run?.();
}

/** A row of buttons. Those that are false are left out, and so is a row with none.
 * @param {{label?: string, of: (Choice | false)[], children?: any}} props */
export function Choices({ label, of, children }) {
  const table = useFree();
  const buttons = of.map(
    (choice) =>
      choice &&
      html`<button type="button" class="button" aria-keyshortcuts=${choice.key}
        onClick=${() => choose(choice, table)}>
        <bdi>${choice.label}</bdi>${choice.key && html`<kbd aria-hidden="true">${choice.key}</kbd>`}
      </button>`,
  );
  if (!of.some(Boolean)) return null;
  return html`<div class="f-row" role="group" aria-label=${label}>
    ${label && html`<span>${label}</span>`}${buttons}${children}
  </div>`;
}

/** A box that Enter submits.
 * @param {{label: string, verb?: string, onEnter: (text: string) => void, [rest: string]: any}} props */
export function Entry({ label, verb, onEnter, ...rest }) {
  const { close } = useFree();
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  const submit = (event) => {
    event.preventDefault();
    close();
    onEnter(`${new FormData(event.currentTarget).get("text")}`);
  };
  return html`<form class="f-entry" onSubmit=${submit}>
    <input name="text" aria-label=${label} required autocomplete="off" enterkeyhint="go" ...${rest} />
    ${verb && html`<button class="button">${verb}</button>`}
  </form>`;
}

// The keyboard at the free table. Its keys work only while the focus is on the table.

import { mainChoices } from "@/games/free/card_menu.js";
import { HelpDialog, TypeMenu } from "@/games/free/menus.js";
import { locate } from "@/games/free/moves.js";
import { choose } from "@/games/free/popover.js";
import { ARROWS, allOf, isChord, neighbour } from "@/tables/keys.js";
import { useLayoutEffect, useRef } from "@/ui.js";

/** @import { Shared } from "@/games/free/types.js" */

/** @param {KeyboardEvent} event @param {Shared} table @returns {boolean} If it meant something. */
function handleKey({ key, target, currentTarget, repeat }, table) {
  const from = /** @type {HTMLElement} */ (target);
  const popover = from.closest(".f-popover");
  const within = popover ?? /** @type {HTMLElement} */ (currentTarget);
  if (key === "Escape" && popover) {
    table.close();
    return true;
  }
  if (from.closest("input, textarea, dialog")) return false;
  const arrow = ARROWS[key];
  if (arrow) {
    const stops = allOf(within, "button:enabled");
    const first = allOf(within, ".f-hand button")[0] ?? stops[0];
    (stops.includes(from) ? neighbour(stops, from, arrow) : first)?.focus();
    return true;
  }
  if (repeat || !table.canAct || key.length > 1) return false;
  const letter = key.toLowerCase();
  const found = locate(table.view, Number(from.dataset.card));
  const choices = found ? mainChoices(found.card, found.place, table) : [];
  const choice = choices.find((each) => each.key === letter);
  const [button] = allOf(within, `[aria-keyshortcuts="${CSS.escape(letter)}"]`);
  if (choice) choose(choice, table);
  else if (button) button[letter === "a" ? "focus" : "click"]();
  else if (key === "/") table.open(TypeMenu, {}, allOf(within, ".f-tools")[0]);
  else if (key === "?") table.open(HelpDialog);
  else return false;
  return true;
}

/** @param {Shared} table */
export const keyHandler = (table) => (/** @type {KeyboardEvent} */ event) => {
  if (!isChord(event) && handleKey(event, table)) event.preventDefault();
};

/**
 * When what had the focus leaves the page, the focus goes back to the last card or button, or to
 * the card that has taken its place.
 * @param {{current: HTMLElement | null}} root
 */
export function useKeptFocus(root) {
  const last = useRef(/** @type {{on: HTMLElement, zone: Element, at: number} | null} */ (null));
  useLayoutEffect(() => {
    const note = (/** @type {Event} */ { target }) => {
      const on = /** @type {HTMLElement} */ (target);
      const zone = on.closest(".f-zone") ?? root.current;
      if (!zone || !root.current?.contains(on)) last.current = null;
      else if (!on.closest(".f-popover, dialog")) {
        last.current = { on, zone, at: allOf(zone, ".f-zone button").indexOf(on) };
      }
    };
    addEventListener("focusin", note);
    if (document.activeElement === document.body) root.current?.focus({ preventScroll: true });
    return () => removeEventListener("focusin", note);
  }, []);
  useLayoutEffect(() => {
    if (!last.current || document.activeElement !== document.body) return;
    const { on, zone, at } = last.current;
    const cards = at < 0 ? [] : allOf(zone, "button");
    const next = on.isConnected ? on : (cards[at] ?? cards.at(-1) ?? root.current);
    next?.focus({ preventScroll: true });
  });
}

// The keyboard at a table: arrows between cards, Escape to go back, one key for a response.

import { useLayoutEffect } from "@/ui.js";

/** @import { Clicks } from "@/tables/clicks.js" */

/** @type {Record<string, [across: number, down: number] | undefined>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/**
 * @param {ParentNode} within
 * @param {string} selector
 */
export function allOf(within, selector) {
  const found = /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
  return found.filter((element) => element.checkVisibility?.() ?? element.offsetWidth);
}

/** @param {HTMLElement} element */
function middle(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, height };
}

/**
 * Sideways goes through the cards in reading order, so that none can be missed.
 * @param {HTMLElement[]} stops
 * @param {HTMLElement} from
 * @param {[number, number]} arrow
 */
export function neighbour(stops, from, [across, down]) {
  if (across) return stops.at((stops.indexOf(from) + across) % stops.length);
  const here = middle(from);
  const distance = (/** @type {HTMLElement} */ stop) =>
    Math.hypot(middle(stop).x - here.x, 2 * (middle(stop).y - here.y));
  return stops
    .filter((stop) => (middle(stop).y - here.y) * down > here.height / 2)
    .sort((one, other) => distance(one) - distance(other))[0];
}

/**
 * @param {KeyboardEvent} event
 * @param {Clicks} clicks
 * @returns {boolean} Whether the key meant something.
 */
function handleKey(event, clicks) {
  const table = /** @type {HTMLElement} */ (event.currentTarget);
  const from = /** @type {HTMLElement} */ (event.target);
  const arrow = ARROWS[event.key];
  if (arrow) {
    const popover = from.closest(".t-popover");
    const stops = allOf(popover ?? table, popover ? "button" : ".t-face, .t-bar button");
    if (stops.includes(from)) neighbour(stops, from, arrow)?.focus();
    else (allOf(table, "[data-step]")[0] ?? stops[0])?.focus();
    return true;
  }
  if (event.key === "Escape" && (clicks.open || clicks.path.length)) {
    allOf(table, '.t-face[aria-expanded="true"]')[0]?.focus();
    clicks.backTo(clicks.open ? clicks.path.length : 0);
    return true;
  }
  return false;
}

/** @param {KeyboardEvent} event */
export function isChord({ ctrlKey, metaKey, altKey }) {
  return ctrlKey || metaKey || altKey;
}

/**
 * Gives the table's own handler. A window's keys work wherever the focus is, short of typing.
 * @param {Clicks} clicks
 */
export function useKeys(clicks) {
  useLayoutEffect(() => {
    const respond = (/** @type {KeyboardEvent} */ event) => {
      const elsewhere = /** @type {Element} */ (event.target).closest("input, select, dialog");
      const response = clicks.path.length ? null : clicks.due?.response;
      const step = { p: response?.pass, r: response?.use }[event.key.toLowerCase()];
      if (step && !elsewhere && !event.repeat && !isChord(event)) clicks.advance({ step });
    };
    addEventListener("keydown", respond);
    return () => removeEventListener("keydown", respond);
  });
  return (/** @type {KeyboardEvent} */ event) => {
    if (isChord(event) || !handleKey(event, clicks)) return;
    event.preventDefault();
    event.stopPropagation();
  };
}

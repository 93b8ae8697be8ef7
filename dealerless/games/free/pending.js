// The player's own actions, shown as done until the table has taken or refused them.

import { placesOf } from "@/games/free/moves.js";
import { useMemo, useRef, useState } from "@/ui.js";

/** @import { Action, View } from "@/games/free/types.js" */
/** @typedef {(line: string, number: number) => unknown} Send Gives false if it is refused. */
/** @typedef {Action & {number: number}} Pending */

/** Numbers start from the time, so that those of a reloaded page are higher still. */
let latest = Date.now();

/** @param {View} view @param {Pending} action */
function foresee(view, { id, to, change, fromPile = 0, count, answers, number }) {
  const places = new Map(placesOf(view));
  const all = [...places.values()];
  const from = all.find((cards) => cards.some((card) => card.id === id));
  const card = from?.find((each) => each.id === id);
  if (from && card) {
    Object.assign(card, change, { pending: true });
    if (to) from.splice(from.indexOf(card), 1);
    if (to) places.get(to)?.push(card);
    if (to === "pile") view.pile_size += 1;
  }
  for (let drawn = 0; drawn < fromPile && view.pile_size > 0; drawn++) {
    view.pile_size -= 1;
    const blank = { name: null, face_down: false, tapped: false, counters: {}, seen_by: [] };
    places.get(to ?? "")?.push({ ...blank, id: -(number * 1000 + drawn), pending: true });
  }
  view.proposals = view.proposals.filter((each) => each.number !== answers);
  if (count) {
    const [holder, name, by] = count;
    const on = view.seats[Number(holder) - 1] ?? all.flat().find(({ id }) => holder === `#${id}`);
    const held = on && Object.hasOwn(on.counters, name) ? on.counters[name] : 0;
    if (on) on.counters = { ...on.counters, [name]: held + by };
  }
}

/** Each action goes with a number, and the view says which was the last to be settled.
 * @param {View} given @param {Send | undefined} send */
export function useActions(given, send) {
  const [made, setMade] = useState(/** @type {Pending[]} */ ([]));
  const queue = useRef(Promise.resolve(true));
  /** @param {Pending} action */
  const isOpen = ({ number }) => number > (given.settled ?? 0);

  /** @param {Action | string} wanted */
  function act(wanted) {
    latest = Math.max(latest, given.settled ?? 0) + 1;
    const action = { ...(typeof wanted === "string" ? { line: wanted } : wanted), number: latest };
    setMade((old) => [...old.filter(isOpen), action]);
    // One at a time, since requests that are sent together may arrive in any order.
    queue.current = queue.current.then(async () => {
      const isTaken = (await send?.(action.line, action.number)) !== false;
      if (!isTaken) setMade((old) => old.filter((each) => each !== action));
      return isTaken;
    });
    return queue.current;
  }

  const waiting = send ? made.filter(isOpen) : [];
  const view = useMemo(() => {
    const foreseen = waiting.length > 0 ? structuredClone(given) : given;
    for (const action of waiting) foresee(foreseen, action);
    return foreseen;
  }, [given, made, !send]);
  return { view, act, waiting };
}
